// Writes the type of the WebAssembly module's exports.
import type { ApiFunction, Description, Type } from "../description";
import { camelCase } from "./names";

export function numberType(type: Type): string {
  return type.kind === "scalar" && type.name.endsWith("64_t") ? "bigint" : "number";
}

function signature({ name, entryPoint: { returns, parameters } }: ApiFunction): string {
  const list = parameters.map((each) => `${camelCase(each.name)}: ${numberType(each.type)}`);
  return `  ${name}: (${list.join(", ")}) => ${returns.type.kind === "void" ? "void" : numberType(returns.type)};\n`;
}

export function functionsSource({ functions }: Description): string {
  return `export interface Functions {\n${functions.map(signature).join("")}}\n`;
}
