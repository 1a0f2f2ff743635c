// A project as the browser holds it. Settings are the text of their files, which every later release reads. A model is
// a record of its own, which is written once and named by its key, so that settings can't come to mean another.
import { Rig, Weapon } from "boresight";
import type { Change } from "../state/changes";
import { newId } from "../state/id";
import type { ModelFiles, MountSlot, Project } from "../state/project";
import { remembering } from "./texts";

export interface ProjectRecord extends Pick<Project, "pairings" | "target" | "picks"> {
  weapons: string[];
  weaponSlots: { id: string; origin: string }[];
  rig?: string;
  character?: string;
  mountSlots?: (Omit<MountSlot, "gun"> & { gun?: string })[];
}

export interface ChangeRecord {
  id: string;
  before: ProjectRecord;
  after: ProjectRecord;
}

export interface NamedChange extends Change {
  id: string;
}

export const MODEL_PREFIX = "model ";

const [weaponText, rigText] = [remembering(Weapon), remembering(Rig)];
const keys = new WeakMap<ModelFiles, string>();
const models = new Map<string, WeakRef<ModelFiles>>();

export function noteModel(key: string, model: ModelFiles): string {
  keys.set(model, key);
  models.set(key, new WeakRef(model));
  return key;
}

/** The object that this tab already has for it. Models are told apart by identity. */
export function knownModel(key: string): ModelFiles | undefined {
  return models.get(key)?.deref();
}

export function keyOf(model: ModelFiles): string {
  return keys.get(model) ?? noteModel(MODEL_PREFIX + newId(), model);
}

export function modelKeysOf({ character, mountSlots = [] }: ProjectRecord): string[] {
  return [character, ...mountSlots.map(({ gun }) => gun)].filter((key) => key !== undefined);
}

export function toRecord(project: Project): ProjectRecord {
  const { weapons, weaponSlots, rig, character, mountSlots, pairings, target, picks } = project;
  return {
    weapons: weapons.map(weaponText.write),
    weaponSlots: weaponSlots.map(({ id, origin }) => ({ id, origin: weaponText.write(origin) })),
    rig: rig && rigText.write(rig),
    character: character && keyOf(character),
    mountSlots: mountSlots?.map(({ id, gun, setup }) => ({ id, gun: gun && keyOf(gun), setup })),
    pairings,
    target,
    picks,
  };
}

export function toChangeRecord({ id, before, after }: NamedChange): ChangeRecord {
  return { id, before: toRecord(before), after: toRecord(after) };
}

export function fromRecord(record: ProjectRecord, found: ReadonlyMap<string | undefined, ModelFiles>): Project {
  const { weapons, weaponSlots, rig, character, mountSlots, pairings, target, picks } = record;
  return {
    weapons: weapons.map((text) => weaponText.read(text)),
    weaponSlots: weaponSlots.map(({ id, origin }) => ({ id, origin: weaponText.read(origin) })),
    rig: rig === undefined ? undefined : rigText.read(rig),
    character: found.get(character),
    mountSlots: mountSlots?.map(({ id, gun, setup }) => ({ id, gun: found.get(gun), setup })),
    pairings,
    target,
    picks,
  };
}
