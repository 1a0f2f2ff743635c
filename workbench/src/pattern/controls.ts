// What the mouse, the trackpad and the keyboard do on the grid.
import { signal } from "@preact/signals";
import type { Hint } from "../shell/parts";
import { weapon } from "../state/project";
import { addPoint, continuePattern, movePoint, points, removePoint, select, selected, type Point } from "./edits";
import { LINES_PER_LABEL } from "./grid";
import { burst } from "./preview";
import { tidy, Viewport, type Pixel } from "./viewport";

export const HINTS: readonly Hint[] = [
  ["Click", "add or drag a point"],
  ["Shift", "snap"],
  ["Right click, Delete", "remove"],
  ["Middle drag, Space + drag, WASD", "pan"],
  ["Wheel, pinch, + −", "zoom"],
  ["F", "fit"],
  ["Arrows", "nudge"],
  [", .", "previous, next point"],
  ["Enter", "add after it"],
];

const GRAB_RADIUS_PX = 10;
const KEY_PAN_PX = 60;
const KEY_ZOOM = 1.25;

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
const PAN_KEYS: Record<string, Pixel | undefined> = { KeyA: [1, 0], KeyD: [-1, 0], KeyW: [0, 1], KeyS: [0, -1] };

function pixelOf(event: MouseEvent): Pixel {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

export class GridControls {
  readonly view = signal(new Viewport([0, 0]));
  /** Under the pointer. */
  readonly hovered = signal<Point>();
  #drag: ((pixel: Pixel, event: PointerEvent) => void) | undefined;
  #holdsSpace = false;
  #nudging = {};

  readonly fit = (): void => {
    const shots = burst.peek();
    const shown = [...weapon.peek().spray.points_deg, ...shots.map((shot) => shot.centre)];
    this.view.value = this.view.peek().fitted(shown, Math.max(...shots.map((shot) => shot.coneDeg)) / 2);
  };

  readonly onPointerDown = (event: PointerEvent): void => {
    const grid = event.currentTarget as SVGElement;
    const pixel = pixelOf(event);
    const index = this.#pointAt(pixel);
    event.preventDefault();
    grid.focus();
    grid.setPointerCapture(event.pointerId);
    if (event.button === 1 || this.#holdsSpace) this.#startPan(pixel);
    else if (event.button === 0 && !event.ctrlKey) this.#startMove(pixel, index, event);
    else if (index !== undefined) removePoint(index);
  };

  readonly onPointerMove = (event: PointerEvent): void => {
    this.#drag?.(pixelOf(event), event);
    this.hovered.value = this.view.peek().snapped(pixelOf(event));
  };

  readonly onPointerUp = (): void => {
    this.#drag = undefined;
  };

  /** A trackpad's pinch comes as a wheel with Ctrl, in smaller steps. Scrolling sideways pans. */
  readonly onWheel = (event: WheelEvent): void => {
    const pixelsPerUnit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32;
    const [x, y] = [event.deltaX * pixelsPerUnit, event.deltaY * pixelsPerUnit];
    const view = this.view.peek();
    event.preventDefault();
    this.view.value =
      Math.abs(x) > Math.abs(y)
        ? view.panned([-x, -y])
        : view.zoomed(Math.exp(-y * (event.ctrlKey ? 0.01 : 0.002)), pixelOf(event));
  };

  readonly onKeyDown = (event: KeyboardEvent): void => {
    const action = event.ctrlKey || event.metaKey || event.altKey ? undefined : this.#actionFor(event);
    if (action) event.preventDefault();
    action?.();
  };

  readonly onRelease = (event: KeyboardEvent | FocusEvent): void => {
    if (!("code" in event) || event.code === "Space") this.#holdsSpace = false;
  };

  #actionFor(event: KeyboardEvent): (() => void) | undefined {
    const [view, index, count] = [this.view.peek(), selected.peek(), points.peek().length];
    const [arrow, pan] = [ARROWS[event.key], PAN_KEYS[event.code]];
    if (arrow) return () => this.#nudge(arrow, event);
    if (pan) return () => (this.view.value = view.panned([pan[0] * KEY_PAN_PX, pan[1] * KEY_PAN_PX]));
    const remove = (): void => {
      if (index !== undefined) removePoint(index);
    };
    const actions: Record<string, (() => void) | undefined> = {
      " ": () => (this.#holdsSpace = true),
      "+": () => (this.view.value = view.zoomed(KEY_ZOOM)),
      "=": () => (this.view.value = view.zoomed(KEY_ZOOM)),
      "-": () => (this.view.value = view.zoomed(1 / KEY_ZOOM)),
      ",": () => select(((index ?? 0) + count - 1) % count),
      ".": () => select(((index ?? -1) + 1) % count),
      f: this.fit,
      enter: continuePattern,
      escape: () => select(undefined),
      delete: remove,
      backspace: remove,
    };
    return actions[event.key.toLowerCase()];
  }

  #nudge([right, up]: Point, event: KeyboardEvent): void {
    const index = selected.peek() ?? 0;
    const point = points.peek()[index];
    const step = this.view.peek().gridStep / (event.shiftKey ? 1 : 2 * LINES_PER_LABEL);
    if (!event.repeat) this.#nudging = {};
    if (point) movePoint(index, [tidy(point[0] + right * step), tidy(point[1] + up * step)], this.#nudging);
    select(index);
  }

  /** The nearest within reach. Of points that coincide, the selected one, or else the last. */
  #pointAt([x, y]: Pixel): number | undefined {
    const distances = points.peek().map((point, index) => {
      const pixel = this.view.peek().toPixel(point);
      return Math.hypot(pixel[0] - x, pixel[1] - y) - (index === selected.peek() ? 0.5 : 0);
    });
    const nearest = Math.min(...distances);
    return nearest <= GRAB_RADIUS_PX ? distances.lastIndexOf(nearest) : undefined;
  }

  #startPan(start: Pixel): void {
    const view = this.view.peek();
    this.#drag = ([x, y]) => (this.view.value = view.panned([x - start[0], y - start[1]]));
  }

  #place(pixel: Pixel, { shiftKey }: PointerEvent): Point {
    const view = this.view.peek();
    return view.snapped(pixel, shiftKey ? view.gridStep / LINES_PER_LABEL : undefined);
  }

  /** Adding a point and dragging it are one step. A point keeps its offset from the pointer, so a click doesn't move it. */
  #startMove(start: Pixel, grabbed: number | undefined, down: PointerEvent): void {
    const gesture = {};
    const index = grabbed ?? points.peek().length;
    if (grabbed === undefined) addPoint(this.#place(start, down), index, gesture);
    const point = points.peek()[index];
    if (!point) return;
    const [x0, y0] = this.view.peek().toPixel(point);
    select(index);
    this.#drag = ([x, y], event) => {
      if (x !== start[0] || y !== start[1] || points.peek()[index] !== point) {
        movePoint(index, this.#place([x0 + x - start[0], y0 + y - start[1]], event), gesture);
      }
    };
  }
}
