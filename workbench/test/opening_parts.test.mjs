// A model's files come in any order, or in a folder among others.
/* global workbench */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { mkdirSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ballFigure } from "../../tests/cli/support/models.mjs";
import { fbxFigure } from "./rig-models.mjs";
import { dropMade, expectError, showing, shownRig, until, withRigView, write } from "./rig-support.mjs";
import { button, drop, expectNotice, reload, scratch, setSetting, weaponsOf } from "./support.mjs";

/** A black BMP, which its width tells from the others. */
function image(width) {
  const bytes = Buffer.alloc(54 + 4 * width);
  bytes.write("BM");
  for (const [at, value] of [
    [2, bytes.length],
    [10, 54],
    [14, 40],
    [18, width],
    [22, 1],
    [26, 1 + (32 << 16)],
  ]) {
    bytes.writeUInt32LE(value, at);
  }
  return bytes;
}

/** A figure whose buffer is "ball.bin", with a primitive for each image. */
function figureWith(...uris) {
  const figure = ballFigure(2);
  const [{ byteLength, uri }] = figure.buffers;
  const gltf = {
    ...figure,
    buffers: [{ byteLength, uri: "ball.bin" }],
    meshes: [{ primitives: uris.map((_, material) => ({ attributes: { POSITION: 0 }, material })) }],
    materials: uris.map((_, index) => ({ pbrMetallicRoughness: { baseColorTexture: { index } } })),
    textures: uris.map((_, source) => ({ source })),
    images: uris.map((uri) => ({ uri })),
  };
  return { gltf, bin: Buffer.from(uri.split(",")[1], "base64") };
}

function writeFolder(name, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, path)), { recursive: true });
    write(join(name, path), content);
  }
  return join(scratch, name);
}

function showsImages(page, widths) {
  const hasWidths = (widths) => {
    const found = [];
    workbench.rig?.figure.value?.body.source.scene.traverse(({ material }) =>
      found.push(material?.map?.image.width ?? []),
    );
    return String(found.flat()) === String(widths);
  };
  return until(page, hasWidths, widths);
}

test("a model waits for its buffer and takes its images later, and a folder opens whatever else it holds", () =>
  withRigView(async (page) => {
    const late = figureWith("maps/my%20skin.bmp", "hair.bmp");
    await drop(page, write("late.gltf", late.gltf));
    await expectNotice(page, /late.gltf needs "ball.bin"/);
    await drop(page, write("hair.bmp", image(3)));
    await expectNotice(page, /late.gltf needs "ball.bin"/);
    await drop(page, write("ball.bin", late.bin.subarray(0, 10)));
    await expectError(page, /ball.bin is cut short, at 10 of/);
    await drop(page, write("ball.bin", late.bin));
    await expectNotice(page, /late.gltf is shown without my skin.bmp/);
    await showsImages(page, [1, 3]);

    await setSetting(page, "tracking.max_yaw_deg", "77");
    const rig = await shownRig(page);
    await drop(page, write("My Skin.BMP", image(2)));
    await showsImages(page, [2, 3]);
    assert.deepEqual(await shownRig(page), rig);
    await button(page, "Undo").click();
    await showsImages(page, [1, 3]);

    const hero = figureWith("body/color.bmp", "../head/color.bmp", "color.bmp");
    const weapon = (name) => ({ kind: "weapon", name, spray: { file: "spray.csv" } });
    const pack = writeFolder("pack", {
      "models/hero.gltf": hero.gltf,
      "models/hero.fbx": "The same in another format, which isn't read",
      "models/ball.bin": hero.bin,
      "models/body/color.bmp": image(4),
      "head/color.bmp": image(5),
      "models/color.bmp": image(6),
      "old/color.bmp": image(7),
      "smg/weapon.json": weapon("smg"),
      "smg/spray.csv": "yaw,pitch\n0,1\n",
      "lmg/weapon.json": weapon("lmg"),
      "lmg/spray.csv": "yaw,pitch\n0,2\n",
      "package.json": { name: "game" },
      "prices.csv": "item,price\nhat,3\n",
      ...Object.fromEntries(
        [".DS_Store", "Thumbs.db", "models/._hero.gltf", "hero.gltf.meta", "LICENSE", "hero.blend"].map((name) => [
          name,
          "\0",
        ]),
      ),
    });
    await drop(page, pack);
    await expectNotice(page, "Opened lmg/weapon.json, hero.gltf and smg/weapon.json");
    await showsImages(page, [4, 5, 6]);
    const sprays = (await weaponsOf(page)).map(({ name, spray }) => `${name} ${spray.points_deg}`);
    assert.deepEqual(sprays.slice(0, 2), ["lmg 0,2", "smg 0,1"]);

    await drop(page, writeFolder("sources", { "hero.blend": "BLENDER", "notes.txt": "To do" }));
    await expectError(page, /The folder sources has nothing that can be opened/);
    const huge = writeFolder("game", { "level.glb": "" });
    truncateSync(join(huge, "level.glb"), 2e9);
    await drop(page, huge);
    await expectError(page, /game holds more than 1000 MB/);

    await reload(page);
    await showing(page, "hero.gltf");
    await showsImages(page, [4, 5, 6]);
    assert.equal(await page.evaluate(() => Object.keys(workbench.project.value.character.files).length), 5);

    // FBXLoader alone takes a text file for a binary one by a letter such as this "a".
    await dropMade(page, "remark.fbx", `;a remark\n${fbxFigure()}`);
  }));
