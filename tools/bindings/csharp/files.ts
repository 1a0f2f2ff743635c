// The generated half of the C# package. csharp/Boresight has the other.
import { readFileSync } from "node:fs";
import type { Description } from "../description";
import { arraySource } from "./arrays";
import { constantsSource, enumSource, nameEnumMembers } from "./enums";
import { functionsSource } from "./functions";
import { sourceFile } from "./layout";
import { Names } from "./names";
import { isText, structSource } from "./structs";

function libraryVersion(): string {
  const version = /^project\(boresight VERSION (\S+)/m.exec(readFileSync("CMakeLists.txt", "utf8"))?.[1];
  if (!version) throw new Error("CMakeLists.txt gives the project no version.");
  return version;
}

/** Each file's name and text. */
export function csharpFiles(api: Description): Record<string, string> {
  const names = new Names(api);
  for (const declared of api.enums) nameEnumMembers(declared, names);

  const arrayFields = api.structs
    .flatMap(({ fields }) => fields)
    .filter((field) => field.type.kind === "array" && !isText(field));
  const arrays = [...new Map(arrayFields.map((field) => [names.type(field.type), field])).values()];
  const declarations = (arePlain: boolean): string[][] => [
    ...api.structs.filter((each) => names.isPlain(each) === arePlain).map((each) => structSource(each, api, names)),
    ...arrays.filter(({ type }) => names.holdsPointer(type) !== arePlain).map((field) => arraySource(field, names)),
  ];

  return {
    "Enums.g.cs": sourceFile("Boresight", [
      constantsSource(api.constants, names),
      ...api.enums.map((each) => enumSource(each, names)),
    ]),
    "Structs.g.cs": sourceFile("Boresight", declarations(true)),
    "NativeStructs.g.cs": sourceFile("Boresight.Interop", declarations(false)),
    "Native.g.cs": sourceFile("Boresight.Interop", [functionsSource(api.functions, libraryVersion(), names)]),
  };
}
