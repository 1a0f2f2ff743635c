// Writes godot_records.h and .c, the tables from which the Godot extension makes a class of each plain struct.
// Offsets are left to the compiler, so they suit every target.
import type { Description, Enum } from "../description";
import { countsFromZero } from "../typescript/enums";
import { constantsHelp, recordHelp } from "./help";
import { pascalCase, withoutPrefix } from "./names";
import { recordsOf, type Property, type RecordClass } from "./records";

const NOTICE = "// Generated from the headers. Change those, not this.";
/** Those that scripts need, though no record's field has their type. */
const MORE_ENUMS = ["bore_aim_flag", "bore_channel"];

const quoted = (text: string): string => JSON.stringify(text);
const symbolOf = (struct: string): string => `${withoutPrefix(struct)}_class`;

/** Such as "Auto,Positive X", for BORE_HINT_AUTO and BORE_HINT_POSITIVE_X. */
function choicesOf({ constants }: Enum): string {
  const words = constants.map(({ name }) => name.split("_").slice(2).map((word) => pascalCase(word.toLowerCase())));
  return words.map((each) => each.join(" ")).join(",");
}

function fieldRow(api: Description, record: RecordClass, property: Property, index: number): string {
  const { name, path, kind, variant, of, count = 0, enumName } = property;
  const value = `{${quoted(name)}, GD_${variant}, ${of ? `&${symbolOf(of)}.described` : "NULL"}, false}`;
  const data = `.data = &${withoutPrefix(record.struct.name)}_fields[${index}]`;
  const takes = kind === "RECORDS" ? `.parameters = {{"index", GD_INT}}, ` : "";
  const choices = api.enums.find((each) => each.name === enumName);
  const parts = [
    `.kind = FIELD_${kind}, .offset = offsetof(${record.struct.name}, ${path}), .count = ${count}`,
    `.getter = {.name = "get_${name}", .run = record_get, .returns = ${value}, ${takes}${data}}`,
  ];
  if (record.isWritable && kind !== "RECORDS")
    parts.push(`.setter = {.name = "set_${name}", .run = record_set, .parameters = {${value}}, ${data}}`);
  if (choices && record.isResource) parts.push(`.choices = ${quoted(choicesOf(choices))}`);
  return `    {${parts.join(",\n     ")}},\n`;
}

function recordSource(api: Description, record: RecordClass): string {
  const { struct, name, isResource, properties } = record;
  const short = withoutPrefix(struct.name);
  const hasDefaults = api.functions.some((each) => each.name === `bore_default_${short}`);
  const defaults = `static void default_${short}(void *value) {\n    *(${struct.name} *)value = bore_default_${short}();\n}\n`;
  const rows = properties.map((property, index) => fieldRow(api, record, property, index));
  return `${hasDefaults ? defaults : ""}static const record_field ${short}_fields[${rows.length}] = {\n${rows.join("")}};
const record_class ${symbolOf(struct.name)} = {
    .described = {.name = "${name}", .is_resource = ${String(isResource)}, .size = sizeof(record) + sizeof(${struct.name}),
                  .start = record_start, .finish = record_finish},
    .struct_size = sizeof(${struct.name}),
    .set_defaults = ${hasDefaults ? `default_${short}` : "NULL"},
    .fields = ${short}_fields,
    .field_count = ${rows.length},
    .help = ${quoted(recordHelp(record))},
};
`;
}

function constantRows(declared: Enum): string[] {
  const isFlag = String(declared.name !== "" && !countsFromZero(declared));
  const owner = quoted(pascalCase(declared.name));
  return declared.constants.map(({ name }) => `    {${owner}, "${withoutPrefix(name)}", ${name}, ${isFlag}},\n`);
}

export function godotFiles(api: Description): Record<string, string> {
  const records = recordsOf(api);
  const symbols = records.map(({ struct }) => symbolOf(struct.name));
  const used = [...MORE_ENUMS, ...records.flatMap(({ properties }) => properties.map(({ enumName }) => enumName))];
  const enums = [...api.enums.filter(({ name }) => used.includes(name)), { name: "", constants: api.constants, comment: "" }];
  return {
    "godot_records.h": `${NOTICE}
#include "classes/record.h"

#include <boresight/boresight.h>

${symbols.map((symbol) => `extern const record_class ${symbol};\n`).join("")}`,
    "godot_records.c": `${NOTICE}
#include "godot_records.h"

${records.map((record) => recordSource(api, record)).join("\n")}
const record_class *const record_classes[] = {${symbols.map((symbol) => `&${symbol}, `).join("")}NULL};

const record_constant record_constants[] = {\n${enums.flatMap(constantRows).join("")}    {0},\n};

const char record_constants_help[] = ${quoted(constantsHelp(enums))};
`,
  };
}
