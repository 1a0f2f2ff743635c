// Takes up the project that release 0.1.0 stored. Its records are left as they are, for a copy of that release.
import { Rig, Weapon } from "boresight";
import { getMany } from "idb-keyval";
import { sceneFromFbxSpace } from "../scene/fbx-space";
import { mountMadeFor } from "../scene/fit";
import { loading, MANNEQUIN } from "../models/models";
import { compiles, isSeparate } from "../scene/mounts";
import { withPairs } from "../scene/pairing";
import { propose } from "../models/setup";
import { newId } from "../state/id";
import { loadoutOf, type Loadout } from "../state/loadout";
import { withLocalStorage } from "../state/preferences";
import { chosenMount, chosenWeapon, newProject } from "../state/project";
import type { ModelFiles, Project, Scene, SetupChoices } from "../state/project";
import { database, get, keepUnread, transact, updateIn } from "./database";

interface OldSettings {
  weapons: string[];
  chosenWeapon: number;
  rig?: string;
  setup?: SetupChoices;
  target?: Scene["target"];
}

/** In localStorage. It outranks the settings in the database. */
const RESCUED = "boresight-workbench-rescued";
/** Holds the text of the settings that were last taken up. */
const MIGRATED = "migrated";

/** That release didn't say what a weapon began as. It is taken to be the built-in one of its name, if there is one. */
function readWeapons(texts: readonly string[]): Loadout {
  const names = Weapon.builtInNames();
  const entries = texts.map((text, at) => {
    const weapon = Weapon.read(text);
    const builtIn = names.find((name) => name === weapon.name.toLowerCase());
    return { id: names[at] ?? newId(), weapon, origin: builtIn ? Weapon.builtIn(builtIn) : weapon };
  });
  return loadoutOf(entries);
}

/** It had one gun, which any mount might show. A model that won't load is left for the Rig view to report. */
async function readOld(settings: OldSettings, character?: ModelFiles, gun?: ModelFiles): Promise<Project> {
  const load = async (files?: ModelFiles) => files && loading(files).done.catch(() => undefined);
  const [body, model] = gun || character ? [await load(character ?? MANNEQUIN), await load(gun)] : [];
  const stored = { ...settings, rig: settings.rig === undefined ? undefined : Rig.read(settings.rig) };
  const { rig, setup, target } = body ? sceneFromFbxSpace(stored, body, model) : stored;
  const madeFor = rig && body && model && compiles(body, rig) ? mountMadeFor(rig, body, model) : -1;
  const held = Math.max(madeFor < 0 ? (rig?.mounts.findIndex(isSeparate) ?? 0) : madeFor, 0);
  const mountSlots = Array.from({ length: rig?.mounts.length || 1 }, (_, at) => ({
    id: newId(),
    ...(at === held && { gun, setup }),
  }));
  const project = { ...readWeapons(settings.weapons), character, rig, mountSlots, target };
  if (!gun || !body || !model) return project;
  const shown = { ...project, rig: rig ?? propose(body, model, setup).presets[0]?.rig };
  return { ...withPairs(shown, [mountSlots[held]?.id ?? ""]).project, rig };
}

/** It is a change like any other, so whatever it overwrites is set aside. */
export async function migrate(): Promise<void> {
  const [written, migrated] = (await getMany(["settings", MIGRATED], database)) as [OldSettings?, string?];
  const rescued = withLocalStorage((local) => JSON.parse(local.getItem(RESCUED) ?? "null") as OldSettings | null);
  const settings = rescued ?? written;
  const text = JSON.stringify({ ...settings, chosenWeapon: undefined });
  if (!settings || text === migrated) return;

  const [character, gun] = await getMany<ModelFiles | undefined>(["character", "gun"], database);
  const outcome = await readOld(settings, character, gun).then(
    (after) => ({ after }),
    (error: unknown) => ({ error }),
  );
  await transact(async (store) => {
    if ((await get(store, MIGRATED)) === text) return;
    store.put(text, MIGRATED);
    if ("error" in outcome) {
      keepUnread(store, [settings, character, gun], outcome.error);
      return;
    }
    const changes = [{ id: newId(), before: newProject(), after: outcome.after }];
    await updateIn(store, { changes, rescued: [], setAside: [], discarded: [] });
    chosenWeapon.value = settings.chosenWeapon;
    chosenMount.value = Math.max(outcome.after.mountSlots?.findIndex((slot) => slot.gun) ?? 0, 0);
  });
}
