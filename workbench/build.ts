// Bundles the workbench into build/workbench.html: one file, with its code, styles, WebAssembly and models inside.
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { init, Weapon } from "boresight";
import { Character } from "boresight/three";
import { build, type Plugin } from "esbuild";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { default as Prepared } from "mannequin-setup";

/** The page may run only what it holds, and can't reach the network whatever a model asks for. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; style-src 'unsafe-inline'; " +
  "img-src data: blob:; connect-src data: blob:; worker-src blob:";

/** Draco's decoder runs in a worker, which is made from its text. */
const workerText: Plugin = {
  name: "worker-text",
  setup: (bundle) =>
    bundle.onLoad({ filter: /draco_wasm_wrapper\.js$/ }, ({ path }) => ({
      contents: readFileSync(path),
      loader: "text",
    })),
};

/** FBXLoader reads a file's axes, but has no way to ask for them. */
const fbxTree: Plugin = {
  name: "fbx-tree",
  setup: (bundle) =>
    bundle.onLoad({ filter: /FBXLoader\.js$/ }, ({ path }) => ({
      contents: `${readFileSync(path, "utf8")}\nexport { fbxTree };`,
    })),
};

/** A browser inflates these in less time than it would take to parse them as a script's text. */
const packedFiles: Plugin = {
  name: "packed-files",
  setup: (bundle) =>
    bundle.onLoad({ filter: /\.(wasm|glb)$/ }, ({ path }) => ({
      contents: `import { unpack } from "./unpack";
        export default await unpack("${gzipSync(readFileSync(path)).toString("base64")}");`,
      resolveDir: "workbench/src/models",
    })),
};

async function setUpMannequin(): Promise<typeof Prepared> {
  await init();
  const { buffer } = new Uint8Array(readFileSync("build/mannequin/mannequin.glb"));
  const character = new Character(await new GLTFLoader().parseAsync(buffer, ""));
  const warnings: string[] = [];
  return {
    clip: character.animations.findIndex((clip) => clip === character.aimingClip),
    presets: character.proposeRigs({ onWarning: (message) => warnings.push(message) }),
    warnings,
    mounts: character.proposeRigFor(Weapon.builtInNames().map(Weapon.builtIn)).mounts,
  };
}

/** JSON.stringify would turn -0 into 0, and so change a saved file's bytes. */
function exactJson(value: unknown): string {
  const mark = "minus zero";
  const text = JSON.stringify(value, (_, each: unknown) => (Object.is(each, -0) ? mark : each));
  return text.replaceAll(`"${mark}"`, "-0");
}

/** Its set-up is always the same, and would hold up each visit for about a second. */
const mannequinSetup: Plugin = {
  name: "mannequin-setup",
  setup: (bundle) => {
    bundle.onResolve({ filter: /^mannequin-setup$/ }, ({ path }) => ({ path, namespace: path }));
    bundle.onLoad({ filter: /./, namespace: "mannequin-setup" }, async () => ({
      contents: `export default JSON.parse(${JSON.stringify(exactJson(await setUpMannequin()))});`,
    }));
  },
};

const { outputFiles } = await build({
  entryPoints: ["workbench/src/main.tsx"],
  bundle: true,
  minify: !process.env.READABLE,
  format: "esm",
  target: "es2022",
  outdir: "build",
  write: false,
  alias: { "built-in": "./build/mannequin" },
  plugins: [workerText, fbxTree, packedFiles, mannequinSetup],
  logLevel: "warning",
});
const output = (suffix: string): string => outputFiles.find((file) => file.path.endsWith(suffix))?.text ?? "";

writeFileSync(
  "build/workbench.html",
  `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Boresight workbench</title>
<link rel="icon" href="data:,">
<style>${output(".css")}</style>
<body>
<script type="module">${output(".js")}</script>
`,
);
console.log("Open build/workbench.html in a browser.");
