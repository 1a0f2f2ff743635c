// What the reports say, held against the files that were written.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three";
import { Folder, assertNear } from "./support/command.mjs";
import { Glb, validatorErrors } from "./support/gltf.mjs";
import { Judge } from "./support/judge.mjs";
import { stickFigure } from "./support/models.mjs";

test("the animation is last, keyed at k / fps for the length of the clip", (t) => {
  const folder = new Folder(t);
  const report = folder.json("aim mannequin --target 3,2,8 -o out.glb --fps 24");
  const model = new Glb(folder.read("out.glb"));
  assert.equal(report.clip, "Aim");
  assert.equal(model.json.animations.at(-1).name, report.animation);
  assert.equal(report.frames, Math.floor(model.clip("Aim").duration * 24) + 1);
  const expected = Array.from({ length: report.frames }, (_, k) => Math.fround(k / 24));
  const longest = model.clip(report.animation).tracks.reduce((a, b) => (b.times.length > a.times.length ? b : a));
  assert.deepEqual(longest.times, expected);
  assert.equal(report.flag_frames.on_target, report.frames);
  assert.deepEqual(report.worst_unlimited, report.worst);
});

test("nodes go by index, with the arm that holds the weapon first", async (t) => {
  const folder = new Folder(t);
  folder.write("figure.gltf", stickFigure());
  const report = folder.json("aim figure.gltf --target 3,2,8 -o out.gltf");
  assert.deepEqual([report.clip, report.frames, report.muzzle.node, report.eye.node], [null, 1, 7, 3]);
  assert.deepEqual(report.arms[0], { upper: 4, lower: 5, hand: 6 });
  assert.deepEqual(await validatorErrors(folder.path("out.gltf")), []);
  assert.match(folder.text("aim figure.gltf --target 3,2,8 -o out.glb"), /rest pose/);
});

test("what a rig lacks is null", (t) => {
  const folder = new Folder(t);
  folder.write("figure.gltf", stickFigure());
  const { presets } = folder.json("setup figure.gltf --set eye.joint= --set arms[0].hand=");
  assert.equal(presets[0].eye.node, null);
  assert.ok(presets[0].arms.some(({ hand }) => hand === null));
});

test("an arm with no hand and no tip is measured where the solver takes it to end", (t) => {
  const folder = new Folder(t);
  folder.write("figure.gltf", stickFigure());
  const report = folder.json("aim figure.gltf --target 3,2,8 -o out.glb --set arms[1].hand= --set arms[1].tip=0,0,0");
  assert.deepEqual(report.arms[1].tip, stickFigure().nodes[9].translation.map(Math.fround));
  assertNear(report.worst.grip_drift_m, 0, 1e-5);
});

test("numbers read back exactly", (t) => {
  const position = [0.1, -1e-7, 0.123456789];
  const { presets } = new Folder(t).json(`setup mannequin --set muzzle.position=${position}`);
  assert.deepEqual(presets[0].muzzle.position, position.map(Math.fround));
});

for (const scale of [
  [1, 1, 1],
  [0.01, 0.01, 0.01],
  [-4, 4, 4],
]) {
  test(`sights are in the coordinates of a muzzle node scaled by ${scale}`, (t) => {
    const folder = new Folder(t);
    const figure = stickFigure();
    figure.nodes[7].scale = scale;
    folder.write("figure.gltf", figure);
    const { sights } = folder.json(
      "aim figure.gltf --target 0,2,8 -o out.glb --set muzzle.position=0,0,0",
      "--set muzzle.forward=0,0,1 --set muzzle.up=0,1,0",
      "--set sights.front_m=-0.1,0.02,0.05 --set sights.rear_m=-0.3,0,0.01",
    );
    // In glTF, the right of something that faces +Z is -X.
    const inNode = (forward, right, up) => new Vector3(-right, up, forward).divide(new Vector3(...scale));
    assertNear(new Vector3(...sights.front).distanceTo(inNode(-0.1, 0.02, 0.05)), 0, 1e-5);
    assertNear(new Vector3(...sights.rear).distanceTo(inNode(-0.4, 0.02, 0.06)), 0, 1e-5);
  });
}

test("a miss is reported as it is, with the limit that caused it and its setting", (t) => {
  const folder = new Folder(t);
  const line = "aim mannequin --target 8,1.5,0 -o out.glb --set tracking.max_yaw_deg=30";
  const report = folder.json(line);
  const judged = new Judge(folder.read("out.glb"), report).worst(() => [8, 1.5, 0]);
  assert.ok(judged.aim_error_deg > 50);
  assertNear(report.worst.aim_error_deg, judged.aim_error_deg, 1e-5);
  assert.equal(report.limited_frames, report.frames);
  assert.equal(report.flag_frames.angle_limited, report.frames);
  assert.equal(report.worst_unlimited, null);
  assert.match(folder.text(line), /farther round[^]*tracking\.max_yaw_deg/);
});

test("a hand that doesn't follow is reported as drift", (t) => {
  const folder = new Folder(t);
  const report = folder.json("aim mannequin --target 8,5,3 -o out.glb --set arms[0].weight=0 --set arms[1].weight=0");
  const judged = new Judge(folder.read("out.glb"), report).worst(() => [8, 5, 3]);
  assert.ok(judged.grip_drift_m > 0.01);
  assertNear(report.worst.grip_drift_m, judged.grip_drift_m, 1e-6);
});

test("presets are numbered from 1, and --preset takes that number", (t) => {
  const folder = new Folder(t);
  const { presets } = folder.json("setup mannequin");
  assert.ok(presets.length > 1);
  presets.forEach(({ preset, muzzle, sights, eye, arms, reason }, index) => {
    assert.equal(preset, index + 1);
    assert.ok(reason.length > 0);
    const report = folder.json(`aim mannequin --target 3,2,8 -o out.glb --fps 1 --preset ${preset}`);
    assert.deepEqual([report.muzzle, report.sights, report.eye, report.arms], [muzzle, sights, eye, arms]);
  });
  assert.match(folder.text("setup mannequin --preset 2"), /^2\. .*\(chosen\)$/m);
});

test("--muzzle chooses the weapon's node", (t) => {
  const folder = new Folder(t);
  folder.write("figure.gltf", stickFigure());
  const [best] = folder.json("setup figure.gltf --muzzle LeftHand").presets;
  assert.deepEqual([best.muzzle.node, best.arms[0].hand], [10, 10]);
});

test("a model may be aimed in place, and its animations keep distinct names", (t) => {
  const folder = new Folder(t);
  folder.text("aim mannequin --target 3,2,8 -o out.glb");
  const names = () => new Glb(folder.read("out.glb")).json.animations.map(({ name }) => name);
  const before = names();
  assert.equal(folder.json("aim out.glb --target -3,2,8 -o out.glb").clip, "Aim");
  assert.deepEqual(names(), [...before, "Boresight 2"]);
});
