// What `check` finds in sound rigs and in spoilt ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Folder, REAL_CHARACTERS, assertNear, realRig } from "./support/command.mjs";
import { stickFigure } from "./support/models.mjs";

const HIP_ONLY = "--weapon rifle --set ads.fov_deg=0";

function check(folder, ...line) {
  const { status, stdout, stderr } = folder.run("check", ...line, "--json");
  const report = JSON.parse(stdout);
  assert.equal(status, report.faults > 0 ? 3 : 0, stderr);
  const faults = report.findings.filter(({ fault }) => fault).map(({ key }) => key);
  return { ...report, faults, finding: (name) => report.findings.find(({ key }) => key === name) };
}

for (const { path, skip } of [{ path: "mannequin" }, ...REAL_CHARACTERS]) {
  const name = path.split("/").at(-1);
  test(`${name} has no fault from the hip`, { skip }, (t) => {
    assert.deepEqual(check(new Folder(t), [path], HIP_ONLY).faults, []);
  });

  test(`${name} has no fault of the solver's sighted, and is exact wherever no limit acts`, { skip }, (t) => {
    const { worst, sweeps, faults } = check(new Folder(t), [path], "--weapon rifle");
    // Rogue's head is too large for its arms to get round, and the robot has no wrists, so set-up leaves their sights off.
    // Only Rogue has a gun to see.
    assert.deepEqual(faults, name === "Rogue.glb" ? ["sights_unreachable"] : []);
    assert.equal(sweeps.length, ["Rogue.glb", "player.glb"].includes(name) ? 2 : 4);
    assertNear(worst.aim_error_deg.value, 0, 0.001);
    assertNear(worst.grip_drift_m?.value ?? 0, 0, 1e-5);
    assertNear(worst.sights_error_m?.value ?? 0, 0, 1e-5);
  });
}

const library = realRig("animation-library/AnimationLibrary_Godot_Standard.gltf");
const [mannequin, pistol, rifle] = ["mannequin", "pistol", "rifle"].map((path) => ({ path, skip: false }));
for (const [hazard, character, gun, seenFaults = []] of [
  ["a sighted pistol swung overhead snaps no elbow", mannequin, pistol],
  ["a sighted pistol snaps no elbow that the clip holds nearly straight", library, pistol],
  ["a short gun sighted downward spins no wrist", library, realRig("blasters/blaster.glb")],
  // Rogue's arms can't meet before its face, which the meshes show and the solver can't mend.
  ["a pistol held beside the shoulder spins no arm", realRig("rogue/Rogue.glb"), pistol, ["sights_unreachable", "joint_range"]],
  ["a viewmodel made for a pistol reaches a rifle's fore-end", realRig("fps-arms/fps_arms.glb"), rifle],
]) {
  test(hazard, { skip: character.skip || gun.skip }, (t) => {
    const { faults } = check(new Folder(t), [character.path, "--attach", gun.path], "--weapon rifle");
    assert.deepEqual(faults.filter((key) => !seenFaults.includes(key)), []);
  });
}

test("the remedy for penetration brings no fault, and isn't offered twice", (t) => {
  const folder = new Folder(t);
  assert.match(check(folder, "mannequin --set clearance.weight=0").finding("penetration").remedy, /clearance\.weight to 1/);
  for (const options of ["", " --weapon rifle", " --attach shotgun --weapon shotgun"]) {
    const report = check(folder, `mannequin${options}`);
    assert.deepEqual(report.faults, []);
    assert.doesNotMatch(report.finding("penetration")?.remedy ?? "", /clearance\.weight/);
  }
});

test("a contact point that grazes a shape jumps across it only without a half-life", (t) => {
  const folder = new Folder(t);
  // The muzzle sweeps into the near half of a ball, and is free again only at its far side.
  const line = [
    "mannequin --set mounts[0].solids=[] --set mounts[0].contacts_m=[[0,0,0]]",
    "--set clearance.shapes=[{type:sphere,joint:root,position:[-0.1,1.4,0.95],radius:0.06}]",
  ];
  assert.deepEqual(check(folder, ...line).faults, []);
  assert.ok(check(folder, ...line, "--set clearance.half_life_s=0").faults.includes("joint_step"));
});

test("tracking limits bound the working range, and are no fault", (t) => {
  const report = check(new Folder(t), "mannequin --set tracking.max_yaw_deg=42 --set tracking.max_pitch_deg=32");
  assert.deepEqual(report.faults, []);
  assert.deepEqual(report.working_range, { yaw_deg: [-40, 40], pitch_deg: [-30, 30] });
  assert.match(report.finding("angle_limited").remedy, /tracking\.max_yaw_deg/);
});

test("a hand off the weapon is a fault, and the report and picture still come", (t) => {
  const folder = new Folder(t);
  const { status, stdout } = folder.run("check mannequin --set reach.enabled=false --set grips[1].slide_m=0 --set arms[1].clavicle_max_deg=20 --set body.spine_share=0 --picture map.svg");
  assert.equal(status, 3);
  assert.match(stdout, /FAULT[^]*reach\.enabled/);
  assert.match(folder.read("map.svg").toString(), /Yaw[^]*>fault<[^]*<\/svg>\n$/);
});

test("what the meshes show is in the text and the picture", (t) => {
  const folder = new Folder(t);
  const { status, stdout } = folder.run("check mannequin --attach rifle --set sights.front_m=[0,0,0] --picture map.svg");
  assert.equal(status, 3);
  assert.match(stdout, /View blocked +100%[^]*FAULT[^]*blocked\s+by\s+the\s+gun[^]*front_m/);
  assert.match(folder.read("map.svg").toString(), />Fault: view_blocked</);
});

test("a miss with no limit is a fault", (t) => {
  assert.ok(check(new Folder(t), "mannequin --set pivot.enabled=false").faults.includes("miss"));
});

test("a stretched root is a fault", (t) => {
  const folder = new Folder(t);
  const figure = stickFigure();
  figure.nodes[0].scale = [1, 2, 1];
  folder.write("tall.gltf", figure);
  assert.ok(check(folder, "tall.gltf").faults.includes("stretched"));
});

test("a point at the centre of a ball is a radius deep, which is no fault with clearance off", (t) => {
  const folder = new Folder(t);
  folder.write("stick.gltf", stickFigure());
  folder.text("setup stick.gltf -o rig.json");
  const rig = folder.readJson("rig.json");
  const { joint, position } = rig.mounts[0].muzzle;
  rig.clearance = { weight: 0, shapes: [{ type: "sphere", joint, position, radius: 0.05 }] };
  Object.assign(rig.mounts[0], { contacts_m: [[0, 0, 0]], solids: [] });
  folder.write("rig.json", rig);
  const off = check(folder, "stick.gltf --rig rig.json");
  assertNear(off.worst.penetration_m.value, 0.05, 1e-5);
  assert.equal(off.finding("penetration").fault, false);
  assert.ok(!off.faults.includes("uncleared"));
  // The ball rides on the weapon, so no push can free the point.
  assert.ok(check(folder, "stick.gltf --rig rig.json --set clearance.weight=1").faults.includes("uncleared"));
});
