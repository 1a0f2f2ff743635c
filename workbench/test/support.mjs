// Opens build/workbench.html from disk in headless Chromium, and fails a test whose page throws or uses the network.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { URL } from "node:url";
import { launchChromium } from "./chromium.mjs";

const PAGE = new URL("../../build/workbench.html", import.meta.url).href;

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

/** Without a GPU, drawing the 3D pictures takes most of a test's time. */
function skipDrawing() {
  const calls = globalThis.WebGL2RenderingContext.prototype;
  for (const name of Object.getOwnPropertyNames(calls)) {
    if (/^(draw(Arrays|Elements)|clear$|generateMipmap|texSubImage)/.test(name)) calls[name] = () => undefined;
  }
}

/**
 * Runs `work` with a page that shows a view, in a browser profile of its own. The 3D pictures stay blank without
 * `draws`, and the other options are Playwright's.
 */
export async function withWorkbench(view, work, { draws = false, ...options } = {}) {
  const browser = await (launching ??= launchChromium());
  const viewport = { width: 1100, height: 680 };
  // The Pattern view's preview then starts paused, and isn't drawn again in each frame.
  const reducedMotion = "reduce";
  const context = await browser.newContext({ viewport, offline: true, locale: "en-GB", reducedMotion, ...options });
  const faults = [];
  try {
    context.setDefaultTimeout(90_000);
    if (!draws) await context.addInitScript(skipDrawing);
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("request", (request) => {
      if (!request.url().startsWith(PAGE) && !/^(data|blob):/.test(request.url())) faults.push(request.url());
    });
    const page = await openTab(context, view);
    await work(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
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
