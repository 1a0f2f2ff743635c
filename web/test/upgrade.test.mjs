// Upgrading a rig through the package, against the command.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { URL } from "node:url";
import { canUpgradeRig, init, Rig, upgradeRig } from "boresight";
import { Character } from "boresight/three";
import { Folder } from "../../tests/cli/support/command.mjs";
import { builtIn, load } from "./support/models.mjs";

await init();

test("an old rig gains what the command gives it, once", async (t) => {
  const text = readFileSync(new URL("../../tests/fixtures/rigs-0.1.0/mannequin-rifle.json", import.meta.url), "utf8");
  const folder = new Folder(t);
  folder.write("old.json", text);
  const [expected] = folder.json("setup mannequin --rig old.json --upgrade").upgrade;

  const old = Rig.read(text);
  const { skeleton } = new Character(await load(builtIn("mannequin")));
  const { rig, changes } = upgradeRig(old, { skeleton });
  const ofMount = (list) => list.filter((each) => each.isOfMount ?? each.of_mount).map(({ key }) => key);
  assert.deepEqual(ofMount(changes), ofMount(expected.changes));
  assert.deepEqual([canUpgradeRig(old), canUpgradeRig(rig)], [true, false]);
  assert.deepEqual(rig.mounts[0].stance, old.mounts[0].stance);
  assert.deepEqual(upgradeRig(rig, { skeleton }), { rig, changes: [] });
  assert.throws(() => upgradeRig(old, { skeleton }, { mount: 3 }), /no mounts\[3\]/);
});
