// project.json, which lists a saved project's files and holds what none of them does. docs/workbench-projects.md
// describes it. A later release must go on reading every version.
import { MAX_MOUNTS, MAX_WEAPONS, type AttachOptions } from "boresight";
import { AXES, HINTS } from "../models/axes";
import type { Picks, Scene } from "../state/project";

export const MANIFEST = "project.json";
export const KIND = "boresight project";
export const VERSION = 1;
/** Of all of a project's files, unpacked. A browser's tab can't be relied on to hold more. */
export const MOST_MEGABYTES = 1000;

export interface FileEntry {
  /** What its model knows it by. */
  name: string;
  path: string;
  /** Finds it where another program has changed the spelling of its path. */
  crc32?: number;
}

export interface ModelEntry {
  name: string;
  files: FileEntry[];
}

export interface MountEntry {
  /** Among the guns. */
  gun?: number;
  clip?: number;
  attach?: Pick<AttachOptions, "forward" | "up" | "style"> & { length_m?: number; left_handed?: boolean };
}

export interface WeaponEntry {
  path: string;
  /** The path of what it began as, where that differs. */
  origin?: string;
  mount?: number;
}

export interface Manifest extends Pick<Scene, "target" | "picks"> {
  kind: typeof KIND;
  version: number;
  character?: ModelEntry;
  clips: ModelEntry[];
  guns: ModelEntry[];
  rig?: string;
  mounts: MountEntry[];
  weapons: WeaponEntry[];
  chosen_weapon?: number;
  chosen_mount?: number;
}

/** Returns the value with only the keys that are known, or throws an error that names it by `path`. */
type Reader<T> = (value: unknown, path: string) => T;

function checked<T>(what: string, isRight: (value: unknown) => boolean): Reader<T> {
  return (value, path) => {
    if (!isRight(value)) throw new Error(`In ${MANIFEST}, ${path} should be ${what}.`);
    return value as T;
  };
}

const text = checked<string>("text", (value) => typeof value === "string");
const flag = checked<boolean>("true or false", (value) => typeof value === "boolean");
const tree = checked<Record<string, unknown>>("an object", (value) => typeof value === "object" && value !== null);

function number(least: number, most: number): Reader<number> {
  const isWithin = (value: unknown): boolean => typeof value === "number" && value >= least && value <= most;
  return checked(`a number from ${least} to ${most}`, isWithin);
}

function whole(least: number, most: number): Reader<number> {
  return (value, path) => number(least, most)(checked("a whole number", Number.isInteger)(value, path), path);
}

function word<T extends string>(words: readonly T[]): Reader<T> {
  return checked(`one of ${words.join(", ")}`, (value) => words.includes(value as T));
}

function optional<T>(read: Reader<T>): Reader<T | undefined> {
  return (value, path) => (value === undefined || value === null ? undefined : read(value, path));
}

function list<T>(read: Reader<T>, least: number, most: number): Reader<T[]> {
  const fits = (value: unknown): boolean => Array.isArray(value) && value.length >= least && value.length <= most;
  const entries = checked<unknown[]>(`a list of ${least === most ? least : `${least} to ${most}`}`, fits);
  return (value, path) => entries(value ?? [], path).map((each, at) => read(each, `${path}[${at}]`));
}

function object<T>(readers: { [Key in keyof T]-?: Reader<T[Key]> }): Reader<T> {
  return (value, path) => {
    const given = tree(value, path);
    const read = Object.entries<Reader<unknown>>(readers).map(([key, each]) => [
      key,
      each(given[key], path ? `${path}.${key}` : key),
    ]);
    return Object.fromEntries(read.filter(([, each]) => each !== undefined)) as T;
  };
}

/** Far more than a model has, or a character has files of clips. */
const MOST_FILES = 2000;

const model = object<ModelEntry>({
  name: text,
  files: list(object<FileEntry>({ name: text, path: text, crc32: optional(whole(0, 2 ** 32)) }), 1, MOST_FILES),
});
const hint = optional(word(["auto" as const, ...Object.values(HINTS)]));
const mountIndex = optional(whole(0, MAX_MOUNTS - 1));

const mount = object<MountEntry>({
  gun: mountIndex,
  clip: optional(whole(-1, 2 ** 31)),
  attach: optional(
    object<NonNullable<MountEntry["attach"]>>({
      forward: hint,
      up: hint,
      style: optional(word(["unknown", "pistol", "long_gun", "launcher"])),
      length_m: optional(number(0, 100)),
      left_handed: optional(flag),
    }),
  ),
});

const picks = object<Picks>({
  joints: optional((value, path) =>
    Object.fromEntries(Object.entries(tree(value, path)).map(([key, each]) => [key, text(each, `${path}.${key}`)])),
  ),
  facing: optional(
    object<NonNullable<Picks["facing"]>>({
      forward: optional(word(AXES)),
      up: optional(word(AXES)),
      units_per_metre: optional(number(0, 1e12)),
    }),
  ),
});

const manifest = object<Manifest>({
  kind: word([KIND]),
  version: whole(1, VERSION),
  character: optional(model),
  clips: list(model, 0, MOST_FILES),
  guns: list(model, 0, MAX_MOUNTS),
  rig: optional(text),
  mounts: list(mount, 0, MAX_MOUNTS),
  weapons: list(object<WeaponEntry>({ path: text, origin: optional(text), mount: mountIndex }), 1, MAX_WEAPONS),
  target: optional(list(number(-1e12, 1e12), 3, 3) as Reader<[number, number, number]>),
  picks: optional(picks),
  chosen_weapon: optional(whole(0, MAX_WEAPONS - 1)),
  chosen_mount: mountIndex,
});

/** Many other programs have a project.json too. */
export function isManifest(content: string): boolean {
  return content.includes(`"${KIND}"`);
}

export function readManifest(content: string): Manifest {
  let given: Record<string, unknown>;
  try {
    given = tree(JSON.parse(content), "the whole");
  } catch (error) {
    throw new Error(`Its ${MANIFEST} isn't JSON: ${error instanceof Error ? error.message : ""}`);
  }
  if (typeof given.version === "number" && given.version > VERSION) {
    throw new Error(
      `A later workbench saved it, as version ${given.version}, and this one reads version ${VERSION}. Open it in that one.`,
    );
  }
  return manifest(given, "");
}
