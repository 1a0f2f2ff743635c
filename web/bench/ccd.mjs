// Two arms solved by three.js's CCDIKSolver, with every advantage that its user could give it.
import assert from "node:assert/strict";
import { Bone, Quaternion } from "three";
import { CCDIKSolver } from "three/addons/animation/CCDIKSolver.js";

const forearmTurn = new Quaternion();

/** The solver updates every descendant's matrix at each step, so it gets bare bones, without the fingers or the gun. */
export class CcdArm {
  #joints;
  #animated;
  #bones;
  #goal = new Bone();
  #solver;

  /** `joints` are the upper arm, forearm and hand, as they are animated. */
  constructor(joints, iteration) {
    assert.ok(joints[1].parent === joints[0] && joints[2].parent === joints[1]);
    this.#joints = joints;
    this.#animated = joints.map((joint) => joint.quaternion.clone());
    this.#bones = joints.map((joint) => new Bone().copy(joint, false));
    const shoulder = new Bone();
    shoulder.matrixWorld.copy(joints[0].parent.matrixWorld);
    this.#bones.reduce((parent, bone) => parent.add(bone) && bone, shoulder);
    this.#solver = new CCDIKSolver({ skeleton: { bones: [...this.#bones, this.#goal] } }, [
      { target: 3, effector: 2, links: [{ index: 1 }, { index: 0 }], iteration },
    ]);
  }

  /** `position` is in the world, and `rotation` is from the upper arm's parent. */
  reach({ position, rotation }) {
    const [upper, lower] = this.#bones;
    upper.quaternion.copy(this.#animated[0]);
    lower.quaternion.copy(this.#animated[1]);
    upper.updateMatrixWorld(true);
    this.#goal.matrixWorld.setPosition(position);
    this.#solver.update();
    this.#joints[0].quaternion.copy(upper.quaternion.normalize());
    this.#joints[1].quaternion.copy(lower.quaternion.normalize());
    forearmTurn.multiplyQuaternions(upper.quaternion, lower.quaternion);
    this.#joints[2].quaternion.multiplyQuaternions(forearmTurn.invert(), rotation);
  }
}
