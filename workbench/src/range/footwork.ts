// Crouching, and steps for a character that has no clip to walk with. The library's two-bone IK bends the legs.
import { Limb, LimbSolver, type Pose, type Rig } from "boresight";
import type { Character } from "boresight/three";
import { MathUtils, Matrix3, Quaternion, Vector3, type Matrix4 } from "three";
import type { Build } from "./build";
import { JointPath, ROTATION_AT } from "./posed";

/** These are in legs' lengths. */
export const CROUCH = { down: 0.4, back: 0.1 };
const STEP = { longest: 0.7, dip: 0.07, lift: 0.07, liftPerStride: 0.05 };
/** A straight knee has no way that it bends, so it is given this much to start from. */
const KNEE_BEND_RAD = 0.3;
const MOST_PLANTED = 0.55;

export interface Steps {
  /** Toward where the character is going, in the stand's axes. Its length, up to 1, fades the steps. */
  course: Vector3;
  phase: number;
  strideM: number;
}

interface Leg {
  limb: Limb;
  foot: JointPath;
  /** For the knee and the ankle: where its rotation is in a pose, and what bends it while the foot stays level. */
  bends: [at: number, turn: Quaternion][];
}

const turned = new Quaternion();

/** From 1 ahead to -1 behind, and from 0 on the ground to 1 at its highest. */
function footAt(phase: number, plantedShare: number): { ahead: number; lift: number } {
  if (phase < plantedShare) return { ahead: 1 - (2 * phase) / plantedShare, lift: 0 };
  const swung = (Math.PI * (phase - plantedShare)) / (1 - plantedShare);
  return { ahead: -Math.cos(swung), lift: Math.sin(swung) };
}

export class Footwork {
  readonly #hips: JointPath;
  readonly #legs: Leg[];
  readonly #toModel: Matrix3;

  /** `pose` must be at rest. */
  constructor(
    character: Character,
    hips: Rig["hips"],
    readonly build: Build,
    readonly pose: Pose,
  ) {
    const inverseOf = (matrix: Matrix4): Matrix3 => new Matrix3().setFromMatrix4(matrix).invert();
    const bend = (joint: string, radians: number): Leg["bends"][number] => {
      const path = new JointPath(character, joint);
      const toJoint = inverseOf(path.matrixIn(pose).premultiply(build.toStand));
      const left = new Vector3(Math.sign(toJoint.determinant()), 0, 0).applyMatrix3(toJoint).normalize();
      return [(path.starts[0] ?? 0) + ROTATION_AT, new Quaternion().setFromAxisAngle(left, radians)];
    };
    this.#hips = new JointPath(character, hips.joint);
    this.#toModel = inverseOf(build.toStand);
    this.#legs = hips.legs.map(({ upper, lower, foot }) => {
      const solver = new LimbSolver(character.skeleton, { upper, lower, hand: foot });
      const limb = new Limb(solver, pose);
      solver.dispose(); // The limb keeps it alive.
      const bends = [bend(lower, KNEE_BEND_RAD), bend(foot, -KNEE_BEND_RAD)];
      return { limb, foot: new JointPath(character, foot), bends };
    });
  }

  /** Changes the pose. `crouch` runs from 0 to 1. */
  apply(crouch: number, { course, phase, strideM }: Steps): void {
    const { pose, build } = this;
    const stepping = course.length();
    if (crouch + stepping === 0) return;
    const plantedShare = Math.min((STEP.longest * build.legM) / strideM, MOST_PLANTED);
    const liftM = stepping * (1 - crouch / 2) * (STEP.lift * build.legM + STEP.liftPerStride * strideM);
    this.#legs.forEach(({ limb, foot, bends }, index) => {
      const { ahead, lift } = footAt((phase + index / this.#legs.length) % 1, plantedShare);
      const step = course.clone().multiplyScalar((ahead * plantedShare * strideM) / 2);
      limb.input.goal.copy(
        step
          .setY(lift * liftM)
          .applyMatrix3(this.#toModel)
          .add(foot.positionIn(pose)),
      );
      for (const [at, turn] of bends) turned.fromArray(pose.values, at).multiply(turn).toArray(pose.values, at);
    });
    const down = MathUtils.lerp(stepping * STEP.dip, CROUCH.down, crouch);
    const shift = new Vector3(0, -down, -crouch * CROUCH.back).multiplyScalar(build.legM).applyMatrix3(this.#toModel);
    this.#hips.moveTo(shift.add(this.#hips.positionIn(pose)), pose);
    for (const { limb } of this.#legs) limb.update();
  }

  dispose(): void {
    for (const { limb } of this.#legs) limb.dispose();
  }
}
