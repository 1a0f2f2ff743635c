// Runs the real command in a folder of the test's own.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { env } from "node:process";

export const BINARY = resolve(env.BORESIGHT ?? "build/boresight");

/** The path of one of other people's models, and test options that skip where it is absent. */
export function realRig(name) {
  const path = resolve(env.BORE_TEST_RIGS ?? "../shared/rigs", name);
  return { path, skip: existsSync(path) ? false : `${name} isn't in BORE_TEST_RIGS` };
}

export const REAL_CHARACTERS = [
  "rogue/Rogue.glb",
  "animation-library/AnimationLibrary_Godot_Standard.gltf",
  "fps-arms/fps_arms.glb",
  "fps-akm/FpsRig.glb",
  "unreal-male/human-male.glb",
  "godette/Godette_vrm_v4.vrm",
  "robot/player.glb",
].map(realRig);

/** The words of a command line: a string splits at spaces, and an array's entries stay whole. */
const wordsOf = (parts) => parts.flatMap((part) => (Array.isArray(part) ? part : part.split(" ").filter(Boolean)));

export class Folder {
  /** Arguments for the shell's ulimit, to run the command under. */
  limit = "";

  constructor(context) {
    this.root = mkdtempSync(join(tmpdir(), "boresight-"));
    context.after(() => rmSync(this.root, { recursive: true }));
  }

  path(name) {
    return join(this.root, name);
  }

  read(name) {
    return readFileSync(this.path(name));
  }

  readJson(name) {
    return JSON.parse(this.read(name).toString());
  }

  /** Anything but text or bytes is written as JSON. */
  write(name, content) {
    const isRaw = typeof content === "string" || Buffer.isBuffer(content);
    writeFileSync(this.path(name), isRaw ? content : JSON.stringify(content));
  }

  writeTake(name, duration_s, keys) {
    this.write(name, { boresight: 1, kind: "take", duration_s, keys });
  }

  contents() {
    const describe = (name) => (statSync(this.path(name)).isFile() ? this.read(name) : readdirSync(this.path(name)));
    return Object.fromEntries(readdirSync(this.root).map((name) => [name, describe(name)]));
  }

  run(...parts) {
    const [program, ...before] = this.limit ? ["sh", "-c", `ulimit ${this.limit} && exec "$0" "$@"`, BINARY] : [BINARY];
    const result = spawnSync(program, [...before, ...wordsOf(parts)], {
      cwd: this.root,
      encoding: "utf8",
      maxBuffer: Infinity,
      // A limit would also cut short the profile that a build for coverage writes.
      env: this.limit ? { ...env, LLVM_PROFILE_FILE: "/dev/null" } : env,
    });
    assert.ifError(result.error);
    return result;
  }

  /** Returns what a command that must succeed printed. */
  text(...parts) {
    const { status, stdout, stderr } = this.run(...parts);
    assert.equal(status, 0, stderr);
    return stdout;
  }

  json(...parts) {
    return JSON.parse(this.text(...parts, "--json"));
  }

  /** Checks that a command fails with one message, prints nothing else and changes no file. */
  refuses(code, pattern, ...parts) {
    const before = this.contents();
    const { status, stdout, stderr } = this.run(...parts);
    assert.match(stderr, /^boresight: [^\n]+\n$/);
    assert.match(stderr, pattern);
    assert.equal(status, code);
    assert.equal(stdout, "");
    assert.deepEqual(this.contents(), before);
  }
}

export function assertNear(actual, expected, tolerance, what = "value") {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not within ${tolerance} of ${expected}`);
}
