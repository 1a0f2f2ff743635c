// The range's drill and takes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { BINARY } from "../../tests/cli/support/command.mjs";
import {
  freeMouse,
  holdTrigger,
  play,
  playing,
  pressKey,
  read,
  takeOver,
  tune,
  until,
  withRange,
} from "./range-support.mjs";
import { button, reload, save, scratch } from "./support.mjs";

const takeNames = (page) => page.locator(".take").evaluateAll((takes) => takes.map((take) => take.ariaLabel));

test("the command that is shown replays a take's pellets, with an edited weapon and in slowed time", () =>
  withRange(async (page) => {
    await button(page, "First person").click();
    await tune(page, "fire_modes[0].spread.moving_cone_deg", "4");
    await tune(page, "fire_modes[0].spread.crouched_multiplier", "0.5");
    await tune(page, "fire_modes[0].spread.moving_speed_mps", "3");
    await takeOver(page);
    await holdTrigger(page, (_, { gun }) => gun.ammo < 30); // A take must not depend on what came before it.
    await freeMouse(page);
    await button(page, "0.5×").click();
    await button(page, "Record a take").click();
    await read(page, (range) => {
      const addPellet = range.picture.addPellet.bind(range.picture);
      globalThis.fired = [];
      range.picture.addPellet = (pellet, ...rest) => {
        globalThis.fired.push(pellet.ray.direction.toArray());
        addPellet(pellet, ...rest);
      };
    });
    await takeOver(page);
    await page.keyboard.down("d");
    await holdTrigger(page, (_, { gun }) => gun.ammo <= 26);
    await page.keyboard.up("d");
    await page.keyboard.down("c");
    await pressKey(page, "g", (_, { gun }) => gun.ammo === 30);
    await page.mouse.down({ button: "right" });
    await holdTrigger(page, (_, { gun }) => gun.burstCount > 0 && gun.adsAlpha === 1);
    await page.keyboard.press("2");
    await holdTrigger(page, (_, { gun }) => gun.weapon === 1 && gun.ammo === 5);
    await page.keyboard.press("t");
    await freeMouse(page);

    const [stem] = await takeNames(page);
    await save(page, `Save ${stem}.take.json`);
    await save(page, `Save ${stem}-1.weapon.json`);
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

test("the drill goes on past the last round; each take has its own name, and is kept until it is saved", () =>
  withRange(async (page) => {
    await tune(page, "magazine.size", "2");
    await tune(page, "magazine.reserve", "0");
    await until(page, (_, { gun }) => gun.ammo === 0);
    await until(page, (_, { gun }) => gun.ammo === 2);
    await until(page, (_, { gun }) => gun.ammo < 2);
    const clearHits = await button(page, "Clear hits").evaluate((each) => each.offsetLeft);

    for (const stops of [true, true, false]) {
      await button(page, "Record a take").click();
      await play(page, 0.05);
      assert.equal(await button(page, "Clear hits").evaluate((each) => each.offsetLeft), clearHits);
      if (stops) await button(page, "Stop recording").click();
    }
    await reload(page);
    await page.locator(".take").nth(2).waitFor();
    const names = await takeNames(page);
    assert.equal(new Set(names).size, 3, "the one that was being recorded too");
    const { path, text } = await save(page, `Save ${names[0]}.take.json`);
    assert.match(path, /range-\d{8}-\d{6}\.take\.json$/);
    assert.ok(JSON.parse(text).duration_s >= 0.05);
    await save(page, `Save ${names[0]}-1.weapon.json`);
    await page.getByRole("group", { name: names[1] }).getByRole("button", { name: "Discard" }).click();
    await playing(page);
    await play(page, 0.1);
    await reload(page);
    await page.locator(".take").waitFor();
    assert.deepEqual(await takeNames(page), [names[2]]);
  }));
