// What a part carries from update to update, where a plain copy saves it.
import { Resource } from "./arena.js";
import { heapBytes } from "./memory.js";
import { checkLength } from "./skeleton.js";
import type { Struct, StructType } from "./struct.js";

export class Stateful<State extends Struct> extends Resource {
  readonly state: State;
  readonly #size: number;
  readonly #renew: (address: number) => void;

  /** `renew` is the core's function for a default state. */
  protected constructor(Type: StructType<State>, renew: (address: number) => void) {
    super();
    this.state = this.arena.struct(Type, renew);
    this.#size = Type.size;
    this.#renew = renew;
  }

  /** Goes back to the state that it started with, as after a teleport or a respawn. */
  reset(): void {
    this.#renew(this.state.address);
  }

  /** For rolling back. Only an object that was made alike, in this version of the package, can load it. */
  saveState(): Uint8Array {
    return heapBytes.slice(this.state.address, this.state.address + this.#size);
  }

  loadState(bytes: Uint8Array): void {
    checkLength("The saved state", bytes.length, this.#size);
    heapBytes.set(bytes, this.state.address);
  }
}
