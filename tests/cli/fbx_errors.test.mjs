// FBX that is old, damaged or too large gets one clear message, whatever it does to the importer.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";
import { Folder } from "./support/command.mjs";
import { int } from "./support/fbx-file.mjs";
import { FbxScene, fbxStickFigure, overASecond } from "./support/fbx-scene.mjs";

const TRIES = 24;

function refuses(t, content, message) {
  const folder = new Folder(t);
  folder.write("hero.fbx", content);
  folder.refuses(1, message, "aim hero.fbx --target 0,1,10 -o out.glb");
}

for (const form of ["text", "binary"]) {
  test(`${form} FBX 6 is too old`, (t) => {
    const scene = Object.assign(fbxStickFigure(), { version: 6100 });
    refuses(t, scene[form](), /hero.fbx: this is FBX 6.1, which is too old. Export it as FBX 2011/);
  });

  test(`${form} FBX that is cut short is refused`, (t) => {
    const whole = Buffer.from(fbxStickFigure()[form]());
    for (let i = 1; i < TRIES; i++) refuses(t, whole.subarray(0, (whole.length * i) / TRIES), /hero.fbx.* damaged/);
  });

  test(`${form} FBX with changed bytes loads or is refused`, (t) => {
    const folder = new Folder(t);
    for (let i = 1; i < TRIES; i++) {
      const bytes = Buffer.from(fbxStickFigure()[form]());
      bytes[Math.floor((bytes.length * i) / TRIES)] ^= 1 << i % 8;
      folder.write("hero.fbx", bytes);
      const { status, stderr } = folder.run("setup hero.fbx");
      assert.ok(status === 0 || (status === 1 && /^boresight: .*hero.fbx/m.test(stderr)), `${status}: ${stderr}`);
    }
  });
}

test("a node that is its own ancestor takes down only the importer", (t) => {
  const scene = fbxStickFigure();
  scene.link(scene.ids.Hips, scene.ids.Head);
  refuses(t, scene.binary(), /hero.fbx.*(damaged|limit)/);
});

test("numbers that aren't finite, and impossible axes, are named", (t) => {
  const [far, endless, flat] = [fbxStickFigure(), fbxStickFigure(), fbxStickFigure()];
  far.node("Far", null, { "Lcl Translation": [Infinity, 0, 0] });
  refuses(t, far.binary(), /damaged: the transform of "Far" isn't finite/);
  endless.polygon("Endless", null, [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, NaN],
  ]);
  refuses(t, endless.binary(), /damaged: the mesh "Endless": one of its numbers isn't finite/);
  flat.settings.UpAxis = int(0);
  refuses(t, flat.binary(), /damaged: its global settings must give three different axes/);
});

test("a mesh that the importer drops doesn't go unmentioned", (t) => {
  const bytes = fbxStickFigure().binary();
  bytes[bytes.indexOf("Vertices") + 30] ^= 0xff; // Within its packed array.
  refuses(t, bytes, /hero.fbx is damaged/);

  const folder = new Folder(t);
  folder.write("hero.fbx", fbxStickFigure().text().replace("Vertices:", "Points:"));
  const { status, stderr } = folder.run("setup hero.fbx");
  assert.equal(status, 0);
  assert.match(stderr, /hero.fbx: part of it is left out.*"Vertices"/);
});

test("an empty scene is refused", (t) => refuses(t, new FbxScene().text(), /hero.fbx: it has no nodes/));

test("the limit on nodes holds", (t) => {
  const scene = new FbxScene();
  for (let i = 0; i < 65535; i++) scene.node(`N${i}`, null);
  refuses(t, scene.text(), /limit of 65,535/);
});

test("a small file can't ask for years of keys", (t) => {
  const scene = fbxStickFigure();
  const swing = { Z: { keys: overASecond([0], [80]), after: ["M"] } };
  const rows = Array.from({ length: 8 }, (_, i) => [`Lever${i}`, "Lcl Translation", swing]);
  for (const [name] of rows) scene.node(name, null);
  scene.take("Slow", rows, [0, 4e5]);
  refuses(t, scene.binary(), /the animation "Slow": .*the limit for a model of this size/);
});

test("records can't nest without end", (t) => {
  refuses(t, `${fbxStickFigure().text()}${"A: {".repeat(1e5)}`, /damaged: its records nest more than 64 deep/);
});

test("no output replaces an FBX file or its texture, whatever they are called", (t) => {
  const folder = new Folder(t);
  const scene = fbxStickFigure();
  scene.material("Body", [1, 1, 1], "C:/art/skin");
  folder.write("skin", Buffer.from("\x89PNG!", "latin1"));
  for (const name of ["hero.fbx", "hero.glb"]) {
    folder.write(name, scene.binary());
    folder.refuses(1, /destroy an input.*FBX/, "aim", name, "--target 3,2,8 -o", name);
  }
  folder.refuses(1, /destroy an input/, "setup hero.fbx --picture skin");
});
