// Keeps the project in the browser, so that edits survive a reload. Settings are kept as the text of their files, which
// every later release reads.
//
// IndexedDB drops a write that is unfinished when the page goes. So a page that leaves with one puts its settings in
// localStorage, which takes them at once. A model is too large for that, and the browser asks before leaving.
import { effect } from "@preact/signals";
import { Rig, Weapon } from "boresight";
import { createStore, getMany, set, setMany } from "idb-keyval";
import { messageOf, warn } from "./notices";
import { chosenWeapon, newProject, project, startFrom, type ModelFiles, type Project } from "./project";

interface StoredSettings extends Pick<Project, "setup" | "target"> {
  weapons: string[];
  chosenWeapon: number;
  rig?: string;
}

interface Write {
  settings: StoredSettings;
  models: [string, ModelFiles | undefined][];
}

type Stored = [StoredSettings?, ModelFiles?, ModelFiles?];

const store = createStore("boresight-workbench", "project");
const RESCUED = "boresight-workbench-rescued";

/** A browser that refuses localStorage may still have IndexedDB. */
function withLocalStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

async function load(): Promise<Project> {
  const [written, character, gun] = (await getMany(["settings", "character", "gun"], store)) as Stored;
  const rescued = withLocalStorage((local) => JSON.parse(local.getItem(RESCUED) ?? "null") as StoredSettings | null);
  const settings = rescued ?? written;
  if (!settings) return newProject();
  try {
    chosenWeapon.value = settings.chosenWeapon;
    const { setup, target } = settings;
    const rig = settings.rig === undefined ? undefined : Rig.read(settings.rig);
    return { weapons: settings.weapons.map((text) => Weapon.read(text)), character, gun, rig, setup, target };
  } catch (error) {
    await set(`unread ${new Date().toISOString()}`, [settings, character, gun], store);
    warn(`The work that this browser kept can't be read, and has been set aside. ${messageOf(error)}`);
    return newProject();
  }
}

function cantKeep(error: unknown): void {
  warn(`This browser isn't keeping your edits, so save them to files. ${messageOf(error)}`);
}

/** Oldest first. */
const unfinished = new Set<Write>();

function save(write: Write): void {
  withLocalStorage((local) => local.removeItem(RESCUED));
  unfinished.add(write);
  setMany([["settings", write.settings], ...write.models], store)
    .catch(cantKeep)
    .finally(() => unfinished.delete(write));
}

function isWritingModel(): boolean {
  return [...unfinished].some(({ models }) => models.length > 0);
}

/** Settings that were made for a model which may not be kept wouldn't suit the one that is. */
function rescueSettings(): void {
  const last = [...unfinished].at(-1);
  if (last && !isWritingModel()) withLocalStorage((local) => local.setItem(RESCUED, JSON.stringify(last.settings)));
}

/** Nothing is written until something changes, and a model only when it does. */
function keepSaving(first: Project): void {
  let saved = { ...first, chosen: chosenWeapon.peek() };
  effect(() => {
    const now = { ...project.value, chosen: chosenWeapon.value };
    const changed = (["weapons", "rig", "setup", "target", "chosen", "character", "gun"] as const).filter(
      (key) => now[key] !== saved[key],
    );
    if (changed.length === 0) return;
    const settings: StoredSettings = {
      weapons: now.weapons.map(Weapon.write),
      chosenWeapon: now.chosen,
      rig: now.rig && Rig.write(now.rig),
      setup: now.setup,
      target: now.target,
    };
    const models = changed.filter((key) => key === "character" || key === "gun");
    save({ settings, models: models.map((key) => [key, now[key]]) });
    saved = now;
  });
}

export async function restoreProject(): Promise<void> {
  const first = await load().catch((error: unknown) => {
    cantKeep(error);
    return newProject();
  });
  startFrom(first);
  keepSaving(first);
  addEventListener("pagehide", rescueSettings);
  addEventListener("beforeunload", (event) => {
    if (isWritingModel()) event.preventDefault();
  });
}
