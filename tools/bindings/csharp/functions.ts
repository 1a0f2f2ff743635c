// Writes the class of imports: each entry point, under its function's own name.
import type { ApiFunction } from "../description";
import { camelCase } from "../typescript/names";
import { block, spaced } from "./layout";
import { isScalar, parameterName, type Names } from "./names";

function importSource({ name, comment, entryPoint }: ApiFunction, names: Names): string[] {
  const marshalled = ({ type }: ApiFunction["returns"], attribute: string): string =>
    isScalar(type, "bool") ? `[${attribute}MarshalAs(UnmanagedType.U1)] ` : "";
  const typeOf = ({ type }: ApiFunction["returns"]): string => (isScalar(type, "bool") ? "bool" : names.type(type));
  const { returns } = entryPoint;
  const parameters = entryPoint.parameters.map(
    (each) => `${marshalled(each, "")}${typeOf(each)} ${parameterName(each.name)}`,
  );
  return [
    ...names.summary(comment, camelCase),
    `[DllImport(Library.Name, EntryPoint = "${entryPoint.name}", CallingConvention = Convention, ExactSpelling = true)]`,
    `${marshalled(returns, "return: ")}public static extern ${typeOf(returns)} ${name}(${parameters.join(", ")});`,
  ];
}

export function functionsSource(functions: ApiFunction[], version: string, names: Names): string[] {
  const members = [
    [
      `internal const string Version = "${version}";`,
      "private const CallingConvention Convention = CallingConvention.Cdecl;",
    ],
    ["static Native() => Library.Check();"],
    ...functions.map((each) => importSource(each, names)),
  ];
  return [
    ...names.summary(
      "Every function of the C library, with none of this package's checks. A struct is passed by its address, " +
        "and returned through a first parameter.",
    ),
    ...block("public static unsafe class Native", spaced(members)),
  ];
}
