// A gun's or shooter's state as the core saves it, with a checksum and the hash of its weapons.
import { withArena } from "./arena.js";
import * as C from "./generated/structs.js";
import { heapBytes } from "./memory.js";

type Save = (owner: number, state: number, bytes: number, capacity: number) => unknown;
type Load = (owner: number, state: number, bytes: number, size: number, error: number) => number;

export function saveWith(save: Save, owner: number, state: number, stateSize: number): Uint8Array {
  return withArena((arena) => {
    const size = stateSize + C.SAVED_OVERHEAD;
    const bytes = arena.allocate(size);
    save(owner, state, bytes, size);
    return heapBytes.slice(bytes, bytes + size);
  });
}

export function loadWith(load: Load, owner: number, state: number, bytes: Uint8Array): void {
  withArena((arena) => {
    const saved = arena.copy(bytes);
    arena.attempt((error) => load(owner, state, saved, bytes.length, error));
  });
}
