// Keeps the project in the browser, so that edits survive a reload. Settings are kept as the text of their files, which
// every later release reads.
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

type Stored = [StoredSettings?, ModelFiles?, ModelFiles?];

const store = createStore("boresight-workbench", "project");

async function load(): Promise<Project> {
  const [settings, character, gun] = (await getMany(["settings", "character", "gun"], store)) as Stored;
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
    setMany([["settings", settings], ...models.map((key): [string, unknown] => [key, now[key]])], store).catch(
      cantKeep,
    );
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
}
