// What the keyboard does in the Pattern view, wherever the focus is.
import { signal } from "@preact/signals";
import { Steps } from "../inspector/steps";
import { isTextBox, isTyping, isWorkedByKeys } from "../shell/keys";
import { continuePattern, limits, movePoint, points, removePoint, select, selected, type Point } from "./edits";
import type { Framing } from "./framing";
import { LINES_PER_LABEL } from "./grid";
import type { Pixel } from "./viewport";

const KEY_PAN_PX = 60;
const KEY_ZOOM = 1.25;

const ARROWS: Record<string, [axis: 0 | 1, sign: number] | undefined> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [1, 1],
  ArrowDown: [1, -1],
};
const PAN_KEYS: Record<string, Pixel | undefined> = { KeyA: [1, 0], KeyD: [-1, 0], KeyW: [0, 1], KeyS: [0, -1] };

type Actions = Record<string, (() => void) | undefined>;

/** While it is held, a drag pans. */
export class SpaceBar {
  readonly held = signal(false);
  /** The text box that it is typing in, and what that had before. */
  #typing: { box: HTMLInputElement; text: string } | undefined;

  get isHeld(): boolean {
    return this.held.peek();
  }

  press({ target, repeat }: KeyboardEvent): void {
    if (!repeat) this.#typing = isTextBox(target) ? { box: target, text: target.value } : undefined;
    this.held.value = true;
  }

  readonly release = (): void => {
    this.held.value = false;
    this.#typing = undefined;
  };

  /** Only the press on the grid tells that the spaces weren't meant as text. */
  takeBackTyping(): void {
    if (!this.#typing) return;
    this.#typing.box.value = this.#typing.text;
    this.#typing.box.dispatchEvent(new Event("input", { bubbles: true }));
    this.#typing = undefined;
  }
}

export class GridKeys {
  readonly space = new SpaceBar();
  readonly #nudges = [new Steps(), new Steps()] as const;
  #gesture = {};

  constructor(private readonly framing: Framing) {}

  listen(grid: Element, signal: AbortSignal): void {
    addEventListener("keydown", (event) => this.#onKey(event, grid), { signal });
    addEventListener("keyup", ({ code }) => code === "Space" && this.space.release(), { signal, capture: true });
    addEventListener("blur", this.space.release, { signal });
  }

  /** Letters mean nothing to a button, so they are always the grid's. The other keys are only while it is in use. */
  #onKey(event: KeyboardEvent, grid: Element): void {
    if (event.code === "Space") this.space.press(event);
    if (event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    const isInUse = event.target === grid || (grid.matches(":hover") && !isWorkedByKeys(event.target));
    const action = this.#lookFor(event) ?? (isInUse ? this.#editFor(event) : undefined);
    if (!action) return;
    event.preventDefault();
    // A button that kept the focus would be pressed when Space comes up.
    if (isInUse) (grid as SVGElement).focus();
    action();
  }

  #lookFor(event: KeyboardEvent): (() => void) | undefined {
    const { view, fit } = this.framing;
    const pan = PAN_KEYS[event.code];
    if (pan) return () => (view.value = view.peek().panned([pan[0] * KEY_PAN_PX, pan[1] * KEY_PAN_PX]));
    const zoom = (factor: number) => () => (view.value = view.peek().zoomed(factor));
    const [index, count] = [selected.peek(), points.peek().length];
    const actions: Actions = {
      "+": zoom(KEY_ZOOM),
      "=": zoom(KEY_ZOOM),
      "-": zoom(1 / KEY_ZOOM),
      ",": () => this.#choose(((index ?? 0) + count - 1) % count),
      ".": () => this.#choose(((index ?? -1) + 1) % count),
      f: fit,
    };
    return actions[event.key.toLowerCase()];
  }

  #editFor(event: KeyboardEvent): (() => void) | undefined {
    const [arrow, index] = [ARROWS[event.key], selected.peek()];
    if (arrow) return () => (index === undefined ? this.#choose(0) : this.#nudge(index, arrow, event));
    const remove = (): void => {
      if (index !== undefined) removePoint(index);
    };
    const actions: Actions = {
      " ": () => undefined,
      Enter: () => {
        continuePattern();
        this.#choose(selected.peek());
      },
      Escape: () => select(undefined),
      Delete: remove,
      Backspace: remove,
    };
    return actions[event.key];
  }

  #choose(index: number | undefined): void {
    const point = index === undefined ? undefined : points.peek()[index];
    if (!point) return;
    select(index);
    this.framing.reveal(point);
  }

  #nudge(index: number, [axis, sign]: [0 | 1, number], event: KeyboardEvent): void {
    const point: Point = [...(points.peek()[index] ?? [0, 0])];
    const step = this.framing.view.peek().gridStep / (event.shiftKey ? 1 : 2 * LINES_PER_LABEL);
    if (!event.repeat) this.#gesture = {};
    this.#nudges[axis].take(point[axis], sign * step, { minimum: -limits()[axis], maximum: limits()[axis] }, (to) => {
      point[axis] = to;
      movePoint(index, point, this.#gesture);
    });
    this.#choose(index);
  }
}
