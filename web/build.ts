// Writes web/src/generated from the description of the API that the modules were built with, so that the package holds
// no copy of a layout, default or range that could drift from the C.
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { Description } from "../tools/bindings/description";
import { functionsSource } from "../tools/bindings/typescript/functions";
import { settingsSource } from "../tools/bindings/typescript/settings";
import { structsSource } from "../tools/bindings/typescript/structs";

const api = JSON.parse(readFileSync("build/web/bindings/api.json", "utf8")) as Description;
const sources = { structs: structsSource(api), functions: functionsSource(api), settings: settingsSource(api) };

mkdirSync("web/src/generated", { recursive: true });
for (const [name, source] of Object.entries(sources)) {
  writeFileSync(`web/src/generated/${name}.ts`, `// Generated from the C source. Change that, not this.\n${source}`);
}
rmSync("web/dist", { recursive: true, force: true });
mkdirSync("web/dist");
for (const name of ["boresight.wasm", "runtime.wasm"]) copyFileSync(`build/web/${name}`, `web/dist/${name}`);
copyFileSync("LICENSE", "web/LICENSE");
