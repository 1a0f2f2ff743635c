// Every fenced block of the manual is compiled, read or run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Folder } from "../cli/support/command.mjs";
import { checkBlock } from "./blocks.mjs";
import { PAGES } from "./pages.mjs";
import { readersFolder } from "./readers-folder.mjs";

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
  [/only where it is in/, { language: "csharp", code: "Library.Check();" }],
  [/no goal "tests"/, { language: "sh", code: "make tests" }],
  [/no script "draw"/, { language: "sh", code: "npm run draw" }],
  [/no check for "ninja"/, { language: "sh", code: "ninja" }],
];

test("a block with a mistake fails", (t) => {
  const folder = new Folder(t);
  for (const [message, block] of MISTAKES) assert.throws(() => checkBlock(block, folder, t), message);
});
