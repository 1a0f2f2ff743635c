// Writes web/src/generated from the headers and the built module, so that the package holds no copy of a layout,
// default or range that could drift from the C.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { functionsSource } from "./functions";
import { readHeaders } from "./headers";
import { settingsSource } from "./settings";
import { structsSource } from "./structs";

const wasmPath = "build/web/boresight.wasm";
const headers = readHeaders(["web/binding/warnings.h"]);
const exported = ["exports.txt", "setup-exports.txt"].flatMap((name) =>
  readFileSync(`web/binding/${name}`, "utf8").split("\n").filter(Boolean),
);
const sources = {
  structs: structsSource(headers),
  functions: functionsSource(headers, exported),
  settings: settingsSource(readFileSync(wasmPath)),
};

mkdirSync("web/src/generated", { recursive: true });
for (const [name, source] of Object.entries(sources)) {
  writeFileSync(`web/src/generated/${name}.ts`, `// Generated from the C source. Change that, not this.\n${source}`);
}
rmSync("web/dist", { recursive: true, force: true });
mkdirSync("web/dist");
copyFileSync(wasmPath, "web/dist/boresight.wasm");
copyFileSync("build/web/runtime.wasm", "web/dist/runtime.wasm");
copyFileSync("LICENSE", "web/LICENSE");
