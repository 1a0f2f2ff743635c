// runtime.wasm, the module without set-up, as a game that ships its rig files uses it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { execPath } from "node:process";
import { test } from "node:test";
import { fileURLToPath, URL } from "node:url";
import { init, Loadout, Rig, Shooter, Weapon } from "boresight";
import { Character, WeaponAim, WeaponHandler } from "boresight/three";
import { Vector3 } from "three";
import { MAX_AIM_ERROR_DEG } from "../../tests/cli/support/judge.mjs";
import { builtIn, load } from "./support/models.mjs";
import { FRAME_S, missDeg, mixerFor, targetAt } from "./support/scene.mjs";
import { play } from "./support/script.mjs";

const FRAMES = 600;

// A process has one module, so the whole one runs in another.
const WITH_THE_WHOLE_MODULE = `
  import { Rig, Shooter } from "boresight";
  import { character, loadout, rig } from "./support/armed.mjs";
  import { builtIn, load } from "./support/models.mjs";
  import { play } from "./support/script.mjs";
  const holding = character.proposeHolding(await load(builtIn("pistol")), { clip: null }).rig;
  const shooter = new Shooter(loadout);
  for (let frame = 0; frame < ${FRAMES}; frame++) play(shooter, frame);
  const [state, pose] = [[...shooter.saveState()], [...shooter.pose.values]];
  console.log(JSON.stringify({ rig: Rig.write(rig), holding: Rig.write(holding), state, pose }));`;

const whole = JSON.parse(
  execFileSync(execPath, ["--input-type=module", "-e", WITH_THE_WHOLE_MODULE], {
    cwd: fileURLToPath(new URL(".", import.meta.url)),
    encoding: "utf8",
  }),
);
await init(new URL("../dist/runtime.wasm", import.meta.url));

test("a shooter gives the whole module's bits", async () => {
  const character = new Character(await load(builtIn("mannequin")));
  const clips = character.animations.map((each) => character.clip(each));
  const body = { skeleton: character.skeleton, rig: Rig.read(whole.rig), clips };
  const shooter = new Shooter(new Loadout({ weapons: Weapon.builtInNames().map(Weapon.builtIn), body }));
  for (let frame = 0; frame < FRAMES; frame++) play(shooter, frame);
  assert.deepEqual([...shooter.saveState()], whole.state);
  assert.equal(JSON.stringify([...shooter.pose.values]), JSON.stringify(whole.pose));
});

test("the adapter aims from a rig file, with the model's own gun or a separate one", async () => {
  const gun = await load(builtIn("pistol"));
  for (const options of [{ rig: Rig.read(whole.rig) }, { rig: Rig.read(whole.holding), gun }]) {
    const aim = new WeaponAim(await load(builtIn("mannequin")), options);
    const target = targetAt(aim, 30, 10, 8);
    mixerFor(aim.character).update(0);
    aim.update(target, FRAME_S);
    assert.ok(missDeg(aim, target) < MAX_AIM_ERROR_DEG, `${missDeg(aim, target)} degrees`);
  }
});

test("a rig that was saved for joints in centimetres is converted", async () => {
  const [metres, saved] = [Rig.read(whole.rig), Rig.read(whole.rig)];
  const inCentimetres = (point) => point.map((part) => 100 * part);
  for (const bone of saved.made_for) bone.translation = inCentimetres(bone.translation);
  saved.eye.position = inCentimetres(saved.eye.position);
  const { rig } = new WeaponAim(await load(builtIn("mannequin")), { rig: saved });
  assert.ok(new Vector3(...rig.eye.position).distanceTo(new Vector3(...metres.eye.position)) < 1e-6);
});

test("a handler holds a separate gun from a rig file", async () => {
  const gun = await load(builtIn("pistol"));
  const options = { weapons: [Weapon.builtIn("pistol")], guns: [gun], rig: Rig.read(whole.holding) };
  const { muzzle } = new WeaponHandler(new Character(await load(builtIn("mannequin"))), options).update(FRAME_S).aim;
  const marked = gun.scene.getObjectByName("muzzle").getWorldPosition(new Vector3());
  assert.ok(marked.distanceTo(muzzle.position) < 1e-4);
});

test("a handler idles in the clip that its mount was made for", async () => {
  const character = new Character(await load(builtIn("mannequin")));
  const rig = Rig.read(whole.rig);
  const poseWith = (clip, weapon) => {
    rig.mounts[0].clip = clip;
    const handler = new WeaponHandler(character, { weapons: [weapon], rig });
    handler.update(FRAME_S);
    const pose = character.joints.flatMap((joint) => joint?.quaternion.toArray() ?? []);
    handler.dispose();
    return pose;
  };
  const [usual, named] = [Weapon.builtIn("rifle"), Weapon.builtIn("rifle")];
  named.animation.slots.idle.clip = "Aim";
  assert.deepEqual(poseWith("Aim", usual), poseWith("", named));
  assert.notDeepEqual(poseWith("Aim", usual), poseWith("", usual));
});

test("set-up says which module it needs", async () => {
  const [model, gun] = [await load(builtIn("mannequin")), await load(builtIn("pistol"))];
  for (const options of [{}, { gun }]) {
    assert.throws(() => new WeaponAim(model, options), /runtime\.wasm has no set-up.*boresight\.wasm/);
  }
});
