// Settings as a tree: each value with its schema, and with what it began as.
import type { Schema } from "boresight";
import { isSame } from "../state/merge";
import { labelOf } from "./words";

export interface SettingNode {
  /** As the command line's --set takes it. */
  path: string;
  label: string;
  schema: Schema;
  value: unknown;
  /** What a reset goes back to. Undefined where there is nothing to go back to. */
  origin: unknown;
  parent?: SettingNode;
}

type Members = Record<string, unknown>;

/** The keys by which a list's entry says what it is for. */
const NAMING_KEYS = ["name", "joint", "arm"];

export function isLeaf(schema: Schema): boolean {
  return schema.default !== undefined;
}

/** Undefined for anything but a list. */
export function entrySchema({ items }: Schema): Schema | undefined {
  return Array.isArray(items) ? undefined : items;
}

export function countDifferences(a: unknown, b: unknown): number {
  if (a === b) return 0;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return 1;
  let count = 0;
  for (const key of Object.keys(a)) count += countDifferences((a as Members)[key], (b as Members)[key]);
  for (const key of Object.keys(b)) count += Number(!Object.hasOwn(a, key) && (b as Members)[key] !== undefined);
  return count;
}

/** The first of them, where several are as near. */
export function nearest<T>(value: unknown, candidates: readonly T[]): T | undefined {
  const counts = candidates.map((each) => countDifferences(value, each));
  return candidates[counts.indexOf(Math.min(...counts))];
}

function nameOf(entry: unknown): string | undefined {
  if (typeof entry === "string") return entry;
  return NAMING_KEYS.map((key) => (entry as Members)[key]).find((name) => typeof name === "string");
}

/** Fire modes and zoom levels are variations on each other. Entries that name a joint, an arm or a gun are not. */
function areVariations({ properties }: Schema): boolean {
  return Object.entries(properties ?? { name: {} }).every(
    ([key, each]) => !NAMING_KEYS.includes(key) && !each["x-joint"],
  );
}

export function newEntry({ schema, value }: SettingNode): unknown {
  const entry = entrySchema(schema) ?? {};
  return (areVariations(entry) ? (value as unknown[]).at(-1) : undefined) ?? entry.default ?? {};
}

/** A removal shifts the later entries, so an index alone doesn't say which is which. */
function originOfEntry(schema: Schema, entries: unknown[], origins: unknown[], index: number): unknown {
  const [entry, inPlace] = [entries[index], origins[index]];
  const name = nameOf(entry);
  if (name === undefined) {
    if (entries.length < origins.length) return nearest(entry, origins.slice(index));
    return inPlace ?? (areVariations(schema) ? origins.at(-1) : undefined);
  }
  const isRenamed = inPlace !== undefined && !entries.some((each) => nameOf(each) === nameOf(inPlace));
  const namesake = [inPlace, ...origins].find((each) => each !== undefined && nameOf(each) === name);
  return namesake ?? (isRenamed ? inPlace : undefined);
}

export function childrenOf(parent: SettingNode, hidden: readonly string[]): SettingNode[] {
  const { path, label, schema, value, origin } = parent;
  const entry = entrySchema(schema);
  if (entry) {
    const entries = value as unknown[];
    return entries.map((each, index) => ({
      path: `${path}[${index}]`,
      label: `${label} ${index + 1}${!isLeaf(entry) && nameOf(each) ? `: ${nameOf(each)}` : ""}`,
      schema: entry,
      value: each,
      origin: originOfEntry(entry, entries, (origin ?? []) as unknown[], index),
      parent,
    }));
  }
  const members = Object.entries(schema.properties ?? {})
    .map(([key, each]) => ({
      path: path ? `${path}.${key}` : key,
      label: labelOf(key),
      schema: each,
      value: (value as Members)[key],
      origin: (origin as Members | undefined)?.[key],
      parent,
    }))
    .filter((child) => !hidden.includes(child.path));
  return [...members.filter((each) => isLeaf(each.schema)), ...members.filter((each) => !isLeaf(each.schema))];
}

/** A name that was given to something nameless is no change to take back. */
export function canReset({ path, value, origin }: SettingNode): boolean {
  return origin !== undefined && !isSame(value, origin) && !(origin === "" && /(^|\.)name$/.test(path));
}
