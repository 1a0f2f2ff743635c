// boresight fire: shots, frames, takes, seeds and pictures.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Folder, assertNear } from "./support/command.mjs";
import { degreesBetween, direction, weaponFile } from "./support/gunplay.mjs";
import { picture, textsOf } from "./support/pictures.mjs";

for (const [rounds_per_minute, count] of [[600, 100], [700, 117]]) {
  test(`${rounds_per_minute} a minute for 10 s is the same ${count} shots at any frame rate`, (t) => {
    const folder = new Folder(t);
    const fire_modes = [{ rounds_per_minute, pellets: 3, spread: { cone_deg: 2 } }];
    folder.write("w.json", weaponFile({ fire_modes, spray: { preset: "smg" } }));
    const expected = folder.json("fire w.json --seconds 10").shots.map(({ pellets }) => pellets);
    assert.equal(expected.length, count);
    for (const fps of [7, 7.3, 24, 59.94, 144, 250, 1000]) {
      const { shots, frames } = folder.json(`fire w.json --seconds 10 --fps ${fps}`);
      assert.deepEqual(shots.map(({ pellets }) => pellets), expected);
      shots.forEach(({ time_s }, n) => assertNear(time_s, (n * 60) / rounds_per_minute, 1e-9));
      assert.equal(frames.length, Math.ceil(10 * fps));
      frames.forEach(({ time_s }, k) => assert.equal(time_s, Math.min((k + 1) / fps, 10)));
    }
  });
}

test("pellets are unit vectors within the cone, about the spray", (t) => {
  const folder = new Folder(t);
  for (const { pellets, spray_deg, cone_deg } of folder.json("fire rifle --seconds 3").shots) {
    assertNear(Math.hypot(...pellets[0]), 1, 1e-6);
    assert.ok(degreesBetween(pellets[0], direction(spray_deg)) <= cone_deg + 1e-4);
  }
  assert.deepEqual(folder.json("fire shotgun --seconds 3").shots.map(({ pellets }) => pellets.length), [8]);
});

test("every bit of a seed counts", (t) => {
  const folder = new Folder(t);
  const pellets = (seed) => JSON.stringify(folder.json("fire shotgun --seconds 1 --seed", seed).shots);
  const seeds = ["0", "1", "4294967296", "18446744073709551614", "18446744073709551615"];
  assert.equal(new Set(seeds.map(pellets)).size, seeds.length);
  assert.equal(pellets("-1"), pellets(seeds.at(-1)));
  for (const seed of ["18446744073709551616", "1.5", "x"]) folder.refuses(2, /64 bits/, "fire rifle --seconds 1 --seed", seed);
});

test("a take aims, reloads and swaps", (t) => {
  const folder = new Folder(t);
  folder.writeTake("t.json", 12, [
    { at_s: 0, ads: true },
    { at_s: 2, trigger: true },
    { at_s: 2.5, trigger: false, ads: false, reload: true },
    { at_s: 7, weapon: 1, speed_mps: 6 },
    { at_s: 11, trigger: true },
  ]);
  const { shots, frames, events } = folder.json("fire rifle pistol --take t.json --fps 10 --base-fov 100");
  assert.deepEqual(shots.map(({ weapon, cone_deg }) => [weapon, cone_deg]), [...Array(5).fill([0, 1]), [1, 1.5]]);
  const others = events.map(({ type }) => type).filter((type) => type !== "shot");
  assert.deepEqual(others.slice(-3), ["reload_start", "reload_commit", "swap"]);
  const full = frames[0].ammo;
  assert.deepEqual([frames[24].ads_alpha, frames[24].fov_deg, frames[24].ammo], [1, 80, full - 5]);
  assert.deepEqual([frames[68].ads_alpha, frames[68].fov_deg, frames[68].ammo], [0, 100, full]);
  assert.equal(frames[105].reticle, 20);
  folder.refuses(1, /At 7 s the take asks for weapon 1/, "fire rifle --take t.json --csv shots.csv");
});

test("a take jumps, crouches and changes fire mode", (t) => {
  const folder = new Folder(t);
  const spread = { cone_deg: 2, airborne_multiplier: 3, crouched_multiplier: 0.5 };
  folder.write("w.json", weaponFile({ fire_modes: [{ spread }, { spread: { cone_deg: 9 } }] }));
  const changes = [{}, { airborne: true }, { airborne: false, crouched: true }, { fire_mode: 1 }];
  folder.writeTake("t.json", 4, changes.map((change, at_s) => ({ at_s, ...change })));
  assert.deepEqual(folder.json("fire w.json --take t.json --fps 1").frames.map(({ cone_deg }) => cone_deg), [2, 6, 1, 9]);
});

test("the CSV holds the report's pellets", (t) => {
  const folder = new Folder(t);
  const { shots } = folder.json("fire rifle --seconds 1 --set fire_modes[0].pellets=2 --csv shots.csv");
  const [header, ...rows] = folder.read("shots.csv").toString().trim().split("\n").map((row) => row.split(","));
  const columns = (...names) => rows.map((row) => names.map((name) => Number(row[header.indexOf(name)])));
  const pellets = shots.flatMap((shot) => shot.pellets);
  assert.deepEqual(columns("forward", "right", "up"), pellets);
  columns("yaw_deg", "pitch_deg").forEach((hit, i) => assertNear(degreesBetween(direction(hit), pellets[i]), 0, 1e-4));
});

test("wrong usage and huge runs are refused", (t) => {
  const folder = new Folder(t);
  folder.refuses(2, /--seconds S or --take TAKE/, "fire rifle");
  folder.refuses(2, /not both/, "fire rifle --seconds 1 --take t.json");
  folder.refuses(2, /only a take/, "fire rifle pistol --seconds 1");
  folder.refuses(1, /1,000,000 frames/, "fire rifle --seconds 1e9 --json");
  folder.write("w.json", weaponFile({ fire_modes: [{ rounds_per_minute: 6000, pellets: 64 }] }));
  folder.refuses(1, /2,000,000 pellets/, "fire w.json --seconds 1e5 --fps 1 --json");
});

test("the picture has labelled axes, with yaw right and pitch up at one scale", (t) => {
  const folder = new Folder(t);
  folder.write("w.json", weaponFile({ name: "<b>&", spray: { points_deg: [[0, 0], [3, 0], [3, 6]] } }));
  const svg = picture(folder, "fire w.json --seconds 0.3");
  for (const words of ["Yaw, to the right (°)", "Pitch, up (°)", "Time (s)", "Cone", "Reticle and bloom", "Field of view"]) {
    assert.ok(textsOf(svg).includes(words), words);
  }
  const [a, b, c] = [...svg.matchAll(/<circle cx="(.*?)" cy="(.*?)"/g)].map((match) => match.slice(1).map(Number));
  assert.ok(b[0] > a[0] + 50);
  assertNear(b[1] - c[1], 2 * (b[0] - a[0]), 0.3);
  assert.doesNotMatch(svg, /<b>/);
});

test("a run with no frames, and a long one, still make a sound picture", (t) => {
  const folder = new Folder(t);
  folder.writeTake("t.json", 0, []);
  assert.deepEqual(folder.json("fire rifle --take t.json").frames, []);
  assert.ok(textsOf(picture(folder, "fire rifle --take t.json")).includes("No shots"));
  folder.write("w.json", weaponFile({ fire_modes: [{ spread: { cone_deg: 90 } }] }));
  assert.ok(textsOf(picture(folder, "fire w.json --seconds 1000")).includes("Hits: 4000 of 10000"));
});
