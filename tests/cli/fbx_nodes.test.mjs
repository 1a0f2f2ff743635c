// How FBX nodes inherit scale, and nodes that share a name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Matrix4, Vector3 } from "three";
import { Folder, assertNear } from "./support/command.mjs";
import { int } from "./support/fbx-file.mjs";
import {
  SAMPLING_M,
  TARGET,
  aim,
  assertAt,
  assertCorners,
  metres,
  move,
  posed,
  product,
  turn,
} from "./support/fbx-poses.mjs";
import { BODY, fbxStickFigure, overASecond } from "./support/fbx-scene.mjs";
import { Judge, MAX_AIM_ERROR_DEG, MAX_DRIFT_M } from "./support/judge.mjs";

const [T, R, S] = ["Lcl Translation", "Lcl Rotation", "Lcl Scaling"];
const TYPES = { RrSs: 0, RSrs: 1, Rrs: 2 };
const scaled = (by) => new Matrix4().makeScale(...by);
const mix = (from, to, fraction) => from.map((part, i) => part + (to[i] - part) * fraction);

/** Three nodes in a line. A type's name is the order of its product, in which capitals are the parent's. */
function chainMatrices(type, topScale) {
  const top = { R: turn([0, 0, 30]), S: scaled(topScale), place: new Vector3(0, 10, 0) };
  const below = (parent, translation, r, s) => {
    const place = new Vector3(...translation).applyMatrix4(product(parent.R, parent.S)).add(parent.place);
    if (type === "RSrs") return { R: product(parent.R, parent.S, r), S: s, place };
    const inherited = type === "RrSs" ? parent.S : (parent.inherited ?? new Matrix4());
    return { R: product(parent.R, r), S: product(inherited, s), inherited, place };
  };
  const middle = below(top, [20, 5, 0], turn([10, 40, 20]), scaled([1.2, 1.2, 1.2]));
  const end = below(middle, [10, 0, 5], turn([0, 0, 50]), scaled([1, 1, 1]));
  return [top, middle, end].map((node) => product(move(node.place.toArray()), node.R, node.S));
}

const SCALES = {
  uniform: [
    [2, 2, 2],
    [0.5, 0.5, 0.5],
  ],
  uneven: [
    [2, 1, 0.5],
    [0.5, 1.5, 1],
  ],
  "uneven only in a clip": [
    [1, 1, 1],
    [2, 1, 1],
  ],
  mirrored: [
    [-1, 1, 1],
    [-2, 1, 1],
  ],
  vanishing: [
    [1, 1, 1],
    [0, 0, 0],
  ],
};

for (const [type, code] of Object.entries(TYPES)) {
  for (const [kind, [rest, last]] of Object.entries(SCALES)) {
    test(`${type} under a scale that is ${kind} places nodes and skin`, async (t) => {
      const scene = fbxStickFigure();
      const InheritType = int(code);
      scene.node("A", null, { [T]: [0, 10, 0], [R]: [0, 0, 30], [S]: rest, InheritType });
      scene.node("B", "A", { [T]: [20, 5, 0], [R]: [10, 40, 20], [S]: [1.2, 1.2, 1.2], InheritType });
      scene.node("C", "B", { [T]: [10, 0, 5], [R]: [0, 0, 50], InheritType });
      const corners = [
        [10, 0, 0],
        [0, 10, 5],
        [5, 5, 10],
      ];
      const rows = [..."ABC"].map((bone, i) => [bone, [0, 0, 0], corners.map((_, k) => Number(k === i))]);
      scene.skin(scene.polygon("Sleeve", null, corners), rows);
      scene.take("Grow", [["A", S, overASecond(rest, last)]]);
      const { bytes, model } = await aim(new Folder(t), scene.binary());
      assert.deepEqual(
        model.json.nodes.slice(13, 17).map(({ name }) => name),
        ["A", "B", "C", "Sleeve"],
      );
      if (type === "RSrs" || kind === "uniform") assert.equal(model.json.nodes.length, 17);
      for (const [clip, time] of [
        ["", 0],
        ["Grow", 0.3],
        ["Grow", 0.97],
        ["Grow", 1],
      ]) {
        const root = await posed(bytes, clip, time);
        const expected = chainMatrices(type, mix(rest, last, time)).map((matrix, i) =>
          metres(new Vector3(...corners[i]).applyMatrix4(matrix)),
        );
        [..."ABC"].forEach((name, i) => {
          const actual = root.getObjectByName(name).localToWorld(new Vector3(...corners[i]));
          assertAt(actual, expected[i], `${name} at ${time} s`, SAMPLING_M);
        });
        assertCorners(root.getObjectByName("Sleeve"), expected, SAMPLING_M);
      }
    });
  }
}

test("an arm that stretches under segment scale compensation still aims true", async (t) => {
  const scene = fbxStickFigure();
  scene.nodeDefaults = { InheritType: int(TYPES.Rrs) };
  const stretch = (bone) => [bone, S, overASecond([1, 1, 1], [1.1, 1, 1])];
  scene.take("Reach", ["Spine", "RightUpperArm", "LeftUpperArm", "LeftForearm"].map(stretch));
  const byPath = "--set arms[0].lower=Spine/RightUpperArm/RightForearm"; // Across two added nodes.
  const { bytes, report } = await aim(new Folder(t), scene.binary(), `--clip Reach ${byPath}`);
  const worst = new Judge(bytes, report).worst(() => TARGET);
  assertNear(worst.aim_error_deg, 0, MAX_AIM_ERROR_DEG);
  assertNear(worst.grip_drift_m, 0, MAX_DRIFT_M);
});

test("a node whose rotation space is off, as templates have it, ignores its order and pre-rotation", async (t) => {
  const scene = fbxStickFigure();
  scene.nodeDefaults = { RotationActive: int(0) };
  const parts = { [R]: [20, 30, 40], PreRotation: [0, 0, 90], RotationOrder: int(5) };
  scene.node("Off", null, parts);
  scene.node("On", null, { ...parts, RotationActive: int(1) });
  const root = await posed((await aim(new Folder(t), scene.text())).bytes);
  const turns = { Off: turn([20, 30, 40]), On: product(turn([0, 0, 90]), turn([20, 30, 40], "ZYX")) };
  for (const [name, matrix] of Object.entries(turns)) {
    assertAt(
      root.getObjectByName(name).localToWorld(new Vector3(...BODY[2])),
      metres(BODY[2]).applyMatrix4(matrix),
      name,
    );
  }
});

for (const form of ["text", "binary"]) {
  test(`nodes of one name in ${form} FBX each keep their own keys and weights`, async (t) => {
    const scene = fbxStickFigure();
    for (const key of ["First", "Second"]) scene.ids[key] = scene.node("Twin", null);
    scene.skin(scene.polygon("Flag", null, BODY), [
      ["First", [0, 0, 0], [1, 1, 0, 0]],
      ["Second", [0, 0, 0], [0, 0, 1, 1]],
    ]);
    scene.take("Part", [
      ["First", T, overASecond([0, 0, 0], [0, 0, 40])],
      ["Second", T, overASecond([0, 0, 0], [0, 0, -80])],
    ]);
    const { bytes, model, stderr } = await aim(new Folder(t), scene[form]());
    assert.equal(stderr, "");
    assert.deepEqual(
      model.json.nodes.slice(13).map(({ name }) => name),
      ["Twin", "Twin", "Flag"],
    );
    const corners = BODY.map(([x, y], i) => metres([x, y, i < 2 ? 20 : -40]));
    assertCorners((await posed(bytes, "Part", 0.5)).getObjectByName("Flag"), corners);
  });
}
