// The Pattern view, under a real mouse and keyboard. Places on the grid are read from its own labels.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import test from "node:test";
import { button, choose, drop, expectNotice, save, scratch, type, withWorkbench } from "./support.mjs";

const sprayOf = (page) => page.evaluate(() => globalThis.workbench.weapon.value.spray);
const pointsOf = async (page) => (await sprayOf(page)).points_deg;
const command = (...words) => execFileSync(process.env.BORESIGHT, words, { encoding: "utf8" });

function assertNear(actual, expected, within) {
  assert.equal(actual.flat().length, expected.flat().length, JSON.stringify(actual));
  actual
    .flat()
    .forEach((value, i) => assert.ok(Math.abs(value - expected.flat()[i]) <= within, `${actual} isn't ${expected}`));
}

/** Where a point is on the screen, by the outermost labels of each axis. */
async function gridOf(page) {
  await page.evaluate(() => new Promise(globalThis.requestAnimationFrame));
  const box = await page.getByRole("application").boundingBox();
  const ticks = await page.locator(".tick").evaluateAll((all) =>
    all.map((tick) => ({
      deg: parseFloat(tick.textContent),
      x: +tick.getAttribute("x") - 4,
      y: +tick.getAttribute("y") + 4,
    })),
  );
  const along = (some, key) => (deg) =>
    some[0][key] + ((deg - some[0].deg) * (some.at(-1)[key] - some[0][key])) / (some.at(-1).deg - some[0].deg);
  const [x, y] = [
    along(
      ticks.filter((tick) => tick.x !== 4),
      "x",
    ),
    along(
      ticks.filter((tick) => tick.x === 4),
      "y",
    ),
  ];
  return Object.assign((yaw, pitch) => [box.x + x(yaw), box.y + y(pitch)], { scale: x(1) - x(0) });
}

async function drag(page, from, to, options) {
  await page.mouse.move(...from);
  await page.mouse.down(options);
  await page.mouse.move(...to, { steps: 4 });
  await page.mouse.up(options);
}

test("the mouse adds, drags and removes points, and each step can be undone and redone", () =>
  withWorkbench("pattern", async (page) => {
    const history = [await pointsOf(page)];
    const expect = async (points) => {
      history.push(await pointsOf(page));
      assertNear(history.at(-1), points, 0.04);
    };
    await button(page, "Clear").click();
    await expect([]);
    const at = await gridOf(page);
    assert.ok(at(1, 1)[0] > at(0, 0)[0] && at(1, 1)[1] < at(0, 0)[1], "yaw is to the right, and pitch up");
    await page.mouse.click(...at(1, 2));
    await expect([[1, 2]]);
    await page.mouse.click(...at(-2, 3));
    await expect([
      [1, 2],
      [-2, 3],
    ]);
    await page.mouse.click(...at(1, 2)); // Only selects it.
    await drag(page, at(1, 2), at(2.5, 1));
    await expect([
      [2.5, 1],
      [-2, 3],
    ]);
    assert.deepEqual(await page.locator(".point text").allTextContents(), ["1", "2"]);
    await page.mouse.click(...at(0, 1), { button: "right" }); // There is none here.
    await page.mouse.click(...at(2.5, 1), { button: "right" });
    await expect([[-2, 3]]);

    for (const earlier of history.slice(0, -1).reverse()) {
      await page.keyboard.press("Control+z");
      assert.deepEqual(await pointsOf(page), earlier);
    }
    assert.ok(await button(page, "Undo").isDisabled());
    for (const later of history.slice(1)) {
      await button(page, "Redo").click();
      assert.deepEqual(await pointsOf(page), later);
    }
  }));

test("it pans and zooms about the pointer, from a mouse or a trackpad, and moves no point", () =>
  withWorkbench("pattern", async (page) => {
    const before = await pointsOf(page);
    const start = await gridOf(page);
    await drag(page, [200, 200], [260, 170], { button: "middle" });
    await page.keyboard.down("Space");
    await drag(page, [200, 200], [210, 250]);
    await page.keyboard.up("Space");
    const panned = await gridOf(page);
    assertNear(panned(0, 2), [start(0, 2)[0] + 70, start(0, 2)[1] + 20], 1.5);

    await page.mouse.move(...panned(1, 2));
    await page.mouse.wheel(0, -300);
    await page.waitForFunction((scale) => globalThis.workbench.pattern.view.value.scale > 1.5 * scale, start.scale);
    const zoomed = await gridOf(page);
    assert.ok(zoomed.scale > 1.5 * start.scale);
    assertNear(zoomed(1, 2), panned(1, 2), 2.5);
    await page.keyboard.press("f");
    assertNear((await gridOf(page))(1, 2), start(1, 2), 1.5);
    assert.deepEqual(await pointsOf(page), before);
  }));

test("the keyboard does it all, values can be typed, and a drag stops at the limits", () =>
  withWorkbench("pattern", async (page) => {
    await button(page, "Clear").click();
    await page.getByRole("application").focus();
    for (const key of ["Enter", "Enter", "Enter", "ArrowRight", ",", "Delete"]) await page.keyboard.press(key);
    const [first, second, ...others] = await pointsOf(page);
    assert.deepEqual([first, second[1], others], [[0, 0], 1, []]);
    assert.ok(second[0] > 0);

    await type(page, "Yaw of point 1", "-1,25");
    await type(page, "Yaw of point 2", "180");
    await type(page, "Pitch of point 2", "-90");
    await type(page, "Pitch of point 1", "up");
    await page.getByText(`"up" isn't a number`).waitFor();
    assert.deepEqual(await pointsOf(page), [
      [-1.25, 0],
      [180, -90],
    ]);

    await page.getByRole("application").focus();
    for (let i = 0; i < 16; i++) await page.keyboard.press("-");
    const at = await gridOf(page);
    await drag(page, at(180, -90), at(-200, 120));
    assert.deepEqual((await pointsOf(page))[1], [-180, 90]);
  }));

test("presets are the command's, and the preview plays them at the chosen rate with a cone round each point", () =>
  withWorkbench("pattern", async (page) => {
    await page.getByLabel("Preset").selectOption("smg");
    const points = await pointsOf(page);
    const path = join(scratch, "smg.json");
    command("pattern", "smg", "-o", path);
    await button(page, "Pause").click();
    await page.getByLabel(/^Loop/).setChecked(true);
    assert.ok((await sprayOf(page)).loop);
    await page.getByText(`of ${2 * points.length}`).waitFor();

    const at = await gridOf(page);
    const box = await page.getByRole("application").boundingBox();
    const cones = await page
      .locator(".cone:not(.now)")
      .evaluateAll((all) => all.map((cone) => ["cx", "cy", "ry"].map((key) => +cone.getAttribute(key))));
    const twice = [...points, ...points];
    assertNear(
      cones.map(([x, y, radius]) => [box.x + x, box.y + y, radius]),
      twice.map((point) => [...at(...point), 2 * at.scale]),
      1.5,
    );

    await page.clock.install();
    await page.clock.pauseAt(Date.now() + 60_000);
    const shot = async () => Number(/\d+/.exec(await page.getByLabel("Preview shot").textContent()));
    for (const rate of [2, 7]) {
      await page.getByLabel("Preset").selectOption("lmg"); // Long enough not to start again.
      await page.getByLabel(/^Loop/).setChecked(true);
      await type(page, "Preview rate", String(rate));
      await button(page, "Play").click();
      await page.clock.runFor(200);
      const before = await shot();
      await page.clock.runFor(2000);
      assertNear([(await shot()) - before], [2 * rate], 1);
      await button(page, "Pause").click();
    }
    await choose(page, "Open pattern…", path);
    await page.getByText("Opened smg.json").waitFor();
    assert.deepEqual(await pointsOf(page), points);
  }));

test("a pattern is saved and reopened as a file and as CSV, works in the command, and survives a reload", () =>
  withWorkbench("pattern", async (page) => {
    await page.mouse.click(...(await gridOf(page))(-3, 4));
    await page.getByLabel(/^Loop/).setChecked(true);
    const edited = await sprayOf(page);
    const [file, csv] = [await save(page, "Save pattern"), await save(page, "Save CSV")];
    assert.deepEqual(JSON.parse(file.text).points_deg, edited.points_deg);
    assert.match(command("pattern", csv.path), new RegExp(`${edited.points_deg.length} points`));

    await page.reload();
    await page.getByRole("application").waitFor();
    assert.deepEqual(await sprayOf(page), edited);
    for (const { path } of [file, csv]) {
      await button(page, "Clear").click();
      await drop(page, path);
      await page.locator(".point").first().waitFor();
      assert.deepEqual(await sprayOf(page), edited);
    }
  }));

test("a damaged pattern gets a message that names the place, and the work stays", () =>
  withWorkbench("pattern", async (page) => {
    const before = await sprayOf(page);
    const cases = [
      ["cut.json", '{"kind": "pattern", "points_deg": [[0, 1], [2', /cut\.json:1:/],
      ["steep.csv", "yaw,pitch\n0,1\n0,95\n", /steep\.csv:3/],
    ];
    for (const [name, text, message] of cases) {
      writeFileSync(join(scratch, name), text);
      await drop(page, join(scratch, name));
      await page.getByRole("alert").filter({ hasText: message }).waitFor();
    }
    assert.deepEqual(await sprayOf(page), before);
    assert.ok(await button(page, "Undo").isDisabled());
  }));

test("a cumulative spray is saved, and edited, as points that fire the same shots", () =>
  withWorkbench("pattern", async (page) => {
    await button(page, "Shotgun").click();
    // Two shots to (0.5, 4), eased out: the first is at 1 - (1 - 1/2)^2 of the way, on an arc that is all but straight.
    const expected = [
      [0.375, 3],
      [0.5, 4],
    ];
    const [file, csv] = [await save(page, "Save pattern"), await save(page, "Save CSV")];
    const { points_deg } = JSON.parse(file.text);
    assertNear(points_deg, expected, 0.001);
    assert.match(command("pattern", csv.path), /2 points/);

    const pellets = () =>
      page
        .locator(".cone:not(.now)")
        .evaluateAll((all) => all.map((cone) => ["cx", "cy"].map((key) => +cone.getAttribute(key))));
    const before = await pellets();
    await type(page, "Pitch of point 2", "4.0");
    const spray = await sprayOf(page);
    assert.deepEqual([spray.mode, spray.points_deg], ["pattern", points_deg]);
    assertNear(await pellets(), before, 0.01);

    await button(page, "Pistol").click();
    await page.getByLabel(/^Loop/).click();
    assert.equal((await pointsOf(page)).length, 6);
    await save(page, "Save CSV");
    await expectNotice(page, /CSV can't say that the pattern loops/);
    await button(page, "Clear").click();
    await button(page, "Save pattern").click();
    await expectNotice(page, /no points to save/);
  }));
