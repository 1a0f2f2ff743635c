// What the generated views of C structs build on.

/** A C struct in the module's memory. Its properties are live: they change with the next update. */
export class Struct {
  constructor(readonly address: number) {}
}

export interface StructType<T extends Struct> {
  readonly size: number;
  new (address: number): T;
}

/** Any of a struct's properties, as plain values. */
export type Values<T> = {
  [K in keyof T as T[K] extends (...values: never[]) => unknown ? never : Exclude<K, "address">]?: T[K] extends Struct
    ? Values<T[K]>
    : T[K];
};

/** Copies plain values into a struct. An unknown property is an error, since it would be lost. */
export function assign<T extends Struct>(struct: T, values: Values<T>): T {
  const fields = struct as Record<string, unknown>;
  for (const [key, value] of Object.entries(values)) {
    const field = fields[key];
    if (field === undefined) throw new TypeError(`There is no property "${key}".`);
    if (field instanceof Struct) assign(field, value as Values<Struct>);
    else if (value !== undefined) fields[key] = value;
  }
  return struct;
}

export function arrayOf<T extends Struct>(Type: StructType<T>, address: number, length: number): readonly T[] {
  return Array.from({ length }, (_, index) => new Type(address + index * Type.size));
}

export function checkIndex(index: number, length: number): number {
  if (!(Number.isInteger(index) && index >= 0 && index < length)) {
    throw new RangeError(`There is no index ${index}. There are ${length}, from 0.`);
  }
  return index;
}

/** An entry that must exist. */
export function entryOf<T>(list: readonly T[], index: number): T {
  return list[checkIndex(index, list.length)] as T;
}

export function indexOfWord(words: readonly string[], word: string): number {
  const index = words.indexOf(word);
  if (index < 0) throw new RangeError(`"${word}" isn't one of ${words.join(", ")}.`);
  return index;
}
