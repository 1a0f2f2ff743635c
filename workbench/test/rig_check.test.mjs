// The Rig view checks a rig and exports its aim, as the command line would.
/* global workbench */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { MathUtils, Vector3 } from "three";
import { assertNear, Folder, realRig } from "../../tests/cli/support/command.mjs";
import { validatorErrors } from "../../tests/cli/support/gltf.mjs";
import { angleDeg, Judge, MAX_AIM_ERROR_DEG, MAX_DRIFT_M } from "../../tests/cli/support/judge.mjs";
import { fbxFigure } from "./rig-models.mjs";
import {
  assertAims,
  dropMade,
  handleAt,
  showing,
  shownMount,
  shownRig,
  withRigView,
  worldPosition,
} from "./rig-support.mjs";
import { button, drop, field, save, setSetting } from "./support.mjs";

const checkCard = (page) => page.getByRole("region", { name: "Check" });

/** Presses Check, and compares what shows with the command's report on the saved rig. */
async function assertChecksAs(page, folder, ...command) {
  await button(page, "Check").click();
  const { path } = await save(page, "Save rig");
  const { findings, working_range } = JSON.parse(folder.run("check", ...command, ["--rig", path], "--json").stdout);
  await field(page, "Hip near map").waitFor();
  const listed = checkCard(page).locator("li > button");
  assert.deepEqual(
    await listed.locator("b").allInnerTexts(),
    findings.map(({ key }) => key),
  );
  assert.deepEqual(
    await listed.locator("small").allInnerTexts(),
    findings.map(({ remedy }) => remedy),
  );
  const [yaw, pitch] = [working_range.yaw_deg, working_range.pitch_deg].map((ends) => `${ends.join("° to ")}°`);
  await checkCard(page).getByText(`yaw ${yaw}, pitch ${pitch}`).waitFor();
}

async function clickMap(page, name, yawDeg, pitchDeg) {
  const { width, height } = await field(page, name).boundingBox();
  await field(page, name).click({ position: { x: width * (0.5 + yawDeg / 365), y: height * (0.5 - pitchDeg / 185) } });
}

/** Exports, validates, and judges every frame. The target is in model space, which is the stage's for these models. */
async function exported(page) {
  const [{ eye }, { muzzle }] = [await shownRig(page), await shownMount(page)];
  const target = (await handleAt(page, "Target")).toArray();
  const { path } = await save(page, "Export GLB");
  assert.deepEqual(await validatorErrors(path), []);
  const judge = new Judge(readFileSync(path), { clip: null, fps: 30, units_per_metre: 1 });
  const names = judge.model.json.nodes.map(({ name }) => name);
  judge.report.muzzle = { ...muzzle, node: names.indexOf(muzzle.joint) };
  judge.report.eye = { ...eye, node: names.indexOf(eye.joint) };
  const frames = Array.from({ length: Math.floor(30 * judge.result.duration) + 1 }, (_, frame) => frame);
  return { judge, names, frames, target };
}

function assertOnTarget({ judge, frames, target }) {
  for (const frame of frames)
    assertNear(judge.aimErrorDeg(frame, target), 0, MAX_AIM_ERROR_DEG, `frame ${frame}'s miss`);
}

test("a check agrees with the command, a click aims there, and a report goes when its subject changes", (context) =>
  withRigView(async (page) => {
    await page.setViewportSize({ width: 1024, height: 600 });
    await setSetting(page, "mounts[0].muzzle.position[2]", "0.1");
    await assertChecksAs(page, new Folder(context), "mannequin --sight 0");
    await checkCard(page).getByRole("list", { name: "Faults" }).getByText("muzzle_off_barrel").waitFor();

    const parts = [".rig-top", ".rig-tools", ".rig-reading", ".rig-look", ".rig-timeline", ".rig-scene canvas"];
    const boxes = await Promise.all(parts.map((part) => page.locator(part).boundingBox()));
    const overlap = (a, b, at, size) => Math.min(a[at] + a[size], b[at] + b[size]) - Math.max(a[at], b[at]);
    for (const [index, a] of boxes.entries()) {
      for (const b of boxes.slice(index + 1)) {
        assert.ok(
          Math.min(overlap(a, b, "x", "width"), overlap(a, b, "y", "height")) < 1,
          `${parts[index]} is covered.`,
        );
      }
    }

    // The pivot is within 30 cm of the neck, which is 1.2 degrees from 14 m. The mannequin's right is -X.
    await clickMap(page, "Sighted far map", 40, 20);
    const wanted = new Vector3().setFromSphericalCoords(1, MathUtils.degToRad(70), MathUtils.degToRad(-40));
    const toTarget = (await handleAt(page, "Target")).sub(await worldPosition(page, "neck"));
    assertNear(angleDeg(toTarget, wanted), 0, 1.2, "the target's angle from the click");
    assert.ok(await field(page, "Down the sights").isChecked());
    await page.keyboard.press("ArrowLeft");
    await checkCard(page).getByText("35°, 20°").waitFor();
    await checkCard(page).getByRole("button", { name: "angle_limited" }).click();
    await page.getByRole("region", { name: "Aim" }).getByText("farther round than the character may turn").waitFor();
    assert.ok(!(await field(page, "Down the sights").isChecked()));

    const assertStale = async (what) => {
      await checkCard(page).getByText(`The ${what} has changed`).waitFor();
      assert.equal(await checkCard(page).getByRole("img").count(), 0);
    };
    await setSetting(page, "tracking.max_yaw_deg", "50");
    await assertStale("rig");
    await button(page, "Undo").click();
    await field(page, "Hip near map").waitFor();
    await field(page, "Clip").selectOption({ label: "Rifle|WeaponWalk" });
    await assertStale("clip");
    await button(page, "Pistol").click();
    await assertStale("gun");
  }));

test("an exported clip aims in every frame, down the sights if ticked, with only the gun in use", () =>
  withRigView(async (page) => {
    await field(page, "Clip").selectOption({ label: "Rifle|WeaponWalk" });
    const before = await worldPosition(page, "foot_l");
    const hip = await exported(page);
    assertOnTarget(hip);
    assert.deepEqual(await worldPosition(page, "foot_l"), before);
    const durationS = await page.evaluate(() => Number(globalThis.document.querySelector("[aria-label=Time]").max));
    assertNear(hip.judge.result.duration, durationS, 1e-6, "its length");
    const footAt = (frame) => hip.judge.model.point(hip.judge.aimed(frame), hip.names.indexOf("foot_l"));
    assert.ok(hip.frames.some((frame) => footAt(frame).distanceTo(footAt(0)) > 0.2));
    assert.deepEqual(
      ["rifle", "shotgun", "pistol", "sniper"].filter((gun) => hip.names.includes(gun)),
      ["rifle"],
    );

    // The mannequin's muzzle joint has its +Z ahead and its +X to the left.
    await field(page, "Down the sights").check();
    const { judge, frames, target } = await exported(page);
    const { front_m, rear_m } = (await shownRig(page)).mounts[0].sights;
    const [front, back] = [front_m, rear_m].map(([forward, right, up]) => new Vector3(-right, up, forward));
    judge.report.sights = { front: front.toArray(), rear: back.add(front).toArray() };
    for (const frame of frames) assertNear(judge.sightsErrorM(frame, target), 0, MAX_DRIFT_M, "the sights' error");

    await dropMade(page, "figure.fbx", fbxFigure());
    await button(page, "Pistol").click();
    await showing(page, "figure.fbx", "Pistol");
    await assertAims(page);
    const armed = await exported(page);
    assertOnTarget(armed);
    const { model } = armed.judge;
    const isInHand = (node) =>
      node !== undefined && (armed.names[node] === "RightHand" || isInHand(model.parents.get(node)));
    assert.ok(model.json.nodes.some(({ mesh }, node) => mesh !== undefined && isInHand(node)));
    assert.equal(armed.names.filter((name) => name === "Hips").length, 1);
  }));

const rogue = realRig("rogue/Rogue.glb");
test(
  "the Rogue is checked as the command does, and exported with its texture and one weapon",
  { skip: rogue.skip },
  (context) =>
    withRigView(async (page) => {
      await drop(page, rogue.path);
      await showing(page, "Rogue.glb");
      await assertChecksAs(page, new Folder(context), [rogue.path]);
      await field(page, "Spare weapons").check();
      const file = await exported(page);
      assertOnTarget(file);
      assert.deepEqual(
        file.names.filter((name) => /Crossbow|Knife|Throwable/.test(name)),
        ["2H_Crossbow"],
      );
      assert.ok(
        file.judge.model.json.materials.every(({ pbrMetallicRoughness }) => pbrMetallicRoughness.baseColorTexture),
      );

      const doubts = page.getByRole("region", { name: "Doubts" });
      await doubts.getByText("The sights are off").waitFor();
      await doubts.getByRole("button", { name: "Turn them on" }).click();
      await doubts.waitFor({ state: "detached" });
      assert.ok(await page.evaluate(() => workbench.rig.figure.value.aim.rig.mounts[0].sights.enabled));
    }),
);
