// The Rig view says when a rig was made for another character or gun, and only then.
/* global workbench */
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import { Folder, REAL_CHARACTERS, realRig } from "../../tests/cli/support/command.mjs";
import { stickFigure } from "../../tests/cli/support/models.mjs";
import { FBX_SPACES, fbxFigure, fbxFigureIn, fbxGunIn } from "./rig-models.mjs";
import {
  assertAims,
  assertSameRig,
  dragFrom,
  handleAt,
  onScreen,
  showing,
  shownRig,
  withRigView,
} from "./rig-support.mjs";
import { button, drop, expectNotice, field, reload, save, setSetting, type } from "./support.mjs";

const MANNEQUIN = resolve("build/mannequin/mannequin.glb");
const rogue = realRig("rogue/Rogue.glb");

const card = (page) => page.getByRole("alert", { name: "Misfit" });

async function open(page, ...paths) {
  await drop(page, ...paths);
  await expectNotice(page, /^Opened/);
}

async function assertFits(page) {
  assert.deepEqual(await card(page).allInnerTexts(), []);
}

/** Here, and in the command line once it is saved. */
async function assertFitsBoth(page, folder, ...model) {
  const { path } = await save(page, "Save rig");
  await assertFits(page);
  const { status, stderr } = folder.run("setup", model, ["--rig", path]);
  assert.equal(status, 0, stderr);
  assert.doesNotMatch(stderr, /made for another/);
}

function tallFigure() {
  const figure = stickFigure();
  for (const node of figure.nodes) node.translation = node.translation.map((each) => 1.2 * each);
  return figure;
}

test("another character's rig is called that, through edits and a reload, until it is set up afresh", (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    folder.write("short.gltf", stickFigure());
    folder.write("tall.gltf", tallFigure());
    folder.text("setup short.gltf --attach pistol -o short.json");
    folder.text("setup tall.gltf --attach pistol --set attach.left_handed=true -o tall.json");
    const saysSo = () => card(page).getByText("This rig wasn't made for tall.gltf.").waitFor();
    await open(page, folder.path("tall.gltf"), folder.path("short.json"));
    await saysSo();
    await button(page, "Pistol").click();
    await showing(page, "tall.gltf", "Pistol");
    await setSetting(page, "tracking.max_yaw_deg", "66");
    await field(page, "Left-handed").check();
    await reload(page);
    await saysSo();

    await button(page, "Set up afresh").click();
    await expectNotice(page, /That replaced the rig/);
    await assertFits(page);
    assertSameRig(await shownRig(page), folder.readJson("tall.json"));
    await button(page, "Undo").click();
    await saysSo();
    await open(page, folder.path("tall.json"));
    await assertFits(page);
  }));

test("another gun's mount is called that, until its own gun is opened or it alone is set up afresh", (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    folder.write("stick.gltf", stickFigure());
    const corrections = "--set tracking.max_yaw_deg=71 --set mounts[0].sights.eye_relief_m=0.123";
    folder.text("setup stick.gltf --attach rifle -o rifle.json", corrections);
    folder.text("setup stick.gltf --attach pistol --set tracking.max_yaw_deg=71 -o pistol.json");
    const [rifle, pistol] = ["rifle.json", "pistol.json"].map((name) => folder.readJson(name));
    const saysSo = () => card(page).getByText("This mount wasn't made for pistol.glb.").waitFor();
    await open(page, folder.path("stick.gltf"), resolve("build/mannequin/pistol.glb"), folder.path("rifle.json"));
    await saysSo();

    await button(page, "Rifle").click();
    await showing(page, "stick.gltf", "Rifle");
    await assertFits(page);
    assertSameRig(await shownRig(page), { ...rifle, mounts: [...rifle.mounts, ...pistol.mounts] });
    await button(page, "Undo").click();
    await saysSo();
    await button(page, "Set up afresh").click();
    await expectNotice(page, /That replaced the mount/);
    await assertFits(page);
    assertSameRig(await shownRig(page), pistol);

    folder.write("both.json", { ...rifle, mounts: [...rifle.mounts, ...pistol.mounts] });
    await open(page, folder.path("both.json"));
    assert.equal(await field(page, "Mount shown").inputValue(), "1");
    await assertFits(page);
    await assertAims(page, 1);
    await field(page, "Mount shown").selectOption("0");
    await page.getByText("This mount is for a separate gun").waitFor();
  }));

test("a rig with no measurements, as release 0.1.0 saved it, is judged by its hulls and its gun's length", (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    folder.text("setup", [MANNEQUIN], "--attach rifle -o new.json");
    const rig = folder.readJson("new.json");
    delete rig.made_for;
    delete rig.mounts[0].gun.bounds;
    folder.write("old.json", rig);
    await open(page, resolve("build/mannequin/pistol.glb"), folder.path("old.json"));
    await card(page).getByText("another gun").waitFor();
    await open(page, resolve("build/mannequin/rifle.glb"));
    await assertFits(page);
    await setSetting(page, "mounts[0].sights.eye_relief_m", "0.2");
    await assertFitsBoth(page, folder, MANNEQUIN, "--attach", "rifle");

    await setSetting(page, "mounts[0].gun.length", "0.5");
    await card(page).getByText("another gun").waitFor();
    const { path } = await save(page, "Save rig");
    assert.match(folder.run("setup", [MANNEQUIN], "--attach rifle", ["--rig", path]).stderr, /made for another gun/);
  }));

test("the command's rig for an FBX character and gun fits, and still does once it is corrected", (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    folder.write("gun.fbx", fbxGunIn(FBX_SPACES.zUpInches).binary());
    const model = ["hero.fbx", "--attach", "gun.fbx"];
    for (const hero of [...Object.values(FBX_SPACES).map((space) => fbxFigureIn(space).binary()), fbxFigure()]) {
      folder.write("hero.fbx", hero);
      folder.text("setup", model, "-o rig.json");
      await open(page, ...["hero.fbx", "gun.fbx", "rig.json"].map((name) => folder.path(name)));
      await assertFits(page);
    }
    await dragFrom(page, await onScreen(page, await handleAt(page, "Muzzle")), [15, -10]);
    await setSetting(page, "space.units_per_metre", "1.25");
    await field(page, "Left-handed").check();
    await type(page, "Length", "0.3");
    await assertFitsBoth(page, folder, ...model);

    await page.getByText("Pick joints by hand").click();
    await type(page, "Weapon", "Muzzle");
    await type(page, "One metre", "0.8");
    await button(page, "Use these joints").click();
    assert.equal((await shownRig(page)).space.units_per_metre, 0.8);
    await assertFitsBoth(page, folder, "hero.fbx");
  }));

test("the command's rig for each real character fits", { skip: REAL_CHARACTERS[0].skip }, (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    for (const { path } of REAL_CHARACTERS) {
      folder.text("setup", [path], "-o rig.json");
      const buffers = path.endsWith(".gltf") ? [path.replace(/gltf$/, "bin")] : [];
      await open(page, path, ...buffers, folder.path("rig.json"));
      await assertFits(page);
    }
  }),
);

test(
  "a character's own gun is told from another, and a muzzle may move to another by hand",
  { skip: rogue.skip },
  (context) =>
    withRigView(async (page) => {
      const folder = new Folder(context);
      folder.text("setup", [rogue.path], "--muzzle 1H_Crossbow -o small.json");
      const rig = folder.readJson("small.json");
      rig.mounts[0].muzzle.joint = "2H_Crossbow";
      rig.mounts[0].gun.bounds.high = rig.mounts[0].gun.bounds.high.map((each) => 3 * each);
      folder.write("moved.json", rig);
      await open(page, rogue.path, folder.path("moved.json"));
      await card(page).getByText("the gun that Rogue.glb has").waitFor();
      await button(page, "Set up afresh").click();
      await assertFitsBoth(page, folder, rogue.path);
      assert.equal(await page.evaluate(() => workbench.project.value.rig.mounts[0].muzzle.joint), "2H_Crossbow");
      await setSetting(page, "mounts[0].muzzle.joint", "1H_Crossbow");
      await assertFitsBoth(page, folder, rogue.path);
    }),
);
