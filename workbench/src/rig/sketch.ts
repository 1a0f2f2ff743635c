// Lines and dots drawn over the model: debug shapes, handles and joints.
import type { DebugShape } from "boresight";
import {
  BufferGeometry,
  Color,
  DataTexture,
  Float32BufferAttribute,
  Group,
  LinearFilter,
  LineBasicMaterial,
  LineSegments,
  Points,
  PointsMaterial,
  Vector3,
  type Matrix4,
} from "three";

const ARC_SEGMENTS = 12;
const DISC_PIXELS = 32;

/** White, with a dark rim so that it shows against any model. */
function disc(): DataTexture {
  const pixels = Array.from({ length: DISC_PIXELS ** 2 }, (_, index) => {
    const [x, y] = [index % DISC_PIXELS, Math.floor(index / DISC_PIXELS)];
    const radius = Math.hypot((2 * x + 1) / DISC_PIXELS - 1, (2 * y + 1) / DISC_PIXELS - 1);
    const shade = radius < 0.7 ? 255 : 0;
    return [shade, shade, shade, radius < 1 ? 255 : 0];
  });
  const texture = new DataTexture(Uint8Array.from(pixels.flat()), DISC_PIXELS, DISC_PIXELS);
  return Object.assign(texture, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
}

interface Vertex {
  at: Vector3;
  colour: number;
}

function fill(object: LineSegments | Points, vertices: Vertex[]): void {
  const colours = vertices.flatMap(({ colour }) => new Color(colour).toArray());
  object.geometry.dispose();
  object.geometry = new BufferGeometry()
    .setFromPoints(vertices.map(({ at }) => at))
    .setAttribute("color", new Float32BufferAttribute(colours, 3));
}

export class Sketch extends Group {
  readonly #lines: LineSegments;
  readonly #dots: Points;
  #ends: Vertex[] = [];
  #centres: Vertex[] = [];

  constructor(dotPixels: number, lineOpacity: number) {
    super();
    const onTop = { vertexColors: true, depthTest: false, depthWrite: false, transparent: true };
    this.#lines = new LineSegments(undefined, new LineBasicMaterial({ ...onTop, opacity: lineOpacity }));
    this.#dots = new Points(
      new BufferGeometry(),
      new PointsMaterial({ ...onTop, size: dotPixels, sizeAttenuation: false, map: disc() }),
    );
    this.#dots.renderOrder = dotPixels;
    this.add(this.#lines, this.#dots);
  }

  /** Replaces the picture with what `paint` draws. */
  redraw(paint: (sketch: this) => void): void {
    [this.#ends, this.#centres] = [[], []];
    paint(this);
    fill(this.#lines, this.#ends);
    fill(this.#dots, this.#centres);
  }

  dot(at: Vector3, colour: number): void {
    this.#centres.push({ at, colour });
  }

  line(from: Vector3, to: Vector3, colour: number): void {
    this.#ends.push({ at: from, colour }, { at: to, colour });
  }

  shape({ kind, colour, ...shape }: PlainShape, toStage: Matrix4): void {
    const place = (point: Vector3): Vector3 => point.clone().applyMatrix4(toStage);
    const [start, end, centre] = [place(shape.start), place(shape.end), place(shape.centre)];
    if (kind === "point") this.dot(start, colour);
    else if (kind === "line") this.line(start, end, colour);
    else this.#arc(start, end, centre, colour);
  }

  #arc(start: Vector3, end: Vector3, centre: Vector3, colour: number): void {
    const along = (step: number): Vector3 =>
      start
        .clone()
        .lerp(end, step / ARC_SEGMENTS)
        .sub(centre)
        .setLength(start.distanceTo(centre))
        .add(centre);
    for (let step = 0; step < ARC_SEGMENTS; step++) this.line(along(step), along(step + 1), colour);
  }
}

export type PlainShape = Pick<DebugShape, "kind" | "role" | "colour"> & Record<"start" | "end" | "centre", Vector3>;

/** The core's shapes last only until it draws again. */
export function copyShape({ kind, role, colour, start, end, centre }: DebugShape): PlainShape {
  const copy = (point: DebugShape["start"]): Vector3 => new Vector3().copy(point);
  return { kind, role, colour, start: copy(start), end: copy(end), centre: copy(centre) };
}
