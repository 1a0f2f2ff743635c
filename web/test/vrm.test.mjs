// A VRM that three-vrm has loaded, judged after everything in the frame has run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { VRMUtils } from "@pixiv/three-vrm";
import { AimFlag, init, Pose, Weapon } from "boresight";
import { Character, PoseLink, WeaponAim, WeaponHandler } from "boresight/three";
import { AnimationClip, AnimationMixer, QuaternionKeyframeTrack, Vector3, VectorKeyframeTrack } from "three";
import { realRig } from "../../tests/cli/support/command.mjs";
import { MAX_AIM_ERROR_DEG } from "../../tests/cli/support/judge.mjs";
import { builtIn, documentOf, load } from "./support/models.mjs";
import { assertHits, FRAME_S, largestDifference, missDeg, targetAt } from "./support/scene.mjs";
import { mannequinVrm, parseVrm } from "./support/vrm.mjs";

await init();

const quiet = { onWarning() {} };
/** Of a quaternion or a position that has been through floats. */
const ROUNDING = 1e-5;

const godette = realRig("godette/Godette_vrm_v4.vrm");
const MODELS = [
  { name: "the mannequin", documentOf: mannequinVrm, skip: false },
  { name: "Godette", documentOf: () => documentOf(godette.path), skip: godette.skip },
];

const SOURCES = { gltf: (gltf) => gltf, vrm: (gltf) => gltf.userData.vrm, scene: (gltf) => gltf.scene };

const ORDERS = {
  "aim, then vrm.update": (aim, vrm) => [aim(), vrm.update(FRAME_S)],
  "vrm.update, then aim": (aim, vrm) => [vrm.update(FRAME_S), aim()],
  both: (aim, vrm) => [vrm.update(FRAME_S), aim(), vrm.update(FRAME_S)],
};

/** Bends the spine and lowers the hips, as a VRM animation does: through the normalized bones. */
function crouchFor({ humanoid }) {
  const [hips, spine] = ["hips", "spine"].map((role) => humanoid.getNormalizedBoneNode(role));
  const lower = hips.position.clone().add(new Vector3(0.05, -0.2, 0));
  return new AnimationClip("Crouch", 1, [
    new VectorKeyframeTrack(`${hips.name}.position`, [0, 1], [...hips.position, ...lower]),
    new QuaternionKeyframeTrack(`${spine.name}.quaternion`, [0, 1], [0, 0, 0, 1, 0.1, 0.1, 0.1, Math.sqrt(0.97)]),
  ]);
}

const humanoidPose = ({ humanoid }) =>
  Object.values(humanoid.rawHumanBones).flatMap(({ node }) => [...node.position, ...node.quaternion]);

const feetOf = ({ humanoid }) =>
  ["leftFoot", "rightFoot"].flatMap((role) => [...humanoid.getRawBoneNode(role).getWorldPosition(new Vector3())]);

for (const { name, documentOf, skip } of MODELS) {
  let document;
  async function loadVrm() {
    const gltf = await parseVrm((document ??= documentOf()));
    const { vrm } = gltf.userData;
    VRMUtils.rotateVRM0(vrm);
    const mixer = new AnimationMixer(vrm.scene);
    return { gltf, vrm, mixer, crouch: mixer.clipAction(crouchFor(vrm)) };
  }

  for (const [order, frame] of Object.entries(ORDERS)) {
    test(`${name} aims with ${order}, and keeps its animation`, { skip }, async () => {
      for (const [source, sourceOf] of Object.entries(SOURCES)) {
        const both = [await loadVrm(), await loadVrm()];
        const [{ gltf, vrm }, twin] = both;
        const turn = (role, axis, angle) => {
          for (const each of both) each.vrm.humanoid.getNormalizedBoneNode(role).rotation[axis] = angle;
        };
        turn("leftUpperArm", "z", -0.4);
        if (order === "both") vrm.update(FRAME_S);
        const gun = await load(builtIn("pistol"));
        const character = new Character(sourceOf(gltf));
        const { rig } = character.proposeHolding(gun, { clip: null, ...quiet });
        rig.mounts[0].standing.joints = []; // So that the feet show where the clip has the hips.
        const aim = new WeaponAim(character, { rig, gun, ...quiet });
        for (let step = 0; step < 12; step++) {
          if (step === 3) for (const { crouch } of both) crouch.play();
          if (step === 9) for (const { crouch } of both) crouch.stop();
          if (step > 9) turn("spine", "y", 0.02 * step);
          for (const { mixer } of both) mixer.update(step === 6 ? 0 : 0.1);
          const target = targetAt(aim, 5 * step - 30, 15, 8);
          frame(() => aim.update(target, 1), vrm);
          assertHits(aim, target, undefined, `${source}, step ${step}`);
          twin.vrm.update(FRAME_S);
          assert.ok(largestDifference(feetOf(vrm), feetOf(twin.vrm)) < ROUNDING, `${source}, step ${step}`);
        }
        aim.dispose();
        vrm.update(FRAME_S);
        assert.ok(largestDifference(humanoidPose(vrm), humanoidPose(twin.vrm)) < ROUNDING, source);
      }
    });

    test(`${name} takes its standing stance with ${order}, as it does without three-vrm`, { skip }, async () => {
      const [{ gltf, vrm }, twin] = [await loadVrm(), await loadVrm()];
      const resting = feetOf(vrm);
      vrm.update(FRAME_S);
      const arm = async (model) => new WeaponAim(model, { gun: await load(builtIn("rifle")), clip: null, ...quiet });
      const [aim, alone] = [await arm(gltf), await arm(twin.gltf)];
      for (let step = 0; step < 4; step++) {
        const target = targetAt(aim, 20 * step - 30, 15, 8);
        frame(() => aim.update(target, 1), vrm);
        alone.update(target, 1);
        assert.ok(largestDifference(feetOf(vrm), resting) > 0.05, `step ${step}`);
        assert.ok(largestDifference(feetOf(vrm), feetOf(twin.vrm)) < ROUNDING, `step ${step}`);
      }
    });

    test(`a handler on ${name} aims with ${order}, and after a scale of 0`, { skip }, async () => {
      const { gltf, vrm, mixer, crouch } = await loadVrm();
      const [character, gun] = [new Character(gltf), await load(builtIn("rifle"))];
      const { rig } = character.proposeHolding(gun, { clip: null, ...quiet });
      character.attach(gun, rig.mounts[0]);
      const weapons = [{ ...Weapon.builtIn("rifle"), sway: {} }];
      const handler = new WeaponHandler(character, { weapons, rig, clips: [], ...quiet });
      handler.eye.set(0, 1.6, -2);
      Object.assign(handler.input.camera, { lookRight: 20, traceDistanceM: 10 });
      crouch.play();
      for (const hasLocomotion of [true, false]) {
        handler.input.hasLocomotion = hasLocomotion;
        for (let step = 0; step < 10; step++) {
          vrm.scene.scale.setScalar(step === 2 ? 0 : 1);
          mixer.update(0.05);
          frame(() => handler.update(0.5), vrm);
        }
        assert.ok(handler.result.aim.flags & AimFlag.onTarget);
        assert.ok(missDeg(handler, handler.eye.clone().add(handler.result.camera.target)) < MAX_AIM_ERROR_DEG);
      }
      const [toes] = vrm.humanoid.getRawBoneNode("leftFoot").children;
      toes.rotation.x += 0.5;
      const turned = toes.quaternion.clone();
      handler.update(FRAME_S);
      assert.ok(toes.quaternion.equals(turned), "a joint that the handler has no pose for is left to three-vrm");
    });
  }

  test(`a clip for the normalized bones of ${name} poses it as three-vrm does`, { skip }, async () => {
    const [{ gltf, vrm, crouch }, twin] = [await loadVrm(), await loadVrm()];
    const character = new Character(gltf);
    const pose = new Pose(character.skeleton);
    character.clip(crouch.getClip()).sample(0.5, pose);
    new PoseLink(character.joints).write(pose);
    twin.crouch.play();
    twin.mixer.update(0.5);
    for (const each of [vrm, twin.vrm]) each.update(FRAME_S);
    assert.ok(largestDifference(humanoidPose(vrm), humanoidPose(twin.vrm)) < ROUNDING);
  });
}
