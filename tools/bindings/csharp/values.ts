// Writes what vectors and their like have besides their fields: a constructor, equality and text.
import type { Struct } from "../description";
import { block, spaced } from "./layout";
import { parameterName, pascalCase, type Names } from "./names";

/** These won't gain a field, so a constructor may take them all. */
export const VALUE_TYPES = new Set([
  "bore_angles",
  "bore_frame",
  "bore_matrix",
  "bore_offset",
  "bore_quat",
  "bore_space",
  "bore_spray_point",
  "bore_transform",
  "bore_vec3",
]);

export function valueMembers(struct: Struct, names: Names): string[] {
  const self = names.ofType(struct.name);
  const fields = struct.fields.map(({ name }) => pascalCase(name));
  const parameters = struct.fields.map(({ name, type }) => `${names.type(type)} ${parameterName(name)}`);
  const assignments = struct.fields.map(({ name }) => `${pascalCase(name)} = ${parameterName(name)};`);
  const comparisons = fields.map((field) => `${field} == other.${field}`);
  const text = fields.map((field) => `{${field}}`).join(", ");
  return spaced([
    block(`public ${self}(${parameters.join(", ")})`, assignments),
    [
      `public static bool operator ==(${self} left, ${self} right) => left.Equals(right);`,
      `public static bool operator !=(${self} left, ${self} right) => !left.Equals(right);`,
      `public readonly bool Equals(${self} other) => ${comparisons.join(" && ")};`,
      `public override readonly bool Equals(object? obj) => obj is ${self} other && Equals(other);`,
      `public override readonly int GetHashCode() => HashCode.Combine(${fields.join(", ")});`,
      `public override readonly string ToString() => FormattableString.Invariant($"(${text})");`,
    ],
  ]);
}
