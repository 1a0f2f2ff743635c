// Bundles the workbench into build/workbench.html: one file, with its code, styles, WebAssembly and models inside.
import { readFileSync, writeFileSync } from "node:fs";
import { build, type Plugin } from "esbuild";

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

const { outputFiles } = await build({
  entryPoints: ["workbench/src/main.tsx"],
  bundle: true,
  minify: !process.env.READABLE,
  format: "esm",
  target: "es2022",
  outdir: "build",
  write: false,
  alias: { "built-in": "./build/mannequin" },
  loader: { ".wasm": "binary", ".glb": "binary" },
  plugins: [workerText, fbxTree],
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
