// Writes each struct with C's own layout, so that it crosses by its address and nothing is marshalled.
import type { Description, Field, Struct } from "../description";
import { block, spaced } from "./layout";
import { defaultFunctionOf, isScalar, parameterName, pascalCase, type Names } from "./names";
import { VALUE_TYPES, valueMembers } from "./values";

/** C gives their `flags` as a plain number. */
const WITH_AIM_FLAGS = new Set([
  "bore_aim_result",
  "bore_chain_result",
  "bore_check_cell",
  "bore_gaze_result",
  "bore_limb_result",
]);

const WORDS_BY_ALIGNMENT: Record<number, string> = { 1: "byte", 2: "ushort", 4: "uint", 8: "ulong" };

export const isText = ({ type }: Field): boolean => type.kind === "array" && isScalar(type.of, "char");

const backingOf = ({ name }: Field): string => `_${parameterName(name).replace("@", "")}`;

function boolSource(field: Field, names: Names): string[] {
  const backing = backingOf(field);
  return [
    `[FieldOffset(${field.offset})] private byte ${backing};`,
    ...names.summary(field.comment),
    ...block(`public bool ${pascalCase(field.name)}`, [
      `readonly get => ${backing} != 0;`,
      `set => ${backing} = value ? (byte)1 : (byte)0;`,
    ]),
  ];
}

function textSource(field: Field, names: Names): string[] {
  const [backing, name] = [backingOf(field), pascalCase(field.name)];
  const pinned = `fixed (byte* text = ${backing})`;
  return [
    `[FieldOffset(${field.offset})] private fixed byte ${backing}[${field.size}];`,
    ...names.summary(`${field.comment} Up to ${field.size - 1} bytes of UTF-8. Reading it makes a string.`.trim()),
    ...block(`public string ${name}`, [
      `readonly get { ${pinned} return Utf8.Read(text, ${field.size}); }`,
      `set { ${pinned} Utf8.Write(value, text, ${field.size}, nameof(${name})); }`,
    ]),
  ];
}

function fieldSource(owner: Struct, field: Field, names: Names): string[] {
  if (isScalar(field.type, "bool")) return boolSource(field, names);
  if (isText(field)) return textSource(field, names);
  const isFlags = field.name === "flags" && WITH_AIM_FLAGS.has(owner.name);
  const type = isFlags ? names.ofType("bore_aim_flag") : names.type(field.type);
  return [...names.summary(field.comment), `[FieldOffset(${field.offset})] public ${type} ${pascalCase(field.name)};`];
}

/** A runtime needn't copy bytes that no field covers. Whole words give the struct C's alignment, too. */
function privateSource({ fields, size, alignment }: Struct): string[] {
  const end = Math.max(0, ...fields.map((field) => field.offset + field.size));
  if (end === size) return [];
  const [word, wordSize] = end % alignment === 0 ? [WORDS_BY_ALIGNMENT[alignment], alignment] : ["byte", 1];
  return [`[FieldOffset(${end})] private fixed ${word ?? "byte"} _rest[${(size - end) / wordSize}];`];
}

function defaultSource(struct: Struct, names: Names): string[] {
  const self = names.ofType(struct.name);
  return [
    `/// <summary>The library's defaults. Start from these: <c>new ${self}()</c> is all zeros.</summary>`,
    ...block(`public static ${self} Default`, [
      `get { ${self} value; Native.${defaultFunctionOf(struct.name)}(&value); return value; }`,
    ]),
  ];
}

export function structSource(struct: Struct, { functions }: Description, names: Names): string[] {
  const self = names.ofType(struct.name);
  const isValue = VALUE_TYPES.has(struct.name);
  const hasDefault = functions.some(({ name }) => name === defaultFunctionOf(struct.name));
  const members = [
    ...struct.fields.map((field) => fieldSource(struct, field, names)),
    privateSource(struct),
    hasDefault ? defaultSource(struct, names) : [],
    isValue ? valueMembers(struct, names) : [],
  ];
  return [
    ...names.summary(struct.comment),
    `[StructLayout(LayoutKind.Explicit, Size = ${struct.size})]`,
    ...block(`public unsafe partial struct ${self}${isValue ? ` : IEquatable<${self}>` : ""}`, spaced(members)),
  ];
}
