// Opens build/workbench.html from disk in headless Chromium, and fails a test whose page throws or uses the network.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { launchChromium } from "./chromium.mjs";
import { PAGE, Profile } from "./profile.mjs";

export const scratch = mkdtempSync(join(tmpdir(), "boresight-"));
let launching;

after(async () => {
  await (await launching)?.close();
  rmSync(scratch, { recursive: true });
});

export async function openTab(context, view) {
  const page = await context.newPage();
  await page.goto(`${PAGE}#${view}`);
  await page.getByRole("tablist").waitFor();
  return page;
}

export async function reload(page) {
  await page.reload();
  await page.getByRole("tablist").waitFor();
}

/** Those that no test is using, by their options. */
const idleProfiles = new Map();

/**
 * Runs `work` with a new tab that shows a view, with nothing stored. A test that changes its profile, as Playwright's
 * clock does, must set `spoilsProfile`. The other options are a Profile's.
 */
export async function withWorkbench(view, work, { spoilsProfile = false, ...given } = {}) {
  const browser = await (launching ??= launchChromium());
  const viewport = { width: 1100, height: 680 };
  // The Pattern view's preview then starts paused, and isn't drawn again in each frame.
  const reducedMotion = "reduce";
  const options = { viewport, offline: true, locale: "en-GB", reducedMotion, ...given };
  const key = JSON.stringify(options);
  const profile = idleProfiles.get(key) ?? (await Profile.create(browser, options));
  idleProfiles.delete(key);
  try {
    const page = await profile.open(view);
    await page.getByRole("tablist").waitFor();
    await work(page);
    assert.deepEqual(profile.faults, []);
    if (spoilsProfile || !profile.canBeEmptied) return;
    await profile.empty(page);
    idleProfiles.set(key, profile);
  } finally {
    if (!idleProfiles.has(key)) await profile.close();
  }
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

export function field(page, label) {
  return page.getByLabel(label, { exact: true });
}

export async function type(page, label, text) {
  await field(page, label).fill(text);
  await field(page, label).press("Enter");
}

/** Finds a setting, and types its value. */
export async function setSetting(page, path, text) {
  await field(page, "Find a setting").fill(path.replace(/\[\d\]$/, ""));
  await type(page, path, text);
}

export function weaponOf(page) {
  return page.evaluate(() => globalThis.workbench.weapon.value);
}

export function weaponsOf(page) {
  return page.evaluate(() => globalThis.workbench.project.value.weapons);
}

/** Waits for a notice that matches, and dismisses it. */
export async function expectNotice(page, pattern, level = "") {
  const notice = page.locator(`.notice${level}`).filter({ hasText: pattern });
  await notice.getByLabel("Dismiss").click();
  await notice.waitFor({ state: "detached" });
}

/** Once the writes so far are done, holds up every later one until `resume`, or until the page goes. */
export async function stallStorage(page) {
  const stall = () =>
    new Promise((resolve) => {
      globalThis.isStalled = true;
      globalThis.indexedDB.open("boresight-workbench").onsuccess = ({ target }) => {
        const store = target.result.transaction("project", "readwrite").objectStore("project");
        const keepBusy = () => {
          store.count().onsuccess = () => {
            resolve();
            if (globalThis.isStalled) keepBusy();
          };
        };
        keepBusy();
      };
    });
  await page.evaluate(stall);
  return { resume: () => page.evaluate(() => (globalThis.isStalled = false)) };
}

/** Drags files from the desktop onto the stage, with the browser's own drag events. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 300,
      y: 400,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
  await session.detach();
}

/** Presses a button that saves a file, and keeps that in the scratch folder. */
export async function save(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  return { path, text: readFileSync(path, "utf8") };
}

/** Presses a button that asks for files, and gives it these. */
export async function choose(page, name, ...paths) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(paths);
}
