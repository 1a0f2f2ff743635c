// Writes what every binding starts from: api.json, the entry points in runtime.ffi.c and authoring.ffi.c, and
// boresight.def.
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runCommand, userPath } from "../command";
import { csharpFiles } from "./csharp/files";
import { describe } from "./describe";
import { entryPointsSource, moduleDefinition } from "./entry-points";
import { godotFiles } from "./godot/tables";

const USAGE = "Usage: npm run bindings -- --target CLANG_TARGET --output FOLDER [--csharp] [MORE_HEADERS.h ...]";

await runCommand("bindings", async () => {
  const options = { target: { type: "string" }, output: { type: "string" }, csharp: { type: "boolean" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (!values.target || !values.output) throw new Error(USAGE);
  const api = describe(values.target, ["boresight/boresight.h", ...positionals.map(userPath)]);
  const files = {
    ...godotFiles(api),
    "api.json": JSON.stringify(api, null, 1),
    "boresight.def": moduleDefinition(api),
    "runtime.ffi.c": entryPointsSource(
      api,
      api.functions.filter((each) => !each.isAuthoring),
    ),
    "authoring.ffi.c": entryPointsSource(
      api,
      api.functions.filter((each) => each.isAuthoring),
    ),
    ...(values.csharp ? csharpFiles(api) : {}),
  };
  const folder = userPath(values.output);
  await mkdir(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) await writeFile(join(folder, name), text);
});
