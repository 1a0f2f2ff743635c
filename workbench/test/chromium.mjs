// Starts headless Chromium so that it spends little processor time on what no test looks at.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join } from "node:path";
import process from "node:process";
import { chromium } from "playwright-core";

/** WebGL runs on an emulated GPU, without multisampling. The rest of the page is quicker to draw without one. */
const DRAWING = [
  "--use-angle=swiftshader-webgl",
  "--enable-unsafe-swiftshader",
  "--webgl-antialiasing-mode=none",
  "--disable-gpu-compositing",
];

/** Each window would load its address bar's menus as web pages, which takes longer than loading the workbench. */
const UNUSED_FEATURES = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];

/** Where every core is busy, the collector's helper threads only add to the work. */
const JS_FLAGS = "--js-flags=--single-threaded-gc";

/** Chromium heeds only the last such flag, so this one extends Playwright's, which the package doesn't export. */
function flagThatDisables(features) {
  const require = createRequire(import.meta.url);
  const folder = dirname(require.resolve("playwright-core"));
  const { chromiumSwitches } = require(join(folder, "lib/server/chromium/chromiumSwitches.js"));
  return [chromiumSwitches.find((flag) => flag.startsWith("--disable-features=")), ...features].join(",");
}

function findChromium() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync);
}

export function launchChromium() {
  const args = [...DRAWING, JS_FLAGS, flagThatDisables(UNUSED_FEATURES), "--disable-quic", "--disable-sync"];
  return chromium.launch({ executablePath: findChromium(), args });
}
