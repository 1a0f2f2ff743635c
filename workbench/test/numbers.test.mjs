// Numbers as people type them, and text that was typed but not entered.
/* global workbench */
import assert from "node:assert/strict";
import { test } from "node:test";
import { expectError, showing, withRigView } from "./rig-support.mjs";
import { button, expectNotice, field, reload, save, setSetting, type, weaponOf, withWorkbench } from "./support.mjs";

const RATE = "fire_modes[0].rounds_per_minute";

const rateOf = async (page) => (await weaponOf(page)).fire_modes[0].rounds_per_minute;
const valueAt = async (page, path) => path.match(/\w+/g).reduce((within, key) => within[key], await weaponOf(page));

async function expectReadings(page, cases) {
  for (const [path, readings] of Object.entries(cases)) {
    await field(page, "Find a setting").fill(path);
    for (const [text, number] of Object.entries(readings)) {
      await type(page, path, text);
      assert.equal(await valueAt(page, path), number, `${path} from ${text}`);
    }
  }
}

test("marks, groups, signs and units are read", () =>
  withWorkbench("pattern", async (page) => {
    await expectReadings(page, {
      [RATE]: {
        "1 200": 1200,
        "1\u202f300": 1300,
        "1'400": 1400,
        "1,500.5": 1500.5,
        "1.600,5": 1600.5,
        "1,5": 1.5,
        " 750 RPM": 750,
        "12/s": 720,
        "８００": 800,
      },
      "magazine.reserve": { "1,200": 1200, "1.300": 1300, "1,000,000": 1e6, "−1": -1, "90 rounds": 90 },
      "magazine.reload_s": { "1.250": 1.25, "0,125": 0.125, ",5": 0.5, "250 ms": 0.25, "2s": 2, "1e-7": 1e-7 },
      "dip.pitch_deg": { "–2,5°": -2.5, "+3 deg": 3 },
      "dip.max_m": { "5 cm": 0.05, "2 in": 0.0508 },
      "spray.weight": { "35%": 0.35 },
    });
    await setSetting(page, "equip_s", "0.00000012");
    assert.equal(await field(page, "equip_s").inputValue(), "0.00000012");
    await type(page, "equip_s", "0.1234567891");
    await expectNotice(page, /0\.1234567891 is kept as 0\.12345679/);
  }));

test("where the browser's language has a decimal comma, that needs no question", () =>
  withWorkbench("pattern", (page) => expectReadings(page, { "magazine.reload_s": { "1,250": 1.25, "1.750": 1.75 } }), {
    locale: "de-DE",
  }));

test("a number with two meanings is asked about, and nothing is stored or saved until the answer", () =>
  withWorkbench("pattern", async (page) => {
    const answer = async (name) => {
      await page.getByRole("dialog").getByRole("button", { name, exact: true }).click();
      await page.getByRole("dialog").waitFor({ state: "detached" });
    };
    await setSetting(page, RATE, "1,200");
    await page.keyboard.press("Enter");
    assert.equal(await rateOf(page), 600);
    await answer("1200 /min");
    assert.equal(await rateOf(page), 1200);
    await type(page, RATE, "1.300");
    await answer("1.3 /min");
    assert.equal(await rateOf(page), 1.3);
    await type(page, RATE, "10,000");
    assert.ok(await button(page, "10000 /min (out of range)").isDisabled());
    await answer("Cancel");
    assert.equal(await field(page, RATE).inputValue(), "1.3");

    const downloads = [];
    page.on("download", (download) => downloads.push(download));
    await field(page, RATE).fill("2,400");
    await button(page, "Save weapon").click();
    await answer("2400 /min");
    assert.equal(JSON.parse((await save(page, "Save weapon")).text).fire_modes[0].rounds_per_minute, 2400);
    assert.equal(downloads.length, 1);
  }));

test("what is out of range, or no number, is refused and changes nothing", () =>
  withWorkbench("pattern", async (page) => {
    const cases = [
      ["Yaw of point 1", "500", /can't be 500; use a number from -180 to 180/],
      ["Pitch of point 1", "-91", /from -90 to 90/],
      ["Preview rate", "0", /from 0\.1 to 100/],
      ...["1 2", "1,2,3", "0x10", "1½", "10²", "5 m", "", "Infinity"].map((text) => [
        "Yaw of point 2",
        text,
        /isn't a number in °/,
      ]),
    ];
    for (const [label, text, message] of cases) {
      await type(page, label, text);
      await expectError(page, message);
    }
    for (const [text, message] of [
      ["2.5", /whole number/],
      ["1,000", /from 1 to 64/],
    ]) {
      await setSetting(page, "fire_modes[0].pellets", text);
      await page.getByRole("alert").filter({ hasText: message }).waitFor();
    }
    await field(page, "fire_modes[0].pellets").fill("99");
    await page.getByRole("tab", { name: "Rig" }).click();
    await expectError(page, /can't be 99/);
    assert.ok(await button(page, "Undo").isDisabled());
  }));

test("a step back undoes a step, across a power of ten, at a limit and with every digit", () =>
  withWorkbench("pattern", async (page) => {
    const cases = [
      [RATE, "1000", 990],
      [RATE, "1005", 905],
      [RATE, "1.05", 1],
      ["magazine.size", "100", 99],
      ["animation.blend_in_s", "0.083333336", 0.08233333],
      ["equip_s", "0.0000001", 0],
      ["dip.pitch_deg", "-1", -1.01],
      ["dip.pitch_deg", "0", -0.1],
    ];
    for (const [path, text, lower] of cases) {
      await setSetting(page, path, text);
      await page.keyboard.press("ArrowDown");
      assert.equal((await valueAt(page, path)).toPrecision(6), lower.toPrecision(6), `${path} below ${text}`);
      await page.keyboard.press("ArrowUp");
      assert.equal(await field(page, path).inputValue(), text);
    }
    for (const key of ["Shift+ArrowUp", "ArrowUp", "ArrowDown", "Shift+ArrowDown"]) await page.keyboard.press(key);
    assert.equal(await valueAt(page, "dip.pitch_deg"), 0);
    assert.equal(await page.getByRole("alert").count(), 0);
  }));

test("a value typed without Enter survives a reload, going back, a change of weapon and a save", () =>
  withWorkbench("pattern", async (page) => {
    const fill = async (text) => {
      await field(page, "Find a setting").fill(RATE);
      await field(page, RATE).fill(text);
    };
    await fill("777");
    await reload(page);
    assert.equal(await rateOf(page), 777);
    await field(page, "Preview rate").fill("3,5");
    await reload(page);
    assert.equal(await field(page, "Preview rate").inputValue(), "3.5");

    await fill("778");
    assert.match((await save(page, "Save weapon")).text, /"rounds_per_minute": 778/);
    await fill("779");
    await button(page, "Pistol").click();
    assert.notEqual(await rateOf(page), 779);
    await button(page, "Rifle").click();
    assert.equal(await rateOf(page), 779);
    await fill("780");
    await page.goto(page.url().replace("#pattern", "#rig"));
    await showing(page, "Mannequin");
    assert.equal(await rateOf(page), 780);
  }));

test("the Rig view's own fields read and keep numbers alike", () =>
  withRigView(async (page) => {
    await button(page, "Rifle").click();
    await showing(page, "Mannequin", "Rifle");
    await type(page, "Length", "long");
    await expectError(page, /"long" isn't a number in m/);
    await page.getByText("Pick joints by hand").click();
    await type(page, "One metre", "0");
    await expectError(page, /One metre can't be 0/);
    await field(page, "One metre").fill("1 000");
    await page.locator("summary", { hasText: "Target" }).click();
    await field(page, "Target x").fill("−50 cm");
    await field(page, "Length").fill("80 cm");
    await reload(page);
    await showing(page, "Mannequin", "Rifle");
    assert.equal(await field(page, "One metre").inputValue(), "1000");
    assert.equal(await field(page, "Length").inputValue(), "0.8");
    assert.equal(await page.evaluate(() => workbench.project.value.target[0]), -0.5);
  }));
