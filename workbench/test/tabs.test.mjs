// Several tabs share one project, and none loses another's work.
/* global workbench */
import assert from "node:assert/strict";
import { test } from "node:test";
import { stickFigure } from "../../tests/cli/support/models.mjs";
import { pairsOf } from "./project-support.mjs";
import { assertAims, dropMade, showing, shownRig, until, withRigView, write } from "./rig-support.mjs";
import {
  button,
  drop,
  expectNotice,
  field,
  openTab,
  reload,
  setSetting,
  stallStorage,
  weaponOf,
  weaponsOf,
  withWorkbench,
} from "./support.mjs";

const RATE = "fire_modes[0].rounds_per_minute";

/** Waits until the rifle has this rate and magazine. */
function rifleBecomes(page, ...wanted) {
  const hasThem = ([rate, size]) => {
    const [{ fire_modes, magazine }] = workbench.project.value.weapons;
    return fire_modes[0].rounds_per_minute === rate && magazine.size === size;
  };
  return until(page, hasThem, wanted);
}

function withTwoTabs(work) {
  return withWorkbench("pattern", async (older) => work(older, await openTab(older.context(), "pattern")));
}

test("an edit outlasts what is done in an older tab, and Undo takes back a tab's own work alone", () =>
  withTwoTabs(async (older, newer) => {
    await setSetting(older, "magazine.size", "41");
    await setSetting(newer, RATE, "777");
    await button(older, "Pistol").click();
    await setSetting(older, "equip_s", "0.9");
    await rifleBecomes(older, 777, 41);
    assert.equal((await weaponOf(newer)).name, "Rifle");
    const third = await openTab(older.context(), "pattern");
    await rifleBecomes(third, 777, 41);
    assert.equal((await weaponsOf(third))[2].equip_s, 0.9);

    await button(older, "Undo").click();
    await button(older, "Undo").click();
    await rifleBecomes(newer, 777, 30);
    await setSetting(older, RATE, "888");
    await rifleBecomes(newer, 888, 30);
    await button(newer, "Undo").click();
    await expectNotice(newer, /another tab has changed the same thing/);
    await rifleBecomes(newer, 888, 30);
    assert.equal(await button(newer, "Bring back").count(), 0);
  }));

test("edits that cross are joined, and where they clash the earlier is set aside", () =>
  withTwoTabs(async (older, newer) => {
    const { resume } = await stallStorage(older);
    await setSetting(newer, RATE, "777");
    await setSetting(older, RATE, "888");
    await setSetting(older, "magazine.size", "41");
    await resume();
    await rifleBecomes(newer, 888, 41);
    await older.close();
    await reload(newer);
    await newer.getByText('took the place of the weapon "Rifle"').waitFor();
    await button(newer, "Bring back").click();
    await rifleBecomes(newer, 777, 41);
    await button(newer, "Bring back").waitFor({ state: "detached" });
  }));

test("a weapon that one tab removes takes nothing from the one that another edits and pairs meanwhile", () =>
  withTwoTabs(async (older, newer) => {
    const namesIn = (names) => `${workbench.project.value.weapons.map(({ name }) => name)}` === names;
    await button(newer, "Pistol").click();
    await field(newer, "Gun").selectOption("Sniper");
    await until(older, () => workbench.pairs.value[2]);
    const { resume } = await stallStorage(older);
    await button(older, "Remove").click();
    await setSetting(newer, "name", "Sidearm");
    await field(newer, "Add a weapon").selectOption("A copy");
    await resume();
    for (const page of [older, newer]) {
      await until(page, namesIn, "Shotgun,Sidearm,Sniper,Sidearm 2");
      assert.deepEqual(await pairsOf(page), { Sidearm: "Sniper", "Sidearm 2": "Sniper" });
    }
    await button(newer, "Sidearm").click();
    await button(older, "Undo").click();
    await until(newer, namesIn, "Rifle,Shotgun,Sidearm,Sniper,Sidearm 2");
    assert.equal((await weaponOf(newer)).name, "Sidearm");
    assert.equal(await button(newer, "Bring back").count(), 0);
  }));

test("tabs that both close before their edits are written keep them all", () =>
  withTwoTabs(async (older, newer) => {
    const third = await openTab(older.context(), "pattern");
    await stallStorage(third);
    await setSetting(newer, RATE, "777");
    await setSetting(older, "magazine.size", "41");
    for (const page of [older, newer]) await page.goto("about:blank");
    await reload(third);
    await rifleBecomes(third, 777, 41);
    assert.equal(await button(third, "Bring back").count(), 0);
  }));

test("one tab's character never gets another's rig, and both can be had again", () =>
  withRigView(async (older) => {
    const newer = await openTab(older.context(), "rig");
    await showing(newer, "Mannequin");
    const { resume } = await stallStorage(older);
    await dropMade(newer, "stick.gltf", stickFigure());
    await setSetting(older, "tracking.max_yaw_deg", "77");
    const mannequinRig = await shownRig(older);
    await resume();
    await showing(newer, "Mannequin");
    await older.close();
    await reload(newer);
    await showing(newer, "Mannequin");
    assert.deepEqual(await shownRig(newer), mannequinRig);

    await button(newer, "Bring back").click();
    await showing(newer, "stick.gltf");
    assert.equal((await shownRig(newer)).arms[0].hand, "RightHand");
    await assertAims(newer);
    await newer.getByText("took the place of the mannequin and its rig").waitFor();
    await button(newer, "Bring back").click();
    await showing(newer, "Mannequin");
    assert.deepEqual(await shownRig(newer), mannequinRig);
  }));

test("a character that is opened in one tab sets aside the one that another was working on", () =>
  withRigView(async (older) => {
    await dropMade(older, "first.gltf", stickFigure());
    await setSetting(older, "tracking.max_yaw_deg", "77");
    const newer = await openTab(older.context(), "rig");
    await showing(newer, "first.gltf");
    await button(older, "Pistol").click();
    await until(newer, () => workbench.pairs.value[2]);
    await older.getByRole("tab", { name: "Pattern" }).click();
    await setSetting(older, "magazine.size", "41");
    await until(newer, () => workbench.project.value.weapons[2].magazine.size === 41);

    // A new project takes the weapons too, and they come back with their guns.
    await button(newer, "New project").click();
    await button(older, "Bring back").click();
    await until(newer, () => workbench.project.value.weapons[2].magazine.size === 41);
    assert.deepEqual(await pairsOf(newer), { Pistol: "Pistol" });
    await button(newer, "Remove Pistol").click();
    await button(newer, "Bring back").waitFor();
    await button(newer, "Undo").click();
    await button(older, "Bring back").waitFor({ state: "detached" });
    await button(newer, "Bring back").waitFor({ state: "detached" });

    await drop(newer, write("second.gltf", stickFigure()));
    await button(newer, "Bring back").waitFor();
    await older.close();
    await reload(newer);
    await button(newer, "Bring back").click();
    await until(newer, () => workbench.rig.figure.value?.body.name === "first.gltf");
    assert.equal((await shownRig(newer)).tracking.max_yaw_deg, 77);
    await newer.getByText("took the place of second.gltf").waitFor();
    await button(newer, "Discard").click();
    await button(newer, "Discard").waitFor({ state: "detached" });
  }));
