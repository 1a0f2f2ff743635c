// Writes what every binding starts from: api.json, the entry points in runtime.ffi.c and authoring.ffi.c, and
// boresight.def.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runCommand, userPath } from "../command";
import { csharpFiles } from "./csharp/files";
import { describe } from "./describe";
import type { Description } from "./description";
import { entryPointsSource, moduleDefinition } from "./entry-points";
import { godotFiles } from "./godot/tables";

const USAGE =
  "Usage: npm run bindings -- --target CLANG_TARGET --output FOLDER [--csharp] [--without LIST] [MORE_HEADERS.h ...]";

/** The file at `path` has a function's name on each line, or a comment after "#". */
async function leaveOut(api: Description, path: string): Promise<Description> {
  const names = (await readFile(path, "utf8")).replace(/#.*/g, "").split(/\s+/).filter(Boolean);
  const unknown = names.find((name) => !api.functions.some((each) => each.name === name));
  if (unknown) throw new Error(`${path} lists ${unknown}, which no header declares.`);
  return { ...api, functions: api.functions.filter(({ name }) => !names.includes(name)) };
}

await runCommand("bindings", async () => {
  const options = {
    target: { type: "string" },
    output: { type: "string" },
    csharp: { type: "boolean" },
    without: { type: "string" },
  } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (!values.target || !values.output) throw new Error(USAGE);
  const whole = describe(values.target, ["boresight/boresight.h", ...positionals.map(userPath)]);
  const api = values.without ? await leaveOut(whole, userPath(values.without)) : whole;
  const files = {
    ...godotFiles(whole),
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
