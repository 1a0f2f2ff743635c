// Ways of looking at the project, which are no edits. Each tab has its own, and a page starts from the last that were set.
import { signal, type Signal } from "@preact/signals";

/** A browser that refuses localStorage may still have IndexedDB. */
export function withLocalStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(localStorage);
  } catch {
    return undefined;
  }
}

/** Undefined until it is first set. */
export function preference(name: string): Signal<number | undefined> {
  const key = `boresight-workbench ${name}`;
  const stored = withLocalStorage((local) => local.getItem(key));
  const chosen = signal(stored ? Number(stored) : undefined);
  chosen.subscribe((value) => {
    if (value !== undefined) withLocalStorage((local) => local.setItem(key, String(value)));
  });
  return chosen;
}
