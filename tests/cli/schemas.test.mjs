// The JSON Schemas in schemas/, under a validator that shares no code with the reader.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { URL } from "node:url";
import Ajv from "ajv";
import { Folder } from "./support/command.mjs";

const KINDS = ["rig", "weapon", "pattern", "take"];
const textOf = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

// Strict mode refuses a keyword that is unknown, or that doesn't suit its type.
const ajv = new Ajv({ strict: true, keywords: ["x-unit", "x-joint"] });
for (const kind of KINDS) ajv.addSchema(JSON.parse(textOf(`schemas/${kind}.schema.json`)), kind);

const assertValid = (file, what) => assert.ok(ajv.validate(file.kind, file), `${what}: ${ajv.errorsText()}`);

const READERS = {
  rig: "setup mannequin --rig",
  weapon: "weapon",
  pattern: "pattern",
  take: "fire rifle --take",
};

for (const kind of KINDS) {
  test(`the ${kind} schema is valid, and allows a file that names it`, () => {
    assert.ok(ajv.validateSchema(ajv.getSchema(kind).schema), ajv.errorsText());
    assertValid({ $schema: `${kind}.schema.json`, boresight: 1, kind }, "an empty file");
  });

  test(`a ${kind} file with every key passes`, () => {
    assertValid(JSON.parse(textOf(`tests/fixtures/format-1/${kind}.json`)), kind);
  });
}

const WRITERS = [
  "setup mannequin",
  "setup mannequin --preset 2 --set space.units_per_metre=1.5",
  "setup mannequin --attach pistol",
  ...["rifle", "pistol", "shotgun"].map((name) => `weapon ${name}`),
  "weapon rifle --set viewmodel_scale=0.01 --set dip.max_m=0.001 --set sway.breath_s=0.1",
  ...["none", "tight_shotgun", "wide_shotgun", "smg", "assault_rifle", "lmg"].map((name) => `pattern ${name}`),
];

for (const line of WRITERS) {
  test(`what "${line}" writes passes`, (t) => {
    const folder = new Folder(t);
    folder.text(line, "-o out.json");
    assertValid(folder.readJson("out.json"), line);
  });
}

test("a pattern with no points passes", (t) => {
  const folder = new Folder(t);
  folder.write("empty.csv", "yaw,pitch\n");
  folder.text("pattern empty.csv -o out.json");
  assert.deepEqual(folder.readJson("out.json").points_deg, []);
  assertValid(folder.readJson("out.json"), "no points");
});

test("the manual's examples pass", () => {
  const examples = [...textOf("docs/file-formats.md").matchAll(/```json\n([^`]*)```/g)].map(([, text]) =>
    JSON.parse(text),
  );
  assert.deepEqual(new Set(examples.map(({ kind }) => kind)), new Set(KINDS));
  for (const example of examples) assertValid(example, example.kind);
});

const FAULTS = [
  ["rig", "/boresight", { boresight: 2 }],
  ["rig", "/kind", { kind: "weapon" }],
  ["rig", "/tracking", { tracking: { max_jaw_deg: 80 } }],
  ["rig", "/arms", { arms: [{}, {}, {}, {}, {}] }],
  ["rig", "/eye/position", { eye: { position: [0, 1] } }],
  ["rig", "/eye/joint", { eye: { joint: "x".repeat(128) } }],
  ["weapon", "/fire_modes", { fire_modes: [] }],
  ["weapon", "/fire_modes/0/trigger", { fire_modes: [{ trigger: "full" }] }],
  ["weapon", "/fire_modes/0/pellets", { fire_modes: [{ pellets: 1.5 }] }],
  ["weapon", "/fire_modes/0/rounds_per_minute", { fire_modes: [{ rounds_per_minute: 6001 }] }],
  ["pattern", "/points_deg/0/1", { points_deg: [[91, 91]] }],
  ["pattern", "/points_deg", { points_deg: Array(1025).fill([0, 0]) }],
  ["take", "/keys/1/at_s", { keys: [{}, { at_s: -1 }] }],
  ["take", "/keys/0/trigger", { keys: [{ trigger: 1 }] }],
];

for (const [kind, place, keys] of FAULTS) {
  test(`the schema and the command both object to a ${kind} with a bad ${place}`, (t) => {
    const file = { boresight: 1, kind, ...keys };
    assert.equal(ajv.validate(kind, file), false);
    assert.equal(ajv.errors[0].instancePath, place);
    const folder = new Folder(t);
    folder.write("bad.json", file);
    assert.match(
      folder.run(READERS[kind], "bad.json").stderr,
      new RegExp(`bad\\.json:(\\d+:\\d+:)? ${place.split("/")[1]}`),
    );
  });
}
