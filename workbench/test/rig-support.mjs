// Reads the Rig view's scene, and judges its aim from three.js's world matrices alone.
/* global workbench */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Matrix4, Vector3 } from "three";
import { assertNear } from "../../tests/cli/support/command.mjs";
import { angleDeg, MAX_AIM_ERROR_DEG } from "../../tests/cli/support/judge.mjs";
import { drop, expectNotice, scratch, withWorkbench } from "./support.mjs";

const MOST_POLLS = 2400;

/** Playwright's waitForFunction needs eval, which the page's policy forbids. */
export async function until(page, condition, argument) {
  for (let poll = 0; !(await page.evaluate(condition, argument)); poll++) {
    assert.ok(poll < MOST_POLLS, `Never came true: ${condition} for ${JSON.stringify(argument)}`);
    await setTimeout(50);
  }
}

export function showing(page, character, gun) {
  const isShown = ([character, gun]) => {
    const figure = workbench.rig?.figure.value;
    return figure?.body.name === character && (figure.gun?.name ?? null) === gun;
  };
  return until(page, isShown, [character, gun ?? null]);
}

export function withRigView(work) {
  const start = (page) => showing(page, "Mannequin").then(() => work(page));
  return withWorkbench("rig", start, { viewport: { width: 1000, height: 620 } });
}

/** Anything but text or bytes is written as JSON. Returns the path. */
export function write(name, content) {
  const path = join(scratch, name);
  writeFileSync(path, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return path;
}

/** Drops a character that the test made, and waits for it. */
export async function dropMade(page, name, content) {
  await drop(page, write(name, content));
  await showing(page, name);
}

export function shownRig(page) {
  return page.evaluate(() => workbench.rig.figure.value.aim?.rig);
}

export async function worldMatrix(page, joint) {
  const read = (name) => workbench.rig.figure.value.body.character.joint(name).matrixWorld.toArray();
  return new Matrix4().fromArray(await page.evaluate(read, joint));
}

export async function worldPosition(page, joint) {
  return new Vector3().setFromMatrixPosition(await worldMatrix(page, joint));
}

/** Where its dot is drawn. */
export async function handleAt(page, name) {
  const read = (name) => workbench.rig.handles.value.find((each) => each.name === name).position.toArray();
  return new Vector3(...(await page.evaluate(read, name)));
}

export function onScreen(page, point) {
  const project = (point) => {
    const { viewport } = workbench.rig;
    return viewport.onScreen(viewport.camera.position.clone().fromArray(point)).toArray();
  };
  return page.evaluate(project, point.toArray());
}

export async function dragFrom(page, [x, y], [right, down]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 3 });
  await page.mouse.up();
}

export async function shownMount(page) {
  return (await shownRig(page)).mounts[await page.evaluate(() => workbench.rig.figure.value.aim.mount)];
}

/** By default, the shown mount's. */
export async function bore(page, mount) {
  const { muzzle } = mount === undefined ? await shownMount(page) : (await shownRig(page)).mounts[mount];
  const { joint, position, forward } = muzzle;
  const matrix = await worldMatrix(page, joint);
  return {
    origin: new Vector3(...position).applyMatrix4(matrix),
    direction: new Vector3(...forward).transformDirection(matrix),
  };
}

export async function aimErrorDeg(page, mount) {
  const { origin, direction } = await bore(page, mount);
  return angleDeg(direction, (await handleAt(page, "Target")).sub(origin));
}

export async function assertAims(page, mount) {
  const errorDeg = await aimErrorDeg(page, mount);
  assert.ok(errorDeg <= MAX_AIM_ERROR_DEG, `The bore is ${errorDeg} degrees off the target.`);
}

/** Waits for an error that matches, and dismisses it. */
export function expectError(page, pattern) {
  return expectNotice(page, pattern, ".error");
}

/** Two readers round a model differently, by far less than this share of a value, or of a unit. */
const READING_NOISE = 1e-4;

export function assertSameRig(actual, expected, path = "rig") {
  if (typeof expected === "number") {
    assertNear(actual, expected, READING_NOISE * Math.max(Math.abs(expected), 1), path);
  } else if (typeof expected === "object") {
    assert.deepEqual(Object.keys(actual), Object.keys(expected), path);
    // A rotation is the same with all four signs turned.
    const isTurned = path.endsWith("rotation") && actual.reduce((sum, each, at) => sum + each * expected[at], 0) < 0;
    for (const [key, each] of Object.entries(expected))
      assertSameRig(actual[key], isTurned ? -each : each, `${path}.${key}`);
  } else assert.equal(actual, expected, path);
}
