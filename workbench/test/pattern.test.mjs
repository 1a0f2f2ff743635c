// The Pattern view, under a real mouse and keyboard. Places on the grid are read from its own labels.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import test from "node:test";
import {
  button,
  choose,
  drop,
  expectNotice,
  field,
  save,
  scratch,
  setSetting,
  type,
  withWorkbench,
} from "./support.mjs";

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
    for (const key of "----aaw") await page.keyboard.press(key);
    const at = await gridOf(page);
    await drag(page, at(180, -90), at(-200, 120));
    assert.deepEqual((await pointsOf(page))[1], [-180, 90]);
  }));

test("the keys and a click do the same wherever the focus was left, and add no point by accident", () =>
  withWorkbench("pattern", async (page) => {
    await button(page, "SMG").click();
    await field(page, "Find a setting").fill("spray");
    const before = await sprayOf(page);
    const clickMenu = async () => {
      await field(page, "spray.mode").click();
      await page.keyboard.press("Escape");
    };
    const leavings = [
      () => button(page, "SMG").focus(),
      () => page.getByLabel(/^Loop/).dblclick(),
      clickMenu,
      () => field(page, "spray.weight").click({ clickCount: 3 }),
      () => field(page, "Find a setting").click(),
    ];
    for (const leaveFocus of leavings) {
      await leaveFocus();
      const start = await gridOf(page);
      await page.mouse.move(100, 200);
      await page.keyboard.down("Space");
      await drag(page, [100, 200], [110, 205]);
      await page.keyboard.up("Space");
      assertNear((await gridOf(page))(0, 2), [start(0, 2)[0] + 10, start(0, 2)[1] + 5], 1.5);
      assert.deepEqual(await sprayOf(page), before, String(leaveFocus));
    }
    assert.equal(await field(page, "Find a setting").inputValue(), "spray");
    assert.equal(await page.getByRole("alert").count(), 0);

    await clickMenu();
    const start = await gridOf(page);
    for (const key of "wascn") await page.keyboard.press(key); // The menu has Cumulative and None.
    assertNear((await gridOf(page))(0, 2), [start(0, 2)[0] + 60, start(0, 2)[1]], 1.5);
    assert.deepEqual(await sprayOf(page), before);

    await field(page, "spray.weight").fill("0.5");
    await page.mouse.click(100, 200);
    assert.deepEqual(await sprayOf(page), { ...before, weight: 0.5 });
    await page.mouse.click(100, 200);
    assert.equal((await pointsOf(page)).length, before.points_deg.length + 1);
  }));

test("two fingers zoom and one pans or drags a point, and only a tap adds one", () =>
  withWorkbench(
    "pattern",
    async (page) => {
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...fingers) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
      const swipe = async (from, to) => {
        await touch("touchStart", from);
        await touch("touchMove", to);
        await touch("touchEnd");
      };
      const before = await pointsOf(page);
      const start = await gridOf(page);

      // The first finger lands beside the pattern, and then on one of its points.
      for (const [x, y] of [start(-4, 3), start(...before[6])]) {
        await touch("touchStart", [x, y]);
        await touch("touchMove", [x - 4, y]);
        await touch("touchStart", [x - 4, y], [x + 76, y]);
        await touch("touchMove", [x - 44, y], [x + 116, y]);
        await touch("touchEnd");
        const pinched = await gridOf(page);
        const between = [(x + 36 - start(0, 0)[0]) / start.scale, (start(0, 0)[1] - y) / start.scale];
        assertNear([pinched.scale], [2 * start.scale], 1);
        assertNear(pinched(...between), [x + 36, y], 2.5);
        await button(page, "Fit").tap();
      }
      await swipe([100, 200], [140, 220]);
      const panned = await gridOf(page);
      assertNear(panned(0, 2), [start(0, 2)[0] + 40, start(0, 2)[1] + 20], 1.5);
      assert.ok(await button(page, "Undo").isDisabled());

      await page.touchscreen.tap(...panned(-4, 3));
      assertNear(await pointsOf(page), [...before, [-4, 3]], 0.04);
      await swipe(panned(-4, 3), panned(-3, 1));
      assertNear(await pointsOf(page), [...before, [-3, 1]], 0.04);
    },
    { hasTouch: true },
  ));

test("a change is brought into view, and each point says which shot lands on it", () =>
  withWorkbench("pattern", async (page) => {
    const box = await page.getByRole("application").boundingBox();
    const assertAllShown = async () => {
      const at = await gridOf(page);
      const pixels = (await pointsOf(page)).map((point) => at(...point));
      assert.ok(pixels.every(([x, y]) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height));
      const heights = pixels.map(([, y]) => y);
      assert.ok(Math.max(...heights) - Math.min(...heights) > box.height / 4, "They fill the view.");
    };
    await button(page, "LMG").click();
    await button(page, "Tight shotgun").click();
    await page.keyboard.press("Control+z");
    await assertAllShown();
    await type(page, "Pitch of point 3", "80");
    await assertAllShown();
    await button(page, "Undo").click();
    await assertAllShown();

    await field(page, "Yaw of point 2").press("ArrowUp");
    await page.getByRole("application").press("+");
    const zoomed = await gridOf(page);
    await page.keyboard.press("s");
    await page.keyboard.press("Control+z");
    assertNear([(await gridOf(page)).scale], [zoomed.scale], 0.5);

    await page.getByText(/^Point 1 is shot 1 of a burst\.\s*$/).waitFor();
    await button(page, "Shotgun").click();
    await page.getByText(/Point 1 is shot 2.*recovers between shots/).waitFor();
    await setSetting(page, "spray.max_shots", "3");
    const shots = page.locator(".point-row > span:nth-child(2)");
    assert.deepEqual(await shots.allTextContents(), ["2", "3", "4"]);
    const middles = (selector) =>
      page
        .locator(selector)
        .evaluateAll((all) =>
          all
            .map((each) => each.getBoundingClientRect())
            .map(({ x, y, width, height }) => [x + width / 2, y + height / 2]),
        );
    const fired = await middles(".cone:not(.now)");
    assertNear(await middles(".first-shot circle, .point circle"), fired.slice(0, 4), 0.5);

    const edited = await field(page, "Pitch of point 1").inputValue();
    await page.getByRole("application").focus();
    for (const key of [".", "ArrowDown", "ArrowDown", "ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
    assert.equal((await pointsOf(page))[0][1], Number(edited));
  }));

test("presets are the command's, and the preview plays them at the chosen rate with a cone round each point", () =>
  withWorkbench(
    "pattern",
    async (page) => {
      await button(page, "SMG").click();
      const points = await pointsOf(page);
      const path = join(scratch, "smg.json");
      command("pattern", "smg", "-o", path);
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
        await button(page, "LMG").click(); // Long enough not to start again.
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
    },
    { spoilsProfile: true },
  ));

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
