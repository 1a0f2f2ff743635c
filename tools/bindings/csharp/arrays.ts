// Writes a struct for each kind of array within a struct. C# 9's own hold only numbers, and check no index.
import type { Field } from "../description";
import { block, spaced } from "./layout";
import type { Names } from "./names";

/** A number is copied out, so that reading one from a read-only result doesn't copy the array first. */
function indexerOfNumbers(element: string): string[] {
  return block(`public ${element} this[int index]`, [
    "readonly get => _items[FixedArray.Checked(index, Length)];",
    "set => _items[FixedArray.Checked(index, Length)] = value;",
  ]);
}

/** A struct is given by reference, so that `weapon.FireModes[0].Pellets = 8` changes the weapon. */
function indexerOfStructs(element: string): string[] {
  return [
    `public ref ${element} this[int index] =>`,
    "    ref MemoryMarshal.CreateSpan(ref _first, Length)[FixedArray.Checked(index, Length)];",
  ];
}

export function arraySource({ type, size }: Field, names: Names): string[] {
  if (type.kind !== "array") return [];
  const element = names.type(type.of);
  const holdsNumbers = type.of.kind === "scalar";
  const storage = holdsNumbers
    ? [`private fixed ${element} _items[${type.length}];`]
    : [`private ${element} _first;`, `private fixed byte _rest[${size - size / type.length}];`];
  return [
    `/// <summary>${type.length} of <see cref="${element}"/>, stored in place. An index out of range throws.</summary>`,
    "[StructLayout(LayoutKind.Sequential)]",
    ...block(
      `public unsafe struct ${names.type(type)}`,
      spaced([
        storage,
        [`public readonly int Length => ${type.length};`],
        holdsNumbers ? indexerOfNumbers(element) : indexerOfStructs(element),
      ]),
    ),
  ];
}
