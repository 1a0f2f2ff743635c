// Bad input and failed writes: one message, exit code 1, and no file touched.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { test } from "node:test";
import { BINARY, Folder } from "./support/command.mjs";
import { post, stickFigure } from "./support/models.mjs";

const OUTPUTS = "-o old.glb --picture old.svg";
const AIM = `aim mannequin --target 1,2,8 ${OUTPUTS}`;
const rig = (keys) => ({ boresight: 1, kind: "rig", ...keys });

function furnished(t) {
  const folder = new Folder(t);
  folder.write("old.glb", "an earlier output");
  folder.write("old.svg", "an earlier picture");
  folder.write("junk.glb", "not a model");
  folder.write("post.gltf", post());
  folder.write("figure.gltf", stickFigure());
  folder.write("broken.json", '{"boresight": 1,\n "kind": ');
  folder.write("empty.json", rig({}));
  folder.write("stranger.json", rig({ mounts: [{ muzzle: { joint: "Muzle" } }] }));
  folder.writeTake("good.json", 1, [{ at_s: 0, target: [0, 1, 5] }]);
  folder.writeTake("aimless.json", 1, [{ at_s: 0, trigger: true }]);
  folder.writeTake("long.json", 1000, [{ at_s: 0, target: [0, 1, 5] }]);
  mkdirSync(folder.path("folder"));
  return folder;
}

const BAD = {
  "a missing model": [`aim gone.glb --target 1,2,8 ${OUTPUTS}`, /gone\.glb.*no such file/],
  "a damaged model": [`aim junk.glb --target 1,2,8 ${OUTPUTS}`, /junk\.glb/],
  "a folder for a model": ["setup folder", /folder.*directory/],
  "a model with no arms": [`aim post.gltf --target 1,2,8 ${OUTPUTS}`, /post\.gltf.*\barms?\b/],
  "an unknown clip": [`${AIM} --clip Aimm`, /Aimm.*"Aim"/],
  "an unknown muzzle": ["setup figure.gltf --muzzle Muzle", /--muzzle.*Muzle.*Muzzle/],
  "a preset past the last": [`${AIM} --preset 99`, /no preset 99/],
  "a missing rig file": [`${AIM} --rig gone.json`, /gone\.json/],
  "a damaged rig file": [`${AIM} --rig broken.json`, /broken\.json.*2/],
  "a take for a rig file": [`${AIM} --rig good.json`, /good\.json.*take/],
  "a rig file with no mount": [`${AIM} --rig empty.json`, /no mount/],
  "an unknown joint in a rig file": ["setup figure.gltf --rig stranger.json", /stranger\.json.*Muzle.*Muzzle/],
  "a muzzle that no mount has": ["setup figure.gltf --rig stranger.json --muzzle Head", /None of.*mounts.*Head/],
  "a mistyped key of the rig": [`${AIM} --set tracking.max_yaw_dge=5`, /you mean.*max_yaw_deg/],
  "a mistyped key of the mount": [`${AIM} --set pivot.cone_dge=5`, /you mean.*cone_deg/],
  "a mistyped group of the mount": [`${AIM} --set pivto.cone_deg=5`, /you mean.*pivot/],
  "a setting out of range": [`${AIM} --set tracking.max_yaw_deg=500`, /max_yaw_deg.*180/],
  "an unknown joint in a setting": [`${AIM} --set muzzle.joint=Nothing`, /muzzle\.joint.*Nothing/],
  "a setting that removes the mount": [`${AIM} --set mounts=[]`, /add or remove a mount/],
  "a missing take": [`aim mannequin --take gone.json ${OUTPUTS}`, /gone\.json/],
  "a damaged take": [`aim mannequin --take broken.json ${OUTPUTS}`, /broken\.json/],
  "a take with no target": [`aim mannequin --take aimless.json ${OUTPUTS}`, /has no target/],
  "one frame too many": [`aim mannequin --take long.json --fps 1000 ${OUTPUTS}`, /1,000,000 frames/],
  "an output in a missing folder": [`${AIM} -o gone/out.glb`, /gone\/out\.glb.*Create its folder/],
  "a picture in a missing folder": [`${AIM} --picture gone/out.svg`, /gone\/out\.svg/],
  "a folder for an output": [`${AIM} -o folder`, /Add a file name to the path/],
  "a folder for a picture": ["setup mannequin -o new.json --picture folder", /Add a file name to the path/],
  "one name for both outputs": [`${AIM} -o same --picture ./same`, /its own name/],
  "a rig file over the model": ["setup figure.gltf -o figure.gltf", /destroy an input/],
  "a picture over the model": ["aim figure.gltf --target 1,2,8 -o a.glb --picture figure.gltf", /destroy an input/],
  "an output over the take": ["aim mannequin --take good.json -o good.json", /destroy an input/],
  "a file for the demo's folder": ["demo -o old.glb", /old\.glb/],
};

for (const [name, [line, message]] of Object.entries(BAD)) {
  test(`${name} is refused`, (t) => furnished(t).refuses(1, message, line));
}

test("a model that is cut short is refused", (t) => {
  const folder = furnished(t);
  folder.text("aim mannequin --target 1,2,8 -o whole.glb");
  folder.write("cut.glb", folder.read("whole.glb").subarray(0, -100));
  folder.refuses(1, /cut\.glb/, "aim cut.glb --target 1,2,8", OUTPUTS);
});

test("a buffer outside the model's folder needs --allow-outside", (t) => {
  const folder = furnished(t);
  folder.write("data.bin", "1234");
  folder.write("folder/figure.gltf", { ...stickFigure(), buffers: [{ uri: "../data.bin", byteLength: 4 }] });
  folder.refuses(1, /--allow-outside/, "setup folder/figure.gltf");
  assert.match(folder.text("setup folder/figure.gltf --allow-outside"), /RightHand/);
});

test("a model that can't be written whole leaves the old picture too", (t) => {
  const folder = furnished(t);
  folder.writeTake("minute.json", 60, [
    { at_s: 0, target: [-5, 1, 5] },
    { at_s: 60, target: [5, 1, 5] },
  ]);
  const before = folder.contents();
  // A limit of 64 blocks on a file's size lets the picture of a bare skeleton through, and stops the model.
  const script = `ulimit -f 64; exec "$0" aim figure.gltf --take minute.json ${OUTPUTS}`;
  const { status, stdout, stderr } = spawnSync("sh", ["-c", script, BINARY], { cwd: folder.root, encoding: "utf8" });
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /old\.glb/);
  assert.deepEqual(folder.contents(), before);
});

const WRITERS = [
  ["demo", ["-o .", "-o . --picture old.svg"]],
  ["setup figure.gltf", ["-o old.json", "--picture old.svg"]],
  ["aim figure.gltf --target 1,2,8", ["-o old.glb", "-o figure.gltf", "-o new.glb"]],
  ["check figure.gltf", ["--picture old.svg"]],
  ["weapon rifle", ["-o old.json", "--picture old.svg"]],
  ["fire rifle --seconds 3", ["--csv old.csv", "--picture old.svg"]],
  ["pattern points.csv", ["-o old.json", "-o old.csv", "--picture old.svg"]],
];

for (const line of WRITERS.flatMap(([command, outputs]) => outputs.map((output) => `${command} ${output}`))) {
  test(`a disk that fills up under "${line}" loses nothing`, (t) => {
    const folder = furnished(t);
    for (const name of ["old.json", "old.csv", "demo.glb", "demo.svg"]) folder.write(name, "an earlier output");
    folder.write("points.csv", "0.125,0.25\n".repeat(200));
    folder.limit = "-f 1"; // The first block of a file is written, and the next fails.
    folder.refuses(1, /(old|new|demo|figure)\.\w+.*too large.*Free some space/, line);
  });
}

test("a report that can't be printed is a failure", { skip: !existsSync("/dev/full") }, () => {
  const full = openSync("/dev/full", "w");
  const { status, stderr } = spawnSync(BINARY, ["--version"], { stdio: ["ignore", full, "pipe"], encoding: "utf8" });
  closeSync(full);
  assert.equal(status, 1);
  assert.match(stderr, /standard output/);
});
