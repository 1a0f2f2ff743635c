// How C's names, types and comments look in C#.
import type { Description, Scalar, Struct, Type } from "../description";
import { camelCase, typeName } from "../typescript/names";

/** The plain name is an engine's type, which would make it ambiguous in a script, or a class of csharp/Boresight. */
const RENAMED: Record<string, string> = {
  bore_aim_flag: "AimFlags",
  bore_bounds: "MeshBounds",
  bore_error: "ErrorInfo",
  bore_fault_flag: "FaultFlags",
  bore_handle: "GripHandle",
  bore_joint: "JointName",
  bore_matrix: "AffineMatrix",
  bore_pattern: "PatternDef",
  bore_space: "CoordinateSpace",
  bore_transform: "JointTransform",
};

/** A `bool` is a byte, since the runtimes would marshal it as four. */
const SCALAR_TYPES: Record<Scalar, string> = {
  bool: "byte",
  char: "byte",
  int8_t: "sbyte",
  uint8_t: "byte",
  int16_t: "short",
  uint16_t: "ushort",
  int32_t: "int",
  uint32_t: "uint",
  int64_t: "long",
  uint64_t: "ulong",
  size_t: "nuint",
  float: "float",
  double: "double",
};

/** Those that a C programmer might give a parameter. */
const KEYWORDS = new Set(
  "base checked event fixed in internal is lock object out override params ref string".split(" "),
);

export const pascalCase = (name: string): string => camelCase(`_${name}`);
export const constantName = (name: string): string => pascalCase(name.replace(/^BORE_/, ""));
export const isScalar = (type: Type, name: Scalar): boolean => type.kind === "scalar" && type.name === name;

export function parameterName(name: string): string {
  return (KEYWORDS.has(name) ? "@" : "") + camelCase(name);
}

export class Names {
  readonly #withPointers = new Set<string>();
  /** What a comment should say in place of a C name. */
  readonly #spellings = new Map<string, string>();

  constructor({ structs, enums, constants }: Description) {
    for (const { name, fields, hasPrivatePointer } of structs) {
      if (hasPrivatePointer || fields.some(({ type }) => this.holdsPointer(type))) this.#withPointers.add(name);
    }
    for (const { name } of [...structs, ...enums]) this.#spellings.set(name, this.ofType(name));
    for (const { name } of structs) this.#spellings.set(defaultFunctionOf(name), `${this.ofType(name)}.Default`);
    for (const { name } of constants) this.#spellings.set(name, `Constants.${constantName(name)}`);
  }

  /** Has comments refer to a C name in this way. */
  spell(name: string, spelling: string): void {
    this.#spellings.set(name, spelling);
  }

  holdsPointer(type: Type): boolean {
    if (type.kind === "array") return this.holdsPointer(type.of);
    if (type.kind === "struct") return this.#withPointers.has(type.name);
    return type.kind === "pointer" || type.kind === "callback";
  }

  /** One that isn't is for the binding's own use, in Boresight.Interop. */
  isPlain({ name }: Struct): boolean {
    return !this.#withPointers.has(name);
  }

  ofType(name: string): string {
    return this.#withPointers.has(name) ? `Native${typeName(name)}` : (RENAMED[name] ?? typeName(name));
  }

  type(type: Type): string {
    switch (type.kind) {
      case "void":
        return "void";
      case "scalar":
        return SCALAR_TYPES[type.name];
      case "callback":
        return "IntPtr";
      case "pointer":
        return type.to.kind === "handle" ? "IntPtr" : `${this.type(type.to)}*`;
      case "array":
        return `${pascalCase(this.type(type.of).replace(/\B[A-Z]/g, "_$&"))}Array${type.length}`;
      default:
        return this.ofType(type.name);
    }
  }

  /** No lines for no comment. `member` spells the fields or parameters that it quotes. */
  summary(comment: string, member = pascalCase): string[] {
    const text = comment
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;")
      .replaceAll(">", "&gt;")
      .replace(/`([^`]*)`|\b(?:bore|BORE)_\w+/g, (name, quoted?: string) => {
        if (quoted === undefined) return `<c>${this.#spellings.get(name) ?? name}</c>`;
        return `<c>${/^[a-z\d_.]+$/.test(quoted) ? quoted.replace(/\w+/g, member) : quoted}</c>`;
      });
    return comment ? [`/// <summary>${text}</summary>`] : [];
  }
}

export function defaultFunctionOf(struct: string): string {
  return struct.replace(/^bore_/, "bore_default_");
}
