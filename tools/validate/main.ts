// Runs Khronos's glTF validator on each file. It fails on an error, and with --strict on a warning too.
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { parseArgs } from "node:util";
import validator from "gltf-validator";
import { runCommand, userPath } from "../command";

const SEVERITIES = ["error", "warning"];

await runCommand("validate", async () => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { strict: { type: "boolean" } } });
  if (positionals.length === 0) throw new Error("Usage: npm run validate -- [--strict] MODEL.glb [MORE.glb ...]");
  for (const name of positionals) {
    const path = userPath(name);
    const { issues } = await validator.validateBytes(await readFile(path), {
      externalResourceFunction: (uri) => readFile(resolve(dirname(path), decodeURIComponent(uri))),
    });
    for (const { severity, code, message, pointer } of issues.messages) {
      const kind = SEVERITIES[severity];
      if (kind) console.log(`${name}: ${kind} ${code} ${pointer ?? ""}: ${message}`);
    }
    console.log(`${name}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    if (issues.numErrors > 0 || (values.strict && issues.numWarnings > 0)) process.exitCode = 1;
  }
});
