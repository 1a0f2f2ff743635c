// The Range view, played with the mouse, the keys and a gamepad.
/* global navigator, workbench */
import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../../tests/cli/support/command.mjs";
import {
  anglesOf,
  CENTRE,
  freeMouse,
  hitAngles,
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
import { button } from "./support.mjs";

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
      const { coneAtPx } = await read(page, ({ readout }) => readout.value.reticle);
      assertNear(Math.hypot(...coneAtPx), 0, 0.01, "the cone's pixels from the centre");
      await page.keyboard.up(key);
    }
  }));

test("reload, inspect and swap play, and a weapon named like a tag keeps its gun and shows as text", () =>
  withRange(async (page) => {
    const gunsShown = () =>
      read(page, ({ player }) =>
        ["rifle", "shotgun", "pistol", "sniper"].filter((name) => {
          const gun = player.figure.character.joint(name);
          return gun.scale.x > 0.5 && gun.layers.isEnabled(0);
        }),
      );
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
    await tune(page, "name", name);
    await ammunition(page).getByText(name).waitFor();
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await ammunition(page).locator("b").textContent(), "11");
    assert.deepEqual(await gunsShown(), ["pistol"]);
  }));

test("a turn steps the feet round, a crouch leaves them planted, and free aim moves the gun before the view", () =>
  withRange(async (page) => {
    const apartM = (a, b) => Math.hypot(...a.map((each, axis) => each - b[axis]));
    await tune(page, "fire_modes[0].spread.crouched_multiplier", "0.5");
    await takeOver(page);
    await play(page, 0.3);
    const [[foot, head], coneDeg] = [
      await placesOf(page, "foot_l", "head"),
      await read(page, (_, { gun }) => gun.coneDeg),
    ];
    await page.keyboard.down("c");
    await play(page, 0.5);
    const [crouchedFoot, crouchedHead] = await placesOf(page, "foot_l", "head");
    assertNear(apartM(foot, crouchedFoot), 0, 0.002, "the foot's move in a crouch");
    assertNear(head[1] - crouchedHead[1], 0.4 * 0.85, 0.03, "the head's drop, at 40% of a leg");
    assertNear(await read(page, (_, { gun }) => gun.coneDeg), coneDeg / 2, 1e-6, "the cone");
    await page.keyboard.up("c");
    await play(page, 0.4);

    const lifts = ({ player, picture }, _, floorM) =>
      player.figure.character.joint("foot_l").getWorldPosition(picture.camera.position.clone()).y > floorM + 0.02;
    await Promise.all([until(page, lifts, foot[1]), look(page, 60, 0, 10)]);

    await freeMouse(page);
    await stage(page, "Free aim").check();
    await takeOver(page);
    const viewYawDeg = () =>
      read(page, (_, { camera: { view } }) => (Math.atan2(-view.forward.x, view.forward.z) * 180) / Math.PI);
    const before = await viewYawDeg();
    await look(page, before + 8, 0);
    assertNear(await viewYawDeg(), before, 0.01, "the view, within the box");
    assert.ok((await read(page, ({ readout }) => readout.value.reticle.atPx[0])) > 20);
    await look(page, before + 20, 0);
    assertNear(await viewYawDeg(), before + 8, 0.1, "the view, 12 degrees behind the gun");
  }));

test("a scope zooms in steps and steadies while the breath is held, and a shotgun loads shell by shell", () =>
  withRange(async (page) => {
    await takeOver(page);
    await page.keyboard.press("4");
    await page.mouse.down({ button: "right" });
    await until(page, (_, { zoom }) => zoom.fovDeg === 30.5);
    assert.ok(await page.locator(".scope").isVisible());
    assert.equal(await read(page, ({ player }) => player.figure.stand.visible), false);
    await Promise.all([until(page, (_, { zoom }) => zoom.fovDeg === 15.5), page.mouse.wheel(0, -100)]);
    await page.keyboard.down("Shift");
    await until(page, (_, { gun }) => gun.breath < 0.8);
    const { yaw, pitch } = await read(page, (_, { gun }) => gun.swayDeg.toJSON());
    assert.ok(Math.abs(yaw) < 0.0301 && Math.abs(pitch) < 0.0181, "a tenth of the sway of 0.3 by 0.18 degrees");
    assert.ok(Number(await page.getByRole("meter", { name: "Breath" }).getAttribute("aria-valuenow")) < 0.9);
    await page.keyboard.up("Shift");
    await page.mouse.up({ button: "right" });

    await page.keyboard.press("2");
    for (const left of [5, 4]) {
      await until(page, (_, { gun }) => gun.weapon === 1 && gun.action === "ready");
      await page.mouse.down();
      await until(page, (_, { gun }, left) => gun.ammo === left, left);
      await page.mouse.up();
      await play(page, 0.01);
    }
    await until(page, (_, { gun }) => gun.action === "ready");
    await pressKey(page, "r", (_, { gun, letGo }) => gun.ammo === 5 && gun.phase === "round" && letGo > 0.5);
    await until(page, (_, { gun }) => gun.ammo === 6);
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
