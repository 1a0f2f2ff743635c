// Bad input gets an error that says what is wrong, and reaches no memory that isn't its own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { execPath } from "node:process";
import { test } from "node:test";
import {
  Aimer,
  AimSolver,
  Clip,
  holdGun,
  Loadout,
  Pattern,
  Pose,
  proposeRigs,
  Rig,
  Shooter,
  Skeleton,
  Weapon,
} from "boresight";
import { WeaponAim, WeaponHandler } from "boresight/three";
import { post } from "../../tests/cli/support/models.mjs";
import { body, character, loadout, mannequin, rig, solver, weapons } from "./support/armed.mjs";
import { parse } from "./support/models.mjs";
import { play } from "./support/script.mjs";

const { skeleton } = character;
const REST = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];
const BAD_INDICES = [-2, 1e4, 65536, 2 ** 31, 2 ** 32, 0.5, NaN];
const refusal = { name: /^(Boresight|Range)Error$/ };

test("use before init says what to do, and a failed init can be tried again", () => {
  const script = `
    import { init, version } from "boresight";
    try { version(); } catch (error) { console.log(error.message); }
    await init("README.md").catch((error) => console.log(error.message));
    await init();
    console.log(version());`;
  const printed = execFileSync(execPath, ["--input-type=module"], { input: script, encoding: "utf8" });
  assert.match(printed, /await init\(\).*\n.*README.*boresight\.wasm.*\n\d+\.\d+\.\d+\n$/);
});

test("an error in settings has its place, its key and what would be right", () => {
  const text = '{"boresight": 1, "kind": "weapon",\n "magazine": {"size": -3}}';
  const message = /w\.json.*magazine\.size.* 0 /;
  assert.throws(() => Weapon.read(text, { fileName: "w.json" }), {
    name: "BoresightError",
    line: 2,
    column: 23,
    message,
  });
  assert.throws(() => Weapon.from({ magazine: { size: NaN } }), /magazine\.size/);
  assert.throws(() => Weapon.set({}, "magazin.size", 3), /magazine/);
  assert.throws(() => Weapon.builtIn("bow"), /rifle/);
  assert.throws(() => Rig.read(Weapon.write({})), /weapon/);
});

test("warnings go to the caller, once, or else to the console", (t) => {
  const warn = t.mock.method(globalThis.console, "warn", () => {});
  const warnings = [];
  const options = { weapons, body: { ...body, clips: [] } };
  new Loadout({ ...options, onWarning: (message) => warnings.push(message) });
  assert.match(warnings[0], /clip/);
  Weapon.from({});
  assert.equal(warn.mock.callCount(), 0);
  new Loadout(options);
  assert.deepEqual(
    warn.mock.calls.map((call) => call.arguments[0]),
    warnings,
  );
});

test("set-up that fails says what is missing", async () => {
  const model = await parse(post());
  assert.throws(() => new WeaponAim(model), { name: "BoresightError", message: /arm/ });
  assert.throws(() => new WeaponAim(model, { rig }), { name: "BoresightError", message: /joint/ });
  assert.throws(() => new AimSolver(skeleton, {}), /no mount/);
  assert.throws(() => new Loadout({ weapons: Array(9).fill({}) }), /8/);
  assert.throws(() => new Loadout({ weapons, camera: { fov: 3 } }), /no property "fov"/);
});

test("an index that isn't one is refused", () => {
  const triangle = { joint: 0, positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 2] };
  const skin = {
    joints: [0],
    inverseBinds: [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0],
    influences: Array(12).fill(0),
    weights: Array(12).fill(0.25),
  };
  proposeRigs({ skeleton, meshes: [{ ...triangle, skin }] }, { onWarning() {} });
  for (const index of BAD_INDICES) {
    const meshes = [
      { ...triangle, joint: index },
      { ...triangle, indices: [0, 1, index] },
      { ...triangle, skin: { ...skin, joints: [index] } },
      { ...triangle, skin: { ...skin, influences: Array(12).fill(index) } },
    ];
    const attempts = [
      ...meshes.map((mesh) => () => proposeRigs({ skeleton, meshes: [mesh] })),
      ...meshes.map((mesh) => () => holdGun({ skeleton }, { skeleton, meshes: [mesh] })),
      ...meshes.map(
        (mesh) => () => holdGun({ skeleton, meshes: [mesh] }, { skeleton, meshes: [triangle] }, { onWarning() {} }),
      ),
      () => proposeRigs({ skeleton, humanoid: { head: index } }),
      () => new Skeleton({ parents: [-1, index], restPose: [...REST, ...REST] }),
      () =>
        new Clip(skeleton, { name: "", tracks: [{ joint: index, channel: "scale", timesS: [0], values: [1, 1, 1] }] }),
      () => new AimSolver(skeleton, rig, { mount: index }),
      () => new Loadout({ weapons, body: { ...body, mounts: [index] } }),
      () => skeleton.reference(index),
      () => skeleton.find(`#${index}`),
      () => new Aimer(solver).input.setArmWeights(index, 1),
      () => new Aimer(solver).result.handDriftM(index),
    ];
    attempts.forEach((attempt, i) => assert.throws(attempt, refusal, `attempt ${i} with ${index}`));
  }
});

test("arrays of the wrong length, and poses of another skeleton, are refused", () => {
  const small = new Skeleton({ parents: [-1], restPose: REST });
  const clip = body.clips[0];
  for (const attempt of [
    () => new Skeleton({ parents: [-1, 0], restPose: REST }),
    () => new Skeleton({ parents: [-1], restPose: REST, names: [] }),
    () => new Clip(small, { name: "", tracks: [{ joint: 0, channel: "rotation", timesS: [0], values: [0, 0, 0] }] }),
    () => clip.sample(0, new Pose(small)),
    () => proposeRigs({ skeleton: small, clip }),
    () => new Loadout({ weapons, body: { ...body, clips: [new Clip(small, { name: "", tracks: [] })] } }),
    () => new Aimer(solver).loadState(new Uint8Array(4000)),
  ]) {
    assert.throws(attempt, RangeError);
  }
});

/** Each property under a struct that holds a number, as its owner and its key. */
const numbersUnder = (struct) =>
  Object.entries(struct.toJSON()).flatMap(([key, value]) => {
    if (typeof value === "number") return [[struct, key]];
    return typeof struct[key] === "object" ? [struct[key]].flat().flatMap(numbersUnder) : [];
  });

test("no number in a shooter's input or state disturbs another shooter", () => {
  const [before, victim, after] = [0, 1, 2].map(() => new Shooter(loadout));
  const run = (shooter) => {
    for (let frame = 0; frame < 60; frame++) play(shooter, frame);
    return [shooter.saveState(), shooter.pose.values.slice()];
  };
  const expected = run(new Shooter(loadout));
  const [saved] = run(victim);
  for (const [owner, key] of [victim.input, victim.state].flatMap(numbersUnder)) {
    for (const value of [...BAD_INDICES, 2 ** 31 - 1]) {
      victim.loadState(saved);
      const old = owner[key];
      owner[key] = value;
      victim.update(0.01);
      victim.snapshot();
      assert.ok(victim.pose.values.every(Number.isFinite), `${key} of ${value}`);
      owner[key] = old;
    }
  }
  for (const index of BAD_INDICES) {
    const { forward, right, up } = loadout.pellet({ weapon: index, fireMode: index, burstCount: index }, index);
    assert.ok(Math.abs(Math.hypot(forward, right, up) - 1) < 1e-6);
  }
  assert.deepEqual([run(before), run(after)], [expected, expected]);
});

test("a misspelt option is refused, and so are options that contradict each other", () => {
  const track = { joint: 0, channel: "scale", timesS: [0], values: [1, 1, 1] };
  for (const attempt of [
    (typo) => new WeaponAim(character, typo),
    (typo) => new WeaponHandler(character, { weapons, ...typo }),
    (typo) => character.proposeRigs(typo),
    (typo) => character.proposeRigFor(weapons, typo),
    (typo) => character.proposeHolding(mannequin, typo),
    (typo) => new AimSolver(skeleton, rig, typo),
    (typo) => new Loadout({ weapons, ...typo }),
    (typo) => new Loadout({ weapons, body: { ...body, ...typo } }),
    (typo) => new Skeleton({ parents: [-1], restPose: REST, ...typo }),
    (typo) => new Clip(skeleton, { name: "", tracks: [], ...typo }),
    (typo) => new Clip(skeleton, { name: "", tracks: [{ ...track, ...typo }] }),
    (typo) => proposeRigs({ skeleton, ...typo }),
    (typo) => holdGun({ skeleton }, { skeleton }, typo),
    (typo) => Weapon.from({}, typo),
    (typo) => Pattern.readCsv("0,1", typo),
  ]) {
    assert.throws(() => attempt({ delta: true }), { name: "TypeError", message: /no option "delta"/ }, `${attempt}`);
  }
  assert.deepEqual(Pattern.read(Pattern.write({}), { deltas: true }), Pattern.from());
  assert.throws(() => new WeaponAim(character, { gun: mannequin, muzzle: "muzzle" }), /not both/);
  assert.throws(() => new WeaponAim(character, { attach: { leftHanded: true } }), /as gun/);
  assert.throws(() => new WeaponAim(character, { rig, muzzle: "head" }), /None of the rig's mounts/);
  assert.throws(() => new WeaponAim(character, { rig, gun: mannequin.scene.clone() }), /no attachment\.joint/);
  assert.throws(() => new WeaponAim(Promise.resolve(mannequin)), /awaited/);
  assert.throws(() => new WeaponHandler(character, { weapons, rig, pass: "own" }), /own_projection/);
});

test("a misspelt input, or a vector put in the place of one, is refused", () => {
  const { input } = new Shooter(loadout);
  assert.throws(() => (input.gun.triger = true), TypeError);
  assert.throws(() => (input.target = { x: 1, y: 2, z: 3 }), TypeError);
});

test("a misspelt setting in a plain object is reported to the caller", () => {
  const weapon = { ...weapons[0], magazin: { size: 3 } };
  for (const attempt of [
    (onWarning) => new Loadout({ weapons: [weapon], onWarning }),
    (onWarning) => new WeaponAim(character, { rig, weapon, onWarning }),
    (onWarning) => new WeaponHandler(character, { rig, weapons: [weapon], onWarning }),
  ]) {
    const warnings = [];
    attempt((message) => warnings.push(message));
    assert.match(warnings.join(), /magazin\b.*magazine/);
  }
});
