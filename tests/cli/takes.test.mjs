// Aiming along a take.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Folder, assertNear, realRig } from "./support/command.mjs";
import { Glb } from "./support/gltf.mjs";
import { Judge, MAX_AIM_ERROR_DEG, MAX_DRIFT_M } from "./support/judge.mjs";

const AHEAD = [0, 1.5, 10];

function play(t, duration_s, keys, options = "") {
  const folder = new Folder(t);
  folder.writeTake("take.json", duration_s, keys);
  const report = folder.json("aim mannequin --take take.json -o out.glb", options);
  return { report, judge: new Judge(folder.read("out.glb"), report) };
}

for (const [duration_s, fps, frames] of [
  [2, 30, 61],
  [0.7, 10, 8],
  [1.05, 10, 11],
  [1, 29.97, 30],
]) {
  test(`${duration_s} s at ${fps} a second is ${frames} frames`, (t) => {
    assert.equal(play(t, duration_s, [{ at_s: 0, target: AHEAD }], `--fps ${fps}`).report.frames, frames);
  });
}

test("the bore follows a target that moves in a straight line", (t) => {
  const { judge } = play(t, 2, [
    { at_s: 0, target: [-6, 0, 5] },
    { at_s: 2, target: [6, 3, 8] },
  ]);
  const worst = judge.worst((frame) => [-6 + frame / 5, frame / 20, 5 + frame / 20]);
  assertNear(worst.aim_error_deg, 0, MAX_AIM_ERROR_DEG);
  assertNear(worst.grip_drift_m, 0, MAX_DRIFT_M);
});

test("at weight 0 the clip plays as it is, looping under a longer take", (t) => {
  const { report, judge } = play(t, 13, [{ at_s: 0, target: [5, 0, 5], weight: 0 }], "--fps 3.1");
  assert.ok(judge.source.duration < 6);
  assert.deepEqual([report.faded_frames, report.worst_unlimited], [report.frames, null]);
  for (let frame = 0; frame < report.frames; frame++) {
    const [aimed, animated] = [judge.muzzle(judge.aimed(frame)), judge.muzzle(judge.animated(frame))];
    assertNear(aimed.origin.distanceTo(animated.origin), 0, 1e-6, `the muzzle's shift in frame ${frame}`);
  }
});

test("one state runs through the take, so a jump of the target meets the turn rate", (t) => {
  const keys = [
    { at_s: 0.5, target: AHEAD },
    { at_s: 0.51, target: [10, 1.5, 1] },
  ];
  const { report } = play(t, 1, keys);
  // About 84 degrees at 24 a frame: three frames fall short.
  assert.deepEqual([report.limited_frames, report.flag_frames.rate_limited], [3, 3]);
  assert.ok(report.worst.aim_error_deg > 50);
  assertNear(report.worst_unlimited.aim_error_deg, 0, MAX_AIM_ERROR_DEG);
  assert.equal(play(t, 1, keys, "--set tracking.turn_rate_deg_per_s=0").report.limited_frames, 0);
});

test("a take's wall blocks the weapon", (t) => {
  const { report } = play(t, 0.1, [{ at_s: 0, target: AHEAD, wall_distance_m: 0.1 }]);
  assert.equal(report.flag_frames.blocked, report.frames);
});

for (const options of ["", "--weapon rifle"]) {
  test(`a take's layer weight fades the aim out ${options}`, (t) => {
    const keys = [{ at_s: 0, target: [5, 0, 5], layer_weight: 0, lean: 1, look_at: AHEAD }];
    const { report } = play(t, 0.2, keys, options);
    assert.equal(report.faded_frames, report.frames);
  });
}

const akm = realRig("fps-akm/FpsRig.glb");
test("arms and a gun with a clip each move as they do with one clip for both", { skip: akm.skip }, (t) => {
  const folder = new Folder(t);
  const model = new Glb(readFileSync(akm.path));
  const isGun = ({ target }) => /Root|Magazine|Trigger|Bolt/.test(model.json.nodes[target.node].name);
  model.json.animations = model.json.animations.flatMap(({ name, samplers, channels }) => [
    { name: name.replace("Armature|", "Arms_"), samplers, channels: channels.filter((each) => !isGun(each)) },
    { name: name.replace("Armature|", "Gun_"), samplers, channels: channels.filter(isGun) },
  ]);
  folder.write("split.glb", model.bytes());
  folder.writeTake("take.json", 2, [
    { at_s: 0, target: [10, 0, 0], trigger: true },
    { at_s: 0.3, trigger: false, reload: true },
  ]);
  for (const options of ["", "--weapon rifle"]) {
    const [whole, split] = [akm.path, "split.glb"].map((path) => {
      folder.text("aim", [path], "--take take.json --fps 5 -o out.glb", options);
      return new Glb(folder.read("out.glb")).clip("Boresight").tracks;
    });
    assert.deepEqual(split, whole);
  }
});
