// Works out where opened weapons and patterns go among the project's weapons.
import { MAX_WEAPONS, Weapon } from "boresight";
import { entriesOf, loadoutOf, newEntry, type Loadout } from "../state/loadout";
import { isSame } from "../state/merge";
import { counted, listOf } from "../state/notices";
import { nameOf } from "../state/project";
import { hasSameName, leadsTo } from "./paths";
import { readPattern, type Bytes, type SettingsFile } from "./settings-files";

export type WeaponFile = SettingsFile & { kind: "weapon" };
export type PatternFile = SettingsFile & { kind: "pattern" };

export interface Placed {
  changes: Loadout;
  /** The place to show. */
  shown: number;
  replaced: string[];
}

/** Loose files have no folders, so only the last part of the path counts. */
export function isSprayOf({ settings }: WeaponFile, { name }: Bytes): boolean {
  return hasSameName(settings.spray.file, name);
}

/** As the command line loads it: a CSV's rows are offsets, and the spray loops if either file says so. */
export function withSprayFile(weapon: WeaponFile, weapons: readonly WeaponFile[], files: readonly Bytes[]): WeaponFile {
  const inPlace = files.find(
    ({ path }) => path && weapon.path && leadsTo(weapon.settings.spray.file, weapon.path, path),
  );
  const [file, ...namesakes] = inPlace ? [inPlace] : files.filter((each) => isSprayOf(weapon, each));
  if (!file) return weapon;
  const paths = new Set(weapons.filter((each) => isSprayOf(each, file)).map(({ settings }) => settings.spray.file));
  if (!inPlace && (namesakes.length > 0 || paths.size > 1)) {
    throw new Error(`Several spray files are called ${file.name}. Open each weapon with its own, one at a time.`);
  }
  const pattern = readPattern(file, false);
  const { points_deg, loop = false } = pattern.settings;
  const spray = { ...weapon.settings.spray, file: "", points_deg, loop: loop || weapon.settings.spray.loop };
  const warnings = [...weapon.warnings, ...pattern.warnings];
  return { ...weapon, settings: Weapon.from({ ...weapon.settings, spray }), warnings };
}

/** Each takes the place of its namesake, or else of a built-in weapon that is unedited, or else a new one. */
function placesFor(files: readonly WeaponFile[], weapons: readonly Weapon[]): number[] {
  const builtIn = Weapon.builtInNames().map(Weapon.builtIn);
  const taken = new Set<number>();
  const take = (suits: (weapon: Weapon) => boolean): number | undefined => {
    const place = weapons.findIndex((weapon, at) => !taken.has(at) && suits(weapon));
    if (place < 0) return undefined;
    taken.add(place);
    return place;
  };
  let count = weapons.length;
  const places = files
    .map(({ settings }) => take(({ name }) => name !== "" && name.toLowerCase() === settings.name.toLowerCase()))
    .map((place) => place ?? take((weapon) => builtIn.some((each) => isSame(each, weapon))) ?? count++);
  if (count <= MAX_WEAPONS) return places;
  throw new Error(`These would make ${count} weapons, and the workbench holds ${MAX_WEAPONS}. Open fewer.`);
}

/** A weapon or a pattern on its own goes to the `chosen` place. */
export function placeWeapons(
  files: readonly WeaponFile[],
  patterns: readonly PatternFile[],
  loadout: Loadout,
  chosen: number,
): Placed {
  const [pattern] = patterns;
  const names = listOf(patterns.map(({ name }) => name));
  if (patterns.length > 1) throw new Error(`A weapon has one pattern, so open ${names} one at a time.`);
  if (pattern && files.length > 1) throw new Error(`None of these weapons names ${names} as its spray.file.`);

  const before = loadout.weapons;
  const places = files.length > 1 ? placesFor(files, before) : [chosen];
  const entries = entriesOf(loadout);
  const replaced = files.flatMap(({ settings }, index) => {
    const place = places[index] ?? chosen;
    // It keeps the id, and so the gun, of the weapon that it replaces.
    entries[place] = newEntry(settings, entries[place]?.id);
    return before[place] ? [`the weapon "${nameOf(before[place])}"`] : [];
  });
  const entry = entries[chosen];
  if (pattern && entry) {
    const target = entry.weapon;
    const { points_deg, loop = target.spray.loop } = pattern.settings;
    const loops = loop || (files.length > 0 && target.spray.loop);
    entry.weapon = Weapon.set(target, "spray", { mode: "pattern", points_deg, loop: loops });
    const { mode, points_deg: old } = target.spray;
    const what = mode === "pattern" ? counted(old.length, "point") : "spray";
    if (files.length === 0 || old.length > 0) replaced.push(`the ${what} of "${nameOf(target)}"`);
  }
  const isUnchanged = files.length + patterns.length === 0;
  return {
    changes: isUnchanged ? { weapons: before, weaponSlots: loadout.weaponSlots } : loadoutOf(entries),
    replaced,
    shown: places[0] ?? chosen,
  };
}
