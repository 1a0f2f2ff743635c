// A whole project saves as one zip, and opens from it however that has been handled since.
/* global workbench */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { test } from "node:test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { Folder } from "../../tests/cli/support/command.mjs";
import { stickClipFile, stickFigure } from "../../tests/cli/support/models.mjs";
import { pairsOf } from "./project-support.mjs";
import { FBX_SPACES, fbxGunIn } from "./rig-models.mjs";
import { assertAims, expectError, showing, withRigView, write } from "./rig-support.mjs";
import { button, drop, expectNotice, field, reload, save, setSetting, type, weaponOf } from "./support.mjs";

/** The workbench saved it in version 1 of the format. It must never be edited. */
const FIXTURE = resolve("tests/fixtures/project-1/stick.boresight.zip");

/** All of the project but its ids, with each file's bytes. */
async function contentOf(page) {
  const read = () => {
    const { weapons, weaponSlots, mountSlots, character, rig, target, picks } = workbench.project.value;
    const mounts = mountSlots?.map(({ gun, setup = {} }) => ({ gun, setup }));
    const content = {
      weapons,
      origins: weaponSlots.map(({ origin }) => origin),
      mounts,
      character,
      rig,
      target,
      picks,
    };
    const plain = (key, value) => (value instanceof ArrayBuffer ? new Uint8Array(value).join() : value);
    return JSON.stringify({ ...content, weapon: workbench.weapon.value.name }, plain);
  };
  return { ...JSON.parse(await page.evaluate(read)), pairs: await pairsOf(page) };
}

const zipped = (name, files) => write(name, Buffer.from(zipSync(files)));
const renamed = (files, rename) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [rename(path), bytes]));

/** Where a zip's directory describes a file. */
const entryOf = (zip, path) => zip.lastIndexOf(path) - 46;

test("a saved project opens whole, from its zip, its folder or another zip of that, and its parts serve the command", (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    const clip = stickClipFile();
    mkdirSync(folder.path("in/Keys"), { recursive: true });
    folder.write("in/Keys/Über.bin", Buffer.from(clip.buffers[0].uri.split(",")[1], "base64"));
    clip.buffers[0].uri = "Keys/%C3%9Cber.bin";
    folder.write("in/crouch.gltf", clip);
    folder.write("in/héros 英雄.gltf", stickFigure());
    folder.write("aux.fbx", fbxGunIn(FBX_SPACES.centimetres).binary());
    await drop(page, folder.path("in"), folder.path("aux.fbx"));
    await showing(page, "héros 英雄.gltf", "aux.fbx");
    await button(page, "Rifle").click();
    await showing(page, "héros 英雄.gltf", "Rifle");
    await field(page, "Left-handed").check();
    await page.locator("summary", { hasText: "Target" }).click();
    await type(page, "Target z", "5");
    await page.getByRole("tab", { name: "Pattern" }).click();
    await button(page, "Sniper").click();
    await setSetting(page, "name", "../rifle");
    const before = await contentOf(page);
    const { path } = await save(page, "Save project");
    assert.match(path, /héros-英雄\.boresight\.zip$/);

    const files = unzipSync(readFileSync(path));
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(dirname(folder.path(`out/${name}`)), { recursive: true });
      writeFileSync(folder.path(`out/${name}`), bytes);
    }
    const model = [
      "out/character/héros 英雄.gltf",
      "--clips",
      "out/clips/1-crouch/crouch.gltf",
      "--rig",
      "out/rig.json",
    ];
    const { status, stderr } = folder.run(
      "aim",
      model,
      "--attach out/guns/2-rifle/Rifle.glb --target 1,2,6 -o aimed.glb",
    );
    assert.deepEqual([status, stderr], [0, ""]);
    assert.match(folder.text("weapon out/weapons/4-rifle.weapon.json"), /\.\.\/rifle/);

    const fromMac = renamed(files, (name) => `My project/${name.normalize("NFD")}`);
    fromMac["__MACOSX/My project/._project.json"] = strToU8("\0\x05\x16\x07");
    // Windows has no spelling for some letters in its code page, and some of its programs write backslashes.
    const fromWindows = renamed(files, (name) => `a/b/${name}`.replace(/[^ -~]/g, "_").replaceAll("/", "\\"));
    for (const source of [path, folder.path("out"), zipped("mac.zip", fromMac), zipped("windows.zip", fromWindows)]) {
      await button(page, "New project").click();
      assert.deepEqual(await pairsOf(page), {});
      await drop(page, source);
      await expectNotice(page, /^Opened/);
      assert.deepEqual(await contentOf(page), before, source);
    }
    await button(page, "Undo").click();
    assert.ok(await button(page, "New project").isDisabled());
    await button(page, "Redo").click();
    await button(page, "../rifle").click();
    await button(page, "Revert").click();
    assert.equal((await weaponOf(page)).name, "Sniper");
    await page.getByRole("tab", { name: "Rig" }).click();
    await reload(page);
    await showing(page, "héros 英雄.gltf", "Rifle");
    await assertAims(page, 1);
  }));

test("a project of version 1 opens, and a damaged, huge or later one is refused and changes nothing", () =>
  withRigView(async (page) => {
    await drop(page, FIXTURE);
    await showing(page, "stick.gltf", "gun.fbx");
    const before = await contentOf(page);
    assert.deepEqual(before.pairs, { Rifle: 0, Sidearm: "gun.fbx" });
    assert.deepEqual(
      [before.weapon, before.weapons[1].magazine.size, before.origins[1].name, before.rig.tracking.max_yaw_deg],
      ["Sidearm", 9, "Pistol", 71],
    );
    assert.deepEqual([before.character.clips[0].name, before.target[2]], ["crouch.gltf", 5]);
    assert.ok(await field(page, "Left-handed").isChecked());
    await assertAims(page, 1);

    const zip = readFileSync(FIXTURE);
    const files = unzipSync(zip);
    const manifest = JSON.parse(Buffer.from(files["project.json"]).toString());
    const edited = (name, changes) =>
      zipped(name, { ...files, "project.json": strToU8(JSON.stringify({ ...manifest, ...changes })) });
    const patched = (name, offset, value) => {
      const copy = Buffer.from(zip);
      copy.writeUInt32LE(value, entryOf(zip, "character/stick.gltf") + offset);
      return write(name, copy);
    };
    const { "rig.json": rig, ...others } = files;
    const cases = [
      [write("cut.zip", zip.subarray(0, zip.length - 40)), /cut.zip can't be opened. It is cut short or damaged/],
      [patched("flipped.zip", 16, 1), /cut short or damaged/],
      [patched("small.zip", 24, 10), /cut short or damaged/],
      [patched("huge.zip", 24, 4e9), /come to 4001 MB, and a project holds 1000 MB/],
      [edited("later.zip", { version: 2, weapons: "other" }), /A later workbench saved it/],
      [edited("none.zip", { weapons: [] }), /weapons should be a list of 1 to 8/],
      [edited("target.zip", { target: [1, "2", 3] }), /target\[1\] should be a number/],
      [zipped("lacking.zip", others), /It lacks rig.json/],
      [zipped("bad.zip", { ...files, "character/stick.gltf": rig }), /stick.gltf can't be opened/],
      [zipped("two.zip", { a: files, b: files }), /It holds 2 projects/],
      [zipped("other.zip", { "project.json": strToU8("{}") }), /is a ZIP archive. Unpack it/],
      [write("project.json", manifest), /Open the whole zip, or drop the whole folder/],
    ];
    for (const [path, message] of cases) {
      await drop(page, path);
      await expectError(page, message);
    }
    await drop(page, FIXTURE, write("smg.json", { kind: "weapon" }));
    await expectError(page, /Open it by itself/);
    assert.deepEqual(await contentOf(page), before);
  }));
