// A check for each language of fenced block. Each takes the block, and a scratch folder that its page's blocks share.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { env, execPath } from "node:process";
import { BINARY } from "../cli/support/command.mjs";
import { inRepository, PAGES, textOf } from "./pages.mjs";

export const CC = env.CC ?? "cc";
const CMAKE = env.CMAKE ?? "cmake";

export function run(folder, program, ...words) {
  const options = { cwd: folder.root, encoding: "utf8", env: { ...env, PATH: `${dirname(BINARY)}:${env.PATH}` } };
  const { error, status, stdout, stderr } = spawnSync(program, words, options);
  assert.ifError(error);
  assert.equal(status, 0, `${words.join(" ")}\n${stdout}${stderr}`);
  return stdout + stderr;
}

/**
 * Compiles a block to `name`.o. One with a `given` note is the body of a function with those parameters. Any other is a
 * whole file.
 */
export function compileC({ code, given }, folder, name) {
  const flags = ["-std=c17", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-c"];
  if (given) {
    folder.write(`${name}.c`, `#include <boresight/boresight.h>\nvoid ${name}(${given}) {\n#line 1\n${code}\n}\n`);
    flags.push("-Wno-unused-variable", "-Wno-unused-but-set-variable"); // A fragment may end by naming its result.
  } else {
    folder.write(`${name}.c`, `${code}\n`);
  }
  run(folder, CC, ...flags, `-I${inRepository("include")}`, `${name}.c`);
  return `${name}.o`;
}

const READERS = {
  rig: "setup mannequin --rig",
  weapon: "weapon",
  pattern: "pattern",
  take: "fire rifle shotgun pistol --take",
};

/** An unknown key is only a warning, so warnings fail the block too. */
function readSettings({ code }, folder) {
  const { kind } = JSON.parse(code);
  assert.ok(kind in READERS, `"kind" is ${kind}`);
  folder.write("block.json", code);
  const { status, stderr } = folder.run(READERS[kind], "block.json");
  assert.equal(stderr, "");
  assert.equal(status, 0);
}

/** The native package's own CMake file, over empty libraries. scripts/check-native links the real ones. */
function unpackNativePackage(folder) {
  const files = {
    "cmake/boresight-config.cmake": textOf("native/boresight-config.cmake"),
    "cmake/boresight-config-version.cmake": "set(PACKAGE_VERSION ${PACKAGE_FIND_VERSION})\nset(PACKAGE_VERSION_COMPATIBLE TRUE)",
    "include/boresight/boresight.h": "",
    "lib/linux-x86_64/libboresight.so": "",
    "lib/linux-arm64/libboresight.so": "",
    "lib/macos/libboresight.dylib": "",
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(folder.path(`boresight-native/${name}`)), { recursive: true });
    folder.write(`boresight-native/${name}`, text);
  }
}

function configureCMake({ code }, folder) {
  if (code.includes("boresight-native")) unpackNativePackage(folder);
  const host = "cmake_minimum_required(VERSION 3.21)\nproject(game C)\nadd_executable(game game.c)";
  folder.write("game.c", "int main(void) { return 0; }\n");
  folder.write("CMakeLists.txt", `${host}\n${code}\n`);
  run(folder, CMAKE, "-B", "game", `-DURL=${inRepository()}`, `-DFETCHCONTENT_SOURCE_DIR_BORESIGHT=${inRepository()}`);
}

export const WITHOUT_PACKAGE = !existsSync(inRepository("web/dist/index.d.ts")) && '"make package" has not run';

/** Checks the blocks' types in one run of tsc, and returns the path of each one's JavaScript. */
export function compileTypeScript(blocks, folder) {
  if (!existsSync(folder.path("node_modules"))) symlinkSync(inRepository("node_modules"), folder.path("node_modules"));
  blocks.forEach(({ code }, i) => folder.write(`block${i}.mts`, code));
  const flags = "--strict --skipLibCheck --module NodeNext --target ES2022".split(" ");
  const sources = blocks.map((_, i) => `block${i}.mts`);
  run(folder, execPath, inRepository("node_modules/typescript/bin/tsc"), ...flags, ...sources);
  return blocks.map((_, i) => folder.path(`block${i}.mjs`));
}

/** tsc takes seconds to read three.js's types, so the first of the manual's blocks has them all checked. */
let typeCheck;

function checkTypes(block, folder, context) {
  if (WITHOUT_PACKAGE) return context.skip(WITHOUT_PACKAGE);
  const all = PAGES.flatMap(({ blocks }) => blocks).filter(({ language }) => language === "ts");
  if (!all.includes(block)) return compileTypeScript([block], folder);
  typeCheck ??= Promise.resolve().then(() => compileTypeScript(all, folder));
  // Where that fails, each is checked alone, so that the failure is its own block's.
  return typeCheck.catch(() => compileTypeScript([block], folder));
}

export function checkMake([goal]) {
  if (goal) assert.match(textOf("Makefile"), new RegExp(`^${goal}:`, "m"), `the Makefile has no goal "${goal}"`);
}

export function checkNpm([verb, subject]) {
  if (verb === "pack") return assert.ok(existsSync(inRepository(subject, "package.json")), `${subject} is no package`);
  assert.equal(verb, "run", `there is no check for "npm ${verb}"`);
  assert.ok(subject in JSON.parse(textOf("package.json")).scripts, `package.json has no script "${subject}"`);
}

/** Configures, but doesn't build or install: `make check-install` does those. */
function checkCMakeLine(words, folder) {
  if (words[0] === "--build" || words[0] === "--install") {
    return assert.ok(existsSync(folder.path(`source/${words[1]}/CMakeCache.txt`)), `${words[1]} isn't configured`);
  }
  mkdirSync(folder.path("source"), { recursive: true });
  assert.doesNotMatch(run({ root: folder.path("source") }, CMAKE, "-S", inRepository(), ...words), /CMake Warning/);
}

export const CSHARP_PAGE = "docs/csharp.md";

/** These need the .NET SDK, so `make check-csharp` runs them, in csharp.test.mjs. It reads only the one page. */
function checkCSharp({ name = "" }) {
  assert.ok(name.startsWith(CSHARP_PAGE), `C# is run only where it is in ${CSHARP_PAGE}`);
}

/** CI has no Godot, so this only parses it. The add-on's own tests compile it. */
async function parseGDScript({ code }) {
  const [{ default: Parser }, { default: language }] = await Promise.all(
    ["tree-sitter", "tree-sitter-gdscript"].map((name) => import(name)),
  );
  const parser = new Parser();
  parser.setLanguage(language);
  assert.ok(!parser.parse(code).rootNode.hasError, "it doesn't parse");
}

const runLine = (words, folder, line) => run(folder, "sh", "-c", line);
const PROGRAMS = {
  boresight: runLine,
  "build/boresight": runLine,
  cmake: checkCMakeLine,
  dotnet: (words, folder, line, block) => checkCSharp(block),
  make: checkMake,
  npm: checkNpm,
};

function checkShell(block, folder) {
  const lines = block.code
    .replaceAll("\\\n", " ")
    .replace(/(^|\s)# .*/g, "")
    .split(/\n|&&/);
  for (const line of lines.map((text) => text.trim()).filter(Boolean)) {
    const [program, ...words] = line.split(/\s+/);
    assert.ok(Object.hasOwn(PROGRAMS, program), `there is no check for "${program}"`);
    PROGRAMS[program](words, folder, line, block);
  }
}

const LANGUAGES = {
  c: (block, folder) => compileC(block, folder, "block"),
  cmake: configureCMake,
  csharp: checkCSharp,
  gdscript: parseGDScript,
  json: readSettings,
  sh: checkShell,
  ts: checkTypes,
};

export function checkBlock(block, folder, context) {
  assert.ok(Object.hasOwn(LANGUAGES, block.language), `there is no check for the language "${block.language}"`);
  return LANGUAGES[block.language](block, folder, context);
}
