// The package as a user gets it: packed, installed in an empty project, and used as its README says.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { execPath } from "node:process";
import { test } from "node:test";
import { fileURLToPath, URL } from "node:url";
import { gzipSync } from "node:zlib";
import { Folder } from "../../tests/cli/support/command.mjs";
import { MAX_AIM_ERROR_DEG } from "../../tests/cli/support/judge.mjs";
import { builtIn } from "./support/models.mjs";

const inRepository = (path) => resolve(fileURLToPath(new URL("../..", import.meta.url)), path);
const exampleIn = (path) => /```ts\n(.*?)```/s.exec(readFileSync(inRepository(path), "utf8"))[1];

const PLAY = `
  import { readFileSync } from "node:fs";
  import { Vector3 } from "three";
  import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
  import { arm } from "./example.js";
  const gltf = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(process.argv[2])).buffer, "");
  const target = new Vector3(3, 2, 8);
  (await arm(gltf))(target, 1 / 60);
  const { x, y, z } = gltf.scene.getObjectByName("muzzle").worldToLocal(target);
  console.log(Math.atan2(Math.hypot(x, y), z) * 180 / Math.PI);`;

const MISUSES = [
  "aim.update([1, 2, 3], 0);",
  "aim.input.weight = true;",
  "aim.result.toJSON().muzzle.position.w;",
  "Weapon.from({ magazine: { sise: 3 } });",
  'Weapon.from({ fire_modes: [{ trigger: "always" }] });',
];

// Ceilings, so that growth is noticed. docs/web.md has the figures.
for (const [name, most] of Object.entries({ "boresight.wasm": 960_000, "runtime.wasm": 625_000 })) {
  test(`${name} is under ${most} bytes, and imports nothing`, () => {
    const bytes = readFileSync(inRepository(`web/dist/${name}`));
    assert.ok(bytes.length < most, `${bytes.length} bytes`);
    const { Module } = globalThis.WebAssembly;
    assert.deepEqual(Module.imports(new Module(bytes)), []);
  });
}

// What a shipped game downloads. cmake/Small.cmake has the trade between that and speed.
test("runtime.wasm is under 250 KB with gzip", () => {
  const { length } = gzipSync(readFileSync(inRepository("web/dist/runtime.wasm")), { level: 9 });
  assert.ok(length < 250_000, `${length} bytes`);
});

test("the main README has the package's example", () => {
  assert.equal(exampleIn("README.md"), exampleIn("web/README.md"));
});

test("the tarball installs, has types, and runs its README's example", (t) => {
  const project = new Folder(t);
  const run = (program, ...words) => execFileSync(program, words, { cwd: project.root, encoding: "utf8" });
  const npm = (...words) => run("npm", ...words, "--offline", "--silent", "--cache", project.path("cache"));
  project.write("package.json", { type: "module" });
  npm("install", "--no-audit", `./${npm("pack", inRepository("web")).trim()}`);
  assert.match(project.read("node_modules/boresight/LICENSE").toString(), /MIT/);

  project.write(
    "server.js",
    'import * as B from "boresight"; await B.init(); console.log(B.Weapon.builtIn("rifle").name);',
  );
  assert.equal(run(execPath, "server.js"), "Rifle\n", "the main entry needs no three.js");
  assert.match(run(execPath, "-p", 'require.resolve("boresight/runtime.wasm")'), /dist\/runtime\.wasm/);

  for (const name of ["node_modules/three", "node_modules/@types/three"]) {
    mkdirSync(dirname(project.path(name)), { recursive: true });
    symlinkSync(inRepository(name), project.path(name));
  }
  project.write("example.ts", exampleIn(project.path("node_modules/boresight/README.md")));
  const preamble = 'import { Weapon } from "boresight"; declare const aim: import("boresight/three").WeaponAim;';
  project.write("misuse.ts", [preamble, ...MISUSES].join("\n"));
  project.write("tsconfig.json", {
    compilerOptions: { strict: true, module: "NodeNext", target: "ES2022", skipLibCheck: true },
  });
  const { stdout } = spawnSync(execPath, [inRepository("node_modules/typescript/bin/tsc")], {
    cwd: project.root,
    encoding: "utf8",
  });
  const faults = [...stdout.matchAll(/^(\S+)\((\d+),\d+\): error/gm)].map(([, file, line]) => `${file}:${line}`);
  assert.deepEqual(
    faults,
    MISUSES.map((_, i) => `misuse.ts:${i + 2}`),
    stdout,
  );

  project.write("play.js", PLAY);
  const missDeg = parseFloat(run(execPath, "play.js", builtIn("mannequin")));
  assert.ok(missDeg < MAX_AIM_ERROR_DEG, `${missDeg} degrees`);
});
