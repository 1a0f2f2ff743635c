// Clips from files of their own, through the command and through three.js.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, retargetClips, Weapon } from "boresight";
import { Character, WeaponAim, WeaponHandler } from "boresight/three";
import { AnimationMixer, Vector3 } from "three";
import { assertNear, Folder } from "../../tests/cli/support/command.mjs";
import { post, stickClipFile, stickFigure } from "../../tests/cli/support/models.mjs";
import { builtIn, load, parse } from "./support/models.mjs";
import { mannequinVrm, parseVrm } from "./support/vrm.mjs";

await init();

const ROUNDING_M = 1e-5;

function placeAt(root, clip, timeS, name, afterMixer = () => undefined) {
  const mixer = new AnimationMixer(root);
  mixer.clipAction(clip).play();
  mixer.update(timeS);
  afterMixer();
  return root.getObjectByName(name).getWorldPosition(new Vector3());
}

/** The figure's hand, once its hips have sunk by 10 cm and turned by 0.1 radians, as the file's do in 0.5 s. */
const HAND = new Vector3(-0.1, 1.2, 0.3).applyAxisAngle(new Vector3(0, 1, 0), 0.1);

test("a mixer plays an added clip in the character's units, on a clone too, and its pose has it chosen", async () => {
  for (const interpolation of ["LINEAR", "CUBICSPLINE"]) {
    const model = await parse(stickFigure());
    const character = new Character(model);
    const [clip] = character.addClips(await parse(stickClipFile(interpolation)), { fileName: "moves/pose 7.gltf" });
    assert.deepEqual([clip.name, character.animations, model.animations], ["pose 7", [clip], []]);
    assert.equal(character.aimingClip, clip);
    assertNear(placeAt(model.scene.clone(), clip, 0.5, "RightHand").distanceTo(HAND), 0, ROUNDING_M);
    new WeaponAim(character).dispose();
    character.dispose();
  }
});

test("a rig names its clip, among others of the same name too, and one that is missing is warned of", async () => {
  const model = await load(builtIn("mannequin"));
  const pistol = model.animations.find(({ name }) => name === "Pistol|WeaponIdle");
  model.animations.push(Object.assign(pistol.clone(), { name: "Aim" }));
  const [character, clip] = [new Character(model), model.animations.at(-1)];
  const [{ rig }] = character.proposeRigs({ clip });
  assert.equal(rig.mounts[0].clip, "Aim#2");
  assert.equal(character.clipFor(rig), clip);
  assert.equal(character.clipFor(character.proposeRigs({ clip: null })[0].rig), undefined);

  const warnings = [];
  const options = { weapons: [Weapon.builtIn("pistol")], rig, onWarning: (warning) => warnings.push(warning) };
  new WeaponHandler(character, { ...options, clips: [] }).dispose(); // The game plays the clip itself.
  assert.doesNotMatch(warnings.join(), /Aim#2/);
  rig.mounts[0].clip = "Kneel";
  new WeaponHandler(character, options).dispose();
  assert.match(warnings.join(), /made for the clip "Kneel"/);
  assert.equal(character.clipFor(rig, { onWarning: () => undefined }), character.aimingClip);
});

test("the core's call takes skeletons, and another skeleton's clips are refused by their joints", async () => {
  const [figure, file, other] = await Promise.all(
    [stickFigure(), stickClipFile(), post()].map(async (each) => new Character(await parse(each))),
  );
  const options = { fileName: "aim.glb", takenNames: ["Aim"] };
  const [clip] = retargetClips(figure.skeleton, file.skeleton, [file.clip(file.animations[0])], options);
  assert.deepEqual([clip.name, clip.durationS, clip.jointCount], ["aim 2", 1, figure.skeleton.jointCount]);
  const clips = await parse(stickClipFile());
  assert.throws(() => other.addClips(clips), /another skeleton.*mixamorig:Hips.*the character has: .*Top/);
  assert.deepEqual(other.animations, []);
  for (const each of [clip, figure, file, other]) each.dispose();
});

test("on a VRM, an added clip outlasts three-vrm's update", async () => {
  const [file, gltf] = [await load(builtIn("mannequin")), await parseVrm(mannequinVrm())];
  const character = new Character(gltf);
  const reload = file.animations.find(({ name }) => name === "Rifle|WeaponReload");
  const [clip] = character.addClips({ ...file, animations: [reload] });
  const shown = placeAt(gltf.scene, clip, 0.7, "hand_l", () => gltf.userData.vrm.update(0));
  assertNear(shown.distanceTo(placeAt(file.scene, reload, 0.7, "hand_l")), 0, ROUNDING_M);
  character.dispose();
});

test("the command plays them, writes them into its output, and spares their files", async (t) => {
  const folder = new Folder(t);
  folder.write("hero.gltf", stickFigure());
  folder.write("pose.gltf", stickClipFile());
  const aim = "aim hero.gltf --clips pose.gltf --clips pose.gltf --target 0,1,9 -o";
  assert.match(folder.run(aim, "out.glb").stdout, /Clip +pose, 1 s \(picked by its pose/);
  const { scene, animations } = await parse(folder.read("out.glb"));
  assert.deepEqual(
    animations.map(({ name }) => name),
    ["pose", "pose 2", "Boresight"],
  );
  assertNear(placeAt(scene, animations[1], 0.5, "RightHand").distanceTo(HAND), 0, ROUNDING_M);

  const before = folder.contents();
  assert.match(folder.run(aim, "pose.gltf").stderr, /would destroy an input/);
  assert.match(folder.run("check hero.gltf --clips pose.gltf --picture pose.gltf").stderr, /would destroy an input/);
  assert.match(folder.run("setup hero.gltf --clips hero.gltf").stderr, /--clips: hero.gltf has no clips/);
  assert.deepEqual(folder.contents(), before);
});
