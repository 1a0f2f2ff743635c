// The inspector and weapon files.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import test from "node:test";
import { Weapon, init } from "boresight";
import { button, drop, field, save, scratch, type, weaponOf, withWorkbench } from "./support.mjs";

function pathsOf(value, path) {
  if (typeof value !== "object" || typeof value[0] === "number") return [path];
  return Object.entries(value).flatMap(([key, each]) =>
    pathsOf(each, Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`),
  );
}

test("every setting is there, with its unit, range and help", () =>
  withWorkbench("pattern", async (page) => {
    await init();
    await field(page, "Find a setting").fill("."); // Every help has one.
    await field(page, "magazine.reload_s").waitFor();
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
      [760, 600],
    );

    const saved = await save(page, "Save weapon");
    const rewritten = join(scratch, "rewritten.json");
    execFileSync(process.env.BORESIGHT, ["weapon", saved.path, "-o", rewritten]);
    assert.equal(readFileSync(rewritten, "utf8"), saved.text);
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
