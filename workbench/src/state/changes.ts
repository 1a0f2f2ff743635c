// Makes a change in a project other than the one that it was made in: another tab's, or one with later edits.
import { hasSameWeapons, mergeLoadout } from "./loadout";
import { isSame, merge } from "./merge";
import type { ModelFiles, MountSlot, Project, Scene } from "./project";

export interface Change {
  before: Project;
  after: Project;
}

export interface Outcome {
  project: Project;
  /** Puts back what the change overwrote, where both had changed the same thing. */
  overwritten?: Change;
}

/** Every tab gives it the same id, since each may start before anything is stored. */
const FIRST_SLOTS = [{ id: "first" }];

export function slotsOf({ mountSlots }: Scene): readonly MountSlot[] {
  return mountSlots ?? FIRST_SLOTS;
}

export function sceneOf({ character, rig, mountSlots, pairings, target, picks }: Scene): Scene {
  return { character, rig, mountSlots, pairings, target, picks };
}

export function modelsOf(scene: Scene): ModelFiles[] {
  return [scene.character, ...slotsOf(scene).map(({ gun }) => gun)].filter((model) => model !== undefined);
}

/** Whether `after` has another character, or lacks a gun. */
export function losesModel(before: Scene, after: Scene): boolean {
  return before.character !== after.character || modelsOf(before).some((model) => !modelsOf(after).includes(model));
}

export function hasSameModels(a: Scene, b: Scene): boolean {
  return !losesModel(a, b) && !losesModel(b, a);
}

function hasSameSlots(a: Scene, b: Scene): boolean {
  const isAsInB = ({ id, gun, setup }: MountSlot, at: number): boolean => {
    const other = slotsOf(b)[at];
    return id === other?.id && gun === other.gun && isSame(setup, other.setup);
  };
  return a.character === b.character && slotsOf(a).length === slotsOf(b).length && slotsOf(a).every(isAsInB);
}

function hasSameRigging(a: Scene, b: Scene): boolean {
  return hasSameSlots(a, b) && isSame([a.rig, a.target, a.picks], [b.rig, b.target, b.picks]);
}

export function isSameScene(a: Scene, b: Scene): boolean {
  return hasSameRigging(a, b) && isSame(a.pairings ?? {}, b.pairings ?? {});
}

/** A rig is for its models and the way that the guns are held, so it is merged only with another for the same. */
function mergeRigging(before: Scene, after: Scene, onto: Scene): Scene {
  if (hasSameRigging(before, after) || hasSameRigging(after, onto)) return onto;
  if (!hasSameSlots(before, after) || !hasSameSlots(before, onto)) return after;
  const [rig, target, picks] = [
    merge(before.rig, after.rig, onto.rig),
    merge(before.target, after.target, onto.target),
    merge(before.picks, after.picks, onto.picks),
  ];
  return { ...onto, rig, target, picks };
}

function mergeScene(before: Scene, after: Scene, onto: Scene): Scene {
  const pairings = merge(before.pairings ?? {}, after.pairings ?? {}, onto.pairings ?? {});
  return { ...mergeRigging(before, after, onto), pairings };
}

export function mergeProject(before: Project, after: Project, onto: Project): Project {
  return { ...sceneOf(mergeScene(before, after, onto)), ...mergeLoadout(before, after, onto) };
}

export function isSameProject(a: Project, b: Project): boolean {
  return isSameScene(a, b) && hasSameWeapons(a, b);
}

export function applyChange({ before, after }: Change, onto: Project): Outcome {
  const project = mergeProject(before, after, onto);
  const otherWay = mergeProject(before, onto, after);
  return { project, overwritten: isSameProject(project, otherWay) ? undefined : { before: project, after: otherWay } };
}
