// Holds the public headers to tests/fixtures/api.txt, which lists every function, field and constant that has been
// released. With RECORD set in the environment, it adds the new ones. It never removes a line.
import { readFileSync, writeFileSync } from "node:fs";
import { publicFields, readHeaders } from "../../web/generate/headers";

const LIST = "tests/fixtures/api.txt";

/** Sizes, limits and counts, whose values may grow. */
const MAY_GROW = /^BORE_(MAX_|PROXY_|SAVED_)|_(COUNT|SIZE)$/;

function declarations(): string[] {
  const { functions, structs, enums } = readHeaders(["boresight/boresight.h", "boresight/io.h"]);
  const prototypes = [...functions.values()].map(
    ({ name, returns, parameters }) => `${name}(${parameters.map(({ type }) => type).join(", ")}): ${returns}`,
  );
  const fields = [...structs.values()].flatMap((struct) => [
    struct.name,
    ...publicFields(struct).map(({ name, type, length }) => `${struct.name}.${name}: ${type}${length ? "[]" : ""}`),
  ]);
  const constants = [...enums.values()]
    .flat()
    .map(({ name, value }) => (MAY_GROW.test(name) ? name : `${name} = ${value}`));
  return [...prototypes, ...fields, ...constants].filter((line) => /^bore_/i.test(line));
}

function complain(problem: string, lines: string[]): void {
  if (lines.length === 0) return;
  console.error([problem, ...lines].join("\n  "));
  process.exitCode = 1;
}

const declared = new Set(declarations());
const listed = new Set(readFileSync(LIST, "utf8").split("\n").filter(Boolean));
const added = [...declared].filter((line) => !listed.has(line));
complain(
  "These were released, so they must stay as they are:",
  [...listed].filter((line) => !declared.has(line)),
);
if (process.env.RECORD) writeFileSync(LIST, `${[...listed, ...added].sort().join("\n")}\n`);
else complain('These are new. If they are fit to keep for good, run "RECORD=1 npm run api":', added);
