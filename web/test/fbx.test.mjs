// A rig file that the command line makes of an FBX file fits the same file as three.js loads it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Rig } from "boresight";
import { Character, WeaponAim } from "boresight/three";
import { Group, Vector3 } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { Folder, assertNear } from "../../tests/cli/support/command.mjs";
import { fbxStickFigure } from "../../tests/cli/support/fbx-scene.mjs";
import { Judge } from "../../tests/cli/support/judge.mjs";
import { boreOf, missDeg } from "./support/scene.mjs";

await init();

test("scaled to metres under a group, it aims as the command line does", (t) => {
  const folder = new Folder(t);
  folder.write("hero.fbx", fbxStickFigure().text());
  if (folder.run("setup hero.fbx -o rig.json").stderr.includes("without assimp")) return t.skip("no FBX in this build");
  const report = folder.json("aim hero.fbx --rig rig.json --target 3,2,8 -o out.glb");
  const judge = new Judge(folder.read("out.glb"), report);

  const fbx = new FBXLoader().parse(new Uint8Array(folder.read("hero.fbx")).buffer, "");
  fbx.scale.setScalar(fbx.userData.unitScaleFactor / 100);
  const character = new Character({ scene: new Group().add(fbx), animations: fbx.animations });
  const aim = new WeaponAim(character, { rig: Rig.read(folder.read("rig.json")) });
  const target = new Vector3(3, 2, 8);
  aim.update(target, 0);
  assert.ok(missDeg(aim, target) < 0.001);
  assertNear(boreOf(aim).origin.distanceTo(judge.muzzle(judge.aimed(0)).origin), 0, 1e-5);
  aim.dispose();
  character.dispose();
});
