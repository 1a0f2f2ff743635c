// Writes the types of the settings files, from their schemas.
import type { Schema } from "../../../web/src/schema.js";
import type { Description } from "../description";
import { typeName } from "./names";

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

export function settingsSource({ settings }: Description): string {
  return Object.entries(settings)
    .map(([kind, schema]) => `export interface ${typeName(kind)} ${typeOf(schema, kind === "take" ? "?" : "", "")}\n`)
    .join("\n");
}
