// The library's public API, for one target. Every binding is written from this, and api.json holds it.
import type { Schema } from "../../web/src/schema.js";

export const SCALARS = [
  "bool",
  "char",
  "int8_t",
  "uint8_t",
  "int16_t",
  "uint16_t",
  "int32_t",
  "uint32_t",
  "int64_t",
  "uint64_t",
  "size_t",
  "float",
  "double",
] as const;
export type Scalar = (typeof SCALARS)[number];

export type Type =
  | { kind: "void" }
  | { kind: "scalar"; name: Scalar }
  /** An enum has four bytes. A handle is a struct that is declared but not defined, such as bore_skeleton. */
  | { kind: "enum" | "struct" | "handle"; name: string }
  | { kind: "pointer"; to: Type; isConst: boolean }
  | { kind: "array"; of: Type; length: number }
  | { kind: "callback" };

export interface Field {
  name: string;
  type: Type;
  /** In bytes. */
  offset: number;
  size: number;
  comment: string;
}

export interface Struct {
  name: string;
  /** In bytes, private fields included. */
  size: number;
  alignment: number;
  /** Those before BORE_PRIVATE. */
  fields: Field[];
  /** One of the rest is a pointer, so a copy of the struct is good only while its target lasts. */
  hasPrivatePointer: boolean;
  comment: string;
}

export interface Constant {
  name: string;
  value: number;
  comment: string;
}

export interface Enum {
  name: string;
  constants: Constant[];
  comment: string;
}

export interface Parameter {
  name: string;
  type: Type;
  /** The type as C spells it. */
  spelling: string;
}

export interface Signature {
  name: string;
  returns: Omit<Parameter, "name">;
  parameters: Parameter[];
}

export interface ApiFunction extends Signature {
  /** The file that declares it, such as "aim.h". */
  header: string;
  /** Its header is evidence.h, or includes that, as setup.h does. A game that ships its rig files needs none of these. */
  isAuthoring: boolean;
  /** The same call with each struct passed by its address, and a returned struct written through a first parameter. */
  entryPoint: Signature;
  comment: string;
}

export interface Description {
  /** As clang names it, such as "wasm32-wasi". */
  target: string;
  /** What to include for all of the below. */
  headers: string[];
  /** Those of the enums that have no name. */
  constants: Constant[];
  enums: Enum[];
  /** Every struct that a function reaches without passing a private field. Each follows those that it contains. */
  structs: Struct[];
  functions: ApiFunction[];
  /** For each kind of file, such as "weapon": every setting with its unit, default, range and help. */
  settings: Record<string, Schema>;
}
