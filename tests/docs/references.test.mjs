// What the manual's prose points at exists: pages, anchors, C names, keys, source files, goals and options.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { Folder } from "../cli/support/command.mjs";
import { checkMake, checkNpm } from "./blocks.mjs";
import { PAGES, inRepository, readPage, textOf } from "./pages.mjs";

const filesIn = (folder) => readdirSync(inRepository(folder), { recursive: true }).map((name) => join(folder, name));
const wordsIn = (paths) => new Set(paths.flatMap((path) => textOf(path).match(/\w+/g)));
const sourcesIn = (...folders) => folders.flatMap(filesIn).filter((path) => /\.[ch]$/.test(path));

/** A name that only a comment holds isn't declared. */
const PUBLIC = new Set(
  sourcesIn("include").flatMap((path) =>
    textOf(path)
      .replace(/\/\/.*/g, "")
      .match(/\w+/g),
  ),
);
const INTERNAL = wordsIn(sourcesIn("src", "tests"));
const KEYS = wordsIn([...sourcesIn("include", "src", "cli", "bench"), "CMakeLists.txt"]);
const FILES = ["include", "src", "cli", "tests", "tools", "scripts", "cmake", "bench", "examples"].flatMap(filesIn);

/** The one page that may name what the public headers don't. */
const FOR_CONTRIBUTORS = "docs/architecture.md";

/** `bore_default_*` stands for any name that starts so. Each function has an entry point, with "ffi" in its name. */
function declares(names, written) {
  const name = written.replace(/^bore_ffi_/, "bore_");
  return name.endsWith("*") ? [...names].some((known) => known.startsWith(name.slice(0, -1))) : names.has(name);
}

function resolves(page, link) {
  const [file, anchor] = link.split("#");
  const path = file ? join(dirname(page.path), file) : page.path;
  return existsSync(inRepository(path)) && (anchor === undefined || readPage(path).anchors.includes(anchor));
}

for (const page of PAGES) {
  test(`${page.path}: links resolve`, () => {
    const broken = page.links.filter((link) => !/^https?:/.test(link) && !resolves(page, link));
    assert.deepEqual(broken, []);
  });

  test(`${page.path}: C names are declared`, () => {
    const isKnown = (name) => declares(PUBLIC, name) || (page.path === FOR_CONTRIBUTORS && declares(INTERNAL, name));
    const unknown = (page.text.match(/\b(bore|BORE)_\w+(\*(?=`))?/g) ?? []).filter((name) => !isKnown(name));
    assert.deepEqual(unknown, []);
  });

  test(`${page.path}: keys with a unit, source files, goals and scripts exist`, () => {
    const keys = page.spans.flatMap((span) => span.match(/\b[a-z]\w*_(m|s|deg|mps)\b/g) ?? []);
    const sources = page.spans.filter((span) => /^[\w/]+\.[ch]$/.test(span));
    const missing = [
      ...keys.filter((key) => !KEYS.has(key)),
      ...sources.filter((source) => !FILES.some((path) => `/${path}`.endsWith(`/${source}`))),
    ];
    assert.deepEqual(missing, []);
    for (const [program, ...words] of page.spans.map((span) => span.split(" "))) {
      if (program === "make") checkMake(words);
      if (program === "npm" && words[0] === "run") checkNpm(words);
    }
  });
}

test("the README lists every page", () => {
  const [readme, ...manual] = PAGES;
  const unlisted = manual.map(({ path }) => path).filter((path) => !readme.links.includes(path));
  assert.deepEqual(unlisted, []);
});

const REPORTS = [
  "aim mannequin --attach rifle --weapon rifle --target 3,2,8 --fps 2 -o aimed.glb",
  "setup mannequin",
  "check mannequin",
  "weapon rifle",
  "fire rifle --seconds 1",
  "pattern smg",
];

/** The flags' names are on the page about aiming. */
function keysOf(value) {
  if (Array.isArray(value)) return value.flatMap(keysOf);
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [key, ...(key === "flag_frames" ? [] : keysOf(inner))]);
}

test("the page of reports has every key that the commands print", (t) => {
  const folder = new Folder(t);
  const { spans } = readPage("docs/reports.md");
  const printed = new Set(REPORTS.flatMap((line) => keysOf(folder.json(line))));
  const undescribed = [...printed].filter((key) => !spans.includes(key));
  assert.deepEqual(undescribed, []);
});

test("the command's page has the options that its help has", (t) => {
  const folder = new Folder(t);
  const optionsIn = (text) => new Set(text.match(/--[a-z][a-z-]+/g).filter((option) => option !== "--output"));
  const overview = folder.text("--help");
  const commands = overview.match(/(?<=^ {2})[a-z]+(?= {2})/gm);
  const help = overview + commands.map((command) => folder.text(command, "--help")).join("");
  assert.deepEqual(optionsIn(textOf("docs/command-line.md")), optionsIn(help));
});
