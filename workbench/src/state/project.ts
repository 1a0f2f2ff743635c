// All that the user edits, and its history. A project never changes: each edit makes a new one.
import { batch, computed, signal } from "@preact/signals";
import { Weapon, type AttachOptions, type Rig } from "boresight";
import { applyChange, slotsOf, type Change } from "./changes";
import { builtInLoadout, changedWeapons, type Loadout } from "./loadout";
import { isSame } from "./merge";
import { warn } from "./notices";
import { preference } from "./preferences";

/** A model as it was opened. A .gltf may come with its buffers and images. */
export interface ModelFiles {
  /** Of the main file. */
  name: string;
  files: Record<string, ArrayBuffer>;
  /** A character's files of clips, in the order that they were added. */
  clips?: readonly ModelFiles[];
}

/** What set-up is told. Whatever is left out, it works out. */
export interface SetupChoices {
  /** The index of the clip to look in, or -1 for the rest pose. */
  clip?: number;
  muzzle?: string;
  attach?: AttachOptions;
}

/** What has been given under "Pick joints by hand", whether or not it is in the rig yet. */
export interface Picks {
  joints?: Partial<Record<string, string>>;
  facing?: Partial<Omit<Rig["space"], "right">>;
}

/** What the project knows of one of the rig's mounts beside its settings. */
export interface MountSlot {
  id: string;
  /** Its separate gun. */
  gun?: ModelFiles;
  setup?: SetupChoices;
}

/** The Rig view's part of a project. */
export interface Scene {
  /** Without one it shows the mannequin. */
  character?: ModelFiles;
  /** Without one, set-up's best preset applies. */
  rig?: Rig;
  /** One for each of the rig's mounts. Read them with `slotsOf`. */
  mountSlots?: readonly MountSlot[];
  /** For a weapon's id, that of the mount that it fires from. Either may be gone, and come back with an undo. */
  pairings?: Partial<Record<string, string>>;
  /** What the character aims at, in its model space. */
  target?: [number, number, number];
  picks?: Picks;
}

export interface Project extends Scene, Loadout {}

interface Step extends Change {
  /** Such as "Move point". */
  label: string;
  /** The ids of the weapon and the mount that were chosen in `before`. */
  shown: readonly (string | undefined)[];
}

const MOST_STEPS = 500;

const current = signal<Project>({ weapons: [], weaponSlots: [] });
const past = signal<readonly Step[]>([]);
const future = signal<readonly Step[]>([]);
let openGesture: unknown;

export const project = computed(() => current.value);
export const undoLabel = computed(() => past.value.at(-1)?.label);
export const redoLabel = computed(() => future.value.at(-1)?.label);

/** The last change that was made in this tab. */
export const ownChange = signal<Change>();

/** The weapon that is in hand on the range, and in the inspector and the pattern editor. */
export const chosenWeapon = preference("chosen weapon");
export const weaponIndex = computed(() => Math.min(chosenWeapon.value ?? 0, project.value.weapons.length - 1));
export const weapon = computed(() => project.value.weapons[weaponIndex.value] ?? Weapon.from());
/** What the chosen weapon began as. */
export const weaponOrigin = computed(() => project.value.weaponSlots[weaponIndex.value]?.origin ?? Weapon.from());

/** The mount that the Rig view shows. */
export const chosenMount = preference("chosen mount");

export function newProject(): Project {
  return builtInLoadout();
}

export function nameOf({ name }: Weapon): string {
  return name || "Unnamed";
}

/** The chosen weapon and mount stay the same ones as others come and go. */
function moveTo(after: Project): void {
  const before = current.peek();
  const follow = (chosen: typeof chosenMount, from: readonly { id: string }[], to: typeof from): void => {
    const index = Math.min(chosen.peek() ?? 0, from.length - 1);
    const found = to.findIndex(({ id }) => id === from[index]?.id);
    if (from !== to && index >= 0) chosen.value = found < 0 ? Math.min(index, to.length - 1) : found;
  };
  batch(() => {
    follow(chosenWeapon, before.weaponSlots, after.weaponSlots);
    follow(chosenMount, slotsOf(before), slotsOf(after));
    current.value = after;
  });
}

/** For what comes from the browser's storage, which is no step of this tab's history. */
export function showProject(stored: Project): void {
  openGesture = undefined;
  if (current.peek().weapons.length === 0) current.value = stored;
  else moveTo(stored);
}

function changeTo(after: Project): void {
  ownChange.value = { before: current.peek(), after };
  moveTo(after);
}

function shownIds(): Step["shown"] {
  const shown = current.peek();
  return [shown.weaponSlots[weaponIndex.peek()]?.id, slotsOf(shown)[chosenMount.peek() ?? 0]?.id];
}

/** Edits in a row that give the same `gesture`, any object that stands for one drag, are undone as one. */
export function edit(label: string, changes: Partial<Project>, gesture?: object): void {
  const after = { ...current.peek(), ...changes };
  const steps = [...past.peek()];
  const begun = gesture !== undefined && gesture === openGesture ? steps.pop() : undefined;
  batch(() => {
    past.value = [...steps, { label, before: current.peek(), shown: shownIds(), ...begun, after }].slice(-MOST_STEPS);
    openGesture = gesture;
    future.value = [];
    changeTo(after);
  });
}

export function editWeapon(label: string, changed: Weapon, gesture?: object): void {
  const weapons = project.peek().weapons.map((each, index) => (index === weaponIndex.peek() ? changed : each));
  edit(label, { weapons }, gesture);
}

/**
 * Shows the weapon and the mount that a change was to, once it is made, so that nothing happens out of sight. Of
 * several, it takes one of the `preferred` ids.
 */
export function showChange({ before, after }: Change, preferred = shownIds()): void {
  const show = (chosen: typeof chosenMount, among: readonly { id: string }[], changed: typeof among): void => {
    const isChanged = ({ id }: { id: string }): boolean => changed.some((each) => each.id === id);
    const best = among.findIndex((each) => isChanged(each) && preferred.includes(each.id));
    if (among.some(isChanged)) chosen.value = best < 0 ? among.findIndex(isChanged) : best;
  };
  const paired = after.weaponSlots.filter(({ id }) => before.pairings?.[id] !== after.pairings?.[id]);
  show(chosenWeapon, current.peek().weaponSlots, [...changedWeapons(before, after), ...paired]);
  const mountOf = (scene: Scene, id: string): unknown =>
    scene.rig?.mounts[slotsOf(scene).findIndex((slot) => slot.id === id)];
  const mounts = slotsOf(after).filter(({ id }) => !isSame(mountOf(before, id), mountOf(after, id)));
  show(chosenMount, slotsOf(current.peek()), mounts);
}

/** Reverses the last step of `from`, and that alone: what other tabs have done since stays. */
function travel(from: typeof past, to: typeof past): void {
  const step = from.peek().at(-1);
  if (!step) return;
  const reversed = { label: step.label, before: step.after, after: step.before, shown: shownIds() };
  const outcome = applyChange(reversed, current.peek());
  batch(() => {
    openGesture = undefined;
    from.value = from.peek().slice(0, -1);
    if (outcome.overwritten) {
      warn(`"${step.label}" is passed over, since another tab has changed the same thing since.`);
      return;
    }
    to.value = [...to.peek(), reversed];
    changeTo(outcome.project);
    showChange(reversed, step.shown);
  });
}

export function undo(): void {
  travel(past, future);
}

export function redo(): void {
  travel(future, past);
}
