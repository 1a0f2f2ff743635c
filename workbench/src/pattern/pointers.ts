// What a mouse, a trackpad and fingers do on the grid.
import { signal, type Signal } from "@preact/signals";
import { isTextBox } from "../shell/keys";
import { question } from "../state/typing";
import { addPoint, movePoint, points, removePoint, select, selected, type Point } from "./edits";
import { LINES_PER_LABEL } from "./grid";
import type { SpaceBar } from "./keys";
import type { Pixel, Viewport } from "./viewport";

/** How near a point a press takes hold of it, and how far a press may wander and still be a click. */
const MOUSE = { reachPx: 10, slipPx: 3 };
const FINGER = { reachPx: 20, slipPx: 10 };

/** What one press does. */
interface Press {
  start: Pixel;
  isDrag?: boolean;
  onDrag?: (pixel: Pixel, event: PointerEvent) => void;
  onClick?: () => void;
}

function pixelOf(event: MouseEvent): Pixel {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

function distance(a: Pixel, b: Pixel): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

function sizesFor({ pointerType }: PointerEvent): typeof MOUSE {
  return pointerType === "touch" ? FINGER : MOUSE;
}

export class GridPointers {
  /** Under the pointer. */
  readonly hovered = signal<Point>();
  /** Where each pointer that is down was last. */
  readonly #down = new Map<number, Pixel>();
  #press: Press | undefined;

  constructor(
    private readonly view: Signal<Viewport>,
    private readonly space: SpaceBar,
  ) {}

  get isPressed(): boolean {
    return this.#down.size > 0;
  }

  readonly onDown = (event: PointerEvent): void => {
    const grid = event.currentTarget as SVGElement;
    const leavesField = isTextBox(document.activeElement);
    event.preventDefault();
    this.space.takeBackTyping();
    // This enters what was typed, which may move a point or raise a question.
    grid.focus();
    if (question.peek()) return;
    grid.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, pixelOf(event));
    this.#press = this.#down.size === 1 ? this.#pressFor(event, leavesField) : undefined;
  };

  readonly onMove = (event: PointerEvent): void => {
    const [pixel, before, press] = [pixelOf(event), this.#down.get(event.pointerId), this.#press];
    if (before) {
      const [, other] = [...this.#down].find(([id]) => id !== event.pointerId) ?? [];
      this.#down.set(event.pointerId, pixel);
      if (other && this.#down.size === 2) this.view.value = this.view.peek().pinched(other, before, pixel);
      if (press) press.isDrag ||= distance(pixel, press.start) > sizesFor(event).slipPx;
      if (press?.isDrag) press.onDrag?.(pixel, event);
    }
    this.hovered.value = this.view.peek().snapped(pixel);
  };

  readonly onUp = (): void => {
    if (!this.#press?.isDrag) this.#press?.onClick?.();
  };

  /** This follows a release, and also a press that the browser cancels. */
  readonly onEnd = ({ pointerId }: PointerEvent): void => {
    this.#down.delete(pointerId);
    this.#press = undefined;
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

  #pressFor(event: PointerEvent, leavesField: boolean): Press | undefined {
    const start = pixelOf(event);
    const index = this.#pointAt(start, sizesFor(event).reachPx);
    if (event.button === 1 || this.space.isHeld) return this.#pan(start);
    if (event.button !== 0 || event.ctrlKey) {
      if (index !== undefined && (event.button === 2 || event.ctrlKey)) removePoint(index);
      return undefined;
    }
    if (index !== undefined) return this.#move(start, index, {});
    if (leavesField) return this.#pan(start);

    const [place, last, gesture] = [this.#place(start, event), points.peek().length, {}];
    // A finger may be the first of a pinch, so it adds nothing until it lifts.
    if (event.pointerType === "touch") return { ...this.#pan(start), onClick: () => addPoint(place) };
    // Adding a point and dragging it are one step.
    addPoint(place, last, gesture);
    return this.#move(start, last, gesture);
  }

  /** The nearest within reach. Of points that coincide, the selected one, or else the last. */
  #pointAt(pixel: Pixel, reachPx: number): number | undefined {
    const distances = points
      .peek()
      .map((point, index) => distance(this.view.peek().toPixel(point), pixel) - (index === selected.peek() ? 0.5 : 0));
    const nearest = Math.min(...distances);
    return nearest <= reachPx ? distances.lastIndexOf(nearest) : undefined;
  }

  #pan(start: Pixel): Press {
    let last = start;
    const onDrag = (pixel: Pixel): void => {
      this.view.value = this.view.peek().panned([pixel[0] - last[0], pixel[1] - last[1]]);
      last = pixel;
    };
    return { start, onDrag };
  }

  #place(pixel: Pixel, { shiftKey }: PointerEvent): Point {
    const view = this.view.peek();
    return view.snapped(pixel, shiftKey ? view.gridStep / LINES_PER_LABEL : undefined);
  }

  /** The point keeps its offset from the pointer. */
  #move(start: Pixel, index: number, gesture: object): Press | undefined {
    const point = points.peek()[index];
    if (!point) return undefined;
    const [x0, y0] = this.view.peek().toPixel(point);
    select(index);
    return {
      start,
      onDrag: ([x, y], event) => movePoint(index, this.#place([x0 + x - start[0], y0 + y - start[1]], event), gesture),
    };
  }
}
