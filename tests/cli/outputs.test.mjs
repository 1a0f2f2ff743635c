// No output destroys what the run read, and a file that is written over keeps all that it held.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { chmodSync, linkSync, mkdirSync, statSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { BINARY, Folder } from "./support/command.mjs";
import { patternFile, weaponFile } from "./support/gunplay.mjs";
import { ballFigure, stickFigure } from "./support/models.mjs";

const AIM = "aim M.gltf --target 1,2,8";
const text = (folder, name) => folder.read(name).toString();

/** Its buffer and images have names that no rule on extensions would protect. */
function modelInParts(t) {
  const folder = new Folder(t);
  const model = ballFigure(2);
  folder.write("data", Buffer.from(model.buffers[0].uri.split(",")[1], "base64"));
  folder.write("skin.svg", Buffer.from("\x89PNG!", "latin1"));
  model.buffers[0].uri = "data";
  folder.write("M.gltf", { ...model, images: [{ uri: "skin.svg" }] });
  folder.write("figure.gltf", stickFigure());
  folder.write("w.json", weaponFile({ spray: { file: "points" } }));
  folder.write("points", "yaw,pitch\n0,1\n");
  folder.writeTake("take", 1, [{ at_s: 0, target: [0, 1, 5] }]);
  symlinkSync("data", folder.path("soft"));
  linkSync(folder.path("data"), folder.path("hard"));
  return folder;
}

for (const line of [
  "setup M.gltf -o data",
  "setup M.gltf -o soft",
  "setup M.gltf -o hard",
  "setup M.gltf --picture skin.svg",
  "check M.gltf --picture ./skin.svg",
  `${AIM} -o data`,
  `${AIM} -o out.glb --picture skin.svg`,
  `${AIM} --weapon w.json -o points`,
  `${AIM} --weapon rifle --weapon w.json -o out.glb --picture points`,
  "aim M.gltf --take take -o take",
  "fire rifle --set spray.file=points --seconds 1 --csv points",
  "weapon w.json -o points",
  "pattern points --picture points",
]) {
  test(`"${line}" would destroy an input`, (t) => modelInParts(t).refuses(1, /destroy an input/, line));
}

test("no output replaces the buffer of an attached gun", (t) => {
  const hints = "--set attach.forward=+z --set attach.up=+y";
  modelInParts(t).refuses(1, /destroy an input/, "setup mannequin --attach M.gltf -o data", hints);
});

for (const line of [
  `${AIM} -o new.fbx`,
  `${AIM} -o new.json`,
  `${AIM} -o new.glb --picture new.png`,
  "setup M.gltf -o rig.glb",
  "weapon rifle -o rifle.yaml",
  "pattern smg -o smg.xlsx",
  "fire rifle --seconds 1 --csv shots.json",
  "demo -o new --picture demo.pdf",
]) {
  test(`"${line}" names another format`, (t) => modelInParts(t).refuses(1, /says another format/, line));
}

test("only a VRM is written under that name", (t) => modelInParts(t).refuses(1, /says VRM/, AIM, "-o new.vrm"));

test("a model replaces its own file only where that keeps all that it held", (t) => {
  const folder = modelInParts(t);
  folder.text(AIM, "-o M.gltf");
  assert.equal(folder.readJson("M.gltf").images.length, 1);

  folder.text(AIM, "-o long.glb");
  folder.write("long.glb", Buffer.concat([folder.read("long.glb"), Buffer.from("a signature")]));
  folder.refuses(1, /destroy an input.*after the end/, "aim long.glb --target 1,2,8 -o long.glb");

  const sheared = stickFigure();
  sheared.nodes[1] = {
    name: "Spine",
    children: [2, 4, 8],
    matrix: [1, 0, 0, 0, 0.1, 1, 0, 0, 0, 0, 1, 0, 0, 0.2, 0, 1],
  };
  folder.write("sheared.gltf", sheared);
  const before = folder.contents();
  assert.match(folder.run("aim sheared.gltf --target 1,2,8 -o sheared.gltf").stderr, /destroy an input.*shear/);
  assert.deepEqual(folder.contents(), before);
});

test("every output keeps the permissions of the file that it replaces", (t) => {
  const folder = modelInParts(t);
  for (const name of ["old.glb", "old.svg"]) {
    folder.write(name, "old");
    chmodSync(folder.path(name), 0o600);
  }
  folder.text(AIM, "-o old.glb --picture old.svg");
  for (const name of ["old.glb", "old.svg"]) assert.equal(statSync(folder.path(name)).mode & 0o777, 0o600);
});

test("/dev/stdout adds to a log that the shell appends to", (t) => {
  const folder = new Folder(t);
  folder.write("log", "earlier\n");
  spawnSync("sh", ["-c", '"$0" fire pistol --seconds 1 --csv /dev/stdout >> log', BINARY], { cwd: folder.root });
  assert.match(text(folder, "log"), /^earlier\ntime_s,/);
});

const CARBINE = `{
  "$schema": "weapon.schema.json",
  // Tuned on the range.
  "name": "carbine", "damage": 31,
  "magazine": {"size": 30 /* one short of the real one */},
  "spray": {"file": "sprays\\\\climb.csv"}
}
`;

function carbine(t) {
  const folder = new Folder(t);
  mkdirSync(folder.path("guns/sprays"), { recursive: true });
  folder.write("guns/w.json", CARBINE);
  folder.write("guns/sprays/climb.csv", "yaw,pitch\n0,1\n2,3\n");
  folder.write("guns/loop.json", patternFile([[4, 5]], { loop: true }));
  folder.write("far.csv", "yaw,pitch\n6,7\n");
  return folder;
}

test("a weapon written over itself keeps its comments, unknown keys and spray.file", (t) => {
  const folder = carbine(t);
  folder.text("weapon guns/w.json --set magazine.size=20 --set spray.loop=true -o guns/w.json");
  assert.equal(text(folder, "guns/w.json"), CARBINE.replace("30", "20").replace('.csv"', '.csv", "loop": true'));
});

test("a new spray.file stays a link, from the weapon's folder", (t) => {
  const folder = carbine(t);
  folder.text("weapon guns/w.json --set spray.file=guns/loop.json -o guns/w.json");
  assert.equal(text(folder, "guns/w.json"), CARBINE.replace("sprays\\\\climb.csv", "loop.json"));
});

test("an empty spray.file cuts the link on purpose, and the weapon keeps the points", (t) => {
  const folder = carbine(t);
  folder.text("weapon guns/w.json --set spray.file= -o guns/w.json");
  assert.match(text(folder, "guns/w.json"), /Tuned on the range[^]*"file": "", "points_deg": \[\[0, 1\], \[2, 3\]\]/);
});

test("a change that would cut the spray.file link is refused", (t) => {
  const folder = carbine(t);
  for (const [setting, reason] of [
    ["spray.points_deg[0]=9,9", /cut that spray\.file link/],
    ["spray.preset=smg", /cut that spray\.file link/],
    ["spray.file=far.csv", /outside its folder/],
    ["spray.file=guns/loop.json --set spray.loop=false", /cut that spray\.file link/],
  ]) {
    const { status, stderr } = folder.run("weapon guns/w.json -o guns/w.json --set", setting);
    assert.match(stderr, reason);
    assert.equal(status, 1);
    assert.equal(text(folder, "guns/w.json"), CARBINE);
  }
});

test("a rig and a pattern file written over themselves keep their comments too", (t) => {
  const folder = new Folder(t);
  folder.text("setup mannequin -o rig.json");
  const rig = `// Ours.\r\n${text(folder, "rig.json").replace("{", '{"studio": [1],').replaceAll("\n", "\r\n")}`;
  folder.write("rig.json", rig);
  folder.text("setup mannequin --rig rig.json --set tracking.max_yaw_deg=61 -o rig.json");
  assert.equal(text(folder, "rig.json"), rig.replace('"max_yaw_deg": 100', '"max_yaw_deg": 61'));

  folder.write("p.txt", '{"points_deg": [[0, 1] /* first */]}');
  folder.text("pattern p.txt --set points_deg[1]=2,3 -o p.txt");
  assert.equal(text(folder, "p.txt"), '{"points_deg": [[0, 1], /* first */ [2, 3]]}');
});

test("a CSV written over itself keeps its notes, or is refused", (t) => {
  const folder = new Folder(t);
  const notes = "yaw;pitch;note\r\n0,5;1;first\r\n1;2;drifts right\r\n";
  folder.write("n.csv", notes);
  folder.text("pattern n.csv -o n.csv");
  assert.equal(text(folder, "n.csv"), notes);
  folder.refuses(1, /n\.csv.*more than points/, "pattern n.csv --set points_deg[0]=3,3 -o n.csv");
  folder.refuses(1, /can't say that a pattern loops/, "pattern n.csv --set loop=true -o n.csv");

  folder.write("plain.txt", "yaw;pitch\n0,5;1\n");
  folder.text("pattern plain.txt --set points_deg[1]=3,3 -o plain.txt");
  assert.equal(text(folder, "plain.txt"), "yaw_deg,pitch_deg\n0.5,1\n3,3\n");
});
