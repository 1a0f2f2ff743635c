// Makes a change in a project other than the one that it was made in: another tab's, or one with later edits.
import { hasSameWeapons, mergeLoadout } from "./loadout";
import { isSame, merge } from "./merge";
import type { Project, Scene } from "./project";

export interface Change {
  before: Project;
  after: Project;
}

export interface Outcome {
  project: Project;
  /** Puts back what the change overwrote, where both had changed the same thing. */
  overwritten?: Change;
}

export function sceneOf({ character, gun, rig, setup, target, picks }: Scene): Scene {
  return { character, gun, rig, setup, target, picks };
}

export function hasSameModels(a: Scene, b: Scene): boolean {
  return a.character === b.character && a.gun === b.gun;
}

export function isSameScene(a: Scene, b: Scene): boolean {
  const withoutModels = (scene: Scene): Scene => ({ ...sceneOf(scene), character: undefined, gun: undefined });
  return hasSameModels(a, b) && isSame(withoutModels(a), withoutModels(b));
}

/** A rig is for its models and the way that the gun is held, so it is merged only with another for the same. */
function mergeScene(before: Scene, after: Scene, onto: Scene): Scene {
  if (isSameScene(before, after) || isSameScene(after, onto)) return onto;
  const isAlike = (other: Scene): boolean => hasSameModels(before, other) && isSame(before.setup, other.setup);
  if (!isAlike(after) || !isAlike(onto)) return after;
  const [rig, target, picks] = [
    merge(before.rig, after.rig, onto.rig),
    merge(before.target, after.target, onto.target),
    merge(before.picks, after.picks, onto.picks),
  ];
  return { ...sceneOf(onto), rig, target, picks };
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
