// Writes a class for each C struct, whose properties read and write the module's memory in place.
import type { Description, Field, Scalar, Struct, Type } from "../description";
import { constantSource, countsFromZero, enumSource } from "./enums";
import { numberType } from "./functions";
import { camelCase, docComment, typeName } from "./names";

const IMPORTS =
  'import { heap, heapBytes, readString, writeString } from "../memory.js";\n' +
  'import { checkIndex, indexOfWord, listIn, Struct } from "../struct.js";\n';

/** The ends of the names of DataView's methods. An address is a size_t. */
const ACCESS: Record<Exclude<Scalar, "bool">, string> = {
  char: "Int8",
  int8_t: "Int8",
  uint8_t: "Uint8",
  int16_t: "Int16",
  uint16_t: "Uint16",
  int32_t: "Int32",
  uint32_t: "Uint32",
  int64_t: "BigInt64",
  uint64_t: "BigUint64",
  size_t: "Uint32",
  float: "Float32",
  double: "Float64",
};

/** A TypeScript type, an expression that reads one, and a statement that writes `value`. */
interface Access {
  type: string;
  read: string;
  write: string;
}

function numberAccess(scalar: keyof typeof ACCESS, at: string): Access {
  const method = ACCESS[scalar];
  const order = method.endsWith("8") ? "" : ", true";
  return {
    type: numberType({ kind: "scalar", name: scalar }),
    read: `heap.get${method}(${at}${order})`,
    write: `heap.set${method}(${at}, value${order})`,
  };
}

function isText(type: Type): type is Extract<Type, { kind: "array" }> {
  return type.kind === "array" && type.of.kind === "scalar" && type.of.name === "char";
}

function accessOf(api: Description, type: Type, at: string): Access {
  if (isText(type)) {
    return { type: "string", read: `readString(${at})`, write: `writeString(${at}, ${type.length}, value)` };
  }
  if (type.kind === "pointer" || type.kind === "callback") return numberAccess("size_t", at);
  if (type.kind === "scalar") {
    if (type.name !== "bool") return numberAccess(type.name, at);
    return { type: "boolean", read: `heap.getUint8(${at}) !== 0`, write: `heap.setUint8(${at}, value ? 1 : 0)` };
  }
  if (type.kind !== "enum") throw new Error(`The binding has no way to read a field of ${JSON.stringify(type)}.`);
  if (!api.enums.some((each) => each.name === type.name && countsFromZero(each))) return numberAccess("int32_t", at);
  const words = typeName(type.name);
  return {
    type: words,
    read: `${words}[heap.getInt32(${at}, true)] as ${words}`,
    write: `heap.setInt32(${at}, indexOfWord(${words}, value), true)`,
  };
}

/** The members for a field, and an expression for a plain copy of it. */
function fieldSource(api: Description, field: Field): { members: string; copy: string } {
  const { type, offset } = field;
  const name = camelCase(field.name);
  const at = `this.address + ${offset}`;
  const plain = (value: string, access: Access): string => (access.type === "bigint" ? `String(${value})` : value);
  if (type.kind === "struct") {
    return { members: `  readonly ${name} = new ${typeName(type.name)}(${at});\n`, copy: `this.${name}.toJSON()` };
  }
  const list = type.kind === "array" ? type : undefined;
  if (!list || isText(type)) {
    const access = accessOf(api, type, at);
    return {
      members:
        `  get ${name}(): ${access.type} { return ${access.read}; }\n` +
        `  set ${name}(value: ${access.type}) { ${access.write}; }\n`,
      copy: plain(`this.${name}`, access),
    };
  }
  const { of: entry, length } = list;
  if (entry.kind === "struct") {
    const Entry = typeName(entry.name);
    return {
      members: `  get ${name}(): readonly ${Entry}[] { return listIn(this, ${Entry}, ${offset}, ${length}); }\n`,
      copy: `this.${name}.map((entry) => entry.toJSON())`,
    };
  }
  const access = accessOf(api, entry, `${at} + ${field.size / length} * checkIndex(index, ${length})`);
  return {
    members:
      `  ${name}(index: number): ${access.type} { return ${access.read}; }\n` +
      `  set${typeName(field.name)}(index: number, value: ${access.type}): void { ${access.write}; }\n`,
    copy: `Array.from({ length: ${length} }, (_, index) => ${plain(`this.${name}(index)`, access)})`,
  };
}

/** Vectors, rotations and angles can be set as three.js's are. */
function vectorSource({ name: struct, fields }: Struct): string {
  const isFloat = ({ type }: Field): boolean => type.kind === "scalar" && type.name === "float";
  if (fields.length < 2 || fields.length > 4 || !fields.every(isFloat)) return "";
  const typed = fields.map((field) => `${camelCase(field.name)}: number`);
  // A number that is passed on to a setter is boxed, unless the engine inlines the call.
  const writes = (source: string): string =>
    fields
      .map(({ name, offset }) => `heap.setFloat32(this.address + ${offset}, ${source}${camelCase(name)}, true);`)
      .join(" ");
  // Reading both getters and plain properties at one place boxes the numbers too, so a view is copied as bytes.
  const bytes = `heapBytes.copyWithin(this.address, from.address, from.address + ${4 * fields.length});`;
  const copy = `if (from instanceof ${typeName(struct)}) { ${bytes} } else { ${writes("from.")} }`;
  return (
    `  set(${typed.join(", ")}): void { ${writes("")} }\n` +
    `  copy(from: Readonly<{ ${typed.join("; ")} }>): void { ${copy} }\n`
  );
}

function structSource(api: Description, struct: Struct): string {
  const fields = struct.fields.map((field) => ({ ...field, ...fieldSource(api, field) }));
  const members = fields.map((field) => docComment(field.comment, "  ") + field.members);
  const copies = fields.map((field) => `${camelCase(field.name)}: ${field.copy}`);
  return (
    `${docComment(struct.comment)}export class ${typeName(struct.name)} extends Struct {\n` +
    `  static readonly size = ${struct.size};\n${members.join("")}${vectorSource(struct)}` +
    `  toJSON() { return { ${copies.join(", ")} }; }\n}\n`
  );
}

export function structsSource(api: Description): string {
  return [
    IMPORTS,
    api.constants.map(constantSource).join(""),
    ...api.enums.map(enumSource),
    ...api.structs.map((struct) => structSource(api, struct)),
  ].join("\n");
}
