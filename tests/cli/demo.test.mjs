// The demo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Folder, assertNear } from "./support/command.mjs";
import { validatorErrors } from "./support/gltf.mjs";
import { Judge, MAX_AIM_ERROR_DEG, MAX_DRIFT_M, angleDeg } from "./support/judge.mjs";

test("it writes two files here, and says what it measured and what to try", (t) => {
  const folder = new Folder(t);
  assert.match(folder.text("demo"), /Vector width +\d+[^]*\d ns a character[^]*aim error[^]*Try next/);
  assert.deepEqual(Object.keys(folder.contents()).sort(), ["demo.glb", "demo.svg"]);
});

test("it creates its folder, and both the take and the crowd hit their targets", async (t) => {
  const folder = new Folder(t);
  const report = folder.json("demo -o", ["new/δύο λέξεις/"]);
  for (const { worst } of [report, report.crowd]) {
    assertNear(worst.aim_error_deg, 0, MAX_AIM_ERROR_DEG);
    assertNear(worst.grip_drift_m, 0, MAX_DRIFT_M);
  }
  assert.deepEqual([report.limited_frames, report.crowd.limited_characters, report.crowd.characters], [0, 0, 1024]);
  assert.ok(report.shots > 1 && report.sighted_frames > 0);
  assert.ok(report.locked_frames > 0 && report.faded_frames > 0, "it reloads and swaps");
  assertNear(report.worst.sights_error_m, 0, MAX_DRIFT_M);
  assert.ok([1, 4, 8, 16].includes(report.crowd.vector_width));

  const written = "new/δύο λέξεις/demo.glb";
  assert.deepEqual(await validatorErrors(folder.path(written)), []);
  const judge = new Judge(folder.read(written), report);
  const bores = [0, Math.floor(report.frames / 4)].map((frame) => judge.muzzle(judge.aimed(frame)).bore);
  assert.ok(angleDeg(...bores) > 30);
});
