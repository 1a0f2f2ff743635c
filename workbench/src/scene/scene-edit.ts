// A change to the Rig view's part of the project, with what to say and to show once it is made.
import { batch } from "@preact/signals";
import { listOf, notify, warn } from "../state/notices";
import { chosenMount, chosenWeapon, edit, type Project } from "../state/project";

/** Each step of a change adds to this. */
export interface Account {
  replaced: string[];
  /** Sentences on what else was done. */
  notes: string[];
  warnings: string[];
}

export interface SceneEdit extends Account {
  changes: Partial<Project>;
  shownMount?: number;
  shownWeapon?: number;
}

export function newAccount(): Account {
  return { replaced: [], notes: [], warnings: [] };
}

export function showEdited({ shownMount, shownWeapon }: SceneEdit): void {
  if (shownMount !== undefined) chosenMount.value = shownMount;
  if (shownWeapon !== undefined) chosenWeapon.value = shownWeapon;
}

export function applyEdit(label: string, made: SceneEdit, gesture?: object): void {
  batch(() => {
    edit(label, made.changes, gesture);
    showEdited(made);
  });
  const replaced = made.replaced.length > 0 ? [`That replaced ${listOf(made.replaced)}. Undo goes back.`] : [];
  if (replaced.length + made.notes.length > 0) notify("done", [...replaced, ...made.notes].join(" "));
  made.warnings.forEach(warn);
}
