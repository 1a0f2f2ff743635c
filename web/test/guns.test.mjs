// Separate guns: each has a mount of its own, judged by the muzzle that its file marks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AimFlag, init, Rig, Weapon } from "boresight";
import { Character, WeaponAim, WeaponHandler } from "boresight/three";
import { Group, Line3, Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { builtIn, documentOf, load, parse } from "./support/models.mjs";
import { FRAME_S } from "./support/scene.mjs";

await init();

const TARGET = new Vector3(3, 2, 8);
const MAX_MUZZLE_ERROR_M = 1e-4;
const options = { clip: null, onWarning() {} };
const mannequin = () => load(builtIn("mannequin"));

function gunNamed(file, name) {
  const document = documentOf(builtIn(file));
  document.nodes[0].name = name;
  return parse(document);
}

function assertMuzzleOf(gun, { muzzle }, what) {
  const off = gun.getObjectByName("muzzle").getWorldPosition(new Vector3()).distanceTo(muzzle.position);
  assert.ok(off < MAX_MUZZLE_ERROR_M, `${what}: the muzzle is ${off} m from the gun's`);
}

async function armoury(names) {
  const character = new Character(await mannequin());
  const guns = [await gunNamed("rifle", names[0]), await gunNamed("shotgun", names[1])];
  const rigs = guns.map((gun) => character.proposeHolding(gun, options).rig);
  return { character, guns, rig: { ...rigs[0], mounts: rigs.flatMap(({ mounts }) => mounts) } };
}

for (const [nodes, weapons, held] of [
  [
    ["rifle", "shotgun"],
    ["rifle", "shotgun"],
    [0, 1],
  ],
  [
    ["rifle", "shotgun"],
    ["Shotgun", "Rifle"],
    [1, 0],
  ],
  [
    ["rifle", "shotgun"],
    ["shotgun", "M4"],
    [1, 0],
  ],
  [
    ["sniper rifle", "rifle"],
    ["rifle", "sniper rifle"],
    [1, 0],
  ],
  [
    ["Cube", "Cube"],
    ["rifle", "shotgun"],
    [0, 1],
  ],
  [
    [undefined, undefined],
    ["gun", "gun"],
    [0, 1],
  ],
  [
    ["é".repeat(60), "é".repeat(60)],
    ["", ""],
    [0, 1],
  ],
]) {
  test(`the weapons "${weapons}" each get their own of two long guns`, async () => {
    const { character, guns, rig } = await armoury(nodes);
    assert.notEqual(rig.mounts[0].name, rig.mounts[1].name);
    guns.forEach((gun, index) => character.attach(gun, rig.mounts[index]));
    const loadout = weapons.map((name) => ({ ...Weapon.builtIn("rifle"), name }));
    const handler = new WeaponHandler(character, { weapons: loadout, rig, clips: [], onWarning() {} });
    held.forEach((gun, weapon) => {
      handler.input.gun.weapon = weapon;
      for (let frame = 0; frame < 60; frame++) handler.update(0.05);
      assertMuzzleOf(guns[gun].scene, handler.result.aim, `weapon ${weapon}`);
    });
  });
}

/** Whether it would be drawn with the character. */
function isShown(gun, { root }) {
  let shown = false;
  root.traverseVisible((object) => (shown ||= object === gun.scene));
  return shown;
}

function draw(handler, weapon) {
  handler.input.gun.weapon = weapon;
  for (let frame = 0; frame < 60; frame++) handler.update(0.05);
}

function assertHolds(handler, gun, others) {
  assertMuzzleOf(gun.scene, handler.result.aim, "the gun in hand");
  assert.equal(handler.detached, undefined);
  assert.deepEqual(
    [gun, ...others].map((each) => isShown(each, handler.character)),
    [true, ...others.map(() => false)],
  );
}

const WEAPONS = ["rifle", "shotgun", "pistol"];
const armed = (guns) => ({ weapons: WEAPONS.map(Weapon.builtIn), guns, clips: [], onWarning() {} });

test("a handler holds each weapon's gun, and shows only the one in hand", async () => {
  const [long, short] = [await gunNamed("rifle", "Cube"), await gunNamed("pistol", "Cube")];
  const handler = new WeaponHandler(new Character(await mannequin()), armed([long, long.scene, short]));
  assert.equal(handler.rig.mounts.length, 2, "the first two weapons share a gun");
  const shown = () => [long, short].map((gun) => isShown(gun, handler.character));
  assert.deepEqual(shown(), [true, false], "before the first update");
  draw(handler, 1);
  assertHolds(handler, long, [short]);
  handler.input.gun.weapon = 2;
  for (let frame = 0; frame < 60; frame++) {
    const inHand = handler.update(FRAME_S).posedWeapon;
    assert.deepEqual(shown(), [inHand === 1, inHand === 2]);
  }
  assertHolds(handler, short, [long]);
  draw(handler, -1);
  assert.deepEqual(shown(), [false, false], "with empty hands");
  draw(handler, 0);
  handler.dispose();
  assert.deepEqual(shown(), [false, false], "once disposed");
});

test("weapons that share a gun may hold it in different hands", async () => {
  const [character, gun] = [new Character(await mannequin()), await load(builtIn("rifle"))];
  const [right, left] = [false, true].map(
    (leftHanded) =>
      character.outfit({ carried: [{ weapon: Weapon.builtIn("rifle"), gun, attach: { leftHanded } }], onWarning() {} })
        .rig,
  );
  const rig = Rig.from({ ...right, mounts: [right.mounts[0], { ...left.mounts[0], name: "left" }] });
  assert.notEqual(rig.mounts[0].attachment.joint, rig.mounts[1].attachment.joint);
  const warnings = [];
  const onWarning = (message) => /made for/.test(message) && warnings.push(message);
  const given = { ...armed([gun, gun, gun]), rig, mounts: [0, 1, 0], onWarning };
  const handler = new WeaponHandler(character, given);
  handler.configure(given);
  for (const weapon of [1, 2, 1]) {
    draw(handler, weapon);
    assertHolds(handler, gun, []);
  }
  assert.deepEqual(warnings, []);
  handler.configure({ ...given, guns: [gun, gun, await gunNamed("sniper", "rifle")] });
  assert.match(warnings.join(), /made for another gun/, "a new gun is compared with its mount");
});

test("a handler's saved rig serves its guns in any order, and warns of another", async () => {
  const guns = await Promise.all(WEAPONS.map((name) => load(builtIn(name))));
  const rig = Rig.read(Rig.write(new WeaponHandler(new Character(await mannequin()), armed(guns)).rig));
  const warnings = [];
  const again = async (given) => {
    const onWarning = (message) => /made for/.test(message) && warnings.push(message);
    return new WeaponHandler(new Character(await mannequin()), { ...armed(given), rig, onWarning });
  };
  const reversed = guns.toReversed();
  const handler = await again(reversed);
  reversed.forEach((gun, weapon) => {
    draw(handler, weapon);
    assertHolds(handler, gun, reversed.toSpliced(weapon, 1));
  });
  await again([await gunNamed("shotgun", "rifle")]); // Its shape finds its mount.
  assert.deepEqual(warnings, []);
  await again([await gunNamed("sniper", "rifle")]);
  assert.match(warnings.join(), /made for another gun/);
});

test("configure changes a handler's guns in mid-play, or where it throws leaves them", async () => {
  const [rifle, shotgun, pistol] = await Promise.all(WEAPONS.map((name) => load(builtIn(name))));
  const handler = new WeaponHandler(new Character(await mannequin()), armed([rifle, shotgun, pistol]));
  draw(handler, 1);
  assert.throws(() => handler.configure(armed([pistol, { scene: new Group() }])), /attach\.forward/);
  assert.throws(() => handler.configure(armed(rifle)), /lists/);
  assert.throws(() => handler.configure({ ...armed([]), attach: [{ leftHanded: true }] }), /in guns/);
  draw(handler, 1);
  assertHolds(handler, shotgun, [rifle, pistol]);
  handler.configure(armed([rifle, pistol, pistol]));
  draw(handler, 1);
  assertHolds(handler, pistol, [rifle, shotgun]);
  draw(handler, 0);
  assertHolds(handler, rifle, [pistol, shotgun]);
});

test("a weapon without a separate gun keeps the model's own", async () => {
  const [model, pistol] = [await mannequin(), await load(builtIn("pistol"))];
  const own = model.scene.getObjectByName("rifle");
  const weapons = ["rifle", "pistol"].map(Weapon.builtIn);
  const handler = new WeaponHandler(new Character(model), { weapons, guns: [undefined, pistol] });
  draw(handler, 0);
  assertMuzzleOf(own, handler.result.aim, "its own rifle");
  assert.ok(!isShown(pistol, handler.character));
  draw(handler, 1);
  assertHolds(handler, pistol, []);
});

test("a lowered gun drops with the support hand on it, and aims again when it is raised", async () => {
  const [model, gun] = [await mannequin(), await load(builtIn("rifle"))];
  const aim = new WeaponAim(model, { gun, ...options });
  const hand = () => gun.scene.worldToLocal(model.scene.getObjectByName("hand_l").getWorldPosition(new Vector3()));
  const path = Array.from({ length: 30 }, (_, frame) => {
    aim.lowered = frame > 0;
    aim.update(TARGET, FRAME_S);
    return hand();
  });
  assert.ok(gun.scene.getWorldDirection(new Vector3()).y < -0.2, "it points down");
  const between = new Line3(path[0], path.at(-1));
  for (const point of path) {
    const off = between.distance() > 0 ? between.closestPointToPoint(point, true, new Vector3()) : path[0];
    assert.ok(off.distanceTo(point) < MAX_MUZZLE_ERROR_M);
  }
  assert.equal(aim.input.weight, 1);
  aim.lowered = false;
  for (let frame = 0; frame < 60; frame++) aim.update(TARGET, FRAME_S);
  assert.ok(aim.onTarget);
});

test("a gun finds its own among a rig's mounts", async () => {
  const { character, guns, rig } = await armoury(["rifle", "shotgun"]);
  for (const gun of guns) {
    const aim = new WeaponAim(character, { rig, gun });
    assertMuzzleOf(gun.scene, aim.update(TARGET, FRAME_S), "by its name");
    aim.dispose();
  }
});

test("a gun that is dropped, moved or given to another is flagged, and fits again when it is picked up", async () => {
  const gun = (await load(builtIn("rifle"))).scene;
  const aim = new WeaponAim(await mannequin(), { gun, ...options });
  const other = await mannequin();
  for (const takeAway of [
    () => gun.parent.removeFromParent(),
    () => new Group().attach(gun),
    () => gun.rotateY(0.1),
    () => new WeaponAim(other, { gun, rig: aim.rig }),
  ]) {
    takeAway();
    assert.ok(aim.update(TARGET, FRAME_S).flags & AimFlag.detached && !aim.onTarget);
    assert.match(aim.detached, /rifle/);
    aim.character.attach(gun, aim.rig.mounts[0]);
    assertMuzzleOf(gun, aim.update(TARGET, FRAME_S), "picked up");
    assert.ok(aim.onTarget);
  }
});

test("the clone of an armed character holds one gun, whether or not it is given another", async () => {
  const [model, gun] = [await mannequin(), await gunNamed("rifle", "carbine")];
  const first = new WeaponAim(model, { gun, ...options });
  first.update(TARGET, FRAME_S);
  for (const given of [undefined, clone(gun.scene)]) {
    const scene = clone(model.scene);
    const result = new WeaponAim({ ...model, scene }, { rig: first.rig, gun: given }).update(TARGET, FRAME_S);
    const held = scene.getObjectsByProperty("name", "carbine");
    assert.equal(held.length, 1);
    assertMuzzleOf(held[0], result, "a clone");
  }
});

test("a rig for another gun or other bones gets a warning, and its own none", async () => {
  const gunOf = (name) => load(builtIn(name));
  const { rig } = new WeaponAim(await mannequin(), { ...options, gun: await gunOf("rifle") });
  const warningsOf = async (gun, change = () => {}) => {
    const [model, warnings] = [await mannequin(), []];
    change(model.scene);
    new WeaponAim(model, { rig, gun: await gunOf(gun), onWarning: (message) => warnings.push(message) });
    return warnings.join();
  };
  assert.equal(await warningsOf("rifle"), "");
  assert.match(await warningsOf("shotgun"), /made for another gun/);
  const lengthen = (scene) => scene.getObjectByName("hand_l").position.multiplyScalar(1.2);
  assert.match(await warningsOf("rifle", lengthen), /made for another character: "hand_l"/);
  assert.equal(new Character(await mannequin()).misfitOf(rig, { gun: await gunOf("rifle") }), undefined);
});
