// Corrections outlast a change to how the gun is held, to the gun, or to the arms.
/* global workbench */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three";
import { assertNear, Folder } from "../../tests/cli/support/command.mjs";
import { angleDeg } from "../../tests/cli/support/judge.mjs";
import { stickFigure } from "../../tests/cli/support/models.mjs";
import { fbxStickFigure } from "../../tests/cli/support/fbx-scene.mjs";
import {
  assertAims,
  bore,
  dragFrom,
  dropMade,
  handleAt,
  onScreen,
  showing,
  shownRig,
  withRigView,
} from "./rig-support.mjs";
import { button, drop, expectNotice, field, setSetting, type } from "./support.mjs";

const POINTS = ["Muzzle", "Front sight", "Rear sight", "Butt", "Contact 1"];

/** Where the dots are drawn, and where the bore points, in the coordinates of the gun's own model. */
async function onGun(page) {
  const toGun = (point) =>
    workbench.rig.figure.value.gun.source.scene
      .worldToLocal(workbench.rig.viewport.camera.position.clone().copy(point))
      .toArray();
  const { origin, direction } = await bore(page);
  const points = [...(await Promise.all(POINTS.map((name) => handleAt(page, name)))), origin.add(direction)];
  const places = await Promise.all(
    points.map(async (point) => new Vector3(...(await page.evaluate(toGun, { ...point })))),
  );
  return { along: places.pop().sub(places[0]), places };
}

/** Each solid's two corners from the front sight, in lengths of the gun. */
async function solidsOf(page) {
  const { solids, sights, gun, attachment } = (await shownRig(page)).mounts[0];
  const lengthM = (gun.length * Math.abs(attachment.scale[0])) / 100;
  const corners = solids.flatMap(({ min_m, max_m }) => [min_m, max_m]);
  return corners.flatMap((corner) => corner.map((part, axis) => (part - sights.front_m[axis]) / lengthM));
}

async function assertStays(page, before) {
  const solids = await solidsOf(page);
  assert.equal(solids.length, before.solids.length);
  solids.forEach((part, at) => assertNear(part, before.solids[at], 5e-5, "a solid's move"));
  const { places, along } = await onGun(page);
  places.forEach((place, at) => assertNear(place.distanceTo(before.places[at]), 0, 5e-5, `${POINTS[at]}'s move`));
  assertNear(angleDeg(along, before.along), 0, 0.005, "the bore's turn");
  await assertAims(page);
}

async function correct(page) {
  await page.locator("summary", { hasText: "Target" }).click();
  await type(page, "Target z", "5");
  await setSetting(page, "mounts[0].solids[0].min_m[2]", "-0.2");
  await field(page, "Find a setting").fill("mounts[0].contacts_m");
  await button(page, "Add to mounts[0].contacts_m").click();
  await setSetting(page, "mounts[0].contacts_m[0][0]", "-0.15");
  const found = await onGun(page);
  await button(page, "Gun").click();
  for (const name of POINTS) {
    await page.getByRole("group", { name: "Gizmo" }).getByText("Target").click();
    await dragFrom(page, await onScreen(page, await handleAt(page, name)), [12, -15]);
  }
  const { forward } = (await shownRig(page)).mounts[0].muzzle;
  await setSetting(page, "mounts[0].muzzle.forward[1]", (forward[1] + 0.02).toFixed(5));
  await setSetting(page, "tracking.max_yaw_deg", "77");
  await setSetting(page, "mounts[0].sights.eye_relief_m", "0.11");
  const corrected = await onGun(page);
  corrected.places.forEach((place, at) => assert.ok(place.distanceTo(found.places[at]) > 0.003, POINTS[at]));
  return { ...corrected, solids: await solidsOf(page) };
}

test("each corrected point keeps its place on the gun, in either hand, at any length and any way up", () =>
  withRigView(async (page) => {
    // Its joints are in centimetres under a root that scales them.
    await dropMade(page, "stick.fbx", fbxStickFigure().text());
    await expectNotice(page, /Opened/);
    await button(page, "Rifle").click();
    await showing(page, "stick.fbx", "Rifle");
    const corrected = await correct(page);

    await page.getByLabel("Left-handed").click();
    const [left] = (await shownRig(page)).mounts;
    assert.deepEqual([left.attachment.joint, left.muzzle.joint, left.grips[0].arm], ["LeftHand", "LeftHand", "left"]);
    await assertStays(page, corrected);
    await type(page, "Length", "0.6");
    const { gun, attachment } = (await shownRig(page)).mounts[0];
    assertNear(gun.length * attachment.scale[0], 60, 1e-3, "its length in centimetres");
    await assertStays(page, corrected);
    await field(page, "Top faces").selectOption("+X");
    await field(page, "Top faces").selectOption("Read from its shape");
    await page.getByLabel("Left-handed").click();
    await assertStays(page, corrected);
    const { tracking, mounts } = await shownRig(page);
    assert.deepEqual([tracking.max_yaw_deg, mounts[0].sights.eye_relief_m], [77, 0.11]);
  }));

test("a rig from the command shows its hold, and changes hands as the command would have made it", (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    folder.write("stick.gltf", stickFigure());
    const setup = "setup stick.gltf --attach rifle --set attach.length_m=0.7 --set tracking.max_yaw_deg=71";
    folder.text(setup, "--set attach.left_handed=true -o left.json");
    folder.text(setup, "-o right.json");
    await drop(page, folder.path("stick.gltf"), folder.path("left.json"));
    await showing(page, "stick.gltf");
    await button(page, "Rifle").click();
    await showing(page, "stick.gltf", "Rifle");
    assert.equal(await field(page, "Length").inputValue(), "0.7");
    await page.getByLabel("Left-handed").uncheck();
    assert.deepEqual(await shownRig(page), folder.readJson("right.json"));

    await setSetting(page, "mounts[0].stance.joints[0].rotation[0]", "0.1");
    await page.getByLabel("Left-handed").check();
    await expectNotice(page, /changes to stance were for the other hand/);
    assert.deepEqual((await shownRig(page)).mounts[0].stance, folder.readJson("left.json").mounts[0].stance);
  }));

test("picking the arms keeps the mount, and another gun keeps what belongs to the character", () =>
  withRigView(async (page) => {
    await dropMade(page, "stick.gltf", stickFigure());
    await setSetting(page, "tracking.max_yaw_deg", "77");
    await setSetting(page, "mounts[0].muzzle.position[2]", "0.05");
    await page.getByText("Pick joints by hand").click();
    const joints = { Shoulder: "RightUpperArm", Elbow: "RightForearm", Wrist: "RightHand", Weapon: "Muzzle" };
    for (const [slot, joint] of Object.entries(joints)) await type(page, slot, joint);
    await button(page, "Use these joints").click();
    const { arms, tracking, mounts } = await shownRig(page);
    assert.deepEqual([arms[0].name, tracking.max_yaw_deg, mounts[0].muzzle.position[2]], ["main", 77, 0.05]);
    await button(page, "Undo").click();

    // The corrected mount stays, and each gun gets one after it.
    for (const [at, gun] of ["Pistol", "Shotgun"].entries()) {
      await button(page, gun).click();
      await showing(page, "stick.gltf", gun);
      await assertAims(page, at + 1);
    }
    assert.equal((await shownRig(page)).mounts[0].muzzle.position[2], 0.05);

    // Picking one arm for the first mount leaves the others' hands on their guns.
    const holds = async () => {
      const { arms, mounts } = await shownRig(page);
      const withHand = (grip) => ({ ...grip, arm: arms.find(({ name }) => name === grip.arm).hand });
      return mounts.slice(1).map(({ grips }) => grips.map(withHand));
    };
    const before = await holds();
    await button(page, "Muzzle, all arms").click();
    await button(page, "Use these joints").click();
    assert.equal((await shownRig(page)).arms[0].name, "main");
    assert.deepEqual(await holds(), before);
    await button(page, "Undo").click();

    for (const mount of ["Muzzle, all arms", "Pistol", "Shotgun"]) await button(page, `Remove ${mount}`).click();
    await showing(page, "stick.gltf");
    assert.equal((await shownRig(page)).tracking.max_yaw_deg, 77);
    await assertAims(page);
  }));
