// Writes the types of the settings files, from the schemas that the built module gives.
import type { Schema } from "../src/schema.js";
import { typeName } from "./names";

interface SchemaExports extends Record<`bore_${string}_schema`, (text: number, capacity: number) => number> {
  memory: WebAssembly.Memory;
  calloc: (count: number, size: number) => number;
}

const KINDS = { rig: "rig_file", weapon: "weapon", pattern: "pattern", take: "take" };

function readSchema(module: SchemaExports, prefix: string): Schema {
  const write = module[`bore_${prefix}_schema`];
  if (!write) throw new Error(`exports.txt lacks bore_${prefix}_schema.`);
  const length = write(0, 0);
  const text = module.calloc(length + 1, 1);
  write(text, length + 1);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(module.memory.buffer, text, length))) as Schema;
}

function help(schema: Schema): string {
  const unit = schema["x-unit"] ? ` In ${schema["x-unit"]}.` : "";
  const initial = schema.default === undefined ? "" : ` Default ${JSON.stringify(schema.default)}.`;
  return `${schema.description ?? ""}${unit}${initial}`;
}

/** `optional` is "?" for a take, whose keys hold only what they change. */
function typeOf(schema: Schema, optional: string, indent: string): string {
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((word) => `"${word}"`).join(" | ");
  if (Array.isArray(schema.items)) return `[${schema.items.map(() => "number").join(", ")}]`;
  if (schema.items) return `${typeOf(schema.items, optional, indent)}[]`;
  if (!schema.properties) return schema.type === "integer" ? "number" : (schema.type ?? "never");
  const members = Object.entries(schema.properties)
    .filter(([key]) => key !== "$schema")
    .map(([key, each]) => {
      const comment = each.description ? `${indent}  /** ${help(each)} */\n` : "";
      return `${comment}${indent}  ${key}${optional}: ${typeOf(each, optional, `${indent}  `)};\n`;
    });
  return `{\n${members.join("")}${indent}}`;
}

export function settingsSource(wasm: BufferSource): string {
  const module = new WebAssembly.Instance(new WebAssembly.Module(wasm)).exports as unknown as SchemaExports;
  return Object.entries(KINDS)
    .map(
      ([kind, prefix]) =>
        `export interface ${typeName(kind)} ${typeOf(readSchema(module, prefix), kind === "take" ? "?" : "", "")}\n`,
    )
    .join("\n");
}
