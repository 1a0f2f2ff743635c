// Every fenced block of the manual is compiled, read or run.
import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { test } from "node:test";
import { BINARY, Folder } from "../cli/support/command.mjs";
import { checkBlock } from "./blocks.mjs";
import { PAGES } from "./pages.mjs";

const builtIn = (name) => resolve(dirname(BINARY), "mannequin", `${name}.glb`);

/** The mannequin with its walk renamed, as a clip that aims nothing. Spaces keep the GLB's lengths true. */
function hero() {
  const walk = '"Rifle|WeaponWalk"';
  const bytes = readFileSync(builtIn("mannequin"));
  bytes.write('"Jog"'.padEnd(walk.length), bytes.indexOf(walk));
  return bytes;
}

/** A folder like a reader's: a build, stand-ins for their own files, and the files that the page shows. */
function readersFolder(context, page) {
  const folder = new Folder(context);
  mkdirSync(folder.path("build"));
  symlinkSync(BINARY, folder.path("build/boresight"));
  folder.write("hero.glb", hero());
  copyFileSync(builtIn("rifle"), folder.path("gun.glb"));
  for (const name of ["fight.json", "range.take.json"]) {
    folder.writeTake(name, 0.5, [{ at_s: 0, target: [3, 2, 8], trigger: true }]);
  }
  folder.text("weapon rifle -o range-1.weapon.json");
  for (const { file, code } of page.blocks) if (file) folder.write(file, code);
  return folder;
}

for (const page of PAGES.filter(({ blocks }) => blocks.length > 0)) {
  test(page.path, async (t) => {
    const folder = readersFolder(t, page);
    for (const block of page.blocks) await t.test(block.name, (t) => checkBlock(block, folder, t));
  });
}

const MISTAKES = [
  [/the language "python"/, { language: "python", code: "print(1)" }],
  [/the language ""/, { language: "", code: "boresight demo" }],
  [/bore_aim_upgrade/, { language: "c", given: "bore_aim *aim", code: "bore_aim_upgrade(aim);" }],
  [/unknown key/, { language: "json", code: '{"kind": "weapon", "magazin": {}}' }],
  [/--sekonds/, { language: "sh", code: "make && boresight fire rifle \\\n  --sekonds 1" }],
  [/no goal "tests"/, { language: "sh", code: "make tests" }],
  [/no script "draw"/, { language: "sh", code: "npm run draw" }],
  [/no check for "ninja"/, { language: "sh", code: "ninja" }],
];

test("a block with a mistake fails", (t) => {
  const folder = new Folder(t);
  for (const [message, block] of MISTAKES) assert.throws(() => checkBlock(block, folder, t), message);
});
