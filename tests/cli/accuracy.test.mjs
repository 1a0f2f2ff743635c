// What the solver promises, judged from the written files, on the mannequin and on other people's rigs unedited.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MathUtils, Vector3 } from "three";
import { Folder, REAL_CHARACTERS, assertNear, realRig } from "./support/command.mjs";
import { Glb, validatorErrors } from "./support/gltf.mjs";
import { MAX_AIM_ERROR_DEG, MAX_DRIFT_M } from "./support/judge.mjs";
import { follow, sweep } from "./support/sweep.mjs";

const MODELS = [{ path: "mannequin" }, ...REAL_CHARACTERS, realRig("khronos/RiggedFigure/RiggedFigure.glb")];

const DISTANCE_M = 10;

function axis(word) {
  return new Vector3().setComponent("xyz".indexOf(word.at(-1).toLowerCase()), word.startsWith("-") ? -1 : 1);
}

/** Sets a model up, and returns how to place targets around its shoulders. */
function survey(folder, path) {
  const { clip, presets } = folder.json("setup", [path], "-o rig.json");
  const { space } = folder.readJson("rig.json");
  folder.text("aim", [path], "--target 0,1,10 --fps 1 -o copy.glb");
  const model = new Glb(folder.read("copy.glb"));
  const [{ arms, preview_time_s, units_per_metre }] = presets;
  const preview = model.clip(clip).pose(preview_time_s);
  const centre = arms.reduce((sum, { upper }) => sum.add(model.point(preview, upper)), new Vector3());
  centre.divideScalar(arms.length);
  const targetAt = (yawDeg, pitchDeg) => {
    const [yaw, pitch] = [yawDeg, pitchDeg].map(MathUtils.degToRad);
    const level = axis(space.forward).multiplyScalar(Math.cos(yaw)).addScaledVector(axis(space.right), Math.sin(yaw));
    const direction = level.multiplyScalar(Math.cos(pitch)).addScaledVector(axis(space.up), Math.sin(pitch));
    return centre.clone().addScaledVector(direction, DISTANCE_M * units_per_metre).toArray().map(Math.fround);
  };
  return { model, clip, preview_time_s, targetAt };
}

for (const { path, skip } of MODELS) {
  const name = path.split("/").at(-1);

  test(`${name} aims within 0.001° with hands within 0.01 mm, and says so truly`, { skip }, (t) => {
    const folder = new Folder(t);
    const targets = sweep(survey(folder, path).targetAt);
    const judge = follow(folder, targets, 32, [path]);
    const worst = judge.worst((frame) => targets[frame]);
    t.diagnostic(JSON.stringify({ ...worst, limited_frames: judge.report.limited_frames }));
    assertNear(worst.aim_error_deg, 0, MAX_AIM_ERROR_DEG, "the aim error in degrees");
    assertNear(worst.grip_drift_m, 0, MAX_DRIFT_M, "the drift in metres");
    // The command measures against the floats that it sampled, and the judge against the file's own numbers.
    assertNear(judge.report.worst.aim_error_deg, worst.aim_error_deg, MAX_AIM_ERROR_DEG / 10, "the reported error");
    assertNear(judge.report.worst.grip_drift_m, worst.grip_drift_m, MAX_DRIFT_M / 10, "the reported drift");
  });

  test(`${name} follows a circling target with no jump`, { skip }, (t) => {
    const folder = new Folder(t);
    const { model, clip, preview_time_s, targetAt } = survey(folder, path);
    // The clip is held at one moment, so that every step is the solver's.
    if (clip !== null) model.addStill("Still", model.clip(clip), preview_time_s);
    folder.write("still.glb", model.bytes());
    const targets = Array.from({ length: 361 }, (_, yaw) => targetAt(yaw, 0));
    const judge = follow(folder, targets, 30, "still.glb", clip === null ? "--rest-pose" : "--clip Still");
    const maxYaw = folder.readJson("rig.json").tracking.max_yaw_deg;
    const steps = targets.slice(1).map((_, i) => ({ yaw: i + 1, ...judge.largestStep(i + 1) }));
    steps.sort((a, b) => b.degrees - a.degrees);
    const withinLimits = steps.find(({ yaw }) => yaw <= maxYaw || yaw > 360 - maxYaw);
    t.diagnostic(JSON.stringify({ withinLimits, anywhere: steps[0] }));
    assert.ok(withinLimits.degrees <= 4, JSON.stringify(withinLimits));
    assert.ok(steps[0].degrees <= 25, JSON.stringify(steps[0]));
  });

  test(`${name} gains no validator error`, { skip }, async (t) => {
    const folder = new Folder(t);
    folder.text("aim", [path], "--target 3,2,8 -o out.glb");
    const known = new Set(path === "mannequin" ? [] : await validatorErrors(path));
    const found = await validatorErrors(folder.path("out.glb"));
    assert.deepEqual(found.filter((error) => !known.has(error)), []);
  });
}
