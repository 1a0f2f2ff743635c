// Gaze alone, its three.js adapter, and the weapon adapter's world-space inputs, judged by three.js's matrices.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AimFlag, Gaze, GazeSolver, init, JOINT_FLOATS, Skeleton } from "boresight";
import { Character, LookAt, WeaponAim } from "boresight/three";
import { Bone, MathUtils, Quaternion, Vector3 } from "three";
import { angleDeg, MAX_AIM_ERROR_DEG } from "../../tests/cli/support/judge.mjs";
import { builtIn, load } from "./support/models.mjs";
import { assertHits, FRAME_S, largestDifference, mixerFor, targetAt, transformsOf } from "./support/scene.mjs";
import { mannequinVrm, parseVrm } from "./support/vrm.mjs";

await init();

/** The head is aimed from one point between its two joints, which a target 50 m off hardly shows. */
const MAX_HEAD_ERROR_DEG = 0.2;

/** Gives the way that an object faces in the world, taking it to face the model's +Z now. */
function facingOf(object, root) {
  root.updateMatrixWorld(true);
  const ahead = new Vector3(0, 0, 1).transformDirection(root.matrixWorld);
  const local = ahead.transformDirection(object.matrixWorld.clone().invert());
  return () => {
    object.updateWorldMatrix(true, false);
    return local.clone().transformDirection(object.matrixWorld);
  };
}

const toward = (object, target) => target.clone().sub(object.getWorldPosition(new Vector3()));

function placeFarAndMirrored(root) {
  root.position.set(5000, 2, -300);
  root.rotation.y = 2;
  root.scale.set(-1.5, 1.5, 1.5);
  root.updateMatrixWorld(true);
}

test("a Gaze turns a head by a rig with no mount, and its state rolls back", () => {
  const restPose = [1.5, 0.1].flatMap((height) => [0, height, 0, 0, 0, 0, 1, 1, 1, 1]);
  const skeleton = new Skeleton({ names: ["chest", "head"], parents: [-1, 0], restPose });
  const solver = new GazeSolver(skeleton, { body: { look: [{ joint: "head" }] }, gaze: { half_life_s: 0.1 } });
  assert.deepEqual(solver.writes, [1]);
  const gaze = new Gaze(solver);
  const turnDeg = (x, dtS) => {
    gaze.pose.reset();
    gaze.input.target.set(x, 1.6, 5);
    gaze.update(dtS);
    const rotation = new Quaternion().fromArray(gaze.pose.values, JOINT_FLOATS + 3);
    return MathUtils.radToDeg(2 * Math.atan2(rotation.y, rotation.w));
  };
  turnDeg(0, 0);
  const saved = gaze.saveState();
  assert.ok(Math.abs(turnDeg(5, 0.1) - 45 / 2) < MAX_AIM_ERROR_DEG);
  assert.ok(Math.abs(turnDeg(5, 5) - 45) < MAX_AIM_ERROR_DEG);
  gaze.loadState(saved);
  assert.ok(Math.abs(turnDeg(5, 0.1) - 45 / 2) < MAX_AIM_ERROR_DEG);
  assert.equal(gaze.update(NaN).flags, AimFlag.badInput);
  assert.throws(() => new GazeSolver(skeleton, {}), /body\.look is empty/);
});

test("LookAt sets itself up, follows a point in the world, and leaves the model as it was", async () => {
  const model = await load(builtIn("mannequin"));
  const eye = model.scene.getObjectByName("eye_l");
  const animated = transformsOf(model.scene).slice(JOINT_FLOATS);
  const look = new LookAt(model);
  placeFarAndMirrored(model.scene);
  const facing = facingOf(eye, model.scene);
  const target = targetAt(look, 40, 20, 50);
  for (let frame = 0; frame < 3; frame++) look.update(target, FRAME_S); // With no mixer, nothing may pile up.
  assert.ok(angleDeg(facing(), toward(eye, target)) < look.rig.gaze.saccade_deg);
  assert.ok(Math.abs(look.result.errorDeg - angleDeg(facing(), toward(eye, target))) < MAX_AIM_ERROR_DEG);
  look.dispose();
  assert.equal(largestDifference(transformsOf(model.scene).slice(JOINT_FLOATS), animated), 0);
});

test("LookAt finds a VRM's eyes in its humanoid map, and they reach the target before the head", async () => {
  const document = mannequinVrm();
  const { humanBones } = document.extensions.VRMC_vrm.humanoid;
  for (const [role, x] of Object.entries({ leftEye: 0.03, rightEye: -0.03 })) {
    humanBones[role] = {
      node: document.nodes.push({ name: `ball${x > 0 ? 1 : 2}`, translation: [x, 0.08, 0.08] }) - 1,
    };
    (document.nodes[humanBones.head.node].children ??= []).push(humanBones[role].node);
  }
  const model = await parseVrm(document);
  const character = new Character(model);
  const rig = character.proposeGaze();
  assert.deepEqual(rig.gaze.eyes, ["ball2", "ball1"]);
  const look = new LookAt(character, { rig: { ...rig, gaze: { ...rig.gaze, saccade_deg: 0 } } });
  const [eye, head] = ["ball1", "head"].map((name) => character.joint(name));
  const [eyeFacing, headFacing] = [eye, head].map((object) => facingOf(object, model.scene));
  look.update(targetAt(look, 0, 0, 50), FRAME_S);
  const target = targetAt(look, 20, 0, 50);
  look.update(target, FRAME_S);
  model.userData.vrm.update(FRAME_S);
  assert.ok(angleDeg(eyeFacing(), toward(eye, target)) < MAX_AIM_ERROR_DEG);
  assert.ok(angleDeg(headFacing(), toward(head, target)) > 15);
});

test("LookAt says what a model lacks", () => {
  assert.throws(() => new LookAt(new Bone().add(new Bone())), /no arms/);
});

async function armedWithGaze() {
  const character = new Character(await load(builtIn("mannequin")));
  const [{ rig }] = character.proposeRigs();
  return new WeaponAim(character, { rig: { ...rig, gaze: { ...rig.gaze, enabled: true, eyes: [], half_life_s: 0 } } });
}

test("WeaponAim's lookAt takes the head to a point in the world, and gives it back", async () => {
  const aim = await armedWithGaze();
  const head = aim.character.joint("head");
  placeFarAndMirrored(aim.character.root);
  const facing = facingOf(head, aim.character.root);
  const [target, other] = [targetAt(aim, 10, 0, 50), targetAt(aim, 50, 15, 50)];
  mixerFor(aim.character).update(0);
  for (const lookAt of [other, undefined]) {
    aim.lookAt = lookAt;
    aim.update(target, FRAME_S);
    assertHits(aim, target);
    assert.ok(angleDeg(facing(), toward(head, lookAt ?? target)) < MAX_HEAD_ERROR_DEG);
  }
  aim.input.replaceLook = true;
  aim.update(target, FRAME_S);
  assert.equal(aim.input.replaceLook, true);
});

test("WeaponAim's wallNormal stays square to the wall in a stretched model's space", async () => {
  const aim = await armedWithGaze();
  const { root } = aim.character;
  placeFarAndMirrored(root);
  root.scale.z = 3;
  aim.wallNormal = new Vector3(1, 0, 1);
  aim.update(targetAt(aim, 0, 0, 10), FRAME_S);
  const alongWall = new Vector3(1, 0, -1).transformDirection(root.matrixWorld.clone().invert());
  assert.ok(Math.abs(angleDeg(new Vector3().copy(aim.input.wallNormal), alongWall) - 90) < MAX_AIM_ERROR_DEG);
  aim.wallNormal = undefined;
  aim.update(targetAt(aim, 0, 0, 10), FRAME_S);
  assert.equal(new Vector3().copy(aim.input.wallNormal).length(), 0);
});
