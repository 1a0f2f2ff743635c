// Vectors between the core's memory and three.js.
import { Vector3 } from "three";
import type * as C from "../generated/structs.js";
import { heap } from "../memory.js";

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;
const scratch = new Vector3();

// An engine boxes a number that is passed to or from a function which it hasn't inlined, so these use no accessors.
export function readVector(into: Vector3, { address }: C.Vec3): Vector3 {
  into.x = heap.getFloat32(address, true);
  into.y = heap.getFloat32(address + FLOAT_BYTES, true);
  into.z = heap.getFloat32(address + 2 * FLOAT_BYTES, true);
  return into;
}

export function writeVector({ address }: C.Vec3, from: Vector3): void {
  heap.setFloat32(address, from.x, true);
  heap.setFloat32(address + FLOAT_BYTES, from.y, true);
  heap.setFloat32(address + 2 * FLOAT_BYTES, from.z, true);
}

function scalePoint(point: C.Vec3, size: number): void {
  writeVector(point, readVector(scratch, point).multiplyScalar(size));
}

function scaleRay(ray: C.CameraRay, size: number): void {
  scalePoint(ray.origin, size);
  ray.startM *= size;
  ray.endM *= size;
}

/** Multiplies each of its positions and distances. */
export function scaleCamera(camera: C.CameraResult, size: number): void {
  scalePoint(camera.aim.position, size);
  scalePoint(camera.view.position, size);
  scalePoint(camera.heading.position, size);
  scalePoint(camera.target, size);
  scalePoint(camera.poseTarget, size);
  scalePoint(camera.offset, size);
  scaleRay(camera.boomRay, size);
  scaleRay(camera.aimRay, size);
  camera.distanceM *= size;
  camera.poseDistanceM *= size;
}
