// Writes the type of the module's exports. In WebAssembly's C ABI a struct is passed by its address, and is returned
// through one that comes first.
import type { CFunction, Headers } from "./headers";
import { camelCase } from "./names";

const C_LIBRARY: CFunction[] = [
  {
    name: "calloc",
    returns: "void *",
    parameters: [
      { name: "count", type: "size_t" },
      { name: "size", type: "size_t" },
    ],
  },
  { name: "free", returns: "void", parameters: [{ name: "address", type: "void *" }] },
];

function valueType(type: string): string {
  return type === "uint64_t" ? "bigint" : "number";
}

function signature(headers: Headers, { name, returns, parameters }: CFunction): string {
  const returnsStruct = headers.structs.has(returns);
  const list = parameters.map((each) => `${camelCase(each.name)}: ${valueType(each.type)}`);
  const result = returnsStruct || returns === "void" ? "void" : valueType(returns);
  return `  ${name}: (${[...(returnsStruct ? ["returned: number"] : []), ...list].join(", ")}) => ${result};\n`;
}

export function functionsSource(headers: Headers, names: string[]): string {
  const signatures = names.map((name) => {
    const found = headers.functions.get(name) ?? C_LIBRARY.find((each) => each.name === name);
    if (!found) throw new Error(`${name} is listed as an export, but no header declares it.`);
    return signature(headers, found);
  });
  return `export interface Functions {\n${signatures.join("")}}\n`;
}
