// Reads where a pose puts a character's joints, without showing it on the model.
import { JOINT_FLOATS, type Pose } from "boresight";
import type { Character } from "boresight/three";
import { Matrix4, Quaternion, Vector3 } from "three";

/** Among a joint's numbers in a pose. */
export const ROTATION_AT = 3;
const SCALE_AT = 7;

const [position, rotation, scale, local] = [new Vector3(), new Quaternion(), new Vector3(), new Matrix4()];

/** A joint, and those above it. */
export class JointPath {
  /** Where each one's numbers start in a pose, from the joint itself up. */
  readonly starts: number[] = [];

  /** An empty name is model space itself. */
  constructor(character: Character, name: string) {
    for (let each = name ? character.joint(name) : null; each && each !== character.root; each = each.parent) {
      this.starts.push(character.joints.indexOf(each) * JOINT_FLOATS);
    }
  }

  /** From the joint's coordinates to model space; or with `above` 1, from its parent's. */
  matrixIn({ values }: Pose, above = 0): Matrix4 {
    return this.starts.slice(above).reduce((matrix, at) => {
      position.fromArray(values, at);
      rotation.fromArray(values, at + ROTATION_AT);
      return matrix.premultiply(local.compose(position, rotation, scale.fromArray(values, at + SCALE_AT)));
    }, new Matrix4());
  }

  positionIn(pose: Pose): Vector3 {
    return new Vector3().setFromMatrixPosition(this.matrixIn(pose));
  }

  /** Puts the joint at a point of model space, with all that hangs from it. */
  moveTo(point: Vector3, pose: Pose): void {
    point.clone().applyMatrix4(this.matrixIn(pose, 1).invert()).toArray(pose.values, this.starts[0]);
  }
}

/** As a mixer would. */
export function showPose({ joints }: Character, { values }: Pose): void {
  joints.forEach((joint, index) => {
    const at = index * JOINT_FLOATS;
    joint?.position.fromArray(values, at);
    joint?.quaternion.fromArray(values, at + ROTATION_AT);
    joint?.scale.fromArray(values, at + SCALE_AT);
  });
}
