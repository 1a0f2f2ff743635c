// The Range view, played with the mouse, the keys and a gamepad.
/* global navigator, workbench */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { assertNear, BINARY } from "../../tests/cli/support/command.mjs";
import {
  anglesOf,
  CENTRE,
  freeMouse,
  hitAngles,
  holdKey,
  holdTrigger,
  play,
  pressKey,
  read,
  takeOver,
  until,
  withRange,
} from "./range-support.mjs";
import { button, save, scratch } from "./support.mjs";

/** A hit is drawn 6 mm off a wall 10 m away, which moves one that is 10 degrees out by 0.006. */
const HIT_DEG = 0.01;

const stage = (page, name) => page.getByRole("checkbox", { name, exact: true });
const ammunition = (page) => page.getByRole("group", { name: "Ammunition" });

function assertAnglesNear(actual, expected) {
  assert.equal(actual.length, expected.length);
  actual.forEach((angles, hit) =>
    angles.forEach((angle, axis) => assertNear(angle, expected[hit][axis], HIT_DEG, `hit ${hit}`)),
  );
}

async function type(page, key, text) {
  await page.getByPlaceholder("Find a setting").fill(key);
  const field = page.getByLabel(key, { exact: true });
  await field.fill(text);
  await field.press("Enter");
  await field.blur();
}

test("the drill fires by itself; then a burst draws the pattern on the wall, and the mouse turns the view", () =>
  withRange(async (page) => {
    await until(page, ({ picture }) => picture.hits.mesh.count > 0);
    await stage(page, "Spread").uncheck();
    await button(page, "First person").click();
    await takeOver(page);
    assert.deepEqual(await hitAngles(page), []);
    await holdTrigger(page, ({ picture }) => picture.hits.mesh.count >= 30);
    assertAnglesNear(await hitAngles(page), await page.evaluate(() => workbench.weapon.value.spray.points_deg));

    await page.mouse.move(CENTRE.x + 100, CENTRE.y - 50);
    await until(page, (_, { camera }) => camera.lookDeg.yaw > 0 && camera.kickDeg.pitch === 0);
    const [left, up, forward] = await read(page, ({ picture: { camera } }) =>
      camera.getWorldDirection(camera.position.clone()).toArray(),
    );
    assertAnglesNear([anglesOf([forward, -left, up])], [[100 * 0.08, 50 * 0.08]]);
  }));

test("aiming puts both sights of each gun on the centre of the screen", () =>
  withRange(async (page) => {
    const sightsOnScreen = (prefix) =>
      read(
        page,
        ({ player, picture }, _, names) =>
          names.map((name) => {
            const sight = player.figure.character.root.getObjectByName(name);
            const point = sight.getWorldPosition(sight.position.clone()).project(picture.viewmodelCamera);
            return Math.abs(point.z) < 1 ? Math.hypot(point.x, point.y) : Infinity;
          }),
        [`${prefix}sight_front`, `${prefix}sight_rear`],
      );
    await takeOver(page);
    await page.keyboard.press("v");
    await play(page, 0.1);
    for (const offCentre of await sightsOnScreen("")) assert.ok(offCentre > 0.1);
    await page.mouse.down({ button: "right" });
    for (const [index, prefix] of ["", "shotgun_", "pistol_"].entries()) {
      await page.keyboard.press(`${index + 1}`);
      await until(page, (_, { gun }, weapon) => gun.weapon === weapon, index);
      await play(page, 1);
      // A tenth of a pixel on a screen 1,000 high.
      for (const offCentre of await sightsOnScreen(prefix)) assertNear(offCentre, 0, 2e-4, `${prefix}sight`);
    }
    const verticalDeg = (2 * Math.atan((Math.tan((50.9 * Math.PI) / 360) * 9) / 16) * 180) / Math.PI;
    assertNear(await read(page, ({ picture }) => picture.camera.fov), verticalDeg, 1e-3);
  }));

test("cover stops the player and keeps the gun out of it, unless that stage is off", () =>
  withRange(async (page) => {
    const WALL_M = 10;
    const muzzleAheadM = () =>
      read(page, ({ player }) => {
        const muzzle = player.figure.character.root.getObjectByName("muzzle");
        return muzzle.getWorldPosition(muzzle.position.clone()).z;
      });
    await takeOver(page);
    await page.keyboard.down("Shift");
    await page.keyboard.down("w");
    await until(page, (_, { animation }) => animation.state === "sprint");
    await pressKey(page, "Space", ({ player }) => player.walker.position.y > 0.3);
    await page.keyboard.up("Shift");
    await holdKey(page, "w", ({ player: { walker } }) => walker.position.z > 9 && walker.velocity.length() === 0);
    await play(page, 0.8);
    assert.ok((await muzzleAheadM()) < WALL_M);
    const ready = await read(page, (_, { aim }) => aim.toJSON());
    assert.ok(ready.retreatM === 0 && ready.errorDeg > 30, "a shouldered gun turns away, and doesn't draw back");
    assert.deepEqual(await read(page, ({ player }) => player.handler.wallNormal.toArray()), [0, 0, -1]);
    await page.getByLabel("Figures").getByText("blocked").waitFor();
    await pressKey(page, "v", ({ player }, { aim }) => player.setup.firstPerson && aim.retreatM > 0.1);
    await pressKey(page, "v", ({ player }) => !player.setup.firstPerson);

    await freeMouse(page);
    await stage(page, "Draw back").uncheck();
    await play(page, 0.5);
    assert.ok((await muzzleAheadM()) > WALL_M + 0.2);
  }));

test("Z and X lean the body and the camera, with the aim still on its target", () =>
  withRange(async (page) => {
    const acrossM = () =>
      read(page, ({ player, picture: { camera } }) => [
        player.figure.character.joint("head").getWorldPosition(camera.position.clone()).x,
        camera.position.x,
      ]);
    await takeOver(page);
    await play(page, 0.5);
    const upright = await acrossM();
    for (const [key, toLeft] of Object.entries({ z: 1, x: -1 })) {
      await page.keyboard.down(key);
      await play(page, 1);
      const [head, camera] = (await acrossM()).map((x, at) => toLeft * (x - upright[at]));
      assert.ok(head > 0.1, `${key} moves the head by ${head} m`);
      assertNear(camera, 0.25, 0.005, "the camera's move");
      assertNear(await read(page, (_, { aim }) => aim.errorDeg), 0, 0.001, "the aim error");
      const { coneRightPx, coneDownPx } = await read(page, ({ readout }) => readout.value.reticle);
      assertNear(Math.hypot(coneRightPx, coneDownPx), 0, 0.01, "the cone's pixels from the centre");
      await page.keyboard.up(key);
    }
  }));

test("reload, inspect and swap play, and a weapon named like a tag keeps its gun and shows as text", () =>
  withRange(async (page) => {
    const gunsShown = () =>
      read(page, ({ player }) => player.figure.guns.filter((gun) => player.figure.character.joint(gun).scale.x > 0.5));
    await takeOver(page);
    await holdTrigger(page, (_, { gun }) => gun.ammo < 30);
    await pressKey(page, "r", (_, { animation, aim }) => animation.state === "reload" && aim.errorDeg > 10);
    await until(page, (_, { gun }) => gun.ammo === 30 && gun.action === "ready");
    await play(page, 0.1);
    await pressKey(page, "f", (_, { animation }) => animation.state === "inspect");
    assert.deepEqual(await gunsShown(), ["rifle"]);
    await page.keyboard.press("3");
    await until(page, (_, { gun, animation }) => gun.weapon === 2 && animation.fadeCount === 1);
    assert.equal(await button(page, "Pistol").getAttribute("aria-pressed"), "true");
    await holdTrigger(page, (_, { gun }) => gun.ammo === 11);

    await freeMouse(page);
    const name = "<img src=x onerror=alert(1)>";
    await type(page, "name", name);
    await ammunition(page).getByText(name).waitFor();
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await ammunition(page).locator("b").textContent(), "11");
    assert.deepEqual(await gunsShown(), ["pistol"]);
  }));

test("the command that is shown replays a take's pellets, with an edited weapon and in slowed time", () =>
  withRange(async (page) => {
    await button(page, "First person").click();
    await type(page, "fire_modes[0].spread.moving_cone_deg", "4");
    await type(page, "fire_modes[0].spread.moving_speed_mps", "3");
    await takeOver(page);
    await holdTrigger(page, (_, { gun }) => gun.ammo < 30); // A take must not depend on what came before it.
    await freeMouse(page);
    await button(page, "0.5×").click();
    await button(page, "Record a take").click();
    await read(page, (range) => {
      const addPellet = range.picture.addPellet.bind(range.picture);
      globalThis.fired = [];
      range.picture.addPellet = (pellet, nowS) => {
        globalThis.fired.push(pellet.ray.direction.toArray());
        addPellet(pellet, nowS);
      };
    });
    await takeOver(page);
    await page.keyboard.down("d");
    await holdTrigger(page, (_, { gun }) => gun.ammo <= 26);
    await page.keyboard.up("d");
    await page.mouse.down({ button: "right" });
    await holdTrigger(page, (_, { gun }) => gun.burstCount > 0 && gun.adsAlpha === 1);
    await page.keyboard.press("2");
    await holdTrigger(page, (_, { gun }) => gun.weapon === 1 && gun.ammo === 5);
    await page.keyboard.press("t");
    await freeMouse(page);

    await save(page, "Save range.take.json");
    await save(page, "Save range-1.weapon.json");
    const [name, ...words] = (await page.locator(".take-command").textContent()).split(" ");
    assert.equal(name, "boresight");
    const { shots } = JSON.parse(execFileSync(BINARY, [...words, "--json"], { cwd: scratch, maxBuffer: Infinity }));
    assert.ok(shots.some((shot) => shot.cone_deg > 2 && shot.weapon === 0));
    assert.equal(shots.at(-1).pellets.length, 8);
    // The look stayed straight ahead, so the aim frame's axes are the world's, and the floats must be the same.
    const replayed = shots.flatMap(({ pellets }) => pellets.map(([ahead, right, up]) => [-right, up, ahead]));
    assert.deepEqual(
      await page.evaluate(() => globalThis.fired),
      replayed.map((pellet) => pellet.map(Math.fround)),
    );
  }));

test("a gamepad takes over, and moves, looks, aims, fires, reloads and swaps", () =>
  withRange(async (page) => {
    const hold = (axes, ...pressed) =>
      page.evaluate((pad) => (navigator.getGamepads = () => [null, pad]), {
        mapping: "standard",
        axes,
        buttons: Array.from({ length: 17 }, (_, at) => ({ pressed: pressed.includes(at) })),
      });
    const [AT_REST, X, Y, LT, RT] = [[0.1, -0.1, 0.1, 0], 2, 3, 6, 7];
    await hold(AT_REST);
    await play(page, 0.1);
    assert.ok(await stage(page, "Drill").isChecked(), "a stick's drift is no input");
    await hold([0, -1, 0, 0]);
    await until(page, ({ player }) => player.walker.position.z > 1);
    await page.getByLabel("Controls").getByText("Left stick").waitFor();
    await hold([0, 0, 0.4, -0.4]);
    await until(page, (_, { camera }) => camera.lookDeg.yaw > 3 && camera.lookDeg.pitch > 3);
    await hold(AT_REST, LT, RT);
    await until(page, (_, { gun }) => gun.adsAlpha === 1 && gun.ammo < 28);
    await hold(AT_REST, X);
    await until(page, (_, { gun }) => gun.action.startsWith("reloading"));
    await hold(AT_REST, Y);
    await until(page, (_, { gun }) => gun.weapon === 1);
    await play(page, 0.6);
    assert.equal(await read(page, (_, { gun }) => gun.weapon), 1, "a held button acts once");
  }));
