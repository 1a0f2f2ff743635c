// Runs a character through many targets in one command.
import assert from "node:assert/strict";
import { Judge } from "./judge.mjs";

/** Aims at one target a frame. */
export function follow(folder, targets, fps, ...line) {
  const keys = targets.map((target, frame) => ({ at_s: frame / fps, target }));
  folder.writeTake("take.json", keys.at(-1).at_s, keys);
  const report = folder.json("aim", ...line, `--take take.json --fps ${fps} -o out.glb`);
  assert.equal(report.frames, targets.length);
  return new Judge(folder.read("out.glb"), report);
}

/** Yaw ±90° and pitch ±60° in steps of 15°, to and fro, so that the turn rate is never the limit. */
export function sweep(targetAt) {
  const steps = (count) => Array.from({ length: 2 * count + 1 }, (_, i) => 15 * (i - count));
  return steps(4).flatMap((pitch, row) => steps(6).map((yaw) => targetAt(row % 2 ? -yaw : yaw, pitch)));
}
