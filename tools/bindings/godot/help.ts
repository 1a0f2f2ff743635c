// Writes the headers' comments as the XML that Godot's editor shows in its help and tooltips.
import type { Constant, Enum } from "../description";
import { pascalCase, withoutPrefix } from "./names";
import { className, type Property, type RecordClass } from "./records";

const TYPE_NAMES: Record<string, string | undefined> = {
  BOOL: "bool",
  INT: "int",
  FLOAT: "float",
  VECTOR3: "Vector3",
  TRANSFORM: "Transform3D",
  FLOATS: "PackedFloat32Array",
};

/** A bracket would start a tag. */
function prose(text: string): string {
  return text
    .replace(/[&<>]/g, (sign) => ({ "&": "&amp;", "<": "&lt;" })[sign] ?? "&gt;")
    .replace(/[[\]]/g, (bracket) => (bracket === "[" ? "[lb]" : "[rb]"))
    .replace(/`([^`]*)`/g, "[code]$1[/code]");
}

function classXml(name: string, parent: string, summary: string, body: string): string {
  const head = `<?xml version="1.0" encoding="UTF-8" ?><class name="${name}" inherits="${parent}">`;
  return `${head}<brief_description>${prose(summary)}</brief_description>${body}</class>`;
}

function memberXml({ name, variant, of = "", comment, note = "" }: Property): string {
  const type = TYPE_NAMES[variant] ?? className(of);
  return `<member name="${name}" type="${type}" setter="" getter="">${prose(`${comment} ${note}`.trim())}</member>`;
}

export function recordHelp({ name, struct, isResource, properties }: RecordClass): string {
  const members = properties.filter(({ kind }) => kind !== "RECORDS").map(memberXml);
  const summary = `The library's \`${struct.name}\`. ${struct.comment}`;
  return classXml(name, isResource ? "Resource" : "RefCounted", summary, `<members>${members.join("")}</members>`);
}

export function constantsHelp(enums: Enum[]): string {
  const constantXml = (owner: string, { name, value, comment }: Constant): string =>
    `<constant name="${withoutPrefix(name)}" value="${value}"${owner && ` enum="${pascalCase(owner)}"`}>` +
    `${prose(comment)}</constant>`;
  const constants = enums.flatMap(({ name, constants }) => constants.map((each) => constantXml(name, each)));
  return classXml("Boresight", "RefCounted", "The library's constants.", `<constants>${constants.join("")}</constants>`);
}
