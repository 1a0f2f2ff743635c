// Keeps this tab's project in step with the stored one, so that edits survive a reload and reach the other tabs.
//
// IndexedDB drops a write that is unfinished when the page goes. So a page that leaves with one puts its changes in
// localStorage, which takes them at once. A model is too large for that, and the browser asks before leaving.
import { signal } from "@preact/signals";
import {
  hasSameModels,
  isSameProject,
  isSameScene,
  losesModel,
  mergeProject,
  modelsOf,
  slotsOf,
  type Change,
} from "../state/changes";
import { newId } from "../state/id";
import { dismissAbout, messageOf, warnUntilDismissed } from "../state/notices";
import { withLocalStorage } from "../state/preferences";
import { edit, newProject, ownChange, project, showChange, showProject } from "../state/project";
import type { Project, Scene } from "../state/project";
import { enterTyped } from "../state/typing";
import { transact, updateIn, type Shared } from "./database";
import { migrate } from "./migration";
import { toChangeRecord, type ChangeRecord, type NamedChange } from "./records";

const RESCUED_PREFIX = "boresight-workbench changes ";
const rescueKey = RESCUED_PREFIX + newId();
const otherTabs = new BroadcastChannel("boresight-workbench");

/** Work that another tab overwrote, until the user brings it back or discards it. */
export const setAside = signal<readonly NamedChange[]>([]);

/** What isn't stored yet, oldest first. */
const owed = { changes: [] as NamedChange[], setAside: [] as NamedChange[], discarded: [] as string[] };
/** How many of those changes a transaction has been given, which must stay as they are. */
let offered = 0;
let isSyncing = false;
let isDue = false;
let hasFailed = false;
/** Whether this tab began with the Rig view's models, or has worked on them. */
let ownsScene = false;

function changesModel({ before, after }: Change): boolean {
  return !hasSameModels(before, after);
}

/** The many steps of a drag are joined while they wait. */
function owe(change: Change): void {
  const last = owed.changes.length > offered ? owed.changes.at(-1) : undefined;
  if (last?.after === change.before && !changesModel(last) && !changesModel(change)) {
    owed.changes.splice(-1, 1, { ...last, after: change.after });
  } else owed.changes.push({ id: newId(), ...change });
  ownsScene ||= !isSameScene(change.before, change.after);
  void sync();
}

function rescue(): void {
  if (owed.changes.length === 0) return;
  offered = owed.changes.length;
  withLocalStorage((local) => local.setItem(rescueKey, JSON.stringify(owed.changes.map(toChangeRecord))));
}

function findRescued(): [key: string, changes: ChangeRecord[]][] {
  const read = (local: Storage): [string, ChangeRecord[]][] =>
    Object.keys(local)
      .filter((key) => key.startsWith(RESCUED_PREFIX) && key !== rescueKey)
      .map((key) => [key, JSON.parse(local.getItem(key) ?? "[]") as ChangeRecord[]]);
  return withLocalStorage(read) ?? [];
}

function isWork(scene: Scene): boolean {
  return modelsOf(scene).length > 0 || scene.rig !== undefined;
}

/** Work that has come back by itself, as with another tab's Undo, is no longer set aside. */
function discardRestored(works: readonly NamedChange[], latest: Project): void {
  const isRestored = ({ before, after }: Change): boolean => isSameProject(mergeProject(before, after, latest), latest);
  // Another tab may have discarded it first.
  ownsScene ||= setAside.peek().some(isRestored);
  for (const { id } of works.filter(isRestored)) {
    if (!owed.discarded.includes(id)) owed.discarded.push(id);
    isDue = true;
  }
}

/**
 * Where another tab has replaced or removed a model, this tab's work is set aside. That has any weapons that went with
 * the model, as they do when a project is opened.
 */
function show(shared: Shared): void {
  const shown = project.peek();
  const latest = owed.changes.reduce((onto, { before, after }) => mergeProject(before, after, onto), shared.project);
  if (losesModel(shown, latest)) {
    const isKept = shared.setAside.some(({ after }) => isSameScene(after, shown));
    if (ownsScene && isWork(shown) && !isKept) {
      owed.setAside.push({ id: newId(), before: latest, after: shown });
      isDue = true;
    }
    ownsScene = false;
  }
  discardRestored(shared.setAside, latest);
  setAside.value = shared.setAside.filter(({ id }) => !owed.discarded.includes(id));
  // Merging keeps the objects of whatever is unchanged, so that no view starts again.
  if (!isSameProject(shown, latest)) showProject(mergeProject(shown, latest, shown));
}

async function syncOnce(): Promise<void> {
  const rescued = findRescued();
  const update = {
    rescued: rescued.flatMap(([, changes]) => changes),
    changes: [...owed.changes],
    setAside: [...owed.setAside],
    discarded: [...owed.discarded],
  };
  offered = update.changes.length;
  const shared = await transact((store) => updateIn(store, update));
  for (const [key] of rescued) withLocalStorage((local) => local.removeItem(key));
  for (const list of ["changes", "setAside", "discarded"] as const) owed[list].splice(0, update[list].length);
  offered -= update.changes.length;
  if (owed.changes.length === 0) withLocalStorage((local) => local.removeItem(rescueKey));
  if (Object.values(update).some((list) => list.length > 0)) otherTabs.postMessage("changed");
  show(shared);
}

function cantKeep(error: unknown, about?: string): void {
  hasFailed = true;
  warnUntilDismissed(`This browser isn't keeping your edits, so save them to files. ${messageOf(error)}`, about);
}

/** Stores what this tab owes, and takes up what others have stored. */
async function sync(): Promise<void> {
  isDue = true;
  if (isSyncing) return;
  isSyncing = true;
  try {
    while (isDue) {
      isDue = false;
      await syncOnce();
    }
    hasFailed = false;
    dismissAbout("storage");
  } catch (error) {
    offered = 0;
    cantKeep(error, "storage");
  } finally {
    isSyncing = false;
  }
}

export function discard({ id }: NamedChange): void {
  owed.discarded.push(id);
  setAside.value = setAside.peek().filter((each) => each.id !== id);
  void sync();
}

function hasSlot(scene: Scene, id?: string): boolean {
  return slotsOf(scene).some((slot) => slot.id === id);
}

/** Another character or gun, which this displaces, is set aside in its turn. */
export function bringBack(work: NamedChange): void {
  const before = project.peek();
  const merged = mergeProject(work.before, work.after, before);
  // A gun that comes back has its weapons again.
  const isBack = (id?: string): boolean => hasSlot(merged, id) && !hasSlot(before, id);
  const pairs = Object.entries(work.after.pairings ?? {}).filter(([, mount]) => isBack(mount));
  const after = { ...merged, pairings: { ...merged.pairings, ...Object.fromEntries(pairs) } };
  if (losesModel(before, after) && isWork(before)) {
    owed.setAside.push({ id: newId(), before: after, after: before });
  }
  owed.discarded.push(work.id);
  edit("Bring back work that was set aside", after);
  showChange({ before, after });
}

export async function restoreProject(): Promise<void> {
  await migrate().catch(cantKeep);
  await sync();
  if (project.peek().weapons.length === 0) showProject(newProject());
  ownsScene = true;
  ownChange.subscribe((change) => change && owe(change));
  otherTabs.onmessage = sync;
  // A hidden tab may be frozen, and hear nothing.
  document.addEventListener("visibilitychange", () => void sync());
  addEventListener("pagehide", () => {
    enterTyped();
    rescue();
  });
  addEventListener("beforeunload", (event) => {
    const isEntered = enterTyped();
    if (!isEntered || owed.changes.some((change) => hasFailed || changesModel(change))) event.preventDefault();
  });
}
