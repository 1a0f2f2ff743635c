// All that the user edits, and its history. A project never changes: each edit makes a new one.
import { batch, computed, signal } from "@preact/signals";
import { Weapon, type AttachOptions, type Rig } from "boresight";

/** A model as it was opened. A .gltf may come with its buffers and images. */
export interface ModelFiles {
  /** Of the main file. */
  name: string;
  files: Record<string, ArrayBuffer>;
}

/** What set-up is told. Whatever is left out, it works out. */
export interface SetupChoices {
  /** The index of the clip to look in, or -1 for the rest pose. */
  clip?: number;
  muzzle?: string;
  attach?: AttachOptions;
}

export interface Project {
  weapons: readonly Weapon[];
  /** The Rig view's. Without one it shows the mannequin. */
  character?: ModelFiles;
  gun?: ModelFiles;
  /** Without one, set-up's best preset applies. */
  rig?: Rig;
  setup?: SetupChoices;
  /** What the character aims at, in its model space. */
  target?: [number, number, number];
}

interface Step {
  /** What led from this project to the next one, such as "Move point". */
  label: string;
  project: Project;
}

const MOST_STEPS = 500;

const current = signal<Project>({ weapons: [] });
const past = signal<readonly Step[]>([]);
const future = signal<readonly Step[]>([]);
let openGesture: unknown;

export const project = computed(() => current.value);
export const undoLabel = computed(() => past.value.at(-1)?.label);
export const redoLabel = computed(() => future.value.at(-1)?.label);

/** The weapon that is in hand on the range, and in the inspector and the pattern editor. */
export const chosenWeapon = signal(0);
export const weaponIndex = computed(() => Math.min(chosenWeapon.value, project.value.weapons.length - 1));
export const weapon = computed(() => project.value.weapons[weaponIndex.value] ?? Weapon.from());

export function newProject(): Project {
  return { weapons: Weapon.builtInNames().map(Weapon.builtIn) };
}

export function startFrom(first: Project): void {
  current.value = first;
}

/** Edits in a row that give the same `gesture`, any object that stands for one drag, are undone as one. */
export function edit(label: string, changes: Partial<Project>, gesture?: object): void {
  batch(() => {
    if (gesture === undefined || gesture !== openGesture) {
      past.value = [...past.peek(), { label, project: current.peek() }].slice(-MOST_STEPS);
    }
    openGesture = gesture;
    future.value = [];
    current.value = { ...current.peek(), ...changes };
  });
}

export function editWeapon(label: string, changed: Weapon, gesture?: object): void {
  const weapons = project.peek().weapons.map((each, index) => (index === weaponIndex.peek() ? changed : each));
  edit(label, { weapons }, gesture);
}

function travel(from: typeof past, to: typeof past): void {
  const step = from.peek().at(-1);
  if (!step) return;
  batch(() => {
    // Shows the weapon that the step changes, so that nothing is undone out of sight.
    const changed = step.project.weapons.findIndex((each, index) => each !== current.peek().weapons[index]);
    if (changed >= 0) chosenWeapon.value = changed;
    openGesture = undefined;
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), { label: step.label, project: current.peek() }];
    current.value = step.project;
  });
}

export function undo(): void {
  travel(past, future);
}

export function redo(): void {
  travel(future, past);
}
