// A project's several guns, the weapons that fire from them, and what outlasts exporting a model again.
/* global workbench */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { init, Rig, Weapon } from "boresight";
import { Character, WeaponHandler } from "boresight/three";
import { assertNear, Folder } from "../../tests/cli/support/command.mjs";
import { Judge } from "../../tests/cli/support/judge.mjs";
import { stickClipFile, stickFigure } from "../../tests/cli/support/models.mjs";
import { parse } from "../../web/test/support/models.mjs";
import { pairsOf } from "./project-support.mjs";
import { assertAims, assertSameRig, bore, expectError, handleAt, showing, shownRig } from "./rig-support.mjs";
import { withRigView, worldPosition } from "./rig-support.mjs";
import { button, drop, expectNotice, field, reload, save, setSetting, type } from "./support.mjs";

/** A built-in gun as a .gltf file, with its meshes' node called "Cube", as a modelling program would leave it. */
function exported(name, scale = 1) {
  const glb = readFileSync(`build/mannequin/${name}.glb`);
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.subarray(20, end).toString());
  json.buffers[0].uri = `data:application/octet-stream;base64,${Buffer.from(glb.subarray(end + 8)).toString("base64")}`;
  Object.assign(json.nodes[json.scenes[0].nodes[0]], { name: "Cube", scale: [scale, scale, scale] });
  return json;
}

const tab = (page, name) => page.getByRole("tab", { name }).click();

test("each gun has its own mount, hold and weapon, and the saved rig serves a game with them all", (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    const files = { "stick.gltf": stickFigure(), "long.gltf": exported("rifle"), "small.gltf": exported("pistol") };
    // Names alone lead both guns to the first mount, whose gun's node the other has too.
    const { nodes, scenes } = files["long.gltf"];
    Object.assign(nodes[scenes[0].nodes[0]], { name: "Body" }).children.push(nodes.push({ name: "Cube" }) - 1);
    for (const [name, content] of Object.entries(files)) folder.write(name, content);
    await drop(page, folder.path("stick.gltf"), folder.path("small.gltf"));
    await expectNotice(page, 'The weapon "Pistol" fires from small.gltf.');
    await drop(page, folder.path("long.gltf"));
    await expectNotice(page, 'The weapon "Rifle" fires from long.gltf.');
    await showing(page, "stick.gltf", "long.gltf");
    await field(page, "Left-handed").check();
    await type(page, "Length", "0.7");
    await setSetting(page, "mounts[1].sights.eye_relief_m", "0.11");
    await assertAims(page, 1);
    await reload(page);
    await showing(page, "stick.gltf", "long.gltf");
    assert.ok(await field(page, "Left-handed").isChecked());
    await button(page, "small.gltf").click();
    assert.deepEqual(
      [await field(page, "Left-handed").isChecked(), await field(page, "Length").inputValue()],
      [false, "0"],
    );

    const { path, text } = await save(page, "Save rig");
    const rig = JSON.parse(text);
    const hands = ["RightHand", "LeftHand"];
    assert.deepEqual(
      rig.mounts.map(({ attachment }) => attachment.joint),
      hands,
    );
    for (const [at, gun] of ["small.gltf", "long.gltf"].entries()) {
      const { stdout, stderr } = folder.run(
        "aim stick.gltf --attach",
        gun,
        ["--rig", path],
        "--target 1,2,6 -o out.glb --json",
      );
      assert.doesNotMatch(stderr, /another gun/);
      assert.equal(JSON.parse(stdout).preset, at + 1);
    }
    await init();
    const [body, ...guns] = await Promise.all(Object.values(files).map((file) => parse(file)));
    const weapons = ["First", "Second"].map((name) => Weapon.from({ name }));
    const onWarning = (message) => assert.doesNotMatch(message, /another gun/);
    new WeaponHandler(new Character(body), { weapons, guns, rig: Rig.read(text), onWarning }).update(0);
    const handOf = (object) => (hands.includes(object.name) ? object.name : handOf(object.parent));
    assert.deepEqual(
      guns.map(({ scene }) => handOf(scene)),
      ["LeftHand", "RightHand"],
    );

    folder.write("long.gltf", exported("rifle", 1.1));
    await drop(page, folder.path("long.gltf"));
    await expectNotice(page, /in place of the earlier long.gltf.* keeps its hold and your corrections/);
    const [, again] = (await shownRig(page)).mounts;
    assert.deepEqual([again.attachment.joint, again.sights.eye_relief_m], ["LeftHand", 0.11]);
    assertNear(again.gun.length, 1.1 * rig.mounts[1].gun.length, 1e-4, "the new file's length");
    assertNear(again.gun.length * again.attachment.scale[0], 0.7, 1e-4, "its length in the hand");
    await button(page, "Undo").click();

    // The rig's file has no choices and no pairs, and here has its mounts in the other order.
    folder.write("turned.json", { ...rig, mounts: rig.mounts.toReversed() });
    await drop(page, folder.path("turned.json"));
    await expectNotice(page, /^Opened turned.json/);
    await showing(page, "stick.gltf", "long.gltf");
    assert.deepEqual(
      [await field(page, "Left-handed").isChecked(), await field(page, "Length").inputValue()],
      [true, "0.7"],
    );
    await setSetting(page, "mounts[0].name", "renamed");
    await button(page, "Remove small.gltf").click();
    assert.deepEqual(await pairsOf(page), { Rifle: "long.gltf" });
    await button(page, "Undo").click();

    await tab(page, "Pattern");
    await button(page, "Rifle").click();
    await field(page, "Add a weapon").press("ArrowDown");
    await page.keyboard.press("Escape");
    assert.equal(await button(page, "Rifle 2").count(), 0);
    await field(page, "Add a weapon").selectOption("A copy");
    await setSetting(page, "name", "Carbine");
    await field(page, "Add a weapon").selectOption("A new sniper");
    await field(page, "Gun").selectOption("Shotgun");
    await field(page, "Gun").locator("option:checked", { hasText: "Shotgun" }).waitFor({ state: "attached" });
    await button(page, "Rifle").click();
    await button(page, "Remove").click();
    assert.deepEqual(await pairsOf(page), { Pistol: "small.gltf", Carbine: "long.gltf", "Sniper 2": "Shotgun" });
    await button(page, "Undo").click();
    assert.equal(await field(page, "Gun").locator("option:checked").textContent(), "long.gltf");
    await field(page, "Gun").selectOption("Automatic");
    assert.equal((await pairsOf(page)).Rifle, undefined);

    const more = [..."abcdef"].map(
      (name) => (folder.write(`${name}.gltf`, files["small.gltf"]), folder.path(`${name}.gltf`)),
    );
    await drop(page, ...more);
    await expectError(page, /holds 8 mounts, so there is no room for f.gltf/);

    for (const [gun, notice] of [
      ["shotgun", /^Opened scene.gltf\./],
      ["sniper", /^Opened scene.gltf\./],
      ["sniper", /in place of the earlier scene.gltf/],
    ]) {
      folder.write("scene.gltf", exported(gun));
      await drop(page, folder.path("scene.gltf"));
      await expectNotice(page, notice);
    }
    const namesakes = page.getByRole("button", { name: /^Remove scene.gltf/ });
    assert.equal(await namesakes.count(), 2, "downloads of different guns share that name");
  }));

test("a character that is exported again keeps its rig, guns, clips and pairs, and another keeps the guns", (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    const open = async (name, figure, said) => {
      folder.write(name, figure);
      await drop(page, folder.path(name));
      await expectNotice(page, said);
    };
    const clipNames = () =>
      page.evaluate(() => workbench.rig.figure.value.body.character.animations.map(({ name }) => name));
    await open("hero.gltf", stickFigure(), /^Opened/);
    await open("crouch.gltf", stickClipFile(), /^Opened/);
    await open("small.gltf", exported("pistol"), /^Opened/);
    await setSetting(page, "tracking.max_yaw_deg", "71");
    const rig = await shownRig(page);
    await open("hero_v2.gltf", stickFigure(), "the same character, so it keeps its rig, 1 gun and its files of clips");
    await showing(page, "hero_v2.gltf", "small.gltf");
    assert.deepEqual(
      [await shownRig(page), await clipNames(), await pairsOf(page)],
      [rig, ["crouch"], { Pistol: "small.gltf" }],
    );

    const tall = stickFigure();
    for (const node of tall.nodes) node.translation = node.translation.map((each) => 1.2 * each);
    await open("hero_v2.gltf", tall, "the rig was fitted again");
    folder.text("setup hero_v2.gltf --attach small.gltf --set tracking.max_yaw_deg=71 -o tall.json");
    assertSameRig(await shownRig(page), folder.readJson("tall.json"));

    await open("other.gltf", stickFigure(), /in place of hero_v2.gltf and its rig.* It holds small.gltf/);
    await showing(page, "other.gltf", "small.gltf");
    folder.text("setup other.gltf --attach small.gltf -o other.json");
    assertSameRig(await shownRig(page), folder.readJson("other.json"));
    assert.deepEqual([await clipNames(), await pairsOf(page)], [[], { Pistol: "small.gltf" }]);

    // Arms that set-up wouldn't have named so were picked by hand.
    const arms = [{ name: "main", upper: "RightUpperArm", lower: "RightForearm", hand: "RightHand" }];
    await button(page, "Remove small.gltf").click();
    await open("picked.json", { kind: "rig", arms, mounts: [{ muzzle: { joint: "Muzzle" } }] }, /^Opened/);
    await tab(page, "Pattern");
    await tab(page, "Rig");
    assert.ok(await field(page, "Elbow").isVisible());
    assert.deepEqual(
      [await field(page, "Elbow").inputValue(), await field(page, "Weapon").inputValue()],
      ["RightForearm", "Muzzle"],
    );
  }));

test("each mount of an opened rig is shown in its own clip, in the pose that the command gives it", (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    const mannequin = resolve("build/mannequin/mannequin.glb");
    await field(page, "Clip").selectOption({ label: "Pistol|WeaponIdle" });
    await button(page, "Use the clip shown").click();
    await button(page, "Add preset 1 as a mount").click();
    const { path } = await save(page, "Save rig");
    await button(page, "New project").click();
    await drop(page, path);
    await expectNotice(page, /^Opened/);

    for (const mount of [1, 0]) {
      await field(page, "Mount shown").selectOption(`${mount}`);
      const target = (await handleAt(page, "Target")).toArray().join();
      const report = folder.json(
        "aim",
        [mannequin, "--rig", path],
        `--preset ${mount + 1} --target ${target} -o out.glb`,
      );
      assert.equal(
        await field(page, "Clip").locator("option:checked").textContent(),
        ["Aim", "Pistol|WeaponIdle"][mount],
      );
      await field(page, "Time").press("Home");
      const judge = new Judge(folder.read("out.glb"), report);
      const pose = judge.aimed(0);
      assertNear(
        (await bore(page, mount)).origin.distanceTo(judge.muzzle(pose).origin),
        0,
        1e-4,
        "the muzzles' distance",
      );
      const elbow = judge.model.point(pose, report.arms[0].lower, [0, 0, 0]);
      assertNear((await worldPosition(page, "forearm_r")).distanceTo(elbow), 0, 1e-4, "the elbows' distance");
    }
  }));
