// The inspector and weapon files.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import test from "node:test";
import { Weapon, init } from "boresight";
import { showing, shownRig, withRigView } from "./rig-support.mjs";
import { button, drop, field, save, scratch, setSetting, type, weaponOf, withWorkbench } from "./support.mjs";

function pathsOf(value, path) {
  if (typeof value !== "object" || typeof value[0] === "number") return [path];
  return Object.entries(value).flatMap(([key, each]) =>
    pathsOf(each, Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`),
  );
}

test("every setting is there, with its unit, range and help", () =>
  withWorkbench("pattern", async (page) => {
    await init();
    const openGroups = (closed) => closed.map((title) => title.click()).length;
    while (await page.locator('.group-title[aria-expanded="false"]').evaluateAll(openGroups));
    const shown = await page.locator(".setting > .label").evaluateAll((all) => all.map((label) => label.title));
    const elsewhere = /^(boresight|kind|spray\.(file|preset|points_deg))/;
    const all = pathsOf(Weapon.builtIn("rifle"), "").map((path) => path.slice(1));
    assert.deepEqual(shown.sort(), all.filter((path) => !elsewhere.test(path)).sort());
    const row = page.locator(".setting", { has: field(page, "magazine.reload_s") });
    assert.match(await row.innerText(), /^Reload\s+s\s+How long a reload takes\. 0 to 600$/);
  }));

test("an edit is checked by the core, and can be reset, undone and saved for the command", () =>
  withWorkbench("pattern", async (page) => {
    const rate = "fire_modes[0].rounds_per_minute";
    await page.getByTitle("fire_modes", { exact: true }).click();
    await type(page, rate, "9000");
    await page.getByRole("alert").filter({ hasText: "from 1 to 6000" }).waitFor();
    assert.equal(await field(page, rate).inputValue(), "600");

    await type(page, rate, "750");
    await page.keyboard.press("ArrowUp");
    await button(page, "Add to fire_modes").click();
    await button(page, `Reset ${rate}`).click();
    assert.equal((await weaponOf(page)).fire_modes[0].rounds_per_minute, 600);
    await page.keyboard.press("Control+z");
    assert.deepEqual(
      (await weaponOf(page)).fire_modes.map((mode) => mode.rounds_per_minute),
      [760, 760],
    );

    const saved = await save(page, "Save weapon");
    const rewritten = join(scratch, "rewritten.json");
    execFileSync(process.env.BORESIGHT, ["weapon", saved.path, "-o", rewritten]);
    assert.equal(readFileSync(rewritten, "utf8"), saved.text);
  }));

async function assertBestMatches(page, cases) {
  for (const [query, path] of Object.entries(cases)) {
    await field(page, "Find a setting").fill(query);
    assert.equal(await page.locator(".results :is(.label, .group-title)").first().getAttribute("title"), path, query);
  }
}

test("a search takes a designer's words in any order, and says where else to look", () =>
  withWorkbench("pattern", async (page) => {
    const findings = page.locator(".findings");
    await page.keyboard.press("/");
    await page.keyboard.type("mag size\n40\n/rpm\n900\n");
    assert.equal((await weaponOf(page)).magazine.size, 40);
    assert.equal((await weaponOf(page)).fire_modes[0].rounds_per_minute, 900);
    await assertBestMatches(page, {
      recoil: "spray.weight",
      ammo: "magazine.size",
      "Fire rate": "fire_modes[0].rounds_per_minute",
      "rate of fire": "fire_modes[0].rounds_per_minute",
      "magazine size": "magazine.size",
      "size mag": "magazine.size",
      "reload time": "magazine.reload_s",
      "ads speed": "ads.in_s",
      accuracy: "fire_modes[0].spread.cone_deg",
      bottomless: "magazine.size",
      "dip degrees": "dip.pitch_deg",
      "ads.fov_deg": "ads.fov_deg",
      magzine: "magazine.size",
    });
    assert.match(await findings.innerText(), /No setting matches “magzine”/);
    for (const [query, text] of [
      ["<b>xyzzy", /^No setting here matches “<b>xyzzy”\.$/],
      ["damage", /left to the game/],
      ["elbow", /The rig's settings have a match/],
    ]) {
      await field(page, "Find a setting").fill(query);
      assert.match(await findings.innerText(), text);
    }
    await button(page, "Go to Rig").click();
    await field(page, "arms[0].twist_deg").waitFor();
    await assertBestMatches(page, { "look at": "gaze.enabled", "turn speed": "tracking.turn_rate_deg_per_s" });
    await field(page, "Find a setting").fill("recoil pattern");
    await button(page, "Go to Pattern").click();
    await page.getByRole("application").waitFor();
  }));

test("a reset goes to the weapon's own value, in an added or a shifted entry too", () =>
  withWorkbench("pattern", async (page) => {
    await init();
    const shotgun = Weapon.builtIn("shotgun");
    await button(page, "Shotgun").click();
    await page.getByTitle("fire_modes", { exact: true }).click();
    assert.equal(await page.locator(".setting .reset:enabled").count(), 0);
    await button(page, "Add to fire_modes").click();
    for (const [path, text] of [
      ["name", "Boomstick"],
      ["fire_modes[0].pellets", "3"],
      ["fire_modes[1].pellets", "1"],
    ]) {
      await type(page, path, text);
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      assert.ok(await field(page, path).evaluate((box) => box.matches(":focus")));
    }
    const [mode] = shotgun.fire_modes;
    assert.deepEqual(await weaponOf(page), { ...shotgun, fire_modes: [mode, mode] });

    const path = join(scratch, "modes.json");
    writeFileSync(
      path,
      JSON.stringify({ kind: "weapon", fire_modes: [{ pellets: 2 }, { trigger: "semi", pellets: 5 }] }),
    );
    await drop(page, path);
    await button(page, "Unnamed").waitFor();
    await type(page, "name", "Mine");
    await button(page, "Remove fire_modes[0]").click();
    assert.equal(await page.locator(".setting .reset:enabled").count(), 0);
    await type(page, "fire_modes[0].pellets", "9");
    await button(page, "Reset fire_modes[0].pellets").click();
    assert.equal((await weaponOf(page)).fire_modes[0].pellets, 5);
  }));

test("in the Rig view a clicked menu takes no letters, and a reset goes to the preset that the rig began as", () =>
  withRigView(async (page) => {
    const editAndReset = async () => {
      const began = await shownRig(page);
      for (const path of ["mounts[0].sights.front_m", "body.spine[1].weight"]) {
        await setSetting(page, path.endsWith("_m") ? `${path}[2]` : path, "0.07");
        await button(page, `Reset ${path}`).click();
      }
      assert.deepEqual(await shownRig(page), began);
      await field(page, "Find a setting").fill("arm");
      assert.equal(await page.locator(".setting .reset:enabled").count(), 0);
    };
    // A menu that was clicked leaves the letters to the view, though it has a Walk.
    const clip = await field(page, "Clip").inputValue();
    await field(page, "Clip").click();
    for (const key of ["Escape", "w", "p"]) await page.keyboard.press(key);
    await button(page, "Pause").click();
    assert.equal(await field(page, "Clip").inputValue(), clip);

    await page.getByRole("button", { name: /^2\. / }).click();
    await editAndReset();
    await button(page, "Pistol").click();
    await showing(page, "Mannequin", "Pistol");
    await editAndReset();
  }));

test("Ctrl+Z in a box that holds no setting is that box's own, however often it is pressed", () =>
  withWorkbench("pattern", async (page) => {
    await field(page, "Pitch of point 1").click();
    await page.keyboard.type(".5\n");
    const edited = await weaponOf(page);
    for (const label of ["Find a setting", "Preview rate"]) {
      const before = await field(page, label).inputValue();
      await field(page, label).click();
      await page.keyboard.type(label === "Preview rate" ? "0" : "n");
      for (let i = 0; i < 3; i++) await page.keyboard.press("Control+z");
      assert.equal(await field(page, label).inputValue(), before);
      assert.ok(await field(page, label).evaluate((box) => box.matches(":focus")));
      await page.keyboard.press("Tab");
      assert.deepEqual(await weaponOf(page), edited);
    }
    await field(page, "Pitch of point 1").press("Control+z");
    assert.ok(await button(page, "Undo").isDisabled());
  }));

test("a dropped weapon may be saved any ordinary way, and its name and its errors stay text", () =>
  withWorkbench("pattern", async (page) => {
    const name = "<img src=x onerror=alert(1)>";
    const path = join(scratch, "odd.json");
    writeFileSync(path, `\ufeff{"Kind": "weapon", // Mine.\r\n"name": "${name}", "equip_s": "0.5",}`, "utf16le");
    await drop(page, path);
    await button(page, name).waitFor();
    const opened = await weaponOf(page);
    assert.equal(opened.equip_s, 0.5);

    writeFileSync(path, `{"kind": "weapon", "equip_s": "<b>soon</b>"}`);
    await drop(page, path);
    await page
      .getByRole("alert")
      .filter({ hasText: /odd\.json:1:.*<b>soon<\/b>/ })
      .waitFor();
    assert.deepEqual(await weaponOf(page), opened);
    assert.equal(await page.locator("img, b").count(), 0);
  }));
