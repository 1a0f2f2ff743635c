// FBX's curves, layers and takes, judged against the motion that each was made to describe.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Quaternion, Vector3 } from "three";
import { Folder, assertNear } from "./support/command.mjs";
import { int, record } from "./support/fbx-file.mjs";
import { SAMPLING_M, aim, assertAt, assertCorners, metres, posed, turn } from "./support/fbx-poses.mjs";
import { BODY, KEY, fbxStickFigure, overASecond } from "./support/fbx-scene.mjs";

const TIMES = [0, 0.13, 0.25, 0.5, 0.61, 0.87, 1];
const [T, R, S] = ["Lcl Translation", "Lcl Rotation", "Lcl Scaling"];

/** A lever at x = 100, whose tip is 100 further. */
function withLever(values = {}, fields = {}) {
  const scene = Object.assign(fbxStickFigure(), fields);
  scene.node("Lever", null, { [T]: [100, 0, 0], ...values });
  scene.node("Tip", "Lever", { [T]: [100, 0, 0] });
  return scene;
}

const tipAfter = (...turns) =>
  turns
    .reduceRight((point, matrix) => point.applyMatrix4(matrix), new Vector3(100, 0, 0))
    .add(new Vector3(100, 0, 0))
    .toArray();

/** `paths` gives, for each clip, where the tip is at a time. */
async function assertTip(t, file, paths, times = TIMES) {
  const { bytes, stderr, model } = await aim(new Folder(t), file);
  assert.equal(stderr, "");
  for (const [clip, path] of Object.entries(paths)) {
    for (const time of times) {
      const tip = (await posed(bytes, clip, time)).getObjectByName("Tip").getWorldPosition(new Vector3());
      assertAt(tip, metres(path(time)), `${clip} at ${time} s`, SAMPLING_M);
    }
  }
  return model;
}

/** Each case is a curve for the lever's height, and that height at a time. */
function assertHeights(t, scene, form, cases, range, times) {
  const paths = {};
  for (const [name, [curve, height]] of Object.entries(cases)) {
    scene.take(name, [["Lever", T, { Y: curve }]], range);
    paths[name] = (time) => [200, height(time + (range?.[0] ?? 0)), 0];
  }
  return assertTip(t, scene[form](), paths, times);
}

const rising = { keys: overASecond([0], [100]) };
const line = (times, values, ...attributes) => times.map((time, i) => [time, values[i], ...attributes]);

/** Hermite's cubic over a second, from 0 to `to`, with a slope at each end. */
const hermite = (u, to, out, into) => to * u * u * (3 - 2 * u) + out * u * (1 - u) ** 2 - into * u * u * (1 - u);

test("an axis with no curve keeps its curve node's value, or else the node's own", async (t) => {
  const scene = withLever({ RotationPivot: [10, 0, 0], ScalingPivot: [10, 0, 0] });
  scene.take("Given", [["Lever", T, { X: 70, Y: rising, Z: 5 }]]);
  scene.take("Own", [["Lever", T, { Y: rising }]]);
  scene.take("Still", [["Lever", T, { X: 30 }]], [0, 1]);
  await assertTip(t, scene.binary(), {
    Given: (time) => [170, 100 * time, 5],
    Own: (time) => [200, 100 * time, 0],
    Still: () => [130, 0, 0],
  });
});

test("a muted axis stays at rest", async (t) => {
  const scene = withLever({ [T]: { flags: "A+M2", vector: [100, 7, 0] } });
  scene.take("Slide", [["Lever", T, { Y: rising, Z: rising }]]);
  await assertTip(t, scene.text(), { Slide: (time) => [200, 7, 100 * time] });
});

test("a take may start and end between keys, before 0, or beyond its keys", async (t) => {
  const scene = withLever();
  const ranges = { Between: [0.7, 1.7], Early: [-1.5, -0.5], Late: [2.5, 3.5] };
  const paths = {};
  for (const [name, range] of Object.entries(ranges)) {
    scene.take(name, [["Lever", R, { Y: { keys: line([-1, 3], [0, 120]) } }]], range);
    paths[name] = (time) => tipAfter(turn([0, Math.min(Math.max(30 * (range[0] + time + 1), 0), 120), 0]));
  }
  const { json } = await assertTip(t, scene.binary(), paths);
  for (const { samplers } of json.animations) {
    for (const { input } of samplers)
      assert.deepEqual([json.accessors[input].min, json.accessors[input].max], [[0], [1]]);
  }
});

test("a take with no range spans its keys, in the ticks that the file chooses", async (t) => {
  const header = [
    record("FBXHeaderVersion", [int(1004)]),
    record("OtherFlags", [], [record("TCDefinition", [int(0)])]),
  ];
  const scene = withLever({}, { version: 7700, ticksPerSecond: 141120000, header });
  scene.take("Rise", [["Lever", T, { Y: { keys: line([-2, -1], [0, 100]) } }]]);
  const { bytes } = await aim(new Folder(t), scene.binary(), "--rest-pose");
  const tip = (await posed(bytes, "Rise", 0.25)).getObjectByName("Tip");
  assertAt(tip.getWorldPosition(new Vector3()), metres([200, 25, 0]));
});

for (const [form, version] of [
  ["text", 7100],
  ["text", 7500],
  ["binary", 7100],
  ["binary", 7700],
]) {
  test(`constant and cubic keys in ${form} FBX ${version}`, (t) => {
    // With both handles reaching half way, time is 3u/2 - 3u²/2 + u³ of the Bézier's parameter.
    const parameterAt = (time, u = time, steps = 20) =>
      steps ? parameterAt(time, u - (1.5 * u - 1.5 * u * u + u ** 3 - time) / (1.5 - 3 * u + 3 * u * u), steps - 1) : u;
    const cases = {
      Hold: [
        { keys: line([0, 0.1, 0.5, 1], [0, 20, 50, 90], KEY.constant) },
        (s) => (s < 0.1 ? 0 : s < 0.5 ? 20 : s < 1 ? 50 : 90),
      ],
      Next: [{ keys: line([0, 0.5, 1], [0, 50, 90], KEY.constantNext) }, (s) => (s === 0 ? 0 : s <= 0.5 ? 50 : 90)],
      Tangents: [{ keys: line([0, 1], [0, 40], KEY.cubic, 300, -150) }, (s) => hermite(s, 40, 300, -150)],
      Bump: [{ keys: line([0, 1], [0, 0], KEY.cubic, 100, 100) }, (s) => hermite(s, 0, 100, 100)],
      Weights: [
        { keys: line([0, 1], [0, 80], KEY.weighted, 0, 0, 0.5, 0.5) },
        (s) => hermite(parameterAt(s), 80, 0, 0),
      ],
      Auto: [{ keys: line([0, 1, 2], [0, 10, 100], KEY.auto) }, (s) => hermite(s, 10, 10, 50)],
      Clamped: [{ keys: line([0, 1, 2], [0, 10, 100], KEY.autoClamped) }, (s) => hermite(s, 10, 0, 30)],
      Tension: [{ keys: line([0, 1, 2], [0, 10, 100], KEY.tcb, 0.5) }, (s) => hermite(s, 10, 5, 25)],
    };
    return assertHeights(t, withLever({}, { version }), form, cases, [0, 1], [...TIMES, 0.0999, 0.1]);
  });
}

for (const form of ["text", "binary"]) {
  test(`curves in ${form} FBX go on beyond their keys as they say`, (t) => {
    const both = (...rule) => ({ keys: line([0, 1], [0, 50]), before: rule, after: rule });
    const fraction = (s) => s - Math.floor(s);
    const cases = {
      Holds: [both("C"), (s) => 50 * Math.min(Math.max(s, 0), 1)],
      Slope: [both("K"), (s) => 50 * s],
      Repeat: [both("R"), (s) => 50 * fraction(s)],
      Offset: [both("A"), (s) => 50 * s],
      Once: [both("A", 1), (s) => 50 * Math.min(Math.max(s, -1), 2)],
      Mirror: [both("M"), (s) => 50 * Math.abs(s - 2 * Math.round(s / 2))],
    };
    return assertHeights(t, withLever(), form, cases, [-2.5, 3.5], [0, 0.49, 0.51, 1.7, 2.9, 3.51, 4.49, 4.51, 6]);
  });
}

test("angles that turn far between keys go the whole way round", async (t) => {
  const scene = withLever();
  const ends = { Long: [0, 270, 0], Whole: [0, 0, 1440], Tumble: [200, -130, 310] };
  const paths = {};
  for (const [name, end] of Object.entries(ends)) {
    scene.take(name, [["Lever", R, overASecond([0, 0, 0], end)]]);
    paths[name] = (time) => tipAfter(turn(end.map((angle) => angle * time)));
  }
  await assertTip(t, scene.binary(), paths);
});

test("baked angles that wrap from one frame to the next don't spin round", async (t) => {
  const scene = withLever();
  const frames = Array.from({ length: 31 }, (_, i) => [i / 30, 0, ((165 + 2 * i + 180) % 360) - 180, 0]);
  scene.take("Wrap", [["Lever", R, frames]]);
  await assertTip(t, scene.binary(), { Wrap: (time) => tipAfter(turn([0, 165 + 60 * time, 0])) });
});

test("a spin of 120° a frame is no wrap", async (t) => {
  const scene = withLever();
  const frames = Array.from({ length: 31 }, (_, i) => [i / 30, 0, 120 * i, 0]);
  scene.take("Spin", [["Lever", R, frames]]);
  await assertTip(t, scene.binary(), { Spin: (time) => tipAfter(turn([0, 3600 * time, 0])) });
});

["XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"].forEach((order, code) => {
  test(`the rotation order ${order} holds at rest, in a curve and across layers`, async (t) => {
    const ordered = (angles) => turn(angles, order);
    const scene = withLever({ RotationOrder: int(code), [R]: [20, 50, -70] });
    scene.take("Turn", [["Lever", R, overASecond([0, 0, 0], [80, 60, 40])]]);
    const layered = scene.take("Layered", [["Lever", R, overASecond([0, 0, 0], [80, 60, 40])]]);
    scene.layer(layered, [["Lever", R, { X: 30, Y: -20, Z: 50 }]]);
    const base = (time) => ordered([80 * time, 60 * time, 40 * time]);
    await assertTip(t, scene.binary(), {
      "": () => tipAfter(ordered([20, 50, -70])),
      Turn: (time) => tipAfter(base(time)),
      Layered: (time) => tipAfter(base(time), ordered([30, -20, 50])),
    });
  });
});

test("layers add, override and fade by their weights, unless they are muted", async (t) => {
  const scene = withLever();
  const [OVERRIDE, PASSTHROUGH] = [{ BlendMode: int(1) }, { BlendMode: int(2) }];
  const cases = {
    Add: [{}, (s) => 100 * s + 20],
    Half: [{ Weight: 50 }, (s) => 100 * s + 10],
    Muted: [{ Mute: int(1) }, (s) => 100 * s],
    Override: [OVERRIDE, () => 20],
    Mix: [{ ...PASSTHROUGH, Weight: 25 }, (s) => 75 * s + 5],
    Solo: [{ Solo: int(1) }, () => 20],
    Fade: [PASSTHROUGH, (s) => 100 * s * (1 - s) + 20 * s, ["Layer", "Weight", overASecond([0], [100])]],
  };
  const paths = {};
  for (const [name, [values, height, ...more]] of Object.entries(cases)) {
    const stack = scene.take(name, [["Lever", T, { Y: rising }]], [0, 1]);
    scene.layer(stack, [["Lever", T, { Y: { keys: [[0, 20]] } }], ...more], values);
    paths[name] = (time) => [200, height(time), 0];
  }
  await assertTip(t, scene.text(), paths);
});

test("a layer joins rotations whole or angle by angle, and multiplies scale or adds it", async (t) => {
  const scene = withLever();
  const over = (name, slot, base, axes, values) =>
    scene.layer(scene.take(name, [["Lever", slot, overASecond(...base)]]), [["Lever", slot, axes]], values);
  const swing = [
    [0, 0, 0],
    [0, 90, 0],
  ];
  const growth = [
    [1, 1, 1],
    [2, 1, 1],
  ];
  over("Same", R, swing, { Y: 10 });
  over("Whole", R, swing, { Z: 60 }, { Weight: 50 });
  over("Angles", R, swing, { Z: 60 }, { Weight: 50, RotationAccumulationMode: int(1) });
  over("Toward", R, swing, { X: 0, Y: 0, Z: 60 }, { Weight: 50, BlendMode: int(2) });
  over("Times", S, growth, { X: 2.25 }, { Weight: 50 });
  over("Plus", S, growth, { X: 0.5 }, { Weight: 50, ScaleAccumulationMode: int(1) });
  const rotation = (angles) => new Quaternion().setFromRotationMatrix(turn(angles));
  await assertTip(t, scene.binary(), {
    Same: (s) => tipAfter(turn([0, 90 * s + 10, 0])),
    Whole: (s) => tipAfter(turn([0, 90 * s, 0]), turn([0, 0, 30])),
    Angles: (s) => tipAfter(turn([0, 90 * s, 30])),
    Toward: (s) =>
      tipAfter(turn([0, 0, 0]).makeRotationFromQuaternion(rotation([0, 90 * s, 0]).slerp(rotation([0, 0, 60]), 0.5))),
    Times: (s) => [100 + 150 * (1 + s), 0, 0],
    Plus: (s) => [100 + 100 * (1.25 + s), 0, 0],
  });
});

test("pivots and pre-rotations may move too", async (t) => {
  const scene = withLever({ [R]: [0, 0, 90] });
  scene.take("Pivot", [["Lever", "RotationPivot", { X: rising }]]);
  scene.take("Pre", [["Lever", "PreRotation", { Z: rising }]]);
  await assertTip(t, scene.binary(), {
    Pivot: (s) => [100 + 100 * s, 100 - 100 * s, 0],
    Pre: (s) => tipAfter(turn([0, 0, 90 + 100 * s])),
  });
});

for (const form of ["text", "binary"]) {
  test(`morph weights in ${form} FBX have a rest value, curves, layers and in-between shapes`, async (t) => {
    const scene = fbxStickFigure();
    const shapes = { Jaw: { 50: [10, 0, 0], 100: [10, 20, 0] }, Smile: [0, 0, 10] };
    scene.shapes(scene.polygon("Face", null, BODY), shapes, 25);
    scene.take("Open", [["Jaw", "DeformPercent", overASecond([0], [100])]]);
    const eased = { DeformPercent: { keys: line([0, 1], [0, 60], KEY.cubic) } };
    const grin = scene.take("Grin", [["Smile", "DeformPercent", eased]]);
    scene.layer(grin, [["Smile", "DeformPercent", { DeformPercent: 40 }]], { Weight: 50 });
    const { bytes, stderr } = await aim(new Folder(t), scene[form]());
    assert.equal(stderr, "");
    for (const [clip, time, [x, y, z]] of [
      ["", 0, [5, 0, 2.5]],
      ["Open", 0.4, [8, 0, 2.5]],
      ["Open", 0.8, [10, 12, 2.5]],
      ["Grin", 0.3, [5, 0, (hermite(0.3, 60, 0, 0) + 20) / 10]],
    ]) {
      const face = (await posed(bytes, clip, time)).getObjectByName("Face");
      assertCorners(face, [[x, 100 + y, z], ...BODY.slice(1)].map(metres), SAMPLING_M);
    }
  });
}

test("a steady turn about one axis needs no keys but its own", async (t) => {
  const { json } = (await aim(new Folder(t), fbxStickFigure().binary())).model;
  for (const { input } of json.animations[0].samplers) assertNear(json.accessors[input].count, 2, 0);
});
