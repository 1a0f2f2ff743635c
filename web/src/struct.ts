// What the generated views of C structs build on.

/** A C struct in the module's memory. Its properties are live: they change with the next update. */
export abstract class Struct {
  constructor(readonly address: number) {}

  /** A plain copy, to keep or to send. A 64-bit number becomes its decimal digits. */
  abstract toJSON(): object;
}

export interface StructType<T extends Struct> {
  readonly size: number;
  new (address: number): T;
}

/** What a struct's `toJSON` gives. */
export type Plain<T extends Struct> = ReturnType<T["toJSON"]>;

type Value<Live, Copied> = Live extends Struct
  ? Values<Live>
  : Live extends readonly (infer Entry extends Struct)[]
    ? readonly Values<Entry>[]
    : Live | Copied;

/** A live struct, a copy of one, or any of its properties. */
export type Values<T extends Struct> = { [K in keyof Plain<T> & keyof T]?: Value<T[K], Plain<T>[K]> };

function assignList(fields: Record<string, unknown>, key: string, values: unknown[]): void {
  const field = fields[key];
  const setter = fields[`set${key.charAt(0).toUpperCase()}${key.slice(1)}`] as (index: number, value: unknown) => void;
  values.forEach((value, index) => {
    if (Array.isArray(field)) assign(entryOf(field as Struct[], index), value as Values<Struct>);
    else setter.call(fields, index, value);
  });
}

/** Copies values into a struct. An unknown property is an error, since it would be lost. */
export function assign<T extends Struct>(struct: T, values: Values<T>): T {
  const fields = struct as Record<string, unknown>;
  const known = struct.toJSON() as Record<string, unknown>;
  for (const [key, value] of Object.entries<unknown>((values instanceof Struct ? values.toJSON() : values) as never)) {
    if (!Object.hasOwn(known, key)) {
      throw new TypeError(`There is no property "${key}". There are ${Object.keys(known).join(", ")}.`);
    }
    if (value === undefined) continue;
    const field = fields[key];
    const kind = kindOf(typeof value === "bigint" && typeof field === "bigint" ? value : known[key]);
    if (kindOf(value) !== kind) throw new TypeError(`"${key}" must be of type ${kind}.`);
    if (field instanceof Struct) assign(field, value as Values<Struct>);
    else if (Array.isArray(value)) assignList(fields, key, value);
    else fields[key] = value;
  }
  return struct;
}

function kindOf(value: unknown): string {
  if (value === null) return "null";
  return Array.isArray(value) ? "array" : typeof value;
}

export function refuseDisposed(): never {
  throw new Error("This Boresight object has been disposed.");
}

/** Makes a misspelt property, or an object put in the place of a nested view, throw where it would be lost. */
export function lock(view: unknown): void {
  if (!(view instanceof Struct || Array.isArray(view))) return;
  for (const [key, value] of Object.entries(view)) {
    Object.defineProperty(view, key, { writable: false });
    lock(value);
  }
  Object.preventExtensions(view);
}

/** Makes a view of memory that has been freed throw, where it would reach whatever is put there next. */
export function retire(view: unknown): void {
  if (!(view instanceof Struct || Array.isArray(view))) return;
  for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(view))) {
    if (key === "address") Object.defineProperty(view, key, { get: refuseDisposed });
    else retire(value);
  }
  if (view instanceof Struct) listViews.get(view)?.forEach(retire);
}

/** For each struct, by their offsets. */
const listViews = new WeakMap<Struct, Map<number, readonly Struct[]>>();

/** A struct's array of structs. Its views are made on first use, since a definition has thousands that are never read. */
export function listIn<T extends Struct>(
  owner: Struct,
  Type: StructType<T>,
  offset: number,
  length: number,
): readonly T[] {
  const known = listViews.get(owner)?.get(offset);
  if (known) return known as readonly T[];
  const list = arrayOf(Type, owner.address + offset, length);
  lock(list);
  listViews.set(owner, (listViews.get(owner) ?? new Map<number, readonly Struct[]>()).set(offset, list));
  return list;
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

/** A typed array would wrap or round a bad index into a good one, which the core couldn't then refuse. */
export function integersOf<T extends ArrayLike<number>>(
  Type: new (values: ArrayLike<number>) => T,
  what: string,
  values: ArrayLike<number>,
): T {
  const integers = new Type(values);
  for (let i = 0; i < integers.length; i++) {
    if (integers[i] !== values[i]) throw new RangeError(`${what} has ${String(values[i])}, which can't be an index.`);
  }
  return integers;
}

export function checkInteger(what: string, value: number): number {
  integersOf(Int32Array, what, [value]);
  return value;
}
