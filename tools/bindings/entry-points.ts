// Writes, in C, a way into each function that passes no struct by value. Platforms differ over how a struct is passed,
// and foreign-function interfaces get that wrong or refuse it; all of them agree on numbers and pointers.
import type { ApiFunction, Description, Parameter, Signature, Struct } from "./description";

const RETURNED = "returned";

// A WebAssembly module's exports have names of their own, so there each entry point takes its function's.
const ENTRY_POINT_MACRO = `#ifdef __wasm__
#define ENTRY_POINT(name) __attribute__((export_name(#name)))
#else
#define ENTRY_POINT(name) BORE_API
#endif
`;

function byAddress({ name, type, spelling }: Parameter, isConst: boolean): Parameter {
  return { name, type: { kind: "pointer", to: type, isConst }, spelling: `${isConst ? "const " : ""}${spelling} *` };
}

export function entryPointOf({ name, returns, parameters }: Signature): Signature {
  const given = parameters.map((each) => (each.type.kind === "struct" ? byAddress(each, true) : each));
  const entryName = name.replace(/^(bore_)?/, "bore_ffi_");
  if (returns.type.kind !== "struct") return { name: entryName, returns, parameters: given };
  return {
    name: entryName,
    returns: { type: { kind: "void" }, spelling: "void" },
    parameters: [byAddress({ name: RETURNED, ...returns }, false), ...given],
  };
}

function declare(spelling: string, name: string): string {
  if (spelling.includes("(*)")) return spelling.replace("(*)", `(*${name})`);
  return spelling.endsWith("*") ? spelling + name : `${spelling} ${name}`;
}

function definitionOf({ name, returns, parameters, entryPoint }: ApiFunction): string {
  const list = entryPoint.parameters.map((each) => declare(each.spelling, each.name)).join(", ");
  const head = declare(entryPoint.returns.spelling, `${entryPoint.name}(${list || "void"})`);
  const values = parameters.map((each) => (each.type.kind === "struct" ? `*${each.name}` : each.name));
  const use = returns.type.kind === "struct" ? `*${RETURNED} = ` : returns.type.kind === "void" ? "" : "return ";
  return `ENTRY_POINT(${name}) ${head};\n${head} {\n    ${use}${name}(${values.join(", ")});\n}\n`;
}

/** Stops a build whose compiler lays a struct out otherwise than the binding expects. */
function layoutCheckOf({ name, size, fields }: Struct, target: string): string {
  const facts = [
    `sizeof(${name}) == ${size}`,
    ...fields.map((field) => `offsetof(${name}, ${field.name}) == ${field.offset}`),
  ];
  return `_Static_assert(${facts.join(" &&\n    ")},\n    "${name} isn't laid out as for ${target}");\n`;
}

export function entryPointsSource({ headers, structs, target }: Description, functions: ApiFunction[]): string {
  return [
    "// Generated from the headers. Change those, not this.",
    headers.map((path) => `#include "${path}"\n`).join(""),
    ENTRY_POINT_MACRO,
    structs.map((struct) => layoutCheckOf(struct, target)).join(""),
    ...functions.map(definitionOf),
  ].join("\n");
}

/** What a Windows DLL exports, for its linker and for its import library: each function, and its entry point. */
export function moduleDefinition({ functions }: Description): string {
  const names = functions.flatMap((each) => [each.name, each.entryPoint.name]);
  return ["LIBRARY boresight.dll", "EXPORTS", ...names, ""].join("\n");
}
