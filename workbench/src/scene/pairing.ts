// Chooses the weapon that a newly opened gun goes to.
import { MAX_WEAPONS, Weapon } from "boresight";
import { slotsOf } from "../state/changes";
import { entriesOf, withWeapon, type Entry } from "../state/loadout";
import { nameOf, type ModelFiles, type MountSlot, type Project } from "../state/project";
import { BUILT_IN_GUNS } from "../models/models";
import { mountsOf, type SlottedMount } from "./mounts";

/** What a weapon has in common with a gun. Many guns that have a better match are also called a rifle. */
const LIKENESS = { none: 0, style: 1, rifle: 2, name: 3 };

/** By name, since one that the browser has stored is another object. A file's name has an ending. */
export function isBuiltIn({ name }: ModelFiles): boolean {
  return BUILT_IN_GUNS.some((gun) => gun.name === name);
}

/** Undefined for Automatic, which is also what a weapon has once its mount is gone. */
export function pairedSlot(project: Project, weaponId: string): MountSlot | undefined {
  return slotsOf(project).find(({ id }) => id === project.pairings?.[weaponId]);
}

function wordsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2");
  return spaced.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
}

function stemOf(gun: ModelFiles | undefined): string {
  return gun?.name.replace(/\.\w+$/, "") ?? "";
}

function likeness({ weapon, origin }: Pick<Entry, "weapon" | "origin">, { gun, mount }: SlottedMount): number {
  const ofGun = wordsOf(`${stemOf(gun)} ${mount.gun.name}`);
  const ofWeapon = wordsOf(`${weapon.name} ${origin.name}`);
  const shared = ofWeapon.filter((word) =>
    ofGun.some((each) => (word.length > 4 ? each.includes(word) : each === word)),
  );
  if (shared.length > 0) return shared.every((word) => word === "rifle") ? LIKENESS.rifle : LIKENESS.name;
  const isPistol = ofWeapon.some((word) => /pistol|revolver|handgun|sidearm/.test(word));
  return isPistol === (mount.gun.style === "pistol") ? LIKENESS.style : LIKENESS.none;
}

function likest<T extends Pick<Entry, "weapon" | "origin">>(entries: readonly T[], held: SlottedMount): T | undefined {
  return [...entries].sort((a, b) => likeness(b, held) - likeness(a, held))[0];
}

/** A built-in gun goes only to a weapon of its name that has none. */
function candidates(project: Project, held: SlottedMount): Entry[] {
  return entriesOf(project).filter((entry) => {
    const slot = pairedSlot(project, entry.id);
    if (held.gun && isBuiltIn(held.gun)) return !slot && likeness(entry, held) >= LIKENESS.rifle;
    return !slot || (slot.gun !== undefined && isBuiltIn(slot.gun));
  });
}

/** Where every weapon has a gun of the user's, a built-in one of the gun's kind is added for it. */
function withWeaponFor(project: Project, held: SlottedMount): Project {
  if (!held.gun || isBuiltIn(held.gun) || project.weapons.length >= MAX_WEAPONS) return project;
  const builtIn = Weapon.builtInNames().map((name) => Weapon.builtIn(name));
  const { weapon } =
    likest(
      builtIn.map((each) => ({ weapon: each, origin: each })),
      held,
    ) ?? {};
  return weapon ? { ...project, ...withWeapon(project, weapon) } : project;
}

/** Pairs each of these mounts that no weapon has, those with the likest weapons first. Returns a sentence on each too. */
export function withPairs(given: Project, ids: readonly string[]): { project: Project; notes: string[] } {
  const isPaired = (id: string): boolean => given.weaponSlots.some((slot) => given.pairings?.[slot.id] === id);
  const best = (held: SlottedMount): number =>
    Math.max(0, ...candidates(given, held).map((each) => likeness(each, held)));
  const unpaired = mountsOf(given).filter(({ id }) => ids.includes(id) && !isPaired(id));
  const notes: string[] = [];
  let project = given;
  for (const held of unpaired.sort((a, b) => best(b) - best(a))) {
    const isAdded = candidates(project, held).length === 0;
    if (isAdded) project = withWeaponFor(project, held);
    const entry = likest(candidates(project, held), held);
    const name = held.gun?.name ?? held.mount.name;
    if (entry) {
      project = { ...project, pairings: { ...project.pairings, [entry.id]: held.id } };
      notes.push(
        `${isAdded ? "A new weapon," : "The weapon"} "${nameOf(entry.weapon)}"${isAdded ? "," : ""} fires from ${name}.`,
      );
    } else notes.push(`No weapon fires from ${name} yet. Choose it in a weapon's Gun menu.`);
  }
  return { project, notes };
}
