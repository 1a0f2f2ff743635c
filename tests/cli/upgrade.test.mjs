// setup --upgrade: what it adds to a rig file of 0.1.0, and what it must leave.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { URL } from "node:url";
import { assertNear, Folder, realRig } from "./support/command.mjs";

const oldText = (name) => readFileSync(new URL(`../fixtures/rigs-0.1.0/${name}.json`, import.meta.url), "utf8");
const oldRig = (name) => JSON.parse(oldText(name));
const unreal = realRig("unreal-male/human-male.glb");
const library = realRig("animation-library/AnimationLibrary_Godot_Standard.gltf");

function upgrade(t, rig, ...model) {
  const folder = new Folder(t);
  folder.write("old.json", rig);
  const report = folder.json("setup", ...model, "--rig old.json --upgrade -o new.json").upgrade;
  return { folder, report, rig: folder.readJson("new.json") };
}

/** The keys of `old` whose values `now` doesn't have. A list may have grown. */
function lost(old, now, path = "") {
  if (typeof old !== "object") return old === now || Math.fround(old) === Math.fround(now) ? [] : [path];
  return Object.entries(old).flatMap(([key, value]) => lost(value, now?.[key], path ? `${path}.${key}` : key));
}

const lostGroups = (old, now) => [...new Set(lost(old, now).map((key) => key.replace(/(\.\d+)+$/, "")))];

for (const [name, ...model] of [
  ["mannequin", "mannequin"],
  ["mannequin-rifle", "mannequin --attach rifle"],
]) {
  test(`${name}: gains the whole body, loses only set-up's own defaults, and is then up to date`, (t) => {
    const { folder, report, rig } = upgrade(t, oldText(name), ...model);
    assert.deepEqual(lostGroups(oldRig(name), rig), ["clearance.weight", "mounts.0.contacts_m"]);
    const [mount] = rig.mounts;
    assert.ok(rig.ranges.enabled && rig.gaze.enabled && mount.shoulder.enabled && mount.distance.ready);
    assert.deepEqual([rig.hips.legs.length, rig.clearance.weight, mount.contacts_m], [2, 1, []]);
    assert.equal(report[0].outdated, false);
    assert.ok(report[0].changes.some(({ key, of_mount }) => key === "solids" && of_mount));

    const again = folder.json("setup", ...model, "--rig new.json --upgrade -o again.json");
    assert.deepEqual(again.upgrade[0].changes, []);
    assert.deepEqual(folder.read("again.json"), folder.read("new.json"));
  });
}

test("corrections survive, in place, with comments and unknown keys", (t) => {
  const old = oldRig("mannequin-rifle");
  const [mount] = old.mounts;
  old.studio = "ours";
  old.eye.position[1] += 0.01;
  old.body.spine_share = 0.55;
  old.clearance.weight = 0.5;
  old.clearance.shapes[0].points[0][0] += 0.01;
  mount.contacts_m[0][2] += 0.01;
  mount.sights.eye_relief_m = 0.2;
  mount.distance.floor_m = 0.5;
  mount.stance.joints.at(-1).rotation = [0, 0, 0, 1];
  const folder = new Folder(t);
  folder.write("rig.json", `// By eye.\n${JSON.stringify(old, null, 2)}`);
  assert.match(folder.text("setup mannequin --attach rifle --rig rig.json --upgrade -o rig.json"), /hips: /);
  const [comment, ...lines] = folder.read("rig.json").toString().split("\n");
  const rig = JSON.parse(lines.join("\n"));
  assert.equal(comment, "// By eye.");
  assert.deepEqual(lost(old, rig), []);
  assert.ok(rig.mounts[0].standing.joints.length > 0 && rig.mounts[0].grips[1].slide_m > 0);
});

test("a current file is left alone, with what it has turned off, and only an old one gets the hint", (t) => {
  const folder = new Folder(t);
  folder.text("setup mannequin --set clearance.weight=0 --set gaze.enabled=false --set ranges.enabled=false -o r.json");
  const before = folder.read("r.json");
  assert.match(folder.text("setup mannequin --rig r.json --upgrade -o r.json"), /already up to date/);
  assert.deepEqual(folder.read("r.json"), before);
  assert.doesNotMatch(folder.text("setup mannequin --rig r.json"), /--upgrade/);
  folder.write("old.json", oldText("mannequin"));
  assert.match(folder.text("setup mannequin --rig old.json"), /--upgrade/);
});

test("--set has the last word", (t) => {
  const { rig } = upgrade(t, oldText("mannequin"), "mannequin --set clearance.weight=0");
  assert.deepEqual([rig.clearance.weight, rig.ranges.enabled], [0, true]);
});

test("every mount is upgraded in its own clip, and one for another gun waits", (t) => {
  const maker = new Folder(t);
  const withoutSolids = (...options) => {
    maker.text("setup mannequin", ...options, "-o r.json");
    const { solids, shoulder, cheek, distance, standing, ...mount } = maker.readJson("r.json").mounts[0];
    assert.ok(shoulder && cheek && distance && standing);
    return { solids, mount: { ...mount, gun: { ...mount.gun, solids: [] } } };
  };
  const own = oldRig("mannequin");
  const pistol = withoutSolids("--muzzle pistol --clip pistol|WeaponIdle");
  own.mounts.push(pistol.mount);
  const { solids } = upgrade(t, own, "mannequin").rig.mounts[1];
  assertNear(solids[0].min_m[0], pistol.solids[0].min_m[0], 0.001, "the pistol's rear end");

  const held = oldRig("mannequin-rifle");
  held.mounts.push(withoutSolids("--attach pistol --rest-pose").mount);
  const { folder, report } = upgrade(t, held, "mannequin --attach rifle");
  assert.deepEqual([report[0].outdated, report[1].outdated], [false, true]);
  assert.match(report[1].refusal, /another gun/);
  const second = folder.json("setup mannequin --attach pistol --preset 2 --rig new.json --upgrade -o new.json");
  assert.deepEqual([second.upgrade[0].refusal, second.upgrade[1].outdated], [null, false]);
});

test("it refuses another gun, and needs a file", (t) => {
  const folder = new Folder(t);
  folder.write("old.json", oldText("mannequin-rifle"));
  folder.refuses(1, /another gun/, "setup mannequin --attach pistol --rig old.json --upgrade -o old.json");
  folder.refuses(2, /--rig/, "setup mannequin --upgrade");
});

test("an eye and a head that set-up left too low are raised, unless corrected", unreal, (t) => {
  const old = oldRig("unreal-male-rifle");
  const head = old.clearance.shapes.findIndex(({ joint }) => joint === "head");
  const top = (rig) => Math.max(...rig.clearance.shapes[head].points.map(([, up]) => up));
  const { rig } = upgrade(t, old, [unreal.path], "--attach rifle");
  assert.ok(rig.eye.position[1] > old.eye.position[1] + 0.02 && top(rig) > top(old) + 0.02);

  old.eye.position[0] += 0.002;
  old.clearance.shapes[head].points[3][2] += 0.002;
  const corrected = upgrade(t, old, [unreal.path], "--attach rifle").rig;
  assert.deepEqual(lostGroups(old, corrected), ["clearance.weight", "mounts.0.contacts_m"]);
});

test("a rifle held over a pistol's clip gets elbows that hang, and needs that clip", library, (t) => {
  const { folder, rig } = upgrade(t, oldText("animation-library-rifle"), [library.path], "--attach rifle");
  const [trigger, support] = rig.mounts[0].grips.map((grip) => grip.elbow_m);
  assert.ok(trigger[2] < 0 && support[2] < 0 && trigger[1] > 0);
  assert.deepEqual(rig.mounts[0].standing.joints, []);
  folder.refuses(1, /Give that clip/, "setup", [library.path], "--attach rifle --rest-pose --rig old.json --upgrade");
});
