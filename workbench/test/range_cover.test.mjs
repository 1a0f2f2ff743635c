// The range's camera and gun at a wall, judged from the mannequin's own vertices and three.js's projection.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { URL } from "node:url";
import { Matrix4, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { ConvexHull } from "three/addons/math/ConvexHull.js";
import {
  freeMouse,
  goToWall,
  holdTrigger,
  look,
  placesOf,
  play,
  pressKey,
  read,
  takeOver,
  tune,
  until,
  withRange,
} from "./range-support.mjs";

const WALL_M = 10;
/** The 25 mm that docs/posture.md allows in the skin, and 10 for taking each part of the body as rigid and convex. */
const MOST_IN_BODY_M = 0.035;
const TRUNK = ["hips", "spine_01", "spine_02", "spine_03", "neck", "head", "thigh_l", "thigh_r"];
const GUNS = ["rifle", "pistol"];

/** Each vertex, in the coordinates of the joint that moves it most, by that joint's name. */
async function verticesByJoint() {
  const bytes = Uint8Array.from(readFileSync(new URL("../../build/mannequin/mannequin.glb", import.meta.url)));
  const { scene } = await new GLTFLoader().parseAsync(bytes.buffer, "");
  const found = Object.fromEntries([...TRUNK, ...GUNS].map((name) => [name, []]));
  scene.traverse(({ geometry, skeleton, bindMatrix, name, parent }) => {
    const { position, skinIndex } = geometry?.attributes ?? {};
    for (let vertex = 0; vertex < (position?.count ?? 0); vertex++) {
      const [point, bone] = [new Vector3().fromBufferAttribute(position, vertex), skinIndex?.getX(vertex)];
      if (skeleton) point.applyMatrix4(bindMatrix).applyMatrix4(skeleton.boneInverses[bone]);
      (skeleton ? found[skeleton.bones[bone].name] : (found[name] ?? found[parent.name]))?.push(point);
    }
  });
  return found;
}

const vertices = await verticesByJoint();
const hulls = TRUNK.map((name) => new ConvexHull().setFromPoints(vertices[name]).faces);

/** A point is as deep as the nearest face is far. Most are soon seen to be outside. */
function depthIn(faces, point) {
  let depth = Infinity;
  for (const face of faces) if ((depth = Math.min(depth, -face.distanceToPoint(point))) < 0) break;
  return depth;
}

/** `frame` has the world matrix of the gun, then those of the trunk. */
function depthsOf(gun, frame) {
  const [toWorld, ...parts] = frame.map((elements) => new Matrix4().fromArray(elements));
  const point = new Vector3();
  const deepest = (measure) =>
    vertices[gun].reduce((most, vertex) => Math.max(most, measure(point.copy(vertex))), -Infinity);
  const inParts = parts.map((part, at) => {
    const toPart = part.invert().multiply(toWorld);
    return deepest((vertex) => depthIn(hulls[at], vertex.applyMatrix4(toPart)));
  });
  return { wallM: deepest((vertex) => vertex.applyMatrix4(toWorld).z - WALL_M), bodyM: Math.max(...inParts) };
}

/** Gives what `note` makes of each frame, for as long as `work` takes. */
async function watching(page, note, argument, work) {
  await page.evaluate(`{
    const notes = (globalThis.notes = []);
    const each = () => {
      notes.push((${note})(workbench.range, ${JSON.stringify(argument)}));
      if (globalThis.notes === notes) requestAnimationFrame(each);
    };
    each();
  }`);
  await work();
  return page.evaluate(() => [globalThis.notes, (globalThis.notes = undefined)][0]);
}

const noteJoints = ({ player }, names) =>
  names.map((name) => player.figure.character.joint(name).matrixWorld.toArray());

test("over a sweep of pitch at a wall, all of the gun stays out of it and out of the body, unless that stage is off", () =>
  withRange(async (page) => {
    await takeOver(page);
    await goToWall(page);
    await look(page, 0, 75);
    for (const [gun, key, toDeg] of [
      ["rifle", "1", -75],
      ["pistol", "3", 75],
    ]) {
      await page.keyboard.press(key);
      await play(page, 1);
      const frames = await watching(page, noteJoints, [gun, ...TRUNK], () => look(page, 0, toDeg, 75));
      const depths = frames.map((frame) => depthsOf(gun, frame));
      const [wallM, bodyM] = ["wallM", "bodyM"].map((key) => Math.max(...depths.map((each) => each[key])));
      assert.ok(frames.length >= 75 && vertices[gun].length > 500);
      assert.ok(wallM < 0 && wallM > -0.05, `At its nearest, the ${gun} is ${wallM} m into the wall.`);
      assert.ok(bodyM < MOST_IN_BODY_M, `The ${gun} is ${bodyM} m into the body.`);
    }

    await page.keyboard.press("1");
    await look(page, 0, 0);
    await play(page, 1);
    await page.getByLabel("Figures").getByText("blocked").waitFor();
    await pressKey(page, "v", ({ player }, { aim }) => player.setup.firstPerson && aim.retreatM > 0.1);
    await pressKey(page, "v", ({ player }) => !player.setup.firstPerson);
    await freeMouse(page);
    await page.getByRole("checkbox", { name: "Draw back" }).uncheck();
    await play(page, 0.5);
    const [[, , muzzleM]] = await placesOf(page, "muzzle");
    assert.ok(muzzleM > WALL_M + 0.2);
  }));

/** Each is in the picture, and to one side of the crosshair. */
async function assertSeen(page, side, ...names) {
  const project = ({ picture: { camera } }, _, places) =>
    places.map((place) => camera.position.clone().fromArray(place).project(camera).toArray());
  for (const [at, [x, y, z]] of (await read(page, project, await placesOf(page, ...names))).entries()) {
    assert.ok(side * x > 0.1 && side * x < 1 && Math.abs(y) < 1 && Math.abs(z) < 1, `${names[at]} is at ${x}, ${y}`);
  }
  assert.ok(await read(page, ({ player }) => player.figure.stand.visible));
}

test("the character stays in the picture at any zoom and with its back to a wall, and no wall cuts the camera", () =>
  withRange(async (page) => {
    await page.keyboard.press("3");
    for (const fovDeg of [50.9, 20]) {
      await tune(page, "ads.fov_deg", `${fovDeg}`);
      await takeOver(page);
      await page.keyboard.down("e");
      await until(page, (_, { zoom }, fovDeg) => Math.abs(zoom.fovDeg - fovDeg) < 0.01, fovDeg);
      await play(page, 0.1);
      await assertSeen(page, -1, "head", "upper_arm_l", "pistol");
      await page.keyboard.up("e");
      await freeMouse(page);
    }

    await takeOver(page);
    await goToWall(page);
    const farthestCorner = ({ picture: { camera } }) =>
      Math.max(
        ...[-1, 1].flatMap((x) => [-1, 1].map((y) => camera.position.clone().set(x, y, -1).unproject(camera).z)),
      );
    const corners = await watching(page, farthestCorner, null, async () => {
      await look(page, -90, 0, 15);
      await page.keyboard.down("x");
      await play(page, 0.4);
      await page.keyboard.up("x");
      await look(page, -179, 0, 15);
      await play(page, 0.4);
      await assertSeen(page, -1, "eye_r", "pistol");
      await page.keyboard.press("y");
      await play(page, 0.6);
      await assertSeen(page, 1, "pistol");
      await look(page, -90, 0, 15);
    });
    assert.ok(Math.max(...corners) < WALL_M && Math.max(...corners) > WALL_M - 0.15);
  }));

test("cover that blocks the gun stops a shot, although the camera sees past it", () =>
  withRange(async (page) => {
    const cover = { edgeM: 3.4, faceM: 4 };
    await takeOver(page);
    await read(page, ({ player }, _, { edgeM }) => void player.walker.position.set(edgeM + 0.35, 0, 2), cover);
    await play(page, 1);
    assert.ok((await read(page, ({ picture }) => picture.camera.position.x)) < cover.edgeM - 0.2);
    await holdTrigger(page, ({ picture }) => picture.hits.mesh.count > 0);
    const hitM = await read(page, ({ picture }) => picture.hits.mesh.instanceMatrix.array[14]);
    assert.ok(Math.abs(hitM - cover.faceM) < 0.02, `The shot landed ${hitM} m along the range.`);
  }));
