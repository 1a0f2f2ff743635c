// Rig files: written by setup, read by --rig, changed by --set.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Folder, realRig } from "./support/command.mjs";
import { Judge, MAX_AIM_ERROR_DEG } from "./support/judge.mjs";
import { post } from "./support/models.mjs";

const ROUND_TRIPS = [
  [{ path: "mannequin" }, ""],
  [{ path: "mannequin" }, "--preset 2 --set body.spine_share=0.3 --set pivot.half_life_s=0.1"],
  [realRig("rogue/Rogue.glb"), ""],
  [realRig("fps-akm/FpsRig.glb"), ""],
];

for (const [{ path, skip }, choices] of ROUND_TRIPS) {
  test(`a rig file gives the same bytes as set-up: ${path.split("/").at(-1)} ${choices}`, { skip }, (t) => {
    const folder = new Folder(t);
    folder.text("setup", [path], choices, "-o rig.json");
    folder.text("aim", [path], choices, "--target 3,2,8 -o found.glb");
    folder.text("aim", [path], "--rig rig.json --target 3,2,8 -o read.glb");
    assert.ok(folder.read("found.glb").equals(folder.read("read.glb")));
    folder.text("setup", [path], "--rig rig.json -o again.json");
    assert.equal(folder.read("again.json").toString(), folder.read("rig.json").toString());
  });
}

test("a rig file brings the clip that it was made for, unless another is asked for", (t) => {
  const folder = new Folder(t);
  const aimed = (...options) => {
    folder.text("aim mannequin --target 3,2,8 -o out.glb", ...options);
    return folder.read("out.glb");
  };
  for (const [choice, recorded, others] of [
    ["--clip Pistol|WeaponIdle", "Pistol|WeaponIdle", ""],
    ["--clip Aim", "Aim", "--weapon rifle"],
    ["--rest-pose", "(rest pose)", "--attach pistol --weapon pistol"],
  ]) {
    folder.text("setup mannequin -o rig.json", choice, others.replace(/--weapon.*/, ""));
    assert.equal(folder.readJson("rig.json").mounts[0].clip, recorded);
    assert.ok(aimed("--rig rig.json", others).equals(aimed(choice, others)), `${choice} ${others}`);
  }
  folder.text("setup mannequin --clip Rifle|WeaponIdle -o rig.json");
  assert.match(folder.text("setup mannequin --rig rig.json"), /Rifle\|WeaponIdle.*the rig's/);
  assert.equal(folder.json("setup mannequin --rig rig.json --clip Aim").clip, "Aim");
  assert.equal(folder.json("setup mannequin --rig rig.json --set clip=").clip, "Aim");

  const { status, stderr } = folder.run(
    "aim mannequin --rig rig.json --set clip=Kneel --weapon rifle --target 3,2,8 -o out.glb",
  );
  assert.equal(status, 0, stderr);
  assert.equal(stderr.match(/warning.*"Kneel".*mounts\[0\]\.clip/g).length, 1);
});

test("a mount's key means the same with or without its prefix, and the last value wins", (t) => {
  const folder = new Folder(t);
  folder.text("setup mannequin -o short.json --set distance.gap_m=0.5 --set distance.gap_m=0.25");
  folder.text("setup mannequin -o long.json --set mounts[0].distance.gap_m=0.25");
  assert.equal(folder.readJson("short.json").mounts[0].distance.gap_m, 0.25);
  assert.deepEqual(folder.readJson("short.json"), folder.readJson("long.json"));
});

function turret(t, keys) {
  const folder = new Folder(t);
  folder.write("post.gltf", post());
  const mountOn = (joint) => ({ muzzle: { joint, position: [0, 0, 0.5] }, pivot: { joints: [joint] } });
  const mounts = ["Top", "Base"].map(mountOn);
  folder.write("rig.json", { boresight: 1, kind: "rig", mounts, ...keys });
  return folder;
}

test("a rig file works where set-up finds nothing", (t) => {
  const folder = turret(t);
  const report = folder.json("aim post.gltf --rig rig.json --target 3,2,8 -o out.glb --picture out.svg");
  assert.deepEqual(report.arms, []);
  assert.ok(new Judge(folder.read("out.glb"), report).aimErrorDeg(0, [3, 2, 8]) < MAX_AIM_ERROR_DEG);
});

test("--preset and --muzzle choose among a file's mounts, and --set changes only that one", (t) => {
  const folder = turret(t);
  assert.equal(folder.json("setup post.gltf --rig rig.json --muzzle Base").chosen, 2);
  folder.text("setup post.gltf --rig rig.json --preset 2 --set name=Low -o rig.json");
  assert.deepEqual(
    folder.readJson("rig.json").mounts.map(({ name }) => name === "Low"),
    [false, true],
  );
});

test("an unknown key warns on standard error, and leaves the report clean", (t) => {
  const { status, stdout, stderr } = turret(t, { trackng: {} }).run("setup post.gltf --rig rig.json --json");
  assert.equal(status, 0);
  assert.match(stderr, /warning.*trackng.*tracking/);
  assert.equal(JSON.parse(stdout).presets.length, 2);
});
