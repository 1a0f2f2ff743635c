// Turns a type as clang prints it, such as "const char *const *", into its parts.
import type { Node } from "./clang";
import { SCALARS, type Type } from "./description";

export class TypeReader {
  /** Those that have a definition, in the order of the headers. */
  readonly structs = new Map<string, Node>();
  readonly #kinds = new Map<string, "enum" | "struct" | "handle">();
  readonly #aliases = new Map<string, string>();

  constructor(declarations: Node[]) {
    for (const node of declarations) {
      const { kind, name, type } = node;
      if (!name) continue;
      if (kind === "EnumDecl") this.#kinds.set(name, "enum");
      if (kind === "RecordDecl" && node.completeDefinition) this.structs.set(name, node);
      if (kind === "RecordDecl") this.#kinds.set(name, this.structs.has(name) ? "struct" : "handle");
      if (kind === "TypedefDecl" && type) this.#aliases.set(name, type.qualType);
    }
  }

  /** `owner` is the field or function, for the message. */
  read(spelling: string, owner: string): Type {
    if (spelling.includes("(*")) return { kind: "callback" };
    const [, element, length, inner = ""] = /^(.*?) ?\[(\d+)\](.*)$/.exec(spelling) ?? [];
    if (element) return { kind: "array", of: this.read(element + inner, owner), length: Number(length) };
    const [, target] = /^(.*?) ?\*(?:const)?$/.exec(spelling) ?? [];
    if (target) return { kind: "pointer", to: this.read(target, owner), isConst: /^const [^*]*$|const$/.test(target) };
    return this.#named(spelling.replace(/^(const )?(struct |enum )?/, "").replace(/^_Bool$/, "bool"), owner);
  }

  #named(name: string, owner: string): Type {
    if (name === "void") return { kind: "void" };
    const scalar = SCALARS.find((each) => each === name);
    if (scalar) return { kind: "scalar", name: scalar };
    const kind = this.#kinds.get(name);
    if (kind) return { kind, name };
    const meaning = this.#aliases.get(name);
    if (meaning && !meaning.endsWith(` ${name}`)) return this.read(meaning, owner);
    throw new Error(`${owner} has the type ${name}. Use a named struct or enum, or one of ${SCALARS.join(", ")}.`);
  }
}
