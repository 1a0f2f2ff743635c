// Where everything on the range stands, and what a ray hits. The firing mark is the origin; +Z is ahead and +X is left.
import { Box3, MathUtils, Plane, Vector3, type Ray } from "three";

export interface Solid {
  kind: "floor" | "wall" | "cover" | "post" | "target";
  box: Box3;
}

export interface Target extends Solid {
  distanceM: number;
  centre: Vector3;
}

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
  /** Of the face that was hit. */
  plane: Plane;
}

const [found, swollen] = [new Vector3(), new Box3()];

function faceAt(box: Box3, point: Vector3, radiusM: number): Plane {
  const { min, max } = swollen.copy(box).expandByScalar(radiusM);
  const gaps = [...point.clone().sub(min), ...max.clone().sub(point)].map(Math.abs);
  const face = gaps.indexOf(Math.min(...gaps));
  const normal = new Vector3().setComponent(face % 3, face < 3 ? -1 : 1);
  return new Plane().setFromNormalAndCoplanarPoint(normal, face < 3 ? box.min : box.max);
}

/** With a radius, it sweeps a cube of that half-width, and `point` is where the cube's centre stops. */
export function trace(ray: Ray, radiusM = 0, solids = SOLIDS): Impact | undefined {
  let nearest: Omit<Impact, "plane"> | undefined;
  for (const solid of solids) {
    swollen.copy(solid.box).expandByScalar(radiusM);
    const point = swollen.containsPoint(ray.origin) ? ray.origin : ray.intersectBox(swollen, found);
    const distanceM = point?.distanceTo(ray.origin) ?? Infinity;
    if (point && distanceM < (nearest?.distanceM ?? Infinity)) nearest = { solid, point: point.clone(), distanceM };
  }
  return nearest && { ...nearest, plane: faceAt(nearest.solid.box, nearest.point, radiusM) };
}

/** A magazine or a scope stands this far off the line of the aim, and a body that looks straight down bows farther. */
const OFF_THE_AIM_M = { gun: 0.15, bow: 0.4 };
const UPRIGHTS = SOLIDS.filter(({ kind }) => kind !== "floor");

/** The wall that a gun on this line must keep out of. The floor counts only where there is no other. */
export function wallAlong(ray: Ray): Plane | undefined {
  const radiusM = OFF_THE_AIM_M.gun + OFF_THE_AIM_M.bow * Math.max(-ray.direction.y, 0) ** 4;
  return (trace(ray, radiusM, UPRIGHTS) ?? trace(ray))?.plane;
}
