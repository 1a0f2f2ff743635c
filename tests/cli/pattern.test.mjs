// boresight pattern: presets, pattern files and CSV.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";
import { Folder } from "./support/command.mjs";
import { patternFile } from "./support/gunplay.mjs";
import { picture, textsOf } from "./support/pictures.mjs";

for (const preset of ["none", "tight_shotgun", "wide_shotgun", "smg", "assault_rifle", "lmg"]) {
  test(`${preset} keeps its points through a pattern file and both kinds of CSV`, (t) => {
    const folder = new Folder(t);
    const { points_deg } = folder.json("pattern", preset, "-o a.json");
    for (const line of ["a.json -o b.CSV", "b.CSV", "a.json -o c.csv --deltas", "c.csv --deltas"]) {
      assert.deepEqual(folder.json("pattern", line).points_deg, points_deg, line);
    }
    assert.ok(textsOf(picture(folder, "pattern", preset)).includes("Pitch, up (°)"));
  });
}

test("--deltas adds the rows up", (t) => {
  const folder = new Folder(t);
  folder.write("steps.csv", "pitch;yaw\r\n1;0,5\r\n1;-1\r\n");
  assert.deepEqual(folder.json("pattern steps.csv").points_deg, [[0.5, 1], [-1, 1]]);
  assert.deepEqual(folder.json("pattern steps.csv --deltas").points_deg, [[0.5, 1], [-0.5, 2]]);
});

test("a file with another extension is known by its content", (t) => {
  const folder = new Folder(t);
  folder.write("a.txt", Buffer.from(`\ufeff ${JSON.stringify(patternFile([[1, 2]]))}`, "utf16le"));
  folder.write("b.txt", "1\t2\n");
  for (const name of ["a.txt", "b.txt"]) assert.deepEqual(folder.json("pattern", name).points_deg, [[1, 2]]);
});

test("CSV warns that it drops the loop", (t) => {
  assert.match(new Folder(t).run("pattern smg --set loop=true -o a.csv").stderr, /warning: .*loops/);
});

test("a mistyped preset gets a suggestion, and a bad row its line", (t) => {
  const folder = new Folder(t);
  folder.refuses(1, /you mean "?assault_rifle/, "pattern asault_rifle");
  folder.write("bad.csv", "yaw,pitch\n0,0\n0,91\n");
  folder.refuses(1, /bad\.csv:3.*-90 to 90/, "pattern bad.csv -o bad.csv");
});

test("the most points make a picture with few enough numbers to read", (t) => {
  const folder = new Folder(t);
  folder.write("long.json", patternFile(Array.from({ length: 1024 }, (_, i) => [Math.sin(i / 20), i / 100])));
  assert.ok(textsOf(picture(folder, "pattern long.json")).length < 200);
});
