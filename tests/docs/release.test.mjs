// A program that follows release 0.1.0's manual keeps working. Those pages are frozen in tests/fixtures/release-0.1.0,
// and change only by an upgrade step that CHANGELOG.md gives.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { env } from "node:process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PerspectiveCamera, Vector2, Vector3 } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { builtIn, load } from "../../web/test/support/models.mjs";
import { Folder } from "../cli/support/command.mjs";
import { fbxStickFigure } from "../cli/support/fbx-scene.mjs";
import { CC, WITHOUT_PACKAGE, checkBlock, compileC, compileTypeScript, run } from "./blocks.mjs";
import { inRepository, readPage } from "./pages.mjs";
import { readersFolder } from "./readers-folder.mjs";

const RELEASE = "tests/fixtures/release-0.1.0";
const PAGES = readdirSync(inRepository(RELEASE), { recursive: true })
  .filter((path) => path.endsWith(".md"))
  .map((path) => readPage(`${RELEASE}/${path}`));
const blocksIn = (language) => PAGES.flatMap(({ blocks }) => blocks).filter((block) => block.language === language);

const FRAME_S = 1 / 60;
const HIP_FIRE_RAD = 0.2; // Wider than the rifle's cone.

for (const page of PAGES) {
  const blocks = page.blocks.filter(({ language }) => language !== "c" && language !== "ts");
  if (blocks.length === 0) continue;
  test(`${page.path}: commands run and files read`, async (t) => {
    const folder = readersFolder(t, page);
    for (const block of blocks) await t.test(block.name, (t) => checkBlock(block, folder, t));
  });
}

test("the C links, and its whole functions aim a character", (t) => {
  const folder = new Folder(t);
  const objects = blocksIn("c").map((block, i) => compileC(block, folder, `block${i}`));
  run(folder, CC, env.GAME_OBJECT, ...objects, env.CORE_ARCHIVE, "-lm", "-o", "game");
  assert.equal(run(folder, "./game"), "README: on target\nengines: on target\n");
});

test("the TypeScript type-checks and runs", { skip: WITHOUT_PACKAGE }, async (t) => {
  const sent = [];
  globalThis.send = (message) => sent.push(JSON.parse(message));
  const manual = {};
  for (const path of compileTypeScript(blocksIn("ts"), new Folder(t))) {
    Object.assign(manual, await import(pathToFileURL(path)));
  }

  await t.test("a shooter with no body sends its shot", () => {
    assert.equal(sent.length, 1);
    assert.equal(sent[0].shot.pellets, 1);
    assert.ok(sent[0].pellets[0].forward > Math.cos(HIP_FIRE_RAD));
  });

  await t.test("arm() aims", async () => {
    const { AimFlag } = await import("boresight");
    const update = await manual.arm(await load(builtIn("mannequin")));
    const results = Array.from({ length: 120 }, () => update(new Vector3(3, 2, 8), FRAME_S));
    assert.ok(results.at(-1).flags & AimFlag.onTarget);
  });

  await t.test("equip() drives the camera, and fires the way that it looks", async () => {
    const [camera, directions] = [new PerspectiveCamera(), []];
    const update = manual.equip(await load(builtIn("mannequin")), camera, (ray) =>
      directions.push(ray.direction.clone()),
    );
    for (let frame = 0; frame < 120; frame++) update(new Vector2(), frame >= 60, FRAME_S);
    assert.deepEqual(camera.position.toArray(), [-0.6, 1.7, -2]);
    assert.ok(directions.length > 1);
    assert.ok(directions[0].angleTo(new Vector3(0, 0, 1)) < HIP_FIRE_RAD);
  });

  await t.test("characterOf() gives an FBX character in metres", () => {
    const fbx = new FBXLoader().parse(new Uint8Array(fbxStickFigure().binary()).buffer, "");
    const head = manual.characterOf(fbx).joint("Head").getWorldPosition(new Vector3());
    assert.ok(head.y > 1 && head.y < 2, `the head is at ${head.y}`);
  });
});
