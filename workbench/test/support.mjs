// Opens build/workbench.html from disk in headless Chromium, and fails a test whose page throws or uses the network.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import process from "node:process";
import { after } from "node:test";
import { URL } from "node:url";
import { chromium } from "playwright-core";

const PAGE = new URL("../../build/workbench.html", import.meta.url).href;
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-sync"];

export const scratch = mkdtempSync(join(tmpdir(), "boresight-"));
let launching;

after(async () => {
  await (await launching)?.close();
  rmSync(scratch, { recursive: true });
});

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync);
}

/** Runs `work` with a page that shows a view, in a browser profile of its own. */
export async function withWorkbench(view, work, viewport = { width: 1100, height: 680 }) {
  const browser = await (launching ??= chromium.launch({ executablePath: findChromium(), args: FLAGS }));
  const context = await browser.newContext({ viewport, offline: true });
  const faults = [];
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(90_000);
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("request", (request) => {
      if (!request.url().startsWith(PAGE) && !/^(data|blob):/.test(request.url())) faults.push(request.url());
    });
    await page.goto(`${PAGE}#${view}`);
    await page.getByRole("tablist").waitFor();
    await work(page);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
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
