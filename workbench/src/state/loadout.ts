// The project's weapons as a list that can be added to, removed from and merged. Each is known by an id, since its name
// and its place may both change.
import { MAX_WEAPONS, Weapon } from "boresight";
import { newId } from "./id";
import { isSame, merge } from "./merge";

/** What the project knows of a weapon beside its settings. */
export interface WeaponSlot {
  id: string;
  /** What it began as: a built-in weapon, a file, or the weapon that it is a copy of. */
  origin: Weapon;
}

export interface Loadout {
  weapons: readonly Weapon[];
  /** One for each weapon. */
  weaponSlots: readonly WeaponSlot[];
}

export interface Entry extends WeaponSlot {
  weapon: Weapon;
}

export function entriesOf({ weapons, weaponSlots }: Loadout): Entry[] {
  return weaponSlots.map((slot, at) => ({ ...slot, weapon: weapons[at] ?? slot.origin }));
}

export function loadoutOf(entries: readonly Entry[]): Loadout {
  return {
    weapons: entries.map(({ weapon }) => weapon),
    weaponSlots: entries.map(({ id, origin }) => ({ id, origin })),
  };
}

export function newEntry(weapon: Weapon, id = newId()): Entry {
  return { id, weapon, origin: weapon };
}

/** Every tab gives them the same ids, since each may start before anything is stored. */
export function builtInLoadout(): Loadout {
  return loadoutOf(Weapon.builtInNames().map((name) => newEntry(Weapon.builtIn(name), name)));
}

/** A weapon whose name is taken gets a number, as in "Rifle 2". */
export function withWeapon(loadout: Loadout, weapon: Weapon): Loadout {
  const isTaken = (name: string): boolean =>
    loadout.weapons.some((each) => each.name.toLowerCase() === name.toLowerCase());
  const stem = Array.from(weapon.name.replace(/ \d$/, ""));
  // Room is left for the number in the name's 63 bytes.
  while (new TextEncoder().encode(stem.join("")).length > 60) stem.pop();
  let { name } = weapon;
  for (let number = 2; isTaken(name); number++) name = `${stem.join("") || "Unnamed"} ${number}`;
  return loadoutOf([...entriesOf(loadout), newEntry(Weapon.from({ ...weapon, name }))]);
}

function find(loadout: Loadout, id: string): Entry | undefined {
  return entriesOf(loadout).find((entry) => entry.id === id);
}

/** Those of `after` that `before` lacks, or has with other settings. */
export function changedWeapons(before: Loadout, after: Loadout): Entry[] {
  return entriesOf(after).filter(({ id, weapon }) => !isSame(weapon, find(before, id)?.weapon));
}

/** In any order. */
export function hasSameWeapons(a: Loadout, b: Loadout): boolean {
  return a.weapons.length === b.weapons.length && entriesOf(a).every((entry) => isSame(entry, find(b, entry.id)));
}

/** Under another name it may be another weapon, and two sound edits may make an unsound one. Neither is blended. */
function mergeWeapon(before: Weapon, after: Weapon, onto: Weapon): Weapon {
  const merged = merge(before, after, onto);
  if (merged === after || merged === onto) return merged;
  try {
    return after.name === onto.name ? Weapon.from(merged) : after;
  } catch {
    return after;
  }
}

function mergeEntry(before?: Entry, after?: Entry, onto?: Entry): Entry | undefined {
  if (isSame(before, after)) return onto;
  if (!before || !after || !onto) return after;
  const { origin } = isSame(before.origin, after.origin) ? onto : after;
  return { id: onto.id, origin, weapon: mergeWeapon(before.weapon, after.weapon, onto.weapon) };
}

/** `onto`, with whatever changed from `before` to `after`. Where that would leave too few or too many, `after` wins. */
export function mergeLoadout(before: Loadout, after: Loadout, onto: Loadout): Loadout {
  const ids = onto.weaponSlots.map(({ id }) => id);
  after.weaponSlots.forEach(({ id }, at) => {
    if (!ids.includes(id)) ids.splice(ids.indexOf(after.weaponSlots[at - 1]?.id ?? "") + 1, 0, id);
  });
  const entries = ids.flatMap((id) => mergeEntry(find(before, id), find(after, id), find(onto, id)) ?? []);
  const merged = loadoutOf(entries.length > 0 && entries.length <= MAX_WEAPONS ? entries : entriesOf(after));
  const isUntouched =
    merged.weapons.length === onto.weapons.length && merged.weapons.every((each, at) => each === onto.weapons[at]);
  return isUntouched ? { ...merged, weapons: onto.weapons } : merged;
}
