// Runs the page in headless Chromium. Every request is answered from disk or refused, so nothing uses the network.
import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { delimiter, dirname, join, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { chromium, type Route } from "playwright-core";
import type { Job, Outcome } from "./job";

const ORIGIN = "http://render.localhost";
const PROGRAMS = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-sync"];
const PAGE_SOURCE = "tools/render/page/sheet.ts"; // From the package's folder, where npm runs scripts.

export function fileUrl(path: string): string {
  return ORIGIN + pathToFileURL(path).pathname;
}

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = PROGRAMS.flatMap((program) => folders.map((folder) => join(folder, program)));
  const found = (process.env.CHROMIUM ? [process.env.CHROMIUM] : onPath).find(existsSync);
  if (!found) throw new Error("Chromium wasn't found. Install it, or set CHROMIUM to its full path.");
  return found;
}

/** Serves an empty page, and the files in and under the models' own folders. */
function answer(route: Route, modelPaths: string[]): Promise<void> {
  const url = new URL(route.request().url());
  if (url.origin !== ORIGIN) return route.abort();
  if (url.pathname === "/") return route.fulfill({ contentType: "text/html", body: "<!doctype html>" });
  const path = fileURLToPath(`file://${url.pathname}`);
  const allowed = modelPaths.some((model) => path.startsWith(join(dirname(model), sep)));
  return allowed && existsSync(path) ? route.fulfill({ path }) : route.fulfill({ status: 404 });
}

async function drawInBrowser(job: Job, modelPaths: string[]): Promise<Outcome> {
  const missing = modelPaths.find((path) => !existsSync(path));
  if (missing) throw new Error(`There is no file ${missing}.`);
  const bundle = await build({ entryPoints: [PAGE_SOURCE], bundle: true, write: false });
  const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
  try {
    const page = await browser.newPage();
    await page.route("**/*", (route) => answer(route, modelPaths));
    await page.goto(ORIGIN);
    await page.addScriptTag({ content: bundle.outputFiles.map((file) => file.text).join("\n") });
    return await page.evaluate((pageJob) => window.drawSheet(pageJob), job);
  } finally {
    await browser.close();
  }
}

/** Writes the sheet as a PNG, and prints its path. */
export async function drawToFile(job: Job, modelPaths: string[], outputPath: string): Promise<void> {
  const outcome = await drawInBrowser(job, modelPaths);
  if ("error" in outcome) throw new Error(outcome.error);
  await writeFile(outputPath, outcome.pngUrl.slice(outcome.pngUrl.indexOf(",") + 1), "base64");
  console.log(outputPath);
}
