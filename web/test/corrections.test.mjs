// No correction outlives its update: a model that isn't aimed matches a twin that never was.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Weapon } from "boresight";
import { Character, WeaponAim, WeaponHandler } from "boresight/three";
import { AnimationMixer, AnimationUtils, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { builtIn, load } from "./support/models.mjs";
import { assertHits, FRAME_S, largestDifference, transformsOf } from "./support/scene.mjs";

await init();

const TARGET = new Vector3(6, 3, 4);
const FLOAT_STEP = 1e-7;
const rifle = Weapon.builtIn("rifle");
const mannequin = () => load(builtIn("mannequin"));
const clipOf = ({ animations }, name) => animations.find((clip) => clip.name === `Rifle|Weapon${name}`);

/** What a game does with its mixer and joints, in steps. Some frames pass after each. */
const SCRIPTS = {
  "played and stopped": [({ idle }) => idle.play(), ({ idle }) => idle.stop()],
  "stopped with all the others": [({ idle }) => idle.play(), ({ mixer }) => mixer.stopAllAction()],
  "faded in and out": [({ idle }) => idle.fadeIn(0.1).play(), ({ idle }) => idle.fadeOut(0.1)],
  "left at half weight": [({ idle }) => idle.setEffectiveWeight(0.5).play()],
  "swapped within a frame": [
    ({ idle }) => idle.play(),
    ({ idle, walk }) => idle.stop() && walk.play(),
    ({ walk }) => walk.stop(),
  ],
  "added to the rest pose": [({ additive }) => additive.play()],
  "turned by one Euler angle": [0.3, 2, 2.1].map((angle) => ({ root }) => {
    for (const name of ["spine_01", "spine_02", "upper_arm_r"]) root.getObjectByName(name).rotation.y = angle;
  }),
};

function stageOf(model) {
  const mixer = new AnimationMixer(model.scene);
  const [idle, walk] = ["Idle", "Walk"].map((name) => mixer.clipAction(clipOf(model, name)));
  const additive = mixer.clipAction(AnimationUtils.makeClipAdditive(clipOf(model, "Walk").clone()));
  return { root: model.scene, mixer, idle, walk, additive };
}

async function play(script, arm) {
  const [model, twin] = [await mannequin(), await mannequin()];
  const { adapter, update } = arm(model);
  const stages = [model, twin].map(stageOf);
  update();
  for (const step of script) {
    stages.forEach(step);
    for (let frame = 0; frame < 4; frame++) {
      for (const { mixer } of stages) mixer.update(0.05);
      update();
    }
  }
  return { adapter, update, difference: () => largestDifference(transformsOf(model.scene), transformsOf(twin.scene)) };
}

for (const [name, script] of Object.entries(SCRIPTS)) {
  test(`at weight 0, a model that was ${name} is as it was animated`, async () => {
    const { adapter, update, difference } = await play(script, (model) => {
      const aim = new WeaponAim(model);
      return { adapter: aim, update: () => aim.update(TARGET, 1) };
    });
    assert.ok(difference() > 0.1);
    adapter.input.weight = 0;
    update();
    assert.ok(difference() < FLOAT_STEP, `${difference()}`);
  });

  test(`a disposed handler leaves a model that was ${name} as it was animated`, async () => {
    for (const hasLocomotion of [false, true]) {
      const { adapter, difference } = await play(script, (model) => {
        const handler = new WeaponHandler(new Character(model), { weapons: [rifle] });
        Object.assign(handler.input, { hasLocomotion }).camera.lookRight = 40;
        return { adapter: handler, update: () => handler.update(0.5) };
      });
      adapter.configure({ weapons: [rifle], rig: adapter.rig });
      adapter.dispose();
      assert.ok(difference() < FLOAT_STEP, `${difference()}`);
    }
  });
}

test("two adapters on one model pile nothing up, whichever are updated and disposed", async () => {
  for (const order of ["ab", "ba"]) {
    const model = await mannequin();
    const rest = transformsOf(model.scene);
    const { rig } = new WeaponAim(model);
    const steady = { rig: { ...rig, gaze: { ...rig.gaze, saccade_deg: 0 } } };
    const a = new WeaponAim(model, steady);
    a.update(TARGET, 1);
    assert.deepEqual(new WeaponAim(model).rig, rig);
    const aims = { a, b: new WeaponAim(model, steady) };
    const frame = (names) => {
      for (const name of names) aims[name].update(name === "a" ? TARGET : new Vector3(-2, 1, 5), 1);
      return transformsOf(model.scene);
    };
    const both = frame("abab");
    assert.ok(largestDifference(frame("ab".repeat(20)), both) < 1e-5);
    aims.b.input.weight = 0;
    frame("abab");
    assertHits(a, TARGET);
    aims.b.input.weight = 1;
    frame("ab");
    for (const name of order) aims[name].dispose();
    assert.deepEqual(transformsOf(model.scene), rest);
  }
});

test("the clone of an aimed model shows its pose, until it is set up from the pose under that", async () => {
  const model = await mannequin();
  const rest = transformsOf(model.scene);
  const aim = new WeaponAim(model);
  aim.update(TARGET, FRAME_S);
  const scene = clone(clone(model.scene));
  assert.deepEqual(transformsOf(scene), transformsOf(model.scene));
  assert.deepEqual(new WeaponAim({ ...model, scene }).rig, aim.rig);
  assert.deepEqual(transformsOf(scene), rest);
  aim.dispose();
  assert.doesNotMatch(JSON.stringify(model.scene.getObjectByName("spine_01").userData), /boresight/);
});

test("a weapon that is scaled after each update is scaled once, and not after dispose", async () => {
  const model = await mannequin();
  const rest = transformsOf(model.scene);
  const handler = new WeaponHandler(new Character(model), { weapons: [rifle], clips: [], onWarning() {} });
  const gun = model.scene.getObjectByName("rifle");
  const size = gun.scale.x;
  handler.input.hasLocomotion = true;
  for (let frame = 0; frame < 5; frame++) {
    handler.update(FRAME_S);
    handler.scaleWeapon(gun, new Vector3(0, -0.1, 0), 0.5);
  }
  assert.equal(gun.scale.x, size / 2);
  handler.dispose();
  assert.deepEqual(transformsOf(model.scene), rest);
});
