// The takes that have been recorded. The browser keeps each until it has been saved or discarded.
//
// IndexedDB drops a write that is unfinished when the page goes, so a take waits in localStorage until that is done.
import { signal } from "@preact/signals";
import { createStore, del, set, values } from "idb-keyval";
import { saveFile } from "../shell/save";
import { messageOf, warnUntilDismissed } from "../state/notices";
import { withLocalStorage } from "../state/preferences";
import type { FinishedTake, Recorder, TakeFile } from "./recorder";

const WAITING_PREFIX = "boresight-workbench take ";
const store = createStore("boresight-workbench-takes", "takes");

/** Newest first. */
export const takes = signal<readonly FinishedTake[]>([]);

const saved = new WeakSet<TakeFile>();

function list(added: readonly FinishedTake[]): void {
  const byName = new Map([...added, ...takes.peek()].map((take) => [take.name, take]));
  takes.value = [...byName.values()].sort((a, b) => b.name.localeCompare(a.name));
}

async function keep(take: FinishedTake): Promise<void> {
  const key = WAITING_PREFIX + take.name;
  withLocalStorage((local) => local.setItem(key, JSON.stringify(take)));
  try {
    await set(take.name, take, store);
    withLocalStorage((local) => local.removeItem(key));
  } catch (error) {
    warnUntilDismissed(`This browser isn't keeping your takes, so save them to files. ${messageOf(error)}`);
  }
}

async function forget({ name }: FinishedTake): Promise<void> {
  withLocalStorage((local) => local.removeItem(WAITING_PREFIX + name));
  await del(name, store);
}

/** By the local time, as in "range-20270105-143059". */
function nameAt(date: Date): string {
  const local = new Date(date.getTime() - 60_000 * date.getTimezoneOffset());
  const name = `range-${local.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-")}`;
  return takes.peek().some((take) => take.name === name) ? nameAt(new Date(date.getTime() + 1000)) : name;
}

export function addTake(recorder: Recorder): void {
  const take = recorder.finish(nameAt(new Date()));
  list([take]);
  void keep(take);
}

/** Once all its files are saved, it stays in the list until the page closes. */
export async function saveTakeFile(take: FinishedTake, file: TakeFile): Promise<void> {
  saveFile(file.stem, file.ending, file.text);
  saved.add(file);
  if (take.files.every((each) => saved.has(each))) await forget(take);
}

export async function discardTake(take: FinishedTake): Promise<void> {
  takes.value = takes.peek().filter((each) => each !== take);
  await forget(take);
}

export async function restoreTakes(): Promise<void> {
  const read = (local: Storage): FinishedTake[] =>
    Object.keys(local)
      .filter((key) => key.startsWith(WAITING_PREFIX))
      .map((key) => JSON.parse(local.getItem(key) ?? "") as FinishedTake);
  const waiting = withLocalStorage(read) ?? [];
  list(waiting);
  await Promise.all(waiting.map(keep));
  // Where the browser has no storage, there are none to restore.
  list(await values<FinishedTake>(store).catch(() => []));
}
