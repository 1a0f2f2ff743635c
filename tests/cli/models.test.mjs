// Models as exporters leave them, through set-up and aim.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Folder, assertNear } from "./support/command.mjs";
import { Judge, MAX_AIM_ERROR_DEG } from "./support/judge.mjs";
import { ballFigure, stickFigure } from "./support/models.mjs";

const TARGET = [3, 2, 8];

function aim(t, model) {
  const folder = new Folder(t);
  folder.write("figure.gltf", model);
  const report = folder.json(`aim figure.gltf --target ${TARGET} -o out.glb`);
  const judge = new Judge(folder.read("out.glb"), report);
  assertNear(judge.worst(() => TARGET).aim_error_deg, 0, MAX_AIM_ERROR_DEG);
  return { folder, report, judge };
}

test("two skins that share a joint are one rig, and a plain gun under one follows", (t) => {
  const figure = stickFigure();
  figure.skins = [{ joints: [0, 1, 2, 3, 8, 9, 10] }, { joints: [1, 4, 5, 6] }];
  const { report } = aim(t, figure);
  assert.equal(figure.nodes[report.muzzle.node].name, "Muzzle");
  assert.deepEqual(
    report.arms.map(({ hand }) => figure.nodes[hand].name),
    ["RightHand", "LeftHand"],
  );
});

test("of two skeletons with the same names, one aims and the other stays", (t) => {
  const figure = stickFigure();
  const count = figure.nodes.length;
  const twin = figure.nodes.map((node) => ({ ...node, children: node.children?.map((child) => child + count) }));
  twin[0].translation = [2, 1, 0];
  figure.nodes.push(...twin);
  figure.scenes[0].nodes.push(count);
  const { report, judge } = aim(t, figure);
  const moved = [...judge.result.tracks.map(({ node }) => node), ...report.arms.map(({ hand }) => hand)];
  assert.deepEqual(new Set(moved.map((node) => node < count)), new Set([report.muzzle.node < count]));
});

test("a Draco mesh passes through, and set-up says that it couldn't see the vertices", (t) => {
  const figure = ballFigure(2);
  const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } };
  figure.meshes[0].primitives[0].extensions = extensions;
  delete figure.accessors[0].bufferView;
  const { folder, judge } = aim(t, figure);
  assert.match(folder.run("setup figure.gltf").stderr, /couldn't see the vertices of its Draco meshes/);
  assert.deepEqual(judge.model.json.meshes, figure.meshes);
  const kept = judge.model.binary.subarray(0, figure.buffers[0].byteLength);
  assert.equal(kept.toString("base64"), figure.buffers[0].uri.split(",")[1]);
});
