// Settings are plain objects, the same as the JSON of their files. The core reads, checks, completes and writes them.
import { withArena, type Arena } from "./arena.js";
import { toUtf8, type FileContent } from "./encoding.js";
import type { WarningOptions } from "./errors.js";
import type * as Files from "./generated/settings.js";
import * as C from "./generated/structs.js";
import { core, readStrings } from "./memory.js";
import { checkOptions, type OptionKeys } from "./options.js";
import type { Schema } from "./schema.js";
import type { Struct, StructType } from "./struct.js";

export type Weapon = Files.Weapon;
export type Rig = Files.Rig;
export type Mount = Rig["mounts"][number];
export type Pattern = Files.Pattern;
export type Take = Files.Take;

/** Settings with any keys left out, which take their defaults. */
export type Draft<T> = T extends number[]
  ? T
  : T extends (infer Entry)[]
    ? Draft<Entry>[]
    : T extends object
      ? { [K in keyof T]?: Draft<T[K]> }
      : T;

export interface ReadOptions extends WarningOptions {
  /** Shown in messages. */
  fileName?: string;
}

const READ_OPTIONS: OptionKeys<ReadOptions> = { fileName: true, onWarning: true };

/** Each function throws a BoresightError for bad settings, and never changes its arguments. */
export interface FileKind<T> {
  read: (content: FileContent, options?: ReadOptions) => T;
  write: (settings: Draft<T>) => string;
  /** Checks the settings and fills in their defaults. */
  from: (settings?: Draft<T>, options?: WarningOptions) => T;
  /** Every key, with its unit, default, range and help. */
  schema: () => Schema;
}

export interface EditableKind<T> extends FileKind<T> {
  /** A copy with one setting changed, such as "fire_modes[0].pellets". The index after a list's last appends. */
  set: (settings: Draft<T>, key: string, value: unknown) => T;
  /** One setting, group or list by the same kind of key, with its defaults filled in. */
  get: (settings: Draft<T>, key: string) => unknown;
}

/** JSON.stringify would turn -0 into 0, and so change a file's bytes. */
function jsonOf(value: unknown): string {
  if (Object.is(value, -0)) return "-0";
  if (Array.isArray(value)) return `[${value.map(jsonOf).join(",")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  const members = Object.entries(value).filter(([, each]) => each !== undefined);
  return `{${members.map(([key, each]) => `${JSON.stringify(key)}:${jsonOf(each)}`).join(",")}}`;
}

type Reader = (text: number, size: number, options: number, error: number) => number;

function runReader(arena: Arena, content: FileContent, options: ReadOptions, read: Reader): number {
  const bytes = toUtf8(content, options.fileName);
  const given = arena.struct(C.ReadOptions);
  given.fileName = options.fileName === undefined ? 0 : arena.string(options.fileName);
  core.bore_web_collect_warnings(given.warnings.address);
  const text = arena.copy(bytes);
  return arena.attempt((error) => read(text, bytes.length, given.address, error), options);
}

/** Moves one kind of file between its object, its text and its C struct. */
class Codec<T, S extends Struct> {
  constructor(
    readonly prefix: "bore_weapon" | "bore_rig_file" | "bore_pattern",
    readonly Type: StructType<S>,
  ) {}

  parse(arena: Arena, content: FileContent, options: ReadOptions = {}): S {
    const struct = arena.struct(this.Type);
    runReader(arena, content, options, (...rest) => core[`${this.prefix}_read`](struct.address, ...rest));
    if (this.prefix === "bore_rig_file") arena.defer(() => core.bore_rig_file_release(struct.address));
    return struct;
  }

  toStruct(arena: Arena, settings: Draft<T>, options?: WarningOptions): S {
    return this.parse(arena, jsonOf(settings), options);
  }

  toText(arena: Arena, struct: S): string {
    return arena.text((...rest) => core[`${this.prefix}_write`](struct.address, ...rest));
  }

  toObject(arena: Arena, struct: S): T {
    return JSON.parse(this.toText(arena, struct)) as T;
  }

  /** Makes settings with a function that fills in the struct. */
  make(fill: (address: number, error: number, arena: Arena) => number): T {
    return withArena((arena) => {
      const struct = arena.struct(this.Type);
      arena.attempt((error) => fill(struct.address, error, arena));
      return this.toObject(arena, struct);
    });
  }
}

function fileKind<T>(
  rewrite: (content: FileContent, options?: ReadOptions) => string,
  schema: () => (text: number, capacity: number) => number,
): FileKind<T> {
  const read = (content: FileContent, options: ReadOptions = {}): T => {
    checkOptions(options, READ_OPTIONS);
    return JSON.parse(rewrite(content, options)) as T;
  };
  return {
    read,
    write: (settings) => rewrite(jsonOf(settings)),
    from: (settings, options) => read(jsonOf(settings ?? {}), options),
    schema: () => withArena((arena) => JSON.parse(arena.text(schema())) as Schema),
  };
}

function editableKind<T, S extends Struct>(codec: Codec<T, S>): EditableKind<T> {
  return {
    ...fileKind<T>(
      (content, options) => withArena((arena) => codec.toText(arena, codec.parse(arena, content, options))),
      () => core[`${codec.prefix}_schema`],
    ),
    set: (settings, key, value) =>
      withArena((arena) => {
        const struct = codec.toStruct(arena, settings);
        const [path, json] = [arena.string(key), arena.string(jsonOf(value))];
        arena.attempt((error) => core[`${codec.prefix}_set`](struct.address, path, json, error));
        return codec.toObject(arena, struct);
      }),
    get: (settings, key) =>
      withArena((arena): unknown => {
        const [{ address }, path] = [codec.toStruct(arena, settings), arena.string(key)];
        const get = core[`${codec.prefix}_get`];
        return JSON.parse(
          arena.text((text, capacity) => arena.attempt((error) => get(address, path, text, capacity, error))),
        );
      }),
  };
}

export const weaponCodec = new Codec<Weapon, C.WeaponDef>("bore_weapon", C.WeaponDef);
export const rigCodec = new Codec<Rig, C.RigFile>("bore_rig_file", C.RigFile);
const patternCodec = new Codec<Pattern, C.Pattern>("bore_pattern", C.Pattern);

/** For a part that takes some of a weapon's settings. It checks them all. */
export function checkedWeapon(arena: Arena, weapon: Draft<Weapon>, { onWarning }: WarningOptions): C.WeaponDef {
  const def = weaponCodec.toStruct(arena, weapon, { onWarning });
  arena.attempt((error) => core.bore_weapon_check(def.address, 0, error));
  return def;
}

/** One character, with a mount for each gun that it can hold. */
export const Rig: EditableKind<Rig> = editableKind(rigCodec);

/** Behaviour that suits any character. */
export const Weapon = {
  ...editableKind(weaponCodec),
  builtInNames: (): string[] => readStrings(core.bore_weapon_built_in_name),
  builtIn: (name: string): Weapon =>
    weaponCodec.make((weapon, error, arena) => core.bore_weapon_built_in(weapon, arena.string(name), error)),

  /** Of settings that are allowed, but unlikely to be meant. */
  warnings: (weapon: Draft<Weapon>): string[] =>
    withArena((arena) => {
      const found: string[] = [];
      const options = { onWarning: (message: string) => found.includes(message) || found.push(message) };
      const def = weaponCodec.toStruct(arena, weapon, options);
      const warnings = arena.struct(C.Warnings, core.bore_web_collect_warnings);
      arena.attempt((error) => core.bore_weapon_check(def.address, warnings.address, error), options);
      return found;
    }),

  /** Of the settings that affect gameplay, to compare when a client joins. */
  hash: (weapon: Draft<Weapon>): bigint =>
    withArena((arena) => BigInt.asUintN(64, core.bore_weapon_hash(weaponCodec.toStruct(arena, weapon).address))),
};

export interface CsvOptions extends ReadOptions {
  /** Each row is a step from the row before, in place of an offset. */
  deltas?: boolean;
}

const CSV_OPTIONS: OptionKeys<CsvOptions> = { ...READ_OPTIONS, deltas: true };

function csvValues(options: CsvOptions): number {
  checkOptions(options, CSV_OPTIONS);
  return C.CsvValues.indexOf(options.deltas ? "deltas" : "absolute");
}

const patternKind = editableKind(patternCodec);

/** A list of recoil offsets. */
export const Pattern = {
  ...patternKind,
  /** It takes `readCsv`'s options too, so that one object serves either format. JSON always holds offsets. */
  read: (content: FileContent, options: CsvOptions = {}): Pattern => {
    checkOptions(options, CSV_OPTIONS);
    return patternKind.read(content, { fileName: options.fileName, onWarning: options.onWarning });
  },
  presetNames: (): string[] => readStrings(core.bore_pattern_preset_name),
  preset: (name: string): Pattern =>
    patternCodec.make((pattern, error, arena) => core.bore_pattern_preset(pattern, arena.string(name), error)),

  readCsv: (content: FileContent, options: CsvOptions = {}): Pattern =>
    patternCodec.make((pattern, _, arena) =>
      runReader(arena, content, options, (text, size, ...rest) =>
        core.bore_pattern_read_csv(pattern, text, size, csvValues(options), ...rest),
      ),
    ),

  writeCsv: (pattern: Draft<Pattern>, options: CsvOptions = {}): string =>
    withArena((arena) => {
      const { address } = patternCodec.toStruct(arena, pattern);
      return arena.text((...rest) => core.bore_pattern_write_csv(address, csvValues(options), ...rest));
    }),
};

/** A timeline of input, which the command line replays. */
export const Take: FileKind<Take> = fileKind(
  (content, options = {}) =>
    withArena((arena) => {
      const take = runReader(arena, content, options, core.bore_take_read);
      arena.defer(() => core.bore_take_destroy(take));
      return arena.text((...rest) => core.bore_take_write(take, ...rest));
    }),
  () => core.bore_take_schema,
);
