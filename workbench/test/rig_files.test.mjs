// Rig files pass between the Rig view and the command line, and bad files do no harm.
/* global workbench */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { Folder } from "../../tests/cli/support/command.mjs";
import { Judge, MAX_AIM_ERROR_DEG } from "../../tests/cli/support/judge.mjs";
import { ballFigure, stickFigure } from "../../tests/cli/support/models.mjs";
import { FBX_SPACES, fbxFigure, fbxFigureIn } from "./rig-models.mjs";
import {
  assertAims,
  dragFrom,
  dropMade,
  expectError,
  handleAt,
  onScreen,
  showing,
  shownRig,
  withRigView,
  write,
} from "./rig-support.mjs";
import { button, choose, drop, expectNotice, save, type } from "./support.mjs";

const MANNEQUIN = resolve("build/mannequin/mannequin.glb");
const LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";

test("a rig that was edited and saved here aims in the command line", (context) =>
  withRigView(async (page) => {
    await dragFrom(page, await onScreen(page, await handleAt(page, "Muzzle")), [15, -10]);
    const { path, text } = await save(page, "Save rig");
    const { position } = JSON.parse(text).mounts[0].muzzle;
    assert.ok(Math.hypot(...position) > 0.01);

    const folder = new Folder(context);
    const report = folder.json("aim", [MANNEQUIN, "--rig", path], "--target 2,2,6 -o aimed.glb");
    assert.deepEqual(report.muzzle.position.map(Math.fround), position.map(Math.fround));
    assert.ok(new Judge(folder.read("aimed.glb"), report).aimErrorDeg(0, [2, 2, 6]) <= MAX_AIM_ERROR_DEG);
  }));

test("the command line's rig opens here, keeps its place for a gun, and is saved unchanged", (context) =>
  withRigView(async (page) => {
    const folder = new Folder(context);
    folder.write("stick.gltf", stickFigure());
    folder.text("setup stick.gltf --attach pistol --set tracking.max_yaw_deg=71 -o stick.json");
    await drop(page, folder.path("stick.gltf"), folder.path("stick.json"));
    await page.getByText("This mount is for a separate gun").waitFor();
    await button(page, "Pistol").click();
    await showing(page, "stick.gltf", "Pistol");
    await assertAims(page);
    assert.equal((await save(page, "Save rig")).text, folder.read("stick.json").toString());
  }));

test("a damaged model or rig gets a message, and loses nothing", () =>
  withRigView(async (page) => {
    await type(page, "Find a setting", "max_yaw");
    await type(page, "tracking.max_yaw_deg", "77");
    const before = await shownRig(page);
    const figure = stickFigure();
    const binaryFbx = fbxFigureIn(FBX_SPACES.zUpInches).binary();
    const cases = [
      [
        "cut.glb",
        readFileSync(MANNEQUIN).subarray(0, 5000),
        /cut.glb can't be opened. It is cut short, at 5000 of \d+ bytes/,
      ],
      ["empty.vrm", "", /empty.vrm can't be opened. It is empty/],
      ["cut.fbx", fbxFigure().slice(0, 60), /cut.fbx can't be opened/],
      ["half.fbx", binaryFbx.subarray(0, binaryFbx.length / 2), /half.fbx can't be opened. It is cut short/],
      ["part.fbx", fbxFigure().slice(0, -20), /part.fbx can't be opened. Its text is cut short/],
      ["cut.gltf", JSON.stringify(figure).slice(0, 200), /cut.gltf can't be opened. Its JSON is cut short/],
      ["lfs.fbx", LFS_POINTER, /lfs.fbx can't be opened. It is a Git LFS pointer.*git lfs pull/],
      ["lfs.json", LFS_POINTER, /lfs.json is a Git LFS pointer/],
      ["page.glb", "\n\n<!DOCTYPE html>\n<html>", /page.glb can't be opened. It is a web page/],
      ["hero.blend", Buffer.from([0x28, 0xb5, 0x2f, 0xfd]), /hero.blend is a Blender file. Export it/],
      ["skin.png", Buffer.from("\x89PNG\r\n", "latin1"), /skin.png is an image that no open model names/],
      ["noise.dat", Buffer.from([0xff, 0, 0, 0x80]), /noise.dat is no kind of file.*GLB, glTF/],
      ["no-scene.gltf", { asset: figure.asset }, /has no scene/],
      ["stray.gltf", { ...figure, scenes: [{ nodes: [99] }] }, /stray.gltf can't be opened/],
      ["loop.gltf", { ...figure, nodes: [{ children: [1] }, { children: [0] }] }, /loop.gltf can't be opened/],
      ["cut.json", JSON.stringify(before).slice(0, 300), /cut.json:1:/],
      ["other.json", { ...before, eye: { joint: "periscope" } }, /other.json doesn't suit Mannequin.*periscope/],
      ["bare.json", { ...before, mounts: [] }, /has no mount/],
    ];
    for (const [name, content, message] of cases) {
      await drop(page, write(name, content));
      await expectError(page, message);
    }
    await choose(page, "Open character…", write("notes.txt", "Not a model"));
    await expectError(page, /notes.txt is no kind of file that can be opened/);

    await showing(page, "Mannequin");
    assert.deepEqual(await shownRig(page), before);
    await assertAims(page);
    await button(page, "Undo").click();
    assert.ok(await button(page, "Undo").isDisabled());
  }));

test("a joint named like an HTML tag shows as text", () =>
  withRigView(async (page) => {
    const name = "<img src=x onerror=alert(1)> muzzle";
    const figure = stickFigure();
    figure.nodes.find((node) => node.name === "Muzzle").name = name;
    await dropMade(page, "tag.gltf", figure);
    assert.ok((await page.getByRole("list", { name: "Presets" }).innerText()).includes(name));
    assert.equal(await page.locator(`datalist option[value="${name}"]`).count(), 1);
    assert.equal(await page.locator("img").count(), 0);
    await assertAims(page);
  }));

test("a model whose buffer or image is on the web makes no request", () =>
  withRigView(async (page) => {
    // The page's policy would stop a request before Playwright saw it, so attempts are counted too.
    await page.evaluate(() => {
      workbench.stopped = [];
      globalThis.addEventListener("securitypolicyviolation", (event) => workbench.stopped.push(event.blockedURI));
    });
    const figure = ballFigure(2);
    const buffers = [{ ...figure.buffers[0], uri: "https://models.invalid/ball.bin" }];
    await drop(page, write("remote.gltf", { ...figure, buffers }));
    await expectNotice(page, /needs "https:\/\/models.invalid\/ball.bin"/);

    figure.meshes[0].primitives[0].material = 0;
    await dropMade(page, "painted.gltf", {
      ...figure,
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
      textures: [{ source: 0 }],
      images: [{ uri: "https://models.invalid/paint.png" }],
    });
    await page.getByText("is shown without paint.png").waitFor();
    assert.deepEqual(await page.evaluate(() => workbench.stopped), []);
  }));
