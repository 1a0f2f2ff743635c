// Asks clang what the C headers declare, and where it lays out each field for WebAssembly.
import { execFileSync } from "node:child_process";

interface Node {
  kind?: string;
  name?: string;
  text?: string;
  value?: string;
  type?: { qualType: string };
  inner?: Node[];
}

export interface Field {
  name: string;
  /** Without the length of an array. */
  type: string;
  length: number | undefined;
  offset: number;
  comment: string;
}

export interface Struct {
  name: string;
  size: number;
  fields: Field[];
  comment: string;
}

export interface Constant {
  name: string;
  value: number;
  comment: string;
}

export interface CFunction {
  name: string;
  returns: string;
  parameters: { name: string; type: string }[];
}

export interface Headers {
  structs: Map<string, Struct>;
  /** Those without a name are under "". */
  enums: Map<string, Constant[]>;
  functions: Map<string, CFunction>;
}

function parse(source: string): Node[] {
  const flags = ["--target=wasm32-wasi", "-I.", "-Iinclude", "-fsyntax-only", "-fparse-all-comments"];
  const json = execFileSync(process.env.CLANG ?? "clang", [...flags, "-Xclang", "-ast-dump=json", "-x", "c", "-"], {
    input: source,
    maxBuffer: 1 << 28,
  });
  return (JSON.parse(json.toString()) as Node).inner ?? [];
}

function children(node: Node, kind: string): Node[] {
  return (node.inner ?? []).filter((child) => child.kind === kind);
}

function textOf(node: Node): string {
  return (node.text ?? "") + (node.inner ?? []).map(textOf).join("");
}

function commentOf(node: Node): string {
  return children(node, "FullComment").map(textOf).join("").replace(/\s+/g, " ").trim();
}

function valueOf(node: Node): string | undefined {
  const expression = node.inner?.find((child) => child.kind !== "FullComment");
  return node.value ?? (expression && valueOf(expression));
}

function constantsOf(node: Node): Constant[] {
  let value = -1;
  return children(node, "EnumConstantDecl").map((constant) => {
    value = Number(valueOf(constant) ?? value + 1);
    return { name: constant.name ?? "", value, comment: commentOf(constant) };
  });
}

function structOf(node: Node): Struct {
  const fields = children(node, "FieldDecl").map((field): Field => {
    const [, type = "", length] = /^(.*?) ?(?:\[(\d+)\])?$/.exec(field.type?.qualType ?? "") ?? [];
    return {
      name: field.name ?? "",
      type,
      length: length ? Number(length) : undefined,
      offset: 0,
      comment: commentOf(field),
    };
  });
  return { name: node.name ?? "", size: 0, fields, comment: commentOf(node) };
}

function functionOf(node: Node): CFunction {
  return {
    name: node.name ?? "",
    returns: node.type?.qualType.split("(")[0]?.trim() ?? "",
    parameters: children(node, "ParmVarDecl").map((each) => ({
      name: each.name ?? "",
      type: each.type?.qualType ?? "",
    })),
  };
}

/** Fills in the sizes and offsets, by having clang evaluate each as the constant of an enum. */
function measure(includes: string, structs: Struct[]): void {
  const questions = structs.flatMap((struct) => [
    `sizeof(${struct.name})`,
    ...struct.fields.map((field) => `offsetof(${struct.name}, ${field.name})`),
  ]);
  const source = `${includes}enum {${questions.map((question, i) => `answer_${i} = ${question}`).join(", ")}};`;
  const answers = constantsOf(parse(source).at(-1) ?? {}).values();
  const next = (): number => answers.next().value?.value ?? NaN;
  for (const struct of structs) {
    struct.size = next();
    for (const field of struct.fields) field.offset = next();
  }
}

export function readHeaders(paths: string[]): Headers {
  const includes = paths.map((path) => `#include "${path}"\n`).join("");
  const headers: Headers = { structs: new Map(), enums: new Map(), functions: new Map() };
  for (const node of parse(includes)) {
    const name = node.name ?? "";
    if (node.kind === "EnumDecl") {
      headers.enums.set(name, [...(headers.enums.get(name) ?? []), ...constantsOf(node)]);
    } else if (node.kind === "FunctionDecl") {
      headers.functions.set(name, functionOf(node));
    } else if (node.kind === "RecordDecl" && name.startsWith("bore_") && children(node, "FieldDecl").length > 0) {
      headers.structs.set(name, structOf(node));
    }
  }
  measure(includes, [...headers.structs.values()]);
  return headers;
}

/** Those before the first comment that says "private". */
export function publicFields(struct: Struct): Field[] {
  if (/\bprivate\b/i.test(struct.comment)) return [];
  const end = struct.fields.findIndex((field) => /\bprivate\b/i.test(field.comment));
  return end < 0 ? struct.fields : struct.fields.slice(0, end);
}
