// Pictures, and names that must stay text in them and in the terminal.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { BINARY, Folder } from "./support/command.mjs";
import { ballFigure, stickFigure } from "./support/models.mjs";
import { picture, textsOf } from "./support/pictures.mjs";

const triangleCount = (svg) => svg.match(/<path d="M/g)?.length ?? 0;

test("the picture of a set-up shows the mesh and marks each part", (t) => {
  const svg = picture(new Folder(t), "setup mannequin");
  assert.ok(triangleCount(svg) > 1000);
  for (const label of ["muzzle", "eye", "front sight", "rear sight", "spine", "right arm", "left arm", "From above"]) {
    assert.ok(textsOf(svg).includes(label), label);
  }
});

test("the picture of an aim draws the line to the target only where the bore misses it", (t) => {
  const folder = new Folder(t);
  const missed = (target) => picture(folder, `aim mannequin --target ${target} -o out.glb`).includes("Line to the");
  assert.deepEqual(["3,2,8", "0,1.5,1.6", "0,30,1", "1e30,0,0", "1,1,-8"].filter(missed), ["1,1,-8"]);
});

test("a model with no mesh is drawn as its skeleton", (t) => {
  const folder = new Folder(t);
  folder.write("figure.gltf", stickFigure());
  const svg = picture(folder, "aim figure.gltf --target 3,2,8 -o out.glb");
  assert.equal(triangleCount(svg), 0);
  assert.ok(svg.match(/<polyline/g).length >= 3 * stickFigure().nodes.length);
});

test("a mesh of 160,000 triangles stays within the size limit", (t) => {
  const folder = new Folder(t);
  folder.write("ball.gltf", ballFigure(200));
  assert.ok(triangleCount(picture(folder, "aim ball.gltf --target 2,2,8 -o out.glb")) > 5000);
});

test("markup and control characters in a name stay text", (t) => {
  const folder = new Folder(t);
  const figure = stickFigure();
  figure.nodes[7].name = "gun <b>&\u001b[2J\n\u009b\u202e\uffff銃";
  folder.write("figure.gltf", figure);
  const unsafe = /(?!\n)[\p{Cc}\u202e\uffff]/u;
  const svg = picture(folder, "setup figure.gltf");
  assert.doesNotMatch(svg, unsafe);
  assert.ok(svg.includes("gun &#60;b&#62;&#38;\\x1b[2J\\x0a\\u009b\\u202e\\uffff銃"));
  assert.ok(folder.text("setup figure.gltf").includes("gun <b>&\\x1b[2J\\x0a\\u009b\\u202e\\uffff銃"));
  assert.doesNotMatch(folder.text("setup figure.gltf --json"), unsafe);
  assert.doesNotMatch(folder.run("setup", [figure.nodes[7].name]).stderr, unsafe);
});

test("bytes that aren't UTF-8 are spelt out", () => {
  const script = `exec "$0" setup "$(printf 'a\\377\\300\\257\\355\\240\\200z\\343')"`;
  const { stderr } = spawnSync("sh", ["-c", script, BINARY], { encoding: "utf8" });
  assert.ok(stderr.includes("a\\xff\\xc0\\xaf\\xed\\xa0\\x80z\\xe3"), stderr);
});
