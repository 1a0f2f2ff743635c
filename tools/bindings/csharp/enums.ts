// Writes the enums, and the constants that belong to none.
import type { Constant, Enum } from "../description";
import { countsFromZero, wordsOf } from "../typescript/enums";
import { block } from "./layout";
import { constantName, pascalCase, type Names } from "./names";

export function nameEnumMembers(declared: Enum, names: Names): void {
  wordsOf(declared.constants).forEach((word, i) => {
    names.spell(declared.constants[i]?.name ?? "", `${names.ofType(declared.name)}.${pascalCase(word.name)}`);
  });
}

export function enumSource(declared: Enum, names: Names): string[] {
  const isFlags = !countsFromZero(declared);
  const members = wordsOf(declared.constants).flatMap(({ name, value, comment }) => [
    ...names.summary(comment),
    `${pascalCase(name)} = ${value},`,
  ]);
  return [
    ...names.summary(declared.comment),
    ...(isFlags ? ["[Flags]"] : []),
    ...block(`public enum ${names.ofType(declared.name)}`, isFlags ? ["None = 0,", ...members] : members),
  ];
}

export function constantsSource(constants: Constant[], names: Names): string[] {
  const members = constants.flatMap(({ name, value, comment }) => [
    ...names.summary(comment),
    `public const int ${constantName(name)} = ${value};`,
  ]);
  return [
    ...names.summary("The library's limits, and the numbers that stand in for an index or a count."),
    ...block("public static class Constants", members),
  ];
}
