// Separate guns: each has a mount of its own, judged by the muzzle that its file marks.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AimFlag, init, Weapon } from "boresight";
import { Character, WeaponAim, WeaponHandler } from "boresight/three";
import { Group, Vector3 } from "three";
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
