// An FBX file gives the same rig here as in the command line, whatever its units and axes.
/* global workbench */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, Folder } from "../../tests/cli/support/command.mjs";
import { FBX_SPACES, fbxFigureIn, fbxGunIn } from "./rig-models.mjs";
import { assertAims, assertSameRig, showing, shownRig, withRigView, worldPosition } from "./rig-support.mjs";
import { drop, expectNotice, save } from "./support.mjs";

for (const [name, space] of Object.entries(FBX_SPACES)) {
  test(`a character and a gun in ${name} get the command's rig, and take it`, (context) =>
    withRigView(async (page) => {
      const folder = new Folder(context);
      const format = name === "centimetres" ? "text" : "binary";
      folder.write("hero.fbx", fbxFigureIn(space)[format]());
      folder.write("gun.fbx", fbxGunIn(space)[format]());
      folder.text("setup hero.fbx -o own.json");
      folder.text("setup hero.fbx --attach gun.fbx --set eye.joint=#6 -o held.json");

      await drop(page, folder.path("hero.fbx"));
      await showing(page, "hero.fbx");
      assertSameRig(JSON.parse((await save(page, "Save rig")).text), folder.readJson("own.json"));
      assertNear((await worldPosition(page, "Hips")).y, 1, 1e-6, "the hips' height in metres");
      await assertAims(page);

      await drop(page, folder.path("gun.fbx"));
      await showing(page, "hero.fbx", "gun.fbx");
      const held = folder.readJson("held.json");
      assertSameRig((await shownRig(page)).mounts, held.mounts);
      await drop(page, folder.path("held.json"));
      await expectNotice(page, /Opened held.json/);
      assert.deepEqual(JSON.parse((await save(page, "Save rig")).text), held);
      const isFirstLinked = () => workbench.rig.figure.value.body.character.joint("#6").isBone;
      assert.ok(await page.evaluate(isFirstLinked), "Joints are numbered as in the command line.");
      await assertAims(page);
    }));
}
