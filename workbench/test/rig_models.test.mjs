// Characters and guns of each format can be dropped into the Rig view, and aim.
/* global workbench */
import assert from "node:assert/strict";
import { basename, resolve } from "node:path";
import { test } from "node:test";
import { assertNear, REAL_CHARACTERS, realRig } from "../../tests/cli/support/command.mjs";
import { stickClipFile, stickFigure } from "../../tests/cli/support/models.mjs";
import { FBX_SPACES, fbxFigure, fbxGunIn, meshoptFigure } from "./rig-models.mjs";
import {
  aimErrorDeg,
  assertAims,
  bore,
  dropMade,
  showing,
  shownRig,
  until,
  withRigView,
  worldPosition,
  write,
} from "./rig-support.mjs";
import { button, drop, reload } from "./support.mjs";

const withBuffer = (path) => (path.endsWith(".gltf") ? [path, path.replace(/gltf$/, "bin")] : [path]);

/** Of the model as it was loaded. */
const heightOf = (page) =>
  page.evaluate(() => {
    const { min, max } = workbench.rig.figure.value.body.bounds;
    return max.y - min.y;
  });

/** How far the nearest vertex of the separate gun is from the muzzle. */
async function gunToMuzzleM(page) {
  const nearest = (muzzle) => {
    const distances = [];
    workbench.rig.figure.value.gun.source.scene.traverse((mesh) => {
      for (let index = 0; index < mesh.geometry?.attributes.position.count; index++) {
        distances.push(mesh.localToWorld(mesh.getVertexPosition(index, mesh.position.clone())).distanceTo(muzzle));
      }
    });
    return Math.min(...distances);
  };
  return page.evaluate(nearest, { ...(await bore(page)).origin });
}

/** Rays through the top of the picture that meet either side of a face: as it is drawn, and of the whole model. */
function raysBlocked(page) {
  return page.evaluate(() => {
    const { viewport, figure } = workbench.rig;
    const meshes = figure.value.body.character.root.getObjectsByProperty("isMesh", true);
    for (const mesh of meshes) {
      mesh.computeBoundingSphere?.();
      for (const material of [mesh.material].flat()) material.side = 2; // DoubleSide
    }
    const { left, top, width, height } = viewport.canvas.getBoundingClientRect();
    const count = () =>
      [0.1, 0.9].filter((across) =>
        viewport.hit({ clientX: left + across * width, clientY: top + 0.1 * height }, meshes),
      ).length;
    let drawn;
    viewport.drawWith(() => (drawn = count()));
    return { drawn, whole: count() };
  });
}

test("the mannequin's presets, which are worked out as the page is built, are those that the page would work out", () =>
  withRigView(async (page) => {
    const propose = () => workbench.rig.figure.value.body.character.proposeRigs({ onWarning() {} })[0].rig;
    assert.deepEqual(await shownRig(page), await page.evaluate(propose));
  }));

test("the mannequin is already aiming, and stops when aim is switched off", () =>
  withRigView(async (page) => {
    const reading = page.getByRole("region", { name: "Aim" });
    await assertAims(page);
    await reading.getByText("On target").waitFor();

    // The Eye view stays with the eye as the head goes down to the sights, and shows nothing of the head.
    await page.keyboard.press("e");
    await page.getByLabel("Down the sights").check();
    const camera = await page.evaluate(() => ({ ...workbench.rig.viewport.camera.position }));
    assertNear((await worldPosition(page, "eye_r")).distanceTo(camera), 0, 1e-6, "the camera's way from the eye");
    assert.deepEqual(await raysBlocked(page), { drawn: 0, whole: 2 });
    await page.getByLabel("Down the sights").uncheck();

    await page.getByRole("checkbox", { name: "Aim", exact: true }).click();
    await reading.getByText("Aim is off").waitFor();
    const errorDeg = await aimErrorDeg(page);
    assert.ok(errorDeg > 1);
    assertNear(parseFloat(await reading.getByText("°").innerText()), errorDeg, 0.001, "the error shown");
  }));

test("each real character aims as soon as it is dropped in", { skip: REAL_CHARACTERS[0].skip }, (context) =>
  withRigView(async (page) => {
    for (const { path, skip } of [...REAL_CHARACTERS, realRig("khronos/RiggedFigure/RiggedFigure.glb")]) {
      await context.test(basename(path), { skip }, async () => {
        await drop(page, ...withBuffer(path));
        await showing(page, basename(path));
        await assertAims(page);
        await page.keyboard.press("e");
        assert.equal((await raysBlocked(page)).drawn, 0, "rays that the head stops in the Eye view");
      });
    }
  }),
);

const draco = realRig("khronos/RiggedFigure/glTF-Draco/RiggedFigure.gltf");
test("a Draco file loads", { skip: draco.skip }, () =>
  withRigView(async (page) => {
    await drop(page, draco.path, draco.path.replace(".gltf", "0.bin"));
    await showing(page, "RiggedFigure.gltf");
    // Its position accessor's bounds, along the axis that its root turns upward.
    assertNear(await heightOf(page), 1.45, 0.01, "its height");
    await assertAims(page);
  }),
);

test("a meshopt file and a skinned FBX load, and aim", () =>
  withRigView(async (page) => {
    await dropMade(page, "packed.gltf", await meshoptFigure());
    assertNear(await heightOf(page), 2, 1e-6, "the ball's height");
    await assertAims(page);

    await dropMade(page, "figure.fbx", fbxFigure());
    const { arms, mounts, space } = await shownRig(page);
    assert.deepEqual([arms[0].hand, mounts[0].muzzle.joint, space.units_per_metre], ["RightHand", "Muzzle", 1]);
    assertNear((await worldPosition(page, "Hips")).y, 1, 1e-6, "the hips' height in metres");
    await assertAims(page);
  }));

test("a built-in gun is held, in either hand, and the files of guns and clips are told from a character's", () =>
  withRigView(async (page) => {
    await dropMade(page, "stick.gltf", stickFigure());
    await button(page, "Pistol").click();
    await showing(page, "stick.gltf", "Pistol");
    await assertAims(page);
    assert.ok((await gunToMuzzleM(page)) < 0.02);
    await page.getByLabel("Left-handed").click();
    assert.equal((await shownRig(page)).mounts[0].attachment.joint, "LeftHand");

    await drop(page, resolve("build/mannequin/shotgun.glb"));
    await showing(page, "stick.gltf", "shotgun.glb");
    await assertAims(page, 1);
    await page.keyboard.press("Control+z");
    await showing(page, "stick.gltf", "Pistol");

    const rigged = fbxGunIn(FBX_SPACES.centimetres, { muzzle: 0.22, sight_front: 0.2, sight_rear: 0.02 });
    const magazine = [
      [0, -12, 1],
      [0, -12, 4],
      [0, -2, 4],
    ];
    rigged.node("Magazine", null);
    rigged.skin(rigged.polygon("Base", null, magazine), [["Magazine", [0, 0, 0], [1, 1, 1]]]);
    await drop(page, write("rigged.fbx", rigged.text()));
    await showing(page, "stick.gltf", "rigged.fbx");
    await page.keyboard.press("Control+z");
    await showing(page, "stick.gltf", "Pistol");

    const hasClips = (names) =>
      `${workbench.rig?.figure.value?.body.character.animations.map(({ name }) => name)}` === names;
    await drop(page, write("aim.gltf", stickClipFile()), write("reload.gltf", stickClipFile()));
    await until(page, hasClips, "aim,reload");
    await showing(page, "stick.gltf", "Pistol");
    assert.equal((await shownRig(page)).mounts[0].attachment.joint, "LeftHand");
    await button(page, "Remove aim.gltf").click();
    await until(page, hasClips, "reload");
    await reload(page);
    await until(page, hasClips, "reload");
  }));

const [male, crossbow] = ["unreal-male/human-male.glb", "crossbows/crossbow_2handed.gltf"].map(realRig);
test("a character and its gun can be dropped together", { skip: male.skip || crossbow.skip }, () =>
  withRigView(async (page) => {
    await drop(page, ...withBuffer(crossbow.path), male.path);
    await showing(page, "human-male.glb", "crossbow_2handed.gltf");
    await page.getByText("is shown without rogue_texture.png").waitFor();
    await assertAims(page);
    assert.ok((await gunToMuzzleM(page)) < 0.05);
  }),
);
