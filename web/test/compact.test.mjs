// Compact poses, which hold only the joints that are read, judged against whole ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AimBatch, Aimer, AimSolver, Chain, ChainSolver, JOINT_FLOATS, Pose, Stance } from "boresight";
import { Character, PoseLink, WeaponAim } from "boresight/three";
import { body, character, rig } from "./support/armed.mjs";
import { builtIn, load } from "./support/models.mjs";

const TARGET = { x: 3, y: 2, z: 8 };
const STEP_S = 0.05;

const { skeleton } = body;
const compact = new AimSolver(skeleton, rig, { compact: true });
const jointAt = ({ values }, place) => [...values.subarray(place * JOINT_FLOATS, (place + 1) * JOINT_FLOATS)];

test("a compact pose gets the bits and debug shapes of a whole one, in the same batch", () => {
  const solver = new AimSolver(skeleton, rig);
  const [whole, packed] = [new Aimer(solver), new Aimer(compact)];
  assert.equal(packed.pose.values.length, compact.reads.length * JOINT_FLOATS);
  assert.ok(compact.reads.length < skeleton.jointCount);
  assert.deepEqual(solver.writePlaces, solver.writes);

  body.clips[0].sample(0.3, whole.pose);
  compact.reads.forEach((joint, place) => packed.pose.values.set(jointAt(whole.pose, joint), place * JOINT_FLOATS));
  for (const each of [whole, packed]) each.input.target.copy(TARGET);
  assert.equal(JSON.stringify(packed.debugShapes(STEP_S)), JSON.stringify(whole.debugShapes(STEP_S)));
  new AimBatch([whole, packed]).update(STEP_S);
  assert.ok(packed.onTarget);
  assert.deepEqual(
    compact.writePlaces.map((place) => jointAt(packed.pose, place)),
    compact.writes.map((joint) => jointAt(whole.pose, joint)),
  );
});

test("a compact pose starts at rest", () => {
  assert.deepEqual(
    [...new Pose(skeleton, [7, 2]).values],
    [7, 2].flatMap((joint) => jointAt(new Pose(skeleton), joint)),
  );
});

test("WeaponAim shows what whole poses give, as a separate gun drops to the low ready", async () => {
  const held = new Character(await load(builtIn("mannequin")));
  const aim = new WeaponAim(held, { gun: await load(builtIn("rifle")), clip: null, onWarning() {} });
  const whole = new Aimer(new AimSolver(held.skeleton, aim.rig, { mount: aim.mount }));
  const stance = new Stance(held.skeleton, aim.rig, aim.mount);
  whole.input.target.copy(TARGET);
  for (const lowered of [false, true, true]) {
    aim.lowered = lowered;
    aim.update(TARGET, STEP_S);
    whole.pose.reset();
    whole.input.weight = 1 - stance.update(lowered, STEP_S, whole.pose);
    whole.update(STEP_S);
    held.joints.forEach(({ position, quaternion, scale, name }, joint) => {
      assert.deepEqual([...Float32Array.of(...position, ...quaternion, ...scale)], jointAt(whole.pose, joint), name);
    });
  }
});

test("poses of different joints aren't mixed up", () => {
  const { pose } = new Aimer(compact);
  const shuffled = new Pose(skeleton, [...character.joints.keys()].reverse());
  const neck = new ChainSolver(skeleton, { links: [{ joint: rig.body.look[0].joint }] });
  const refusals = [
    [() => body.clips[0].sample(0, shuffled), /is compact/],
    [() => new Chain(neck, pose), /is compact/],
    [() => shuffled.blend(new Pose(skeleton), 0.5), /other joints/],
    [() => new Stance(skeleton, rig).update(false, 0, pose), /is compact/],
    [() => new Stance(skeleton, rig, 0, compact).update(false, 0, shuffled), /lacks the stance's joints/],
    [() => new Aimer(compact, new Stance(skeleton, rig)), /made for other poses/],
    [() => new PoseLink(character.joints).read(pose), /lacks joint/],
    [() => new Pose(skeleton, [skeleton.jointCount]), RangeError],
  ];
  for (const [misuse, says] of refusals) assert.throws(misuse, says);
});
