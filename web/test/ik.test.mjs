// The chain, the limb and the mask, each alone on a made-up skeleton, judged by three.js's matrices.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AimFlag, Chain, ChainBatch, ChainSolver, init, JOINT_FLOATS, Limb, LimbSolver } from "boresight";
import { Mask, Pose, Skeleton } from "boresight";
import { MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { MAX_AIM_ERROR_DEG } from "../../tests/cli/support/judge.mjs";

await init();

const MAX_DRIFT_M = 1e-5;

// The arm's bones are 0.3 m and 0.4 m long, at a right angle.
const JOINTS = [
  ["chest", -1, [0, 1.3, 0]],
  ["neck", 0, [0, 0.2, 0]],
  ["head", 1, [0, 0.1, 0]],
  ["upper", 0, [-0.2, 0.1, 0]],
  ["lower", 3, [0, -0.3, 0]],
  ["hand", 4, [0, 0, 0.4]],
];
const [NECK, HEAD, UPPER, LOWER, HAND] = [1, 2, 3, 4, 5];
const SHOULDER = new Vector3(-0.2, 1.4, 0);
const skeleton = new Skeleton({
  names: JOINTS.map(([name]) => name),
  parents: JOINTS.map(([, parent]) => parent),
  restPose: JOINTS.flatMap(([, , position]) => [...position, 0, 0, 0, 1, 1, 1, 1]),
});
const look = { links: [{ joint: "neck", weight: 0.5 }, { joint: "head" }] };
const arm = new LimbSolver(skeleton, { upper: "upper", lower: "lower", hand: "hand" });

const rotationOf = (pose, joint) => new Quaternion().fromArray(pose.values, joint * JOINT_FLOATS + 3).normalize();
const turnDeg = (pose, joint) => MathUtils.radToDeg(rotationOf(pose, joint).angleTo(new Quaternion()));

function modelMatrix(pose, joint) {
  if (joint < 0) return new Matrix4();
  const vectorAt = (offset) => new Vector3().fromArray(pose.values, joint * JOINT_FLOATS + offset);
  const local = new Matrix4().compose(vectorAt(0), rotationOf(pose, joint), vectorAt(7));
  return modelMatrix(pose, JOINTS[joint][1]).multiply(local);
}

const positionOf = (pose, joint) => new Vector3().setFromMatrixPosition(modelMatrix(pose, joint));

/** Between a ray in the joint's coordinates and the target. */
function missDeg(pose, joint, target, axis = new Vector3(0, 0, 1), origin = new Vector3()) {
  const toTarget = target.clone().applyMatrix4(modelMatrix(pose, joint).invert()).sub(origin);
  return MathUtils.radToDeg(Math.atan2(toTarget.clone().cross(axis).length(), toTarget.dot(axis)));
}

test("a chain shares a turn between its links, and lands on the target", () => {
  const solver = new ChainSolver(skeleton, look);
  const chain = new Chain(solver);
  const target = new Vector3(5, 1.5, 5); // 45 degrees round from the neck, and level with it.
  chain.input.target.copy(target);
  assert.ok(chain.update(0).flags & AimFlag.onTarget);
  assert.ok(Math.abs(turnDeg(chain.pose, NECK) - 22.5) < MAX_AIM_ERROR_DEG);
  assert.ok(missDeg(chain.pose, HEAD, target) < MAX_AIM_ERROR_DEG);
  assert.deepEqual(solver.writes, [NECK, HEAD]);
});

test("a chain aims an effector's own ray, and stops at a link's limit", () => {
  const [forward, effectorPosition, target] = [new Vector3(1, 0, 0), new Vector3(0, 0.05, 0.1), new Vector3(4, 3, 2)];
  const ray = { forward, effector: "head", effectorPosition };
  const [free, limited] = [180, 10].map((maxDeg) => {
    const chain = new Chain(new ChainSolver(skeleton, { links: [{ joint: "neck", maxDeg }], ...ray }));
    chain.input.target.copy(target);
    chain.update(0);
    return chain;
  });
  assert.ok(missDeg(free.pose, HEAD, target, forward, effectorPosition) < MAX_AIM_ERROR_DEG);
  assert.ok(limited.result.flags & AimFlag.clamped);
  assert.ok(Math.abs(turnDeg(limited.pose, NECK) - 10) < MAX_AIM_ERROR_DEG);
});

test("a batch gives each chain its own bits, and a saved state replays a spring", () => {
  const solver = new ChainSolver(skeleton, { ...look, halfLifeS: 0.1 });
  const [alone, together] = [0, 1].map(() => Array.from({ length: 5 }, () => new Chain(solver)));
  const batch = new ChainBatch(together);
  const prepare = (chain, x) => (chain.pose.reset(), chain.input.target.set(x, 2, 4), chain);
  for (const side of [1, -1]) {
    alone.forEach((chain, i) => prepare(chain, side * i).update(0.05));
    together.forEach((chain, i) => prepare(chain, side * i));
    batch.update(0.05);
  }
  assert.deepEqual(
    together.map(({ pose }) => pose.values),
    alone.map(({ pose }) => pose.values),
  );

  const chain = alone[4];
  const saved = chain.saveState();
  const lagging = prepare(chain, -4).update(0.05).toJSON();
  assert.ok(lagging.flags & AimFlag.settling);
  chain.reset();
  assert.ok(prepare(chain, -4).update(0.05).flags & AimFlag.onTarget);
  chain.loadState(saved);
  assert.deepEqual(prepare(chain, -4).update(0.05).toJSON(), lagging);
});

test("a limb reaches a goal, and says how far one is out of reach", () => {
  const limb = new Limb(arm);
  const goal = new Vector3(0, 1.5, 0.3);
  limb.input.goal.copy(goal);
  assert.equal(limb.update().flags, 0);
  assert.ok(positionOf(limb.pose, HAND).distanceTo(goal) < MAX_DRIFT_M);
  assert.ok(Math.abs(positionOf(limb.pose, LOWER).distanceTo(SHOULDER) - 0.3) < MAX_DRIFT_M);

  limb.pose.reset();
  limb.input.goal.set(SHOULDER.x, SHOULDER.y, 1);
  const { flags, driftM } = limb.update();
  assert.equal(flags, AimFlag.outOfReach);
  assert.ok(driftM >= 0.3 - MAX_DRIFT_M && driftM < 0.301, "1 m, less an arm of 0.7 m that is all but straight");
});

test("a chain and a limb work on one pose, which outlives its first owner", () => {
  const chain = new Chain(new ChainSolver(skeleton, look));
  const limb = new Limb(arm, chain.pose);
  const target = new Vector3(0, 1.5, 0.4);
  chain.input.target.copy(target);
  limb.input.goal.copy(target);
  chain.update(0);
  chain.dispose();
  limb.update();
  assert.ok(missDeg(limb.pose, HEAD, target) < MAX_AIM_ERROR_DEG);
  assert.ok(positionOf(limb.pose, HAND).distanceTo(target) < MAX_DRIFT_M);
});

test("a blend moves every joint, and a mask only its own", () => {
  const [turned, blended, layered] = [0, 1, 2].map(() => new Pose(skeleton));
  const quarterTurn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), Math.PI / 2);
  for (const joint of [NECK, UPPER]) quarterTurn.toArray(turned.values, joint * JOINT_FLOATS + 3);
  blended.blend(turned, 0.5);
  new Mask(skeleton, { joints: [{ joint: "upper" }] }).layer(layered, turned, 0.5);
  const turns = (pose) => [NECK, UPPER].map((joint) => Number(turnDeg(pose, joint).toFixed(3)));
  assert.deepEqual(turns(blended), [45, 45]);
  assert.deepEqual(turns(layered), [0, 45]);
});
