// Takes up the project that release 0.1.0 stored. Its records are left as they are, for a copy of that release.
import { Weapon } from "boresight";
import { getMany } from "idb-keyval";
import { sceneFromFbxSpace } from "../rig/fbx-space";
import { newId } from "../state/id";
import { withLocalStorage } from "../state/preferences";
import { chosenWeapon, newProject, type ModelFiles, type Project } from "../state/project";
import { database, get, keepUnread, transact, updateIn } from "./database";
import { fromRecord, type ProjectRecord } from "./records";

type OldSettings = Omit<ProjectRecord, "character" | "gun" | "picks" | "weaponSlots"> & { chosenWeapon: number };

/** In localStorage. It outranks the settings in the database. */
const RESCUED = "boresight-workbench-rescued";
/** Holds the text of the settings that were last taken up. */
const MIGRATED = "migrated";

async function readOld(settings: OldSettings, character?: ModelFiles, gun?: ModelFiles): Promise<Project> {
  const weaponSlots = settings.weapons.map((origin, at) => ({ id: Weapon.builtInNames()[at] ?? newId(), origin }));
  const project = fromRecord({ ...settings, weaponSlots }, character, gun);
  return { ...project, ...(await sceneFromFbxSpace(project)) };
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
  });
}
