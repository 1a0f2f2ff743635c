// The part of the grid that is on the screen.
import { held, type Point } from "./edits";

export type Pixel = [x: number, y: number];

const LEAST_SCALE = 1;
const MOST_SCALE = 4000;

/** A point this near the edge is cut off, or lies among the axes' numbers. */
const EDGE_PX = 8;
/** What is left round a point that is brought into view. */
const ROOM_PX = 40;

/** 1, 2 or 5 times a power of ten. */
function roundStep(atLeast: number): number {
  const decade = 10 ** Math.floor(Math.log10(atLeast));
  return decade * ([1, 2, 5].find((factor) => factor * decade >= atLeast) ?? 10);
}

export function tidy(degrees: number): number {
  return Number(degrees.toFixed(5)) + 0;
}

export class Viewport {
  readonly centre: Point;
  /** Pixels a degree. */
  readonly scale: number;

  constructor(
    readonly size: Pixel,
    centre: Point = [0, 0],
    scale = 50,
  ) {
    this.centre = held(centre);
    this.scale = Math.min(Math.max(scale, LEAST_SCALE), MOST_SCALE);
  }

  /** Degrees between labelled lines. */
  get gridStep(): number {
    return roundStep(64 / this.scale);
  }

  /** The power of ten that is about a pixel. The pointer gives no more digits than that. */
  get fineStep(): number {
    return 10 ** Math.floor(Math.log10(1 / this.scale));
  }

  toPixel([yaw, pitch]: Point): Pixel {
    return [
      this.size[0] / 2 + (yaw - this.centre[0]) * this.scale,
      this.size[1] / 2 - (pitch - this.centre[1]) * this.scale,
    ];
  }

  toPoint([x, y]: Pixel): Point {
    return [this.centre[0] + (x - this.size[0] / 2) / this.scale, this.centre[1] - (y - this.size[1] / 2) / this.scale];
  }

  /** The point under a pixel, to the nearest `step`. */
  snapped(pixel: Pixel, step = this.fineStep): Point {
    return this.toPoint(pixel).map((degrees) => tidy(Math.round(degrees / step) * step)) as Point;
  }

  resized(size: Pixel): Viewport {
    return new Viewport(size, this.centre, this.scale);
  }

  /** The grid moves by this many pixels. */
  panned([x, y]: Pixel): Viewport {
    return new Viewport(this.size, this.toPoint([this.size[0] / 2 - x, this.size[1] / 2 - y]), this.scale);
  }

  /** What is under `about` stays there. */
  zoomed(factor: number, about: Pixel = this.toPixel(this.centre)): Viewport {
    const scaled = new Viewport(this.size, this.centre, this.scale * factor);
    const [x, y] = scaled.toPixel(this.toPoint(about));
    return scaled.panned([about[0] - x, about[1] - y]);
  }

  /** One finger stays at `anchor` and the other moves. What is between them stays between them. */
  pinched(anchor: Pixel, from: Pixel, to: Pixel): Viewport {
    const gap = ([x, y]: Pixel): number => Math.max(Math.hypot(x - anchor[0], y - anchor[1]), 1);
    const middle: Pixel = [(anchor[0] + from[0]) / 2, (anchor[1] + from[1]) / 2];
    return this.zoomed(gap(to) / gap(from), middle).panned([(to[0] - from[0]) / 2, (to[1] - from[1]) / 2]);
  }

  shows(point: Point): boolean {
    return this.#overshoot(point, EDGE_PX).every((pixels) => pixels === 0);
  }

  including(point: Point): Viewport {
    return this.shows(point) ? this : this.panned(this.#overshoot(point, ROOM_PX).map((pixels) => -pixels) as Pixel);
  }

  #overshoot(point: Point, insetPx: number): Pixel {
    const pixel = this.toPixel(point);
    const along = (axis: 0 | 1): number =>
      pixel[axis] - Math.min(Math.max(pixel[axis], insetPx), this.size[axis] - insetPx);
    return [along(0), along(1)];
  }

  /** Shows these points and the origin, with `margin` degrees round them. */
  fitted(shown: readonly Point[], margin: number): Viewport {
    const extent = (axis: 0 | 1): { middle: number; scale: number } => {
      const values = [0, ...shown.map((point) => point[axis])];
      const [low, high] = [Math.min(...values), Math.max(...values)];
      return { middle: (low + high) / 2, scale: (0.88 * this.size[axis]) / (high - low + 2 * Math.max(margin, 1)) };
    };
    const [across, up] = [extent(0), extent(1)];
    return new Viewport(this.size, [across.middle, up.middle], Math.min(across.scale, up.scale));
  }
}
