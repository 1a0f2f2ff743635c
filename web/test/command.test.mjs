// The package and the command line give the same files, pellets and rigs.
import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { init, Loadout, Pattern, Rig, Shooter, Take, version, Weapon } from "boresight";
import { Character } from "boresight/three";
import { createRequire } from "node:module";
import { Folder, REAL_CHARACTERS } from "../../tests/cli/support/command.mjs";
import { builtIn, load } from "./support/models.mjs";

await init();

const CHARACTERS = [{ path: builtIn("mannequin"), skip: false }, ...REAL_CHARACTERS];

test("the package, its module and the command have one version", (t) => {
  assert.equal(createRequire(import.meta.url)("boresight/package.json").version, version());
  assert.ok(new Folder(t).text("--version").includes(version()));
});

test("weapon files are the same bytes, read, written or edited", (t) => {
  const folder = new Folder(t);
  assert.deepEqual(Weapon.builtInNames().sort(), ["pistol", "rifle", "shotgun", "sniper"]);
  for (const name of Weapon.builtInNames()) {
    folder.text(`weapon ${name} -o plain.json`);
    assert.equal(Weapon.write(Weapon.read(folder.read("plain.json"))), folder.read("plain.json").toString());
    folder.write("ours.json", Weapon.write(Weapon.builtIn(name)));
    folder.text("weapon ours.json --set fire_modes[0].spread.cone_deg=0.1 -o edited.json");
    const edited = Weapon.set(Weapon.read(folder.read("plain.json")), "fire_modes[0].spread.cone_deg", 0.1);
    assert.equal(Weapon.write(edited), folder.read("edited.json").toString());
  }
});

test("patterns are the same bytes, as JSON and as CSV", (t) => {
  const folder = new Folder(t);
  for (const name of Pattern.presetNames().filter((each) => each !== "none")) {
    const pattern = Pattern.preset(name);
    folder.text(`pattern ${name} -o p.json`);
    assert.equal(Pattern.write(pattern), folder.read("p.json").toString());
    for (const deltas of [false, true]) {
      const flag = deltas ? "--deltas" : "";
      folder.text(`pattern ${name} -o p.csv`, flag);
      assert.equal(Pattern.writeCsv(pattern, { deltas }), folder.read("p.csv").toString());
      folder.text("pattern p.csv -o back.json", flag);
      assert.deepEqual(Pattern.readCsv(folder.read("p.csv"), { deltas }), folder.readJson("back.json"));
    }
  }
});

test("a take that the package wrote fires the same pellets in both", (t) => {
  const folder = new Folder(t);
  const seed = 2n ** 64n - 59n;
  const keys = [
    { at_s: 0, weapon: 1, trigger: true, speed_mps: 2 },
    { at_s: 3, weapon: 0, trigger: false, ads: true },
    { at_s: 5, trigger: true },
  ];
  folder.write("take.json", Take.write({ duration_s: 8, keys: keys.map((key) => ({ ...key, speed_mps: 2 })) }));
  const expected = folder.json(`fire shotgun rifle --take take.json --fps 64 --seed ${seed}`).shots;

  const loadout = new Loadout({ weapons: ["shotgun", "rifle"].map(Weapon.builtIn) });
  const shooter = new Shooter(loadout);
  const take = Take.read(folder.read("take.json"));
  const shots = [];
  shooter.input.gun.seed = seed;
  for (let frame = 0; frame < 8 * 64; frame++) {
    for (const { at_s, speed_mps, ...held } of take.keys) {
      if (at_s * 64 === frame) Object.assign(shooter.input.gun, held, { speedMps: speed_mps });
    }
    shooter.update(1 / 64);
    for (let event; (event = shooter.nextEvent()); ) {
      const { type, timeS, shot } = event;
      const pellet = (_, index) => Object.values(loadout.pellet(shot, index).toJSON());
      if (type === "shot") shots.push([timeS, Array.from({ length: shot.pellets }, pellet)]);
    }
  }
  assert.deepEqual(new Set(expected.map(({ weapon }) => weapon)), new Set([0, 1]));
  assert.deepEqual(
    shots,
    expected.map(({ time_s, pellets }) => [time_s, pellets.map((each) => each.map(Math.fround))]),
  );
});

for (const { path, skip } of CHARACTERS) {
  test(`${basename(path)} gets the same rig file`, { skip }, async (t) => {
    const folder = new Folder(t);
    const { presets } = folder.json("setup", [path], "-o rig.json");
    const text = folder.read("rig.json").toString();
    assert.equal(Rig.write(Rig.read(text)), text);
    const proposed = new Character(await load(path)).proposeRigs({ onWarning() {} });
    assert.deepEqual(
      proposed.map(({ reason }) => reason),
      presets.map(({ reason }) => reason),
    );
    assert.deepEqual(proposed[0].rig, JSON.parse(text));
  });

  test(`${basename(path)} holds a separate gun in the same way`, { skip }, async (t) => {
    const folder = new Folder(t);
    folder.text("setup", [path, "--attach", builtIn("rifle")], "-o rig.json");
    const { rig } = new Character(await load(path)).proposeHolding(await load(builtIn("rifle")), { onWarning() {} });
    assert.deepEqual(rig, folder.readJson("rig.json"));
  });
}
