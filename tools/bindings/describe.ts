// Reads the public headers, and the schemas that the tables of settings write, into a description.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Schema } from "../../web/src/schema.js";
import { children, commentOf, declarationsIn, evaluate, includedBy, valueOf } from "./clang";
import type { Declaration, Node } from "./clang";
import type { ApiFunction, Description, Enum, Signature, Struct, Type } from "./description";
import { entryPointOf } from "./entry-points";
import { TypeReader } from "./types";

const AUTHORING_ROOT = "evidence.h";
const SCHEMA_SUFFIX = ".schema.json";

function enumOf(node: Node): Enum {
  let value = -1;
  const constants = children(node, "EnumConstantDecl").map((constant) => {
    value = Number(valueOf(constant) ?? value + 1);
    return { name: constant.name ?? "", value, comment: commentOf(constant) };
  });
  return { name: node.name ?? "", constants, comment: commentOf(node) };
}

function signatureOf(node: Node, types: TypeReader): Signature {
  const name = node.name ?? "";
  const typed = (spelling = "") => ({ type: types.read(spelling, name), spelling });
  return {
    name,
    returns: typed(node.type?.qualType.split("(")[0]?.trim()),
    parameters: children(node, "ParmVarDecl").map((each, i) => ({
      name: each.name ?? `argument_${i}`,
      ...typed(each.type?.qualType),
    })),
  };
}

function functionsOf(target: string, declarations: Declaration[], types: TypeReader): ApiFunction[] {
  const nodes = declarations.filter(({ kind }) => kind === "FunctionDecl");
  const includes = includedBy(target, [...new Set(nodes.map(({ file }) => file))]);
  return nodes.map((node) => {
    const signature = signatureOf(node, types);
    return {
      ...signature,
      header: basename(node.file),
      isAuthoring: includes.get(node.file)?.includes(AUTHORING_ROOT) ?? false,
      entryPoint: entryPointOf(signature),
      comment: commentOf(node),
    };
  });
}

/** BORE_PRIVATE is the headers' one annotation. `measure` fills in the layout. */
function structOf(node: Node, types: TypeReader): Struct {
  const all = children(node, "FieldDecl");
  const firstPrivate = all.findIndex((field) => children(field, "AnnotateAttr").length > 0);
  const fields = all.slice(0, firstPrivate < 0 ? undefined : firstPrivate).map((field) => ({
    name: field.name ?? "",
    type: types.read(field.type?.qualType ?? "", `${node.name ?? ""}.${field.name ?? ""}`),
    offset: 0,
    size: 0,
    comment: commentOf(field),
  }));
  const hasPrivatePointer = all.slice(fields.length).some((field) => field.type?.qualType.includes("*"));
  return { name: node.name ?? "", size: 0, alignment: 0, fields, hasPrivatePointer, comment: commentOf(node) };
}

function structsReachedBy(functions: ApiFunction[], types: TypeReader): Struct[] {
  const reached = new Map<Node, Struct>();
  const visit = (type: Type): void => {
    if (type.kind === "pointer") visit(type.to);
    if (type.kind === "array") visit(type.of);
    const node = type.kind === "struct" && types.structs.get(type.name);
    if (!node || reached.has(node)) return;
    const struct = structOf(node, types);
    reached.set(node, struct);
    for (const field of struct.fields) visit(field.type);
  };
  for (const { type } of functions.flatMap(({ returns, parameters }) => [returns, ...parameters])) visit(type);
  return [...types.structs.values()].flatMap((node) => reached.get(node) ?? []);
}

function measure(target: string, source: string, structs: Struct[]): void {
  const questions = structs.flatMap(({ name, fields }) => [
    `sizeof(${name})`,
    `_Alignof(${name})`,
    ...fields.flatMap((field) => [`offsetof(${name}, ${field.name})`, `sizeof(((${name} *)0)->${field.name})`]),
  ]);
  const answers = evaluate(target, source, questions).values();
  const next = (): number => answers.next().value ?? NaN;
  for (const struct of structs) {
    [struct.size, struct.alignment] = [next(), next()];
    for (const field of struct.fields) [field.offset, field.size] = [next(), next()];
  }
}

function readSchemas(): Record<string, Schema> {
  const names = readdirSync("schemas").filter((name) => name.endsWith(SCHEMA_SUFFIX));
  const read = (name: string): Schema => JSON.parse(readFileSync(`schemas/${name}`, "utf8")) as Schema;
  return Object.fromEntries(names.sort().map((name) => [basename(name, SCHEMA_SUFFIX), read(name)]));
}

export function describe(target: string, headers: string[]): Description {
  const source = headers.map((path) => `#include "${path}"\n`).join("");
  const declarations = declarationsIn(target, source);
  const enums = declarations.filter(({ kind }) => kind === "EnumDecl").map(enumOf);
  const types = new TypeReader(declarations);
  const functions = functionsOf(target, declarations, types);
  const structs = structsReachedBy(functions, types);
  measure(target, source, structs);
  return {
    target,
    headers,
    constants: enums.filter(({ name }) => !name).flatMap(({ constants }) => constants),
    enums: enums.filter(({ name }) => name),
    structs,
    functions,
    settings: readSchemas(),
  };
}
