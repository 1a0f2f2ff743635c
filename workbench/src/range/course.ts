// Where everything on the range stands, and what a ray hits. The firing mark is the origin; +Z is ahead and +X is left.
import { Box3, MathUtils, Ray, Vector3 } from "three";

export interface Solid {
  kind: "floor" | "wall" | "cover" | "post" | "target";
  box: Box3;
}

export interface Target extends Solid {
  distanceM: number;
  centre: Vector3;
}

export const EYE_HEIGHT_M = 1.62;
export const RANGE_RADIUS_M = 120;
export const WALL = { distanceM: 10, widthM: 6, heightM: 4.6 };
export const TARGET_SIZE_M = 0.8;

/** `x` is its middle, `y` its underside and `z` its near face. */
function boxAt(x: number, y: number, z: number, width: number, height: number, depth: number): Box3 {
  return new Box3(new Vector3(x - width / 2, y, z), new Vector3(x + width / 2, y + height, z + depth));
}

function targetAt(distanceM: number, bearingDeg: number): Target {
  const bearing = MathUtils.degToRad(bearingDeg);
  const centre = new Vector3(-distanceM * Math.sin(bearing), 1.5, distanceM * Math.cos(bearing));
  const box = boxAt(centre.x, centre.y - TARGET_SIZE_M / 2, centre.z, TARGET_SIZE_M, TARGET_SIZE_M, 0.04);
  return { kind: "target", box, distanceM, centre };
}

export const TARGETS = [targetAt(10, 33), targetAt(25, 23), targetAt(50, -21), targetAt(100, -27)] as const;

export const SOLIDS: readonly Solid[] = [
  { kind: "floor", box: boxAt(0, -1, -2 * RANGE_RADIUS_M, 4 * RANGE_RADIUS_M, 1, 4 * RANGE_RADIUS_M) },
  { kind: "wall", box: boxAt(0, 0, WALL.distanceM, WALL.widthM, WALL.heightM, 0.4) },
  { kind: "cover", box: boxAt(4.4, 0, 4, 2, 2.3, 0.5) },
  { kind: "cover", box: boxAt(6.6, 0, 4, 2.4, 1.1, 0.5) },
  { kind: "cover", box: boxAt(5.6, 0, 1.6, 1, 0.6, 1) },
  ...TARGETS,
  ...TARGETS.map(
    ({ centre, box }): Solid => ({ kind: "post", box: boxAt(centre.x, 0, centre.z, 0.06, box.min.y, 0.04) }),
  ),
];

export interface Impact {
  solid: Solid;
  point: Vector3;
  distanceM: number;
}

const found = new Vector3();

export function trace(ray: Ray): Impact | undefined {
  let nearest: Impact | undefined;
  for (const solid of SOLIDS) {
    const distanceM = ray.intersectBox(solid.box, found)?.distanceTo(ray.origin) ?? Infinity;
    if (distanceM < (nearest?.distanceM ?? Infinity)) nearest = { solid, point: found.clone(), distanceM };
  }
  return nearest;
}

export function traceToward(from: Vector3, to: Vector3): Impact | undefined {
  return trace(new Ray(from, to.clone().sub(from).normalize()));
}

/** Of the face that was hit. */
export function normalAt({ solid: { box }, point }: Impact): Vector3 {
  const gaps = [...point.clone().sub(box.min), ...box.max.clone().sub(point)].map(Math.abs);
  const face = gaps.indexOf(Math.min(...gaps));
  return new Vector3().setComponent(face % 3, face < 3 ? -1 : 1);
}
