// Transforms between three.js's objects, from their own positions, rotations and scales. None allocates.
import { Matrix4, type Object3D, type Quaternion, type Vector3 } from "three";

/** Far above a double's rounding, and below what 0.001 degrees allows. */
const MATRIX_TOLERANCE = 1e-6;

const local = new Matrix4();

export function localMatrix(object: Object3D, into: Matrix4): Matrix4 {
  return object.matrixAutoUpdate
    ? into.compose(object.position, object.quaternion, object.scale)
    : into.copy(object.matrix);
}

/** From an object's coordinates to those of one of its ancestors. */
export function matrixWithin(object: Object3D | null, ancestor: Object3D | null, into: Matrix4): Matrix4 {
  into.identity();
  for (let each = object; each && each !== ancestor; each = each.parent) into.premultiply(localMatrix(each, local));
  return into;
}

export function isWithin(object: Object3D | null, ancestor: Object3D): boolean {
  let each = object;
  while (each && each !== ancestor) each = each.parent;
  return each === ancestor;
}

/** Each column is compared against its own size, so the answer is the same in any unit. */
export function areAlike({ elements: a }: Matrix4, { elements: b }: Matrix4): boolean {
  for (let start = 0; start < a.length; start += 4) {
    let size = 0;
    let difference = 0;
    for (let i = start; i < start + 4; i++) {
      size += Math.abs(a[i] ?? 0);
      difference += Math.abs((a[i] ?? 0) - (b[i] ?? 0));
    }
    if (!(difference <= MATRIX_TOLERANCE * size)) return false;
  }
  return true;
}

/** Whether a matrix keeps angles: its axes are square to each other, and of one length. */
export function isEven(matrix: Matrix4): boolean {
  const { elements } = local.copy(matrix).transpose().multiply(matrix);
  for (let i = 0; i < 9; i++) {
    const expected = i % 4 === 0 ? elements[0] : 0;
    const found = elements[i + Math.floor(i / 3)] ?? 0;
    if (Math.abs(found - expected) > MATRIX_TOLERANCE * elements[0]) return false;
  }
  return true;
}

/** 1, or -1 for a mirror. 0 for a matrix that flattens space, or isn't finite. */
export function handednessOf({ elements: e }: Matrix4): number {
  const volume =
    e[0] * (e[5] * e[10] - e[6] * e[9]) - e[1] * (e[4] * e[10] - e[6] * e[8]) + e[2] * (e[4] * e[9] - e[5] * e[8]);
  if (volume === 0 || !Number.isFinite(volume + e[12] + e[13] + e[14])) return 0;
  return volume > 0 ? 1 : -1;
}

// three.js's toArray and decompose would serve for the rest, but an engine boxes the numbers that they handle.

export function storeVector({ x, y, z }: Vector3, into: Float64Array, at: number): void {
  into[at] = x;
  into[at + 1] = y;
  into[at + 2] = z;
}

export function storeRotation({ x, y, z, w }: Quaternion, into: Float64Array, at: number): void {
  into[at] = x;
  into[at + 1] = y;
  into[at + 2] = z;
  into[at + 3] = w;
}

export function decompose(matrix: Matrix4, position: Vector3, rotation: Quaternion, scale: Vector3): void {
  const { elements: e } = local.copy(matrix);
  position.setFromMatrixPosition(matrix);
  scale.x = Math.sqrt(e[0] ** 2 + e[1] ** 2 + e[2] ** 2) * (handednessOf(matrix) < 0 ? -1 : 1);
  scale.y = Math.sqrt(e[4] ** 2 + e[5] ** 2 + e[6] ** 2);
  scale.z = Math.sqrt(e[8] ** 2 + e[9] ** 2 + e[10] ** 2);
  for (let row = 0; row < 3; row++) {
    e[row] = (e[row] ?? 0) / scale.x;
    e[row + 4] = (e[row + 4] ?? 0) / scale.y;
    e[row + 8] = (e[row + 8] ?? 0) / scale.z;
  }
  rotation.setFromRotationMatrix(local);
}
