// The project that all of a browser's tabs share. A tab never writes its copy over that: it makes its changes to
// whatever is there, in one transaction.
import { createStore, promisifyRequest } from "idb-keyval";
import { applyChange, modelsOf, sceneOf } from "../state/changes";
import { messageOf, warnUntilDismissed } from "../state/notices";
import { newProject, type ModelFiles, type Project } from "../state/project";
import * as records from "./records";
import type { ChangeRecord, NamedChange, ProjectRecord } from "./records";

interface SharedRecord {
  project: ProjectRecord;
  /** Each puts back work that another tab overwrote. */
  setAside: ChangeRecord[];
  /** The ids of the latest changes, since one that was rescued from a closing tab may have been made already. */
  made: string[];
}

export interface Shared {
  project: Project;
  setAside: readonly NamedChange[];
}

export interface Update {
  /** Of tabs that have closed. */
  rescued: readonly ChangeRecord[];
  changes: readonly NamedChange[];
  /** Work to set aside, and the ids of any that is finished with. */
  setAside: readonly NamedChange[];
  discarded: readonly string[];
}

const SHARED = "shared";
const MOST_REMEMBERED = 200;

export const database = createStore("boresight-workbench", "project");

export function get<T>(store: IDBObjectStore, key: string): Promise<T | undefined> {
  return promisifyRequest(store.get(key) as IDBRequest<T | undefined>);
}

/** Keeps what can't be read under a key that nothing overwrites. */
export function keepUnread(store: IDBObjectStore, content: unknown, error: unknown): void {
  store.put(content, `unread ${new Date().toISOString()}`);
  warnUntilDismissed(`The work that this browser kept can't be read, and has been set aside. ${messageOf(error)}`);
}

async function modelKeys(store: IDBObjectStore): Promise<string[]> {
  const keys = (await promisifyRequest(store.getAllKeys())) as string[];
  return keys.filter((key) => key.startsWith(records.MODEL_PREFIX));
}

async function readProject(store: IDBObjectStore, record: ProjectRecord): Promise<Project> {
  const found = new Map<string, ModelFiles>();
  for (const key of records.modelKeysOf(record)) {
    const model = records.knownModel(key) ?? (await get<ModelFiles>(store, key));
    if (model) found.set(records.noteModel(key, model), model);
  }
  return records.fromRecord(record, found);
}

/** Where a tab closed before it had stored a model, a rig that it made for that model is left out too. */
async function readChange(store: IDBObjectStore, record: ChangeRecord): Promise<NamedChange> {
  const [before, after] = [await readProject(store, record.before), await readProject(store, record.after)];
  const lacksModel = modelsOf(after).length < records.modelKeysOf(record.after).length;
  return { id: record.id, before, after: lacksModel ? { ...after, ...sceneOf(before) } : after };
}

async function readChanges(store: IDBObjectStore, list: readonly ChangeRecord[]): Promise<NamedChange[]> {
  const changes = [];
  for (const record of list) changes.push(await readChange(store, record));
  return changes;
}

async function writeModels(store: IDBObjectStore, { project, setAside }: Shared): Promise<void> {
  const used = [project, ...setAside.flatMap(({ before, after }) => [before, after])].flatMap(modelsOf);
  const unwritten = new Map(used.map((model) => [records.keyOf(model), model]));
  for (const key of await modelKeys(store)) if (!unwritten.delete(key)) store.delete(key);
  for (const [key, model] of unwritten) store.put(model, key);
}

async function read(store: IDBObjectStore, update: Update): Promise<Shared & { made: string[]; owed: NamedChange[] }> {
  const record = await get<SharedRecord>(store, SHARED);
  try {
    return {
      project: record ? await readProject(store, record.project) : newProject(),
      setAside: await readChanges(store, record?.setAside ?? []),
      made: record?.made ?? [],
      owed: await readChanges(store, update.rescued),
    };
  } catch (error) {
    const models = await Promise.all((await modelKeys(store)).map(async (key) => [key, await get(store, key)]));
    keepUnread(store, [record, update.rescued, models], error);
    store.delete(SHARED);
    return { project: newProject(), setAside: [], made: [], owed: [] };
  }
}

/** Returns what the store then holds. Where two tabs changed the same thing, the earlier work is set aside. */
export async function updateIn(store: IDBObjectStore, update: Update): Promise<Shared> {
  const found = await read(store, update);
  const changes = [...found.owed, ...update.changes].filter(({ id }) => !found.made.includes(id));
  if (changes.length + update.setAside.length + update.discarded.length === 0) return found;

  let { project } = found;
  const setAside = [...found.setAside, ...update.setAside].filter(({ id }) => !update.discarded.includes(id));
  for (const change of changes) {
    const outcome = applyChange(change, project);
    project = outcome.project;
    if (outcome.overwritten) setAside.push({ id: change.id, ...outcome.overwritten });
  }
  const record: SharedRecord = {
    project: records.toRecord(project),
    setAside: setAside.map(records.toChangeRecord),
    made: [...found.made, ...changes.map(({ id }) => id)].slice(-MOST_REMEMBERED),
  };
  await writeModels(store, { project, setAside });
  store.put(record, SHARED);
  return { project, setAside };
}

/** All that `work` writes is kept, or none of it. It may wait for nothing but the store. */
export function transact<T>(work: (store: IDBObjectStore) => Promise<T>): Promise<T> {
  return database("readwrite", async (store) => {
    const working = work(store);
    working.catch(() => store.transaction.error ?? store.transaction.abort());
    const [result] = await Promise.all([working, promisifyRequest(store.transaction)]);
    return result;
  });
}
