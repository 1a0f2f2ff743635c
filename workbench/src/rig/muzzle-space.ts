// Muzzle space, (forward, right, up) in metres, as it lies on the stage.
import type { Frame, Rig } from "boresight";
import { Matrix4, Quaternion, Vector3, type Object3D } from "three";
import { rightOf } from "../models/axes";
import { tidy, type Triple } from "../models/geometry";

export function plus(offset: Triple, shift: Vector3, times = 1): Triple {
  return tidy(new Vector3(...offset).addScaledVector(shift, times));
}

export class MuzzleSpace {
  /** Its +Z is the bore. */
  readonly quaternion: Quaternion;
  /** Into the stage's coordinates. */
  readonly matrix: Matrix4;

  /** `muzzle` is in the model space of `root`. */
  constructor(muzzle: Frame, root: Object3D, space: Rig["space"]) {
    const forward = new Vector3().copy(muzzle.forward).transformDirection(root.matrixWorld);
    const up = new Vector3().copy(muzzle.up).transformDirection(root.matrixWorld);
    const left = up.clone().cross(forward);
    const right = left.clone().multiplyScalar(rightOf(space.forward, space.up) === space.right ? -1 : 1);
    this.quaternion = new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(left, up, forward));
    this.matrix = new Matrix4()
      .makeBasis(forward, right, up)
      .setPosition(root.localToWorld(new Vector3().copy(muzzle.position)));
  }

  toStage(offset: Triple): Vector3 {
    return new Vector3(...offset).applyMatrix4(this.matrix);
  }

  fromStage(point: Vector3): Vector3 {
    return point.clone().applyMatrix4(this.matrix.clone().invert());
  }
}
