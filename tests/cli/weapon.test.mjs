// boresight weapon: the figures, weapon files and their spray files.
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { Folder, assertNear } from "./support/command.mjs";
import { patternFile, radians, weaponFile } from "./support/gunplay.mjs";
import { picture, textsOf } from "./support/pictures.mjs";

const BUILT_IN = {
  rifle: { zoom: 1.3, bloom: [2.5, 100 / 110], mode: ["auto", 1, 2, 1, 2] },
  shotgun: { zoom: 1.07, bloom: [null, null], mode: ["semi", 8, 5, 4, 5] },
  pistol: { zoom: 2.29, bloom: [undefined, 1], mode: ["semi", 1, 0.5, 0.5, 1.5] },
};

for (const [name, { zoom, bloom, mode }] of Object.entries(BUILT_IN)) {
  test(`the ${name} has its fixed figures, and no warning`, (t) => {
    const folder = new Folder(t);
    const report = folder.json("weapon", name);
    const { trigger, pellets, cone_deg, aimed_cone_deg, moving_cone_deg } = report.fire_modes[0];
    assert.deepEqual([trigger, pellets, cone_deg, aimed_cone_deg, moving_cone_deg], mode);
    assertNear(report.zoom, zoom, 0.005);
    [report.bloom_time_to_cap_s, report.bloom_recovery_s].forEach((time, i) => {
      if (bloom[i] === null) assert.equal(time, null);
      else if (bloom[i]) assertNear(time, bloom[i], 1e-6);
    });
    assert.equal(folder.run("weapon", name).stderr, "");
  });

  test(`the ${name} survives a round trip through a file`, (t) => {
    const folder = new Folder(t);
    assert.deepEqual(folder.json("weapon", name, "-o a.json"), folder.json("weapon a.json -o b.json"));
    assert.ok(folder.read("a.json").equals(folder.read("b.json")));
    assert.equal(folder.text("fire a.json --seconds 2 --json"), folder.text("fire", name, "--seconds 2 --json"));
    assert.ok(textsOf(picture(folder, "weapon", name)).includes("Ground speed (m/s)"));
  });
}

test("the zoom follows the base angle and --set", (t) => {
  const { zoom } = new Folder(t).json("weapon rifle --base-fov 110 --set ads.fov_deg=40");
  assertNear(zoom, Math.tan(radians(55)) / Math.tan(radians(20)), 1e-5);
});

test("a weapon that can't be aimed has no zoom, and keeps its cone", (t) => {
  const folder = new Folder(t);
  folder.write("w.json", weaponFile({ fire_modes: [{ spread: { cone_deg: 3, ads_multiplier: 0.5 } }] }));
  const { zoom, magazine, fire_modes } = folder.json("weapon w.json");
  assert.deepEqual(
    [zoom, magazine, fire_modes[0].aimed_cone_deg, fire_modes[0].time_to_empty_s],
    [null, null, 3, null],
  );
});

test("the time to empty counts the pauses between bursts", (t) => {
  const folder = new Folder(t);
  const burst = { trigger: "burst", burst_shots: 3, burst_pause_s: 0.25 };
  folder.write("w.json", weaponFile({ fire_modes: [{}, burst], magazine: { size: 9 } }));
  assert.deepEqual(
    folder.json("weapon w.json").fire_modes.map((mode) => mode.time_to_empty_s),
    [0.8, 1.3],
  );
});

test("bloom that can't build up is a warning on standard error", (t) => {
  const { status, stdout, stderr } = new Folder(t).run("weapon rifle --set reticle.bloom_decay_per_s=200 --json");
  assert.equal(status, 0);
  assert.match(stderr, /^boresight: warning: .*bloom/i);
  assert.equal(JSON.parse(stdout).bloom_time_to_cap_s, null);
});

test("a bad value is named with its file, line, key and range", (t) => {
  const folder = new Folder(t);
  folder.write("w.json", '{"boresight": 1, "kind": "weapon",\n "fire_modes": [\n  {"pellets": 65}]}');
  folder.refuses(1, /w\.json:3:.*fire_modes\[0\]\.pellets.*1 to 64/, "weapon w.json -o out.json --picture out.svg");
  folder.refuses(1, /--set: .*pellets.*1 to 64/, "weapon rifle --set fire_modes[0].pellets=0");
});

test("a mistyped weapon or key gets a suggestion", (t) => {
  const folder = new Folder(t);
  folder.refuses(1, /you mean "?rifle/, "weapon rifel");
  folder.refuses(1, /you mean .*size/, "weapon rifle --set magazine.sise=3");
  folder.refuses(1, /gone\.json: no such file/, "weapon gone.json");
});

function folderWithSpray(t, file) {
  const folder = new Folder(t);
  mkdirSync(folder.path("guns"));
  folder.write("guns/w.json", weaponFile({ spray: { file } }));
  folder.write("guns/in.csv", "yaw,pitch\n0,1\n2,3\n");
  folder.write(
    "guns/in.json",
    patternFile(
      [
        [0, 1],
        [2, 3],
      ],
      { loop: true },
    ),
  );
  folder.write("out.csv", "4,5\n");
  symlinkSync("../out.csv", folder.path("guns/link.csv"));
  return folder;
}

const pitches = (folder, line = "") =>
  folder.json("fire guns/w.json --seconds 0.3", line).shots.map(({ spray_deg }) => spray_deg[1]);

test("a spray's file is found beside the weapon, and -o writes its points", (t) => {
  assert.deepEqual(pitches(folderWithSpray(t, "in.json")), [1, 3, 1]);
  const folder = folderWithSpray(t, ".\\in.csv");
  assert.deepEqual(pitches(folder), [1, 3, 3]);
  assert.deepEqual(pitches(folder, "--set spray.file=out.csv"), [5, 5, 5]);
  folder.text("weapon guns/w.json -o whole.json");
  assert.deepEqual(folder.readJson("whole.json").spray.points_deg, [
    [0, 1],
    [2, 3],
  ]);
});

test("a spray's file outside the weapon's folder needs --allow-outside", (t) => {
  for (const file of ["../out.csv", "link.csv"]) {
    const folder = folderWithSpray(t, file);
    folder.refuses(1, /w\.json: spray\.file: .*outside the weapon's folder.*--allow-outside/, "weapon guns/w.json");
    assert.deepEqual(pitches(folder, "--allow-outside"), [5, 5, 5]);
  }
});

test("a spray's file that is missing, absolute or has a scheme is refused", (t) => {
  const folder = folderWithSpray(t, "gone.csv");
  folder.refuses(1, /"gone\.csv" is missing/, "weapon guns/w.json");
  for (const file of [folder.path("out.csv"), `file://${folder.path("out.csv")}`]) {
    folder.write("guns/w.json", weaponFile({ spray: { file } }));
    folder.refuses(1, /isn't a relative path/, "weapon guns/w.json --allow-outside");
  }
});

test("no output replaces the weapon or its spray's file", (t) => {
  const folder = folderWithSpray(t, "in.csv");
  folder.refuses(1, /destroy an input/, "fire guns/w.json --seconds 1 --csv guns/in.csv");
  folder.refuses(1, /destroy an input/, "fire guns/w.json --seconds 1 --csv guns/w.json");
  folder.refuses(1, /destroy an input/, "weapon guns/w.json -o guns/in.csv");
});
