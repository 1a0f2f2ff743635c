// Writes a class for each C struct, whose properties read and write the module's memory in place.
import { publicFields, type Constant, type Field, type Headers, type Struct } from "./headers";
import { camelCase, docComment, typeName } from "./names";

/** Settings cross as text, so the binding needs only the size of these. */
const OPAQUE = /^bore_(rig_def|stance_def|motion_def|animation_def|pattern|gun_model|allocator|warnings)$/;

const SCALARS: Record<string, { access: string; size: number } | undefined> = {
  float: { access: "Float32", size: 4 },
  double: { access: "Float64", size: 8 },
  int32_t: { access: "Int32", size: 4 },
  uint32_t: { access: "Uint32", size: 4 },
  uint64_t: { access: "BigUint64", size: 8 },
  pointer: { access: "Uint32", size: 4 },
};

/** An enum's constants in lower case, without the prefix that they share, or the count at their end. */
function wordsOf(constants: Constant[]): Constant[] {
  const parts = constants.filter(({ name }) => !name.endsWith("_COUNT")).map((each) => each.name.split("_"));
  const shared = parts[0]?.findIndex((part, i) => parts.some((other) => other[i] !== part));
  return parts.map((words, i) => ({
    value: i,
    comment: "",
    ...constants[i],
    name: words.slice(shared).join("_").toLowerCase(),
  }));
}

function enumSource(name: string, constants: Constant[]): string {
  const words = wordsOf(constants);
  const type = typeName(name);
  if (words.some((word, i) => word.value !== i)) {
    const flags = words.map((word) => `${docComment(word.comment, "  ")}  ${camelCase(word.name)}: ${word.value},\n`);
    return `export const ${type} = {\n${flags.join("")}} as const;\n`;
  }
  return (
    `export const ${type} = [${words.map((word) => `"${word.name}"`).join(", ")}] as const;\n` +
    `export type ${type} = (typeof ${type})[number];\n`
  );
}

function property(name: string, type: string, read: string, write: string): string {
  return `  get ${name}(): ${type} { return ${read}; }\n  set ${name}(value: ${type}) { ${write}; }\n`;
}

function scalarSource(headers: Headers, field: Field): string {
  const name = camelCase(field.name);
  const at = `this.address + ${field.offset}`;
  const scalar = SCALARS[field.type.includes("*") ? "pointer" : field.type];
  if (scalar) {
    const type = field.type === "uint64_t" ? "bigint" : "number";
    return property(
      name,
      type,
      `heap.get${scalar.access}(${at}, true)`,
      `heap.set${scalar.access}(${at}, value, true)`,
    );
  }
  if (/^(_Bool|bool)$/.test(field.type)) {
    return property(name, "boolean", `heap.getUint8(${at}) !== 0`, `heap.setUint8(${at}, value ? 1 : 0)`);
  }
  if (!headers.enums.has(field.type)) throw new Error(`The binding has no way to read ${field.type} ${field.name}.`);
  const type = typeName(field.type);
  return property(
    name,
    type,
    `${type}[heap.getInt32(${at}, true)] as ${type}`,
    `heap.setInt32(${at}, indexOfWord(${type}, value), true)`,
  );
}

function fieldSource(headers: Headers, field: Field): string {
  const name = camelCase(field.name);
  const at = `this.address + ${field.offset}`;
  const inner = headers.structs.get(field.type);
  if (field.length === undefined) {
    return inner ? `  readonly ${name} = new ${typeName(inner.name)}(${at});\n` : scalarSource(headers, field);
  }
  if (field.type === "char") {
    return property(name, "string", `readString(${at})`, `writeString(${at}, ${field.length}, value)`);
  }
  if (inner) return `  readonly ${name} = arrayOf(${typeName(inner.name)}, ${at}, ${field.length});\n`;
  const scalar = SCALARS[field.type];
  if (!scalar) return "";
  return (
    `  ${name}(index: number): number { return heap.get${scalar.access}(${at} + ${scalar.size} * checkIndex(index, ${field.length}), true); }\n` +
    `  set${typeName(field.name)}(index: number, value: number): void { heap.set${scalar.access}(${at} + ${scalar.size} * checkIndex(index, ${field.length}), value, true); }\n`
  );
}

/** Vectors, rotations and angles can be set as three.js's are. */
function vectorSource(fields: Field[]): string {
  if (fields.length < 2 || fields.length > 4 || fields.some((field) => field.type !== "float" || field.length))
    return "";
  const typed = fields.map((field) => `${camelCase(field.name)}: number`);
  // A number that is passed on to a setter is boxed, unless the engine inlines the call.
  const writes = (source: string): string =>
    fields
      .map(({ name, offset }) => `heap.setFloat32(this.address + ${offset}, ${source}${camelCase(name)}, true);`)
      .join(" ");
  return (
    `  set(${typed.join(", ")}): void { ${writes("")} }\n` +
    `  copy(from: Readonly<{ ${typed.join("; ")} }>): void { ${writes("from.")} }\n`
  );
}

/** An expression for a plain copy of a field. */
function copySource(headers: Headers, { name, type, length }: Field): string {
  const field = `this.${camelCase(name)}`;
  const isStruct = headers.structs.has(type);
  if (type === "uint64_t") return `String(${field})`;
  if (length === undefined || type === "char") return isStruct ? `${field}.toJSON()` : field;
  return isStruct
    ? `${field}.map((entry) => entry.toJSON())`
    : `Array.from({ length: ${length} }, (_, index) => ${field}(index))`;
}

function structSource(headers: Headers, struct: Struct): string {
  const fields = OPAQUE.test(struct.name) ? [] : publicFields(struct).filter((field) => fieldSource(headers, field));
  const members = fields.map((field) => docComment(field.comment, "  ") + fieldSource(headers, field));
  const copies = fields.map((field) => `${camelCase(field.name)}: ${copySource(headers, field)}`);
  return (
    `${docComment(struct.comment)}export class ${typeName(struct.name)} extends Struct {\n` +
    `  static readonly size = ${struct.size};\n${members.join("")}${vectorSource(fields)}` +
    `  toJSON() { return { ${copies.join(", ")} }; }\n}\n`
  );
}

export function structsSource(headers: Headers): string {
  const constants = (headers.enums.get("") ?? []).map(
    ({ name, value, comment }) => `${docComment(comment)}export const ${name.replace(/^BORE_/, "")} = ${value};\n`,
  );
  return [
    'import { heap, readString, writeString } from "../memory.js";\nimport { arrayOf, checkIndex, indexOfWord, Struct } from "../struct.js";\n',
    constants.join(""),
    ...[...headers.enums].filter(([name]) => name !== "").map(([name, each]) => enumSource(name, each)),
    ...[...headers.structs.values()].map((struct) => structSource(headers, struct)),
  ].join("\n");
}
