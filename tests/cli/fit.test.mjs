// A rig that was made for another character or gun is said to be, and one that was corrected by hand isn't.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";
import { Folder } from "./support/command.mjs";
import { stickFigure } from "./support/models.mjs";

function misfit(folder, line) {
  const { status, stdout, stderr } = folder.run("setup", line, "--json");
  assert.equal(status, 0, stderr);
  const { misfit } = JSON.parse(stdout).presets[0];
  assert.equal(stderr, misfit ? `boresight: warning: rig.json: ${misfit}\n` : "");
  return misfit;
}

/** What version 1 of the format has. */
function withoutMeasurements({ made_for, ...rig }) {
  assert.ok(made_for.length > 0);
  for (const mount of rig.mounts) delete mount.gun.bounds;
  return rig;
}

const named = (model, name) => model.nodes.find((node) => node.name === name);

const OTHERS = {
  "a longer forearm": [(model) => (named(model, "LeftHand").translation[2] = 0.3), /"LeftHand" was 308 mm.*is 381 mm/],
  "a larger body": [(model) => (model.nodes[0].scale = [1.2, 1.2, 1.2]), /"Head" was 100 mm.*is 120 mm/],
  "its back turned": [(model) => (model.nodes[0].rotation = [0, 1, 0, 0]), /stands or faces another way/],
  "Z up": [(model) => (model.nodes[0].rotation = [Math.SQRT1_2, 0, 0, Math.SQRT1_2]), /stands or faces another way/],
  "other axes": [
    (model) => {
      named(model, "Neck").rotation = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
      named(model, "Head").translation = [0.1, 0, 0];
    },
    /parent of "Head" has other axes/,
  ],
};

for (const [name, [change, message]] of Object.entries(OTHERS)) {
  test(`a character with the same names and ${name} is told apart`, (t) => {
    const folder = new Folder(t);
    const other = stickFigure();
    change(other);
    folder.write("own.gltf", stickFigure());
    folder.write("other.gltf", other);
    folder.text("setup own.gltf -o rig.json");
    assert.equal(misfit(folder, "own.gltf --rig rig.json"), null);
    assert.match(misfit(folder, "other.gltf --rig rig.json"), message);
    assert.equal(misfit(folder, "other.gltf --rig rig.json --set made_for=[]"), null);
  });
}

/** The mannequin as JSON, with its rifle in hand. */
function mannequin(folder) {
  folder.text("aim mannequin --rest-pose --target 0,1.5,8 -o own.gltf");
  return folder.readJson("own.gltf");
}

/** Makes the skin or a gun a third larger, on the same skeleton. */
function swell(model, isChosen) {
  const [head, data] = model.buffers[0].uri.split(",");
  const bytes = Buffer.from(data, "base64");
  const meshes = model.nodes.filter((node) => node.mesh !== undefined && isChosen(node)).map(({ mesh }) => mesh);
  const primitives = meshes.flatMap((mesh) => model.meshes[mesh].primitives);
  for (const accessor of new Set(primitives.map(({ attributes }) => attributes.POSITION))) {
    const { bufferView, byteOffset = 0, count } = model.accessors[accessor];
    const { byteOffset: viewOffset = 0, byteStride = 12 } = model.bufferViews[bufferView];
    for (let vertex = 0; vertex < count; vertex++) {
      const at = viewOffset + byteOffset + vertex * byteStride;
      for (const axis of [0, 8]) bytes.writeFloatLE((bytes.readFloatLE(at + axis) * 4) / 3, at + axis);
    }
  }
  model.buffers[0].uri = `${head},${bytes.toString("base64")}`;
  return model;
}

test("another body on the same skeleton is told apart, even by a rig that records no bones", (t) => {
  const folder = new Folder(t);
  folder.write(
    "other.gltf",
    swell(mannequin(folder), (node) => node.skin !== undefined),
  );
  folder.text("setup own.gltf -o rig.json");
  for (const rig of [folder.readJson("rig.json"), withoutMeasurements(folder.readJson("rig.json"))]) {
    folder.write("rig.json", rig);
    assert.equal(misfit(folder, "own.gltf --rig rig.json"), null);
    assert.match(misfit(folder, "other.gltf --rig rig.json"), /another character.*skin/);
  }
});

test("another gun under the same node is told apart", (t) => {
  const folder = new Folder(t);
  folder.write(
    "other.gltf",
    swell(mannequin(folder), (node) => node.skin === undefined),
  );
  folder.text("setup own.gltf -o rig.json");
  assert.match(misfit(folder, "other.gltf --rig rig.json"), /another gun/);
});

test("the same gun at another size is told apart, until its bounds are emptied", (t) => {
  const folder = new Folder(t);
  const model = mannequin(folder);
  folder.text("setup own.gltf -o rig.json");
  named(model, "rifle").scale = [1.5, 1.5, 1.5];
  folder.write("other.gltf", model);
  assert.match(misfit(folder, "other.gltf --rig rig.json"), /another gun/);
  assert.equal(misfit(folder, "other.gltf --rig rig.json --set gun.bounds={low:[0,0,0],high:[0,0,0]}"), null);
});

test("another separate gun is told apart, and fails the check", (t) => {
  const folder = new Folder(t);
  folder.text("setup mannequin --attach rifle -o rig.json");
  for (const rig of [folder.readJson("rig.json"), withoutMeasurements(folder.readJson("rig.json"))]) {
    folder.write("rig.json", rig);
    assert.equal(misfit(folder, "mannequin --attach rifle --rig rig.json"), null);
    assert.match(misfit(folder, "mannequin --attach shotgun --rig rig.json"), /another gun/);
  }
  const { status, stdout } = folder.run("check mannequin --attach shotgun --rig rig.json --json");
  assert.equal(status, 3);
  assert.equal(JSON.parse(stdout).findings[0].key, "misfit");
});

test("corrections by hand make no misfit", (t) => {
  const folder = new Folder(t);
  const corrections = "--set muzzle.position=0,0.1,0.3 --set eye.position=0,0.2,0.2 --set sights.front_m=0,0,0.1";
  for (const gun of ["", "--attach pistol"]) {
    folder.text("setup mannequin -o rig.json", gun, corrections);
    assert.equal(misfit(folder, `mannequin ${gun} --rig rig.json`), null);
  }
  folder.text("setup mannequin -o rig.json");
  assert.equal(misfit(folder, "mannequin --rig rig.json --set space.units_per_metre=1.1"), null);
  assert.equal(misfit(folder, "mannequin --rig rig.json --set muzzle.joint=pistol"), null);
});
