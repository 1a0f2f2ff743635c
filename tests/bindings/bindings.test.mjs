// The generator of bindings: its description of the API, and its entry points as native code.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { env } from "node:process";
import { test } from "node:test";
import { Folder } from "../cli/support/command.mjs";

const CC = env.CC ?? "cc";
const HOST = execFileSync("clang", ["-dumpmachine"], { encoding: "utf8" }).trim();

const SAMPLE = `#include <boresight/base.h>
typedef struct bore_hidden { int anything; } bore_hidden;
typedef struct bore_sample_part { int16_t cells[2][3]; } bore_sample_part;
typedef struct bore_sample_handle bore_sample_handle;
/// Private, says this comment, which decides nothing.
typedef struct bore_sample {
    bool on; ///< Private.
    const bore_sample_part *parts;
    size_t part_count;
    double time_s;
    BORE_PRIVATE bore_hidden hidden;
    long after;
} bore_sample;
BORE_API bore_vec3 bore_sample_use(bore_sample sample, bore_sample_handle *const *handles, void (*done)(int32_t));
`;

function generate(context, target, header, ...options) {
  const folder = new Folder(context);
  if (header) folder.write("sample.h", header);
  const words = ["--target", target, "--output", folder.root, ...options, ...(header ? [folder.path("sample.h")] : [])];
  const { status, stderr } = spawnSync("npm", ["run", "--silent", "bindings", "--", ...words], { encoding: "utf8" });
  return { folder, stderr, api: status === 0 ? folder.readJson("api.json") : undefined };
}

test("leaves out the functions of a list, and refuses a name that it doesn't know", (t) => {
  const list = new Folder(t);
  const without = (text) => {
    list.write("list.txt", text);
    return generate(t, HOST, undefined, "--without", list.path("list.txt"));
  };
  const { folder } = without("# Not bore_aim_create.\nbore_aim_update\n");
  const source = folder.read("runtime.ffi.c").toString();
  assert.match(source, /ENTRY_POINT\(bore_aim_create\)/);
  assert.doesNotMatch(source, /ENTRY_POINT\(bore_aim_update\)/);
  assert.match(without("bore_aim_updat").stderr, /bore_aim_updat, which no header declares/);
});

const named = (list, name) => list.find((each) => each.name === name);
const layoutOf = ({ size, alignment, fields }) => [size, alignment, fields.map((each) => [each.name, each.offset])];

// prettier-ignore
const LAYOUTS = {
  "wasm32-wasi": [32, 8, [["on", 0], ["parts", 4], ["part_count", 8], ["time_s", 16]]],
  "x86_64-windows-gnu": [40, 8, [["on", 0], ["parts", 8], ["part_count", 16], ["time_s", 24]]], // Its long has 4 bytes.
  "arm64-apple-macos": [48, 8, [["on", 0], ["parts", 8], ["part_count", 16], ["time_s", 24]]],
};

for (const [target, layout] of Object.entries(LAYOUTS)) {
  test(`a struct has the layout of ${target}, and shows no private field`, (t) => {
    const { api, folder } = generate(t, target, SAMPLE);
    assert.deepEqual(layoutOf(named(api.structs, "bore_sample")), layout);
    assert.equal(named(api.structs, "bore_hidden"), undefined);
    const row = { kind: "array", of: { kind: "scalar", name: "int16_t" }, length: 3 };
    assert.deepEqual(named(api.structs, "bore_sample_part").fields[0].type, { kind: "array", of: row, length: 2 });

    const { returns, parameters } = named(api.functions, "bore_sample_use").entryPoint;
    const handle = { kind: "pointer", to: { kind: "handle", name: "bore_sample_handle" }, isConst: false };
    assert.equal(returns.type.kind, "void");
    assert.deepEqual(
      parameters.map(({ type }) => type),
      [
        { kind: "pointer", to: { kind: "struct", name: "bore_vec3" }, isConst: false },
        { kind: "pointer", to: { kind: "struct", name: "bore_sample" }, isConst: true },
        { kind: "pointer", to: handle, isConst: true },
        { kind: "callback" },
      ],
    );

    const flags = ["-ffreestanding", "-Iinclude", "-Wall", "-Werror", "-fsyntax-only", folder.path("runtime.ffi.c")];
    const compile = (other) => spawnSync("clang", [`--target=${other}`, ...flags], { encoding: "utf8" }).stderr;
    assert.equal(compile(target), "");
    assert.match(compile("i386-linux-gnu"), /isn't laid out as for/);
  });
}

test("a type whose size depends on the platform is refused by name", (t) => {
  const { api, stderr } = generate(t, HOST, "long bore_sample_count(void);\n");
  assert.equal(api, undefined);
  assert.match(stderr, /bore_sample_count has the type long/);
});

const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`);
const namesIn = (paths, pattern) => paths.flatMap((path) => readFileSync(path, "utf8").match(pattern) ?? []);

// A quarter turn to the right of glTF's +Z is -X.
const CALLER = `#include "runtime.ffi.c"
#include "authoring.ffi.c"
#include <stdio.h>
int main(void) {
    bore_space space;
    bore_frame frame;
    bore_ffi_space_gltf(&space);
    bore_ffi_frame_at(&frame, &space, &(bore_vec3){1, 2, 3}, &(bore_angles){.yaw = 90});
    printf("%.3f %.3f", (double)frame.position.z, (double)frame.forward.x);
}
`;

test("the library's own API", async (t) => {
  const { api, folder } = generate(t, HOST);
  const namesOf = (functions) => functions.map(({ name }) => name).sort();

  await t.test("has every function of the core's headers", () => {
    const headers = filesIn("include/boresight").filter((path) => !path.endsWith("/io.h"));
    assert.deepEqual(namesOf(api.functions), namesIn(headers, /(?<=^BORE_API [^(]*)\bbore_\w+(?=\()/gm).sort());
  });

  await t.test("counts as authoring just what src/authoring defines", () => {
    const sources = filesIn("src/authoring").filter((path) => path.endsWith(".c"));
    const defined = new Set(namesIn(sources, /(?<=^\w[^(\n]*)\bbore_\w+(?=\()/gm));
    assert.deepEqual(namesOf(api.functions.filter(({ name, isAuthoring }) => isAuthoring !== defined.has(name))), []);
  });

  await t.test("has the settings of each kind of file", () => {
    assert.deepEqual(Object.keys(api.settings), ["pattern", "rig", "take", "weapon"]);
    assert.equal(api.settings.weapon.properties.equip_s["x-unit"], "s");
  });

  await t.test("links and runs through its entry points, under this build's compiler", () => {
    folder.write("caller.c", CALLER);
    const library = env.BORESIGHT_LIBRARY ?? "build/src/libboresight.a";
    const flags = ["-std=c17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Iinclude"];
    execFileSync(CC, [...flags, folder.path("caller.c"), library, "-lm", "-o", folder.path("caller")]);
    assert.equal(execFileSync(folder.path("caller"), { encoding: "utf8" }), "3.000 -1.000");
  });
});
