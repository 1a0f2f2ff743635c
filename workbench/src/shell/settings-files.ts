// Tells what a settings file holds. The core reads any JSON object as any kind, with defaults for whatever it lacks, so
// a file that doesn't give its kind must show it by its settings.
import { Pattern, Rig, Take, toUtf8, Weapon, type FileKind } from "boresight";
import { messageOf } from "../state/notices";
import { checkIsText } from "./file-kinds";

export interface Bytes {
  name: string;
  /** For a file in a dropped folder, from that folder's name on. */
  path?: string;
  bytes: ArrayBuffer;
}

export type SettingsFile = { name: string; path?: string; warnings: string[] } & (
  | { kind: "weapon"; settings: Weapon }
  | { kind: "rig"; settings: Rig }
  /** A CSV has no place for the loop. */
  | { kind: "pattern"; settings: Pick<Pattern, "points_deg"> & { loop?: boolean } }
);

type Reader = Pick<FileKind<unknown>, "read"> & { from: () => unknown };

interface Reading {
  kind: string;
  settings?: unknown;
  warnings: string[];
  failure?: string;
}

const KINDS: Record<string, Reader> = { weapon: Weapon, rig: Rig, pattern: Pattern, take: Take };

function readAs({ name, bytes }: Bytes, kind: string, { read }: Reader): Reading {
  const warnings: string[] = [];
  try {
    return { kind, warnings, settings: read(bytes, { fileName: name, onWarning: (each) => warnings.push(each) }) };
  } catch (error) {
    return { kind, warnings, failure: messageOf(error) };
  }
}

function countChanges(value: unknown, initial: unknown): number {
  if (typeof value !== "object" || value === null) return Number(value !== initial);
  const within = Object.entries(value).map(([key, each]) => countChanges(each, Reflect.get(Object(initial), key)));
  return within.reduce((sum, each) => sum + each, 0);
}

/** It sets more than it has unknown keys. A name or a loop is no sign, since many other files have one. */
function isConvincing({ kind, settings, warnings }: Reading): boolean {
  const initial = KINDS[kind]?.from() as { name?: string; loop?: boolean };
  const telling = { ...(settings as object), name: initial.name, loop: initial.loop };
  return settings !== undefined && countChanges(telling, initial) > warnings.length;
}

function chooseReading(file: Bytes): Reading {
  const all = Object.entries(KINDS).map(([kind, reader]) => readAs(file, kind, reader));
  const allowed = all.filter(({ failure }) => !failure?.includes(" kind is "));
  const [chosen, ...others] = allowed.length === 1 ? allowed : allowed.filter(isConvincing);
  if (chosen && others.length === 0) return chosen;
  const failures = allowed.filter(({ failure, warnings }) => failure && warnings.length === 0);
  const foreign = `${file.name} isn't a weapon, rig or pattern. Such a file has "kind": "weapon", "rig" or "pattern".`;
  throw new Error(failures[0]?.failure ?? foreign);
}

export function readSettings(file: Bytes): SettingsFile {
  checkIsText(file);
  const { kind, settings, warnings, failure } = chooseReading(file);
  if (kind === "take") throw new Error(`${file.name} is a take, which only the command line replays.`);
  if (failure) throw new Error(failure);
  return { name: file.name, kind, settings, warnings } as SettingsFile;
}

/** As in the command line, it is CSV unless its name or its start says JSON. */
export function readPattern(file: Bytes, deltas: boolean): SettingsFile & { kind: "pattern" } {
  checkIsText(file);
  if (/\.json$/i.test(file.name) || /^\s*\{\s*["}]/.test(new TextDecoder().decode(toUtf8(file.bytes, file.name)))) {
    const read = readSettings(file);
    if (read.kind !== "pattern") throw new Error(`${file.name} is a ${read.kind}, not a pattern.`);
    return read;
  }
  const warnings: string[] = [];
  const options = { fileName: file.name, deltas, onWarning: (each: string) => warnings.push(each) };
  const { points_deg } = Pattern.readCsv(file.bytes, options);
  if (points_deg.length === 0) throw new Error(`${file.name} has no points.`);
  return { name: file.name, kind: "pattern", settings: { points_deg }, warnings };
}
