// The Rig view's gizmos, presets, clips, joint picking and inspector.
/* global workbench */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Matrix4, Quaternion, Vector3 } from "three";
import { assertNear, realRig } from "../../tests/cli/support/command.mjs";
import { angleDeg } from "../../tests/cli/support/judge.mjs";
import { post, stickFigure } from "../../tests/cli/support/models.mjs";
import { FBX_SPACES, fbxGunIn } from "./rig-models.mjs";
import {
  assertAims,
  assertSameRig,
  bore,
  dragFrom,
  dropMade,
  handleAt,
  onScreen,
  showing,
  shownMount,
  shownRig,
  until,
  withRigView,
  worldMatrix,
  worldPosition,
  write,
} from "./rig-support.mjs";
import { button, choose as chooseFiles, drop, expectNotice, reload, stallStorage, type } from "./support.mjs";

/** Where a handle is on the gun, which doesn't depend on the aim. */
async function onGun(page, name) {
  return (await handleAt(page, name)).applyMatrix4((await worldMatrix(page, "muzzle")).invert());
}

/** Two corners of each solid. The mannequin's muzzle joint has its +Z ahead and its +X to the left. */
function solidsOnGun({ mounts: [{ muzzle, solids }] }) {
  const place = ([forward, right, up]) => new Vector3(-right, up, forward).add(new Vector3(...muzzle.position));
  return solids.flatMap(({ min_m, max_m }) => [min_m, max_m].map(place));
}

const choose = (page, name) => page.getByRole("group", { name: "Gizmo" }).getByText(name).click();

test("the target follows a drag, and one undo puts it back", () =>
  withRigView(async (page) => {
    const before = await handleAt(page, "Target");
    const [x, y] = await onScreen(page, before);
    await dragFrom(page, [x, y], [-60, 70]);
    const after = await handleAt(page, "Target");
    const [newX, newY] = await onScreen(page, after);
    assertNear(Math.hypot(newX - x + 60, newY - y - 70), 0, 2, "pixels from the pointer");
    await assertAims(page);

    await page.keyboard.press("Control+z");
    assert.deepEqual(await handleAt(page, "Target"), before);
    assert.ok(await button(page, "Undo").isDisabled());
    await page.keyboard.press("Control+Shift+z");
    assert.deepEqual(await handleAt(page, "Target"), after);
  }));

test("each point of the gun goes where it is dragged, leaves the others, and is undone in one step", () =>
  withRigView(async (page) => {
    const names = ["Muzzle", "Front sight", "Rear sight", "Butt"];
    const places = () => Promise.all(names.map((name) => onGun(page, name)));
    const [original, before] = [await shownRig(page), await places()];
    await page.keyboard.press("g");
    for (const [index, name] of names.entries()) {
      await choose(page, "Target");
      const gun = await worldMatrix(page, "muzzle");
      const [x, y] = await onScreen(page, await handleAt(page, name));
      await dragFrom(page, [x, y], [20, -25]);
      const after = await places();
      const [newX, newY] = await onScreen(page, after[index].clone().applyMatrix4(gun));
      assertNear(Math.hypot(newX - x - 20, newY - y + 25), 0, 2, `${name}'s pixels from the pointer`);
      assertNear(after[index].x, before[index].x, 1e-5, `${name}'s place across the gun`);
      for (const other of names.keys()) {
        if (other !== index) assertNear(after[other].distanceTo(before[other]), 0, 1e-5, `${names[other]}'s move`);
      }
      const [solids, asFound] = [await shownRig(page), original].map(solidsOnGun);
      solids.forEach((corner, at) => assertNear(corner.distanceTo(asFound[at]), 0, 1e-5, "a solid's move"));
      await assertAims(page);
      await page.keyboard.press("Control+z");
      assert.deepEqual(await shownRig(page), original);
    }
    assert.ok(await button(page, "Undo").isDisabled());
  }));

/** A joint in the separate gun's coordinates, or else in those of the mannequin's own. */
async function holdOf(page, joint) {
  const separate = await page.evaluate(() => workbench.rig.figure.value.gun?.source.scene.matrixWorld.toArray());
  const gun = separate ? new Matrix4().fromArray(separate) : await worldMatrix(page, "muzzle");
  const [position, rotation] = [new Vector3(), new Quaternion()];
  gun
    .clone()
    .invert()
    .multiply(await worldMatrix(page, joint))
    .decompose(position, rotation, new Vector3());
  return { position, rotation, gun };
}

/** Drags a hand's dot back along the gun. That hand must go as far on the gun without turning, and the other stay. */
async function assertHandFollows(page, name, [joint, otherJoint]) {
  await page.keyboard.press("g");
  await choose(page, name);
  const [before, other, from] = [await holdOf(page, joint), await holdOf(page, otherJoint), await handleAt(page, name)];
  const to = from.clone().addScaledVector((await bore(page)).direction, -0.03);
  const [[x, y], [toX, toY]] = [await onScreen(page, from), await onScreen(page, to)];
  const wanted = before.position
    .clone()
    .add(to.clone().applyMatrix4(before.gun.invert()))
    .sub(from.applyMatrix4(before.gun));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(toX, toY, { steps: 2 });
  // A pixel is about 2 mm.
  assertNear((await holdOf(page, joint)).position.distanceTo(wanted), 0, 0.002, `${name}'s way from the pointer`);
  await page.mouse.up();
  const after = await holdOf(page, joint);
  assertNear(after.position.distanceTo(wanted), 0, 0.002, `${name}'s way from where it was left`);
  assertNear(after.rotation.angleTo(before.rotation), 0, 1e-3, `${name}'s turn`);
  assertNear((await holdOf(page, otherJoint)).position.distanceTo(other.position), 0, 1e-5, "the other hand's move");
  await assertAims(page);
}

test("hands follow their dots, a further sight has dots, and a separate gun flips in one click", () =>
  withRigView(async (page) => {
    await assertHandFollows(page, "Support hand", ["hand_l", "hand_r"]);
    await assertHandFollows(page, "Support hand", ["hand_l", "hand_r"]);

    await type(page, "Find a setting", "sights.others");
    await button(page, "Add to mounts[0].sights.others").click();
    await choose(page, "Rear sight 2");
    const { sights } = (await shownRig(page)).mounts[0];
    await dragFrom(page, await onScreen(page, await handleAt(page, "Rear sight 2")), [0, -20]);
    const { others, rear_m } = (await shownRig(page)).mounts[0].sights;
    assert.ok(others[0].rear_m[2] > sights.others[0].rear_m[2] + 0.01);
    assert.deepEqual([others[0].front_m, rear_m], [sights.others[0].front_m, sights.rear_m]);

    // Without a clip, set-up makes a stance.
    await dropMade(page, "stick.gltf", stickFigure());
    await button(page, "Rifle").click();
    await showing(page, "stick.gltf", "Rifle");
    assert.ok(await button(page, "End for end").isDisabled(), "Its marked sights say which way it points.");
    await assertHandFollows(page, "Trigger hand", ["RightHand", "LeftHand"]);
    await assertHandFollows(page, "Support hand", ["LeftHand", "RightHand"]);

    // Another hold and back again leaves both hands where they were dragged to.
    const dragged = await shownMount(page);
    await type(page, "Length", "0.7");
    await type(page, "Length", "0");
    assertSameRig(await shownMount(page), dragged);

    // A shorter gun has its fore-end elsewhere, and the hand is moved as far from there.
    const handShiftM = async () => {
      const { position_m, support } = (await shownMount(page)).grips[1];
      return support.position_m[0] - position_m[0];
    };
    const shiftM = await handShiftM();
    await type(page, "Length", "0.6");
    assertNear(await handShiftM(), shiftM, 1e-4, "the support hand's shift");
    await page.getByLabel("Left-handed").click();
    await expectNotice(page, /grips\[1\]\.support were for the other hand/);
    assert.equal((await shownMount(page)).grips[1].support.weight, 0);

    // This pistol points along its +Z, with +Y up.
    await chooseFiles(page, "Open gun…", write("pistol.fbx", fbxGunIn(FBX_SPACES.centimetres, {}).text()));
    await showing(page, "stick.gltf", "pistol.fbx");
    const assertLies = async (ahead, up) => {
      const [{ gun }, { direction }] = [await holdOf(page, "RightHand"), await bore(page)];
      assertNear(new Vector3(0, 0, 1).transformDirection(gun).dot(direction), ahead, 0.01, "its +Z along the bore");
      assertNear(new Vector3(0, 1, 0).transformDirection(gun).y, up, 0.2, "its +Y's rise");
      await assertAims(page);
    };
    await assertLies(1, 1);
    await button(page, "End for end").click();
    await assertLies(-1, 1);
    await button(page, "Upside down").click();
    await assertLies(-1, -1);
    await button(page, "End for end").click();
    await assertLies(1, -1);
  }));

const rogue = realRig("rogue/Rogue.glb");
test("picking the Rogue's arm keeps its gun, and a click on the crossbow picks that one", { skip: rogue.skip }, () =>
  withRigView(async (page) => {
    const muzzleJoint = async () => (await shownRig(page)).mounts[0].muzzle.joint;
    await drop(page, rogue.path);
    await showing(page, "Rogue.glb");
    await page.getByText("Pick joints by hand").click();
    await button(page, "Pick shoulder").click();
    for (const joint of ["upperarm.r", "lowerarm.r", "wrist.r"]) {
      await page.mouse.click(...(await onScreen(page, await worldPosition(page, joint))));
    }
    await button(page, "Use these joints").click();
    assert.deepEqual(
      (await shownRig(page)).arms.map(({ hand }) => hand),
      ["wrist.r"],
    );
    assert.equal(await muzzleJoint(), "2H_Crossbow");
    await assertAims(page);

    // All the weapons hang from one place. The second point is on the stock, far from any joint.
    for (const alongM of [0, 0.6]) {
      await type(page, "Weapon", "");
      await button(page, "Pick weapon").click();
      const point = new Vector3(0, 0, alongM).applyMatrix4(await worldMatrix(page, "2H_Crossbow"));
      await page.mouse.click(...(await onScreen(page, point)));
      assert.equal(await page.getByLabel("Weapon", { exact: true }).inputValue(), "2H_Crossbow");
    }
  }),
);

test("a ring turns the bore, and the new bore is aimed", () =>
  withRigView(async (page) => {
    await page.keyboard.press("g");
    await choose(page, "Bore");
    const [x, y] = await onScreen(page, (await bore(page)).origin);
    for (let up = 20; !(await page.evaluate(() => workbench.rig.gizmo.controls.axis === "X")); up += 6) {
      assert.ok(up < 120, "The pointer met no ring.");
      await page.mouse.move(x - up / 2, y - up);
    }
    await page.mouse.down();
    await page.mouse.move(x, y - 50, { steps: 3 });
    await page.mouse.up();
    const { position, forward } = (await shownRig(page)).mounts[0].muzzle;
    assert.ok(angleDeg(new Vector3(...forward), new Vector3(0, 0, 1)) > 1);
    assertNear(forward[0], 0, 1e-5, "the bore's part along the ring's axis");
    assert.deepEqual(position, [0, 0, 0]);
    await assertAims(page);
  }));

test("another preset, more mounts and a scrubbed clip all aim", () =>
  withRigView(async (page) => {
    await page
      .getByRole("list", { name: "Presets" })
      .getByRole("button", { name: /^2\. .* one arm moves/ })
      .click();
    assert.deepEqual(
      (await shownRig(page)).mounts[0].grips.map(({ arm }) => arm),
      ["right"],
    );
    await assertAims(page);
    await button(page, "Add preset 1 as a mount").click();
    assert.deepEqual(
      (await shownRig(page)).mounts.map(({ grips }) => grips.length),
      [1, 2],
    );

    await page.getByLabel("Clip", { exact: true }).selectOption({ label: "Rifle|WeaponWalk" });
    const before = await worldPosition(page, "foot_l");
    await page.getByLabel("Time", { exact: true }).click();
    const scrubbed = await worldPosition(page, "foot_l");
    assert.ok(scrubbed.distanceTo(before) > 0.05);
    await assertAims(page, 1);

    await page.keyboard.press("p");
    const hasMoved = (from) => {
      const foot = workbench.rig.figure.value.body.character.joint("foot_l");
      return foot.getWorldPosition(foot.position.clone()).distanceTo(from) > 0.05;
    };
    await until(page, hasMoved, { ...scrubbed });
    await button(page, "Pause").click();

    await page.getByLabel("Clip", { exact: true }).selectOption({ label: "Pistol|WeaponIdle" });
    await button(page, "Use the clip shown").click();
    await button(page, "Add preset 1 as a mount").click();
    const muzzles = (await shownRig(page)).mounts.map(({ muzzle }) => muzzle.joint);
    assert.deepEqual(muzzles, ["muzzle", "muzzle", "pistol_muzzle"]);
    await assertAims(page, 2);
  }));

test("where set-up finds no arms, joints can be picked on the model", () =>
  withRigView(async (page) => {
    const crane = post();
    crane.nodes[1].children = [2];
    crane.nodes.push(
      { name: "Jib", translation: [0, -0.2, 0.3], children: [3] },
      { name: "Hook", translation: [0, 0.2, 0.3] },
    );
    await dropMade(page, "crane.gltf", crane);
    await page.getByText("Found no arms").waitFor();
    assert.ok(await button(page, "Save rig").isDisabled());
    await button(page, "Pick shoulder").click();
    for (const joint of ["Top", "Jib", "Hook"]) {
      await page.mouse.click(...(await onScreen(page, await worldPosition(page, joint))));
    }
    await type(page, "Weapon", "Nothing");
    await button(page, "Use these joints").click();
    await page.getByRole("alert").getByText("Nothing").waitFor();
    await type(page, "Weapon", "");
    await button(page, "Use these joints").click();
    const [{ upper, lower, hand }] = (await shownRig(page)).arms;
    assert.deepEqual([upper, lower, hand], ["Top", "Jib", "Hook"]);
    await assertAims(page);
    await button(page, "Undo").click();
    assert.equal(await shownRig(page), undefined);
  }));

test("the inspector refuses what can't compile, holds a new entry until it can, and a miss is explained", () =>
  withRigView(async (page) => {
    const original = await shownRig(page);
    await type(page, "Find a setting", "muzzle.joint");
    await type(page, "mounts[0].muzzle.joint", "nozzle");
    await page.getByRole("alert").getByText("nozzle").waitFor();
    assert.deepEqual(await shownRig(page), original);

    await type(page, "Find a setting", "pivot.joints");
    await button(page, "Add to mounts[0].pivot.joints").click();
    await page.getByText("isn't applied yet").waitFor();
    assert.deepEqual(await shownRig(page), original);
    await type(page, "mounts[0].pivot.joints[0]", "upper_arm_r");
    assert.deepEqual((await shownRig(page)).mounts[0].pivot.joints, ["upper_arm_r"]);

    await type(page, "Find a setting", "max_yaw");
    await type(page, "tracking.max_yaw_deg", "1");
    await page.getByText("farther round than the character may turn").waitFor();
    await button(page, "Remaining error").waitFor();
  }));

test("the character, its gun, the rig and the target survive a reload, however slow the storage", () =>
  withRigView(async (page) => {
    await dropMade(page, "stick.gltf", stickFigure());
    await button(page, "Rifle").click();
    await showing(page, "stick.gltf", "Rifle");
    await stallStorage(page);
    await dragFrom(page, await onScreen(page, await handleAt(page, "Target")), [-20, 30]);
    await type(page, "Find a setting", "max_yaw");
    await type(page, "tracking.max_yaw_deg", "77");
    const before = [await shownRig(page), await handleAt(page, "Target")];
    assert.equal(before[0].tracking.max_yaw_deg, 77);
    await reload(page);
    await showing(page, "stick.gltf", "Rifle");
    assert.deepEqual([await shownRig(page), await handleAt(page, "Target")], before);

    // A later edit that does reach the storage outranks those that didn't.
    await type(page, "Find a setting", "max_yaw");
    await type(page, "tracking.max_yaw_deg", "66");
    await stallStorage(page);
    await button(page, "Pistol").click();
    await showing(page, "stick.gltf", "Pistol");
    const asked = [];
    page.on("dialog", (dialog) => {
      asked.push(dialog.type());
      return dialog.accept();
    });
    await reload(page);
    assert.deepEqual(asked, ["beforeunload"], "A model that is still being written is worth a question.");
    await showing(page, "stick.gltf", "Rifle");
    assert.equal((await shownRig(page)).tracking.max_yaw_deg, 66);
  }));
