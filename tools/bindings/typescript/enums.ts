// Writes each enum as a list of words, or as an object of flags where its values don't count from 0.
import type { Constant, Enum } from "../description";
import { camelCase, docComment, typeName } from "./names";

/** An enum's constants in lower case, without the prefix that they share, or the count at their end. */
export function wordsOf(constants: Constant[]): Constant[] {
  const members = constants.filter(({ name }, i) => !(name.endsWith("_COUNT") && i === constants.length - 1));
  const parts = members.map(({ name }) => name.split("_"));
  const differs = (part: string, i: number): boolean =>
    parts.some((other) => other[i] !== part || i === other.length - 1);
  const shared = parts[0]?.findIndex(differs);
  return members.map((each) => ({ ...each, name: each.name.split("_").slice(shared).join("_").toLowerCase() }));
}

export function countsFromZero({ constants }: Enum): boolean {
  return constants.every(({ value }, i) => value === i);
}

export function enumSource(declared: Enum): string {
  const words = wordsOf(declared.constants);
  const type = typeName(declared.name);
  if (!countsFromZero(declared)) {
    const flags = words.map((word) => `${docComment(word.comment, "  ")}  ${camelCase(word.name)}: ${word.value},\n`);
    return `export const ${type} = {\n${flags.join("")}} as const;\n`;
  }
  return (
    `export const ${type} = [${words.map((word) => `"${word.name}"`).join(", ")}] as const;\n` +
    `export type ${type} = (typeof ${type})[number];\n`
  );
}

export function constantSource({ name, value, comment }: Constant): string {
  return `${docComment(comment)}export const ${name.replace(/^BORE_/, "")} = ${value};\n`;
}
