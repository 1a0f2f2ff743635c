// Asks clang about the headers: what they declare, what a constant expression comes to, and what includes what.
import { execFileSync } from "node:child_process";
import { basename } from "node:path";

/** Of clang's syntax tree. */
export interface Node {
  kind?: string;
  name?: string;
  text?: string;
  value?: string;
  loc?: object;
  type?: { qualType: string };
  completeDefinition?: boolean;
  inner?: Node[];
}

export type Declaration = Node & { file: string };

// Freestanding, clang brings its own stdint.h, so a target needs no SDK.
function clang(target: string, flags: string[], input = ""): string {
  const common = [`--target=${target}`, "-std=c17", "-ffreestanding", "-DBORE_GENERATING_BINDINGS", "-I.", "-Iinclude"];
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  return execFileSync(process.env.CLANG ?? "clang", [...common, "-x", "c", ...flags], options);
}

/** The dump names a file only where it differs from the one that it named last. */
function lastFileIn(value: unknown, before: string): string {
  if (typeof value !== "object" || value === null) return before;
  const members = value as Record<string, unknown>;
  let file = before;
  for (const key of Object.keys(members)) {
    if (key === "file") file = members[key] as string;
    else if (key !== "includedFrom") file = lastFileIn(members[key], file);
  }
  return file;
}

const DUMP = ["-fsyntax-only", "-Xclang", "-ast-dump=json"];

export function declarationsIn(target: string, source: string): Declaration[] {
  const dump = clang(target, [...DUMP, "-fparse-all-comments", "-"], source);
  let lastFile = "";
  return ((JSON.parse(dump) as Node).inner ?? []).map((node) => {
    const file = lastFileIn(node.loc, lastFile);
    lastFile = lastFileIn(node, lastFile);
    return { ...node, file };
  });
}

export function children(node: Node, kind: string): Node[] {
  return (node.inner ?? []).filter((child) => child.kind === kind);
}

function textOf(node: Node): string {
  return (node.text ?? "") + (node.inner ?? []).map(textOf).join("");
}

export function commentOf(node: Node): string {
  return children(node, "FullComment").map(textOf).join("").replace(/\s+/g, " ").trim();
}

/** What an enum's constant is set to, unless it follows on from the one before. */
export function valueOf(node: Node): string | undefined {
  const expression = node.inner?.find((child) => child.kind !== "FullComment");
  return node.value ?? (expression && valueOf(expression));
}

/** Evaluates each expression, after `source`, as the constant of an enum. */
export function evaluate(target: string, source: string, expressions: string[]): number[] {
  const constants = expressions.map((expression, i) => `answer_${i} = ${expression}`);
  const flags = [...DUMP, "-Xclang", "-ast-dump-filter=all_answers", "-"];
  // The dump finds each node's column by reading from the start of its line, so the lines are kept short.
  const dump = clang(target, flags, `${source}enum all_answers {${constants.join(",\n")}};`);
  return children(JSON.parse(dump) as Node, "EnumConstantDecl").map((answer) => Number(valueOf(answer)));
}

/** The names of a header and of every header that it includes, however indirectly. */
export function includedBy(target: string, paths: string[]): Map<string, string[]> {
  const rules = clang(target, ["-MM", ...paths]).replaceAll("\\\n", "");
  const lists = rules.split("\n").map((rule) => rule.split(/\s+/).map((path) => basename(path)));
  return new Map(paths.map((path, i) => [path, lists[i]?.slice(1) ?? []]));
}
