// Plays the range with real input. Every wait is on the simulation, so a slow machine only takes longer.
/* global document */
import { field, setSetting, withWorkbench } from "./support.mjs";

/** Software WebGL pays by the pixel and by the frame. */
const SCREEN = { viewport: { width: 1024, height: 600 }, deviceScaleFactor: 0.25, frameMs: 45 };
export const CENTRE = { x: 210, y: 200 };
/** At the default mouse speed. */
const DEG_PER_COUNT = 0.08;

/** Where each page's mouse is. A captured one may go anywhere. */
const mice = new WeakMap();

/** Gives `ask` the range and the last update's result, in the page. */
export function read(page, ask, argument = null) {
  return page.evaluate(`(${ask})(workbench.range, workbench.range.player.handler.result, ${JSON.stringify(argument)})`);
}

/** Asks after each frame. The page's policy forbids the `eval` that Playwright's own polling uses. */
export function until(page, holds, argument = null) {
  return page.evaluate(`(async () => {
    const { range } = workbench;
    const giveUpS = range.timeS + 30;
    while (!(${holds})(range, range.player.handler.result, ${JSON.stringify(argument)})) {
      if (range.timeS > giveUpS) throw new Error("Never came true: " + ${JSON.stringify(String(holds))});
      await new Promise(requestAnimationFrame);
    }
  })()`);
}

export async function play(page, seconds) {
  await until(page, (range, _, endS) => range.timeS >= endS, (await read(page, (range) => range.timeS)) + seconds);
}

export async function takeOver(page) {
  await page.mouse.click(CENTRE.x, CENTRE.y);
  mice.set(page, CENTRE);
  await until(page, () => document.pointerLockElement);
  await page.locator(".range-invitation").waitFor({ state: "detached" });
  await play(page, 0.01);
}

/** Moves the mouse until the look has that yaw and pitch, in even steps of a frame or more. */
export async function look(page, yawDeg, pitchDeg, steps = 1) {
  const { yaw, pitch } = await read(page, (_, { camera }) => camera.lookDeg.toJSON());
  const from = mice.get(page);
  for (let step = 1; step <= steps; step++) {
    const counts = (degrees) => Math.round((degrees * step) / steps / DEG_PER_COUNT);
    const to = { x: from.x + counts(yawDeg - yaw), y: from.y - counts(pitchDeg - pitch) };
    await page.mouse.move(to.x, to.y);
    mice.set(page, to);
    await play(page, 0.01);
  }
}

/** Runs up to the wall that is 10 m ahead of the mark. */
export async function goToWall(page) {
  await page.keyboard.down("Shift");
  await holdKey(page, "w", ({ player: { walker } }) => walker.position.z > 9 && walker.velocity.length() === 0);
  await page.keyboard.up("Shift");
}

/** Of joints or other objects of the character, in the world. */
export function placesOf(page, ...names) {
  const find = ({ player, picture }, _, names) =>
    names.map((name) =>
      player.figure.character.joint(name).getWorldPosition(picture.camera.position.clone()).toArray(),
    );
  return read(page, find, names);
}

/** Leaves the field afterward, so that keys go to the range. */
export async function tune(page, path, text) {
  await setSetting(page, path, text);
  await field(page, path).blur();
}

export function playing(page) {
  return page.getByRole("group", { name: "Ammunition" }).waitFor();
}

/** What Escape does, which a headless browser doesn't handle. */
export async function freeMouse(page) {
  await page.evaluate(() => document.exitPointerLock());
  await page.locator(".range-invitation").waitFor();
}

/** It watches from before the press, since what follows may be brief. */
export async function pressKey(page, key, follows) {
  await Promise.all([until(page, follows), page.keyboard.press(key)]);
}

export async function holdKey(page, key, holds) {
  await page.keyboard.down(key);
  await until(page, holds);
  await page.keyboard.up(key);
}

export async function holdTrigger(page, holds) {
  await page.mouse.down();
  await until(page, holds);
  await page.mouse.up();
  await play(page, 0.01);
}

/** Where each hit is drawn, as yaw and pitch from the camera, which must still be where it fired from. */
export async function hitAngles(page) {
  const offsets = await read(page, ({ picture: { hits, camera } }) =>
    Array.from({ length: hits.mesh.count }, (_, index) =>
      camera.position.toArray().map((eye, axis) => hits.mesh.instanceMatrix.array[16 * index + 12 + axis] - eye),
    ),
  );
  return offsets.map(([left, up, forward]) => anglesOf([forward, -left, up]));
}

export function anglesOf([forward, right, up]) {
  return [Math.atan2(right, forward), Math.atan2(up, Math.hypot(forward, right))].map((each) => (each * 180) / Math.PI);
}

export function withRange(work, options = {}) {
  return withWorkbench(
    "range",
    async (page) => {
      await playing(page);
      await work(page);
    },
    { ...SCREEN, ...options },
  );
}
