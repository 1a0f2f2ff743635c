// The range plays the character, guns and clips that were opened in the Rig view.
/* global workbench */
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath, URL } from "node:url";
import { Matrix4, Vector3 } from "three";
import { assertNear, realRig } from "../../tests/cli/support/command.mjs";
import { angleDeg, MAX_AIM_ERROR_DEG } from "../../tests/cli/support/judge.mjs";
import { freeMouse, holdTrigger, play, playing, read, takeOver, until, withRange } from "./range-support.mjs";
import { showing } from "./rig-support.mjs";
import { button, drop, field } from "./support.mjs";

const builtIn = (name) => fileURLToPath(new URL(`../../build/mannequin/${name}.glb`, import.meta.url));

async function openInRig(page, character, gun, ...paths) {
  await drop(page, ...paths);
  await showing(page, character, gun);
}

async function toRange(page, character) {
  await page.getByRole("tab", { name: "Range" }).click();
  await playing(page);
  await page.evaluate(async (name) => {
    while (workbench.range.player?.setup.kit.body.name !== name) await new Promise(globalThis.requestAnimationFrame);
  }, character);
  await takeOver(page);
}

/** The names of the meshes that are drawn and have no skin, or of their nodes. */
function propsShown(page) {
  return read(page, ({ player }) => {
    const names = new Set();
    player.figure.stand.traverseVisible((object) => {
      const isDrawn = object.isMesh && object.layers.isEnabled(0) && object.geometry.index?.count !== 0;
      if (isDrawn && !object.isSkinnedMesh) names.add(object.userData.name ?? object.parent.userData.name);
    });
    return [...names];
  });
}

/** The line of the sights, as the mount has it on its joint, goes through the camera's target. */
async function assertSightsAim(page) {
  await page.keyboard.down("e");
  await until(page, (_, { sights }) => sights === 1);
  await play(page, 0.6);
  const [{ muzzle, sights }, elements, target] = await read(page, ({ player: { handler, setup } }, result) => {
    const mount = handler.rig.mounts[setup.kit.holds[result.posedWeapon].mount];
    const { elements } = handler.character.joint(mount.muzzle.joint).matrixWorld;
    return [mount, elements, handler.eye.clone().add(result.camera.target).toArray()];
  });
  await page.keyboard.up("e");
  const toWorld = new Matrix4().fromArray(elements);
  const [forward, up] = [muzzle.forward, muzzle.up].map((axis) => new Vector3(...axis).transformDirection(toWorld));
  const fromMuzzle = new Matrix4().makeBasis(forward, forward.clone().cross(up), up);
  const [front, toRear] = [sights.front_m, sights.rear_m].map((offset) =>
    new Vector3(...offset).applyMatrix4(fromMuzzle),
  );
  front.add(new Vector3(...muzzle.position).applyMatrix4(toWorld));
  assertNear(angleDeg(toRear.negate(), new Vector3(...target).sub(front)), 0, MAX_AIM_ERROR_DEG, "the sights");
}

test("an opened character walks with its own clips and carries the opened gun, in third person and in first", () =>
  withRange(
    async (page) => {
      await openInRig(page, "walker.glb", "pistol.glb", builtIn("walker"), builtIn("pistol"));
      await toRange(page, "walker.glb");
      await until(page, (_, { gun, posedWeapon }) => posedWeapon === 2 && gun.action === "ready");
      assert.equal(await read(page, ({ player }) => player.setup.kit.holds[2].gun.name), "pistol.glb");
      assert.deepEqual(await propsShown(page), ["pistol"]);
      await assertSightsAim(page);

      // The foot on the ground keeps its place, to within a tenth of the pace.
      await page.keyboard.down("e");
      await page.keyboard.down("w");
      await play(page, 0.6);
      const slides = await page.evaluate(async () => {
        const { player } = workbench.range;
        const lowerFoot = () =>
          ["foot_l", "foot_r"]
            .map((name) => player.figure.character.joint(name).getWorldPosition(player.handler.eye.clone()))
            .sort((a, b) => a.y - b.y)[0].z;
        const found = [];
        while (found.length < 30) {
          const [foot, body] = [lowerFoot(), player.walker.position.z];
          await new Promise(globalThis.requestAnimationFrame);
          if (player.walker.position.z > body)
            found.push(Math.abs(lowerFoot() - foot) / (player.walker.position.z - body));
        }
        return found.sort((a, b) => a - b);
      });
      assert.ok(slides[10] < 0.1, `The lower foot goes at ${slides} of the pace.`);
      await page.keyboard.up("w");
      await page.keyboard.up("e");

      await page.keyboard.press("1");
      await page.keyboard.press("v");
      await until(page, ({ player }, { posedWeapon }) => player.setup.firstPerson && posedWeapon === 0);
      assert.deepEqual(await propsShown(page), ["rifle"], "a weapon with no gun of the user's gets a built-in one");
      await holdTrigger(page, ({ picture }) => picture.hits.mesh.count > 0);
      await page.keyboard.press("/");
      await page.locator(".range-invitation").waitFor();
      await page.keyboard.type("rpm");
      assert.equal(await field(page, "Find a setting").inputValue(), "rpm", "the search frees the mouse");
      await page.getByText("Clips in use").click();
      assert.match(await field(page, "Clips in use").innerText(), /Reload\s+made motion[^]*Legs\s+Walk-loop, Run-loop/);
    },
    { draws: true },
  ));

const [rogue, arms, robot] = ["rogue/Rogue.glb", "fps-akm/FpsRig.glb", "robot/player.glb"].map(realRig);

test(
  "a character's own gun is the only one shown, and first-person arms have no third person",
  { skip: rogue.skip },
  () =>
    withRange(async (page) => {
      await openInRig(page, "Rogue.glb", undefined, rogue.path);
      await toRange(page, "Rogue.glb");
      assert.deepEqual(
        (await propsShown(page)).filter((name) => name !== "Rogue_Cape"),
        ["2H_Crossbow"],
      );
      await holdTrigger(page, ({ picture }) => picture.hits.mesh.count > 0);
      await freeMouse(page);
      await page.getByText("Clips in use").click();
      assert.match(await field(page, "Clips in use").innerText(), /Reload\s+2H_Ranged_Reload/);

      await openInRig(page, "player.glb", undefined, robot.path);
      await toRange(page, "player.glb");
      assert.ok(
        await read(page, ({ player }) => player.setup.kit.holds.every(({ gun }) => !gun)),
        "its arm is a cannon",
      );
      await freeMouse(page);

      await openInRig(page, "FpsRig.glb", undefined, arms.path);
      await toRange(page, "FpsRig.glb");
      assert.equal(await button(page, "Third person").count(), 0);
      await assertSightsAim(page);
    }),
);
