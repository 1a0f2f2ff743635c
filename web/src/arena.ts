// Memory in the module, and the objects that own it.
import { BoresightError, reportWarnings, type WarningOptions } from "./errors.js";
import { Error as CoreError } from "./generated/structs.js";
import { core, heapBytes, readString } from "./memory.js";
import { arrayOf, lock, refuseDisposed, retire, type Struct, type StructType } from "./struct.js";

/** Allocations that are released together. */
export class Arena {
  readonly #cleanups: (() => void)[] = [];

  /** Zeroed. */
  allocate(size: number): number {
    const address = size < 2 ** 31 ? core.bore_web_allocate(Math.max(size, 1)) : 0;
    if (address === 0) {
      throw new BoresightError({
        status: "out_of_memory",
        message: `There is no room for ${size} bytes.`,
        line: 0,
        column: 0,
      });
    }
    this.defer(() => core.bore_web_release(address));
    return address;
  }

  /** `fill` is one of the core's functions that return the struct, such as its default. */
  struct<T extends Struct>(Type: StructType<T>, fill?: (address: number) => void): T {
    const struct = new Type(this.allocate(Type.size));
    fill?.(struct.address);
    return struct;
  }

  duplicate<T extends Struct>(Type: StructType<T>, from: T): T {
    return this.struct(Type, (address) => heapBytes.copyWithin(address, from.address, from.address + Type.size));
  }

  /** Returns the address of an array with an entry for each item. */
  structs<T extends Struct, Item>(
    Type: StructType<T>,
    items: readonly Item[],
    fill: (entry: T, item: Item) => void,
  ): number {
    const address = this.allocate(Type.size * items.length);
    arrayOf(Type, address, items.length).forEach((entry, index) => fill(entry, items[index] as Item));
    return address;
  }

  copy(data: ArrayBufferView): number {
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const safe = data.buffer === heapBytes.buffer ? bytes.slice() : bytes; // Allocating may detach the module's own.
    const address = this.allocate(safe.length);
    heapBytes.set(safe, address);
    return address;
  }

  string(text: string): number {
    return this.copy(new TextEncoder().encode(`${text}\0`));
  }

  strings(texts: readonly string[]): number {
    return this.copy(Uint32Array.from(texts, (text) => this.string(text)));
  }

  /** Runs one of the core's functions that write text as snprintf does. */
  text(write: (text: number, capacity: number) => number): string {
    const likelySize = 1 << 16; // A rig with two mounts. Measuring a text takes as long as writing it.
    let address = this.allocate(likelySize);
    const size = write(address, likelySize) + 1;
    if (size > likelySize) write((address = this.allocate(size)), size);
    return readString(address);
  }

  /** Runs a function that takes a bore_error, and throws what it leaves there. */
  attempt(call: (error: number) => number, options: WarningOptions = {}): number {
    const error = this.struct(CoreError);
    const result = call(error.address);
    reportWarnings(options);
    if (error.status !== "ok") throw new BoresightError(error);
    return result;
  }

  defer(cleanup: () => void): void {
    this.#cleanups.push(cleanup);
  }

  release(): void {
    for (let cleanup; (cleanup = this.#cleanups.pop()); ) cleanup();
  }
}

export function withArena<T>(work: (arena: Arena) => T): T {
  const arena = new Arena();
  try {
    return work(arena);
  } finally {
    arena.release();
  }
}

/** Its structs are handed to the caller, who may keep them past its release. */
class LastingArena extends Arena {
  override struct<T extends Struct>(Type: StructType<T>, fill?: (address: number) => void): T {
    const struct = super.struct(Type, fill);
    lock(struct);
    this.defer(() => retire(struct));
    return struct;
  }
}

/** Owns memory that the garbage collector can't see. Whatever was made from it keeps it alive until that is disposed too. */
export class Resource {
  protected readonly arena: Arena = new LastingArena();
  #address = 0;
  #users = 1;
  #disposed = false;

  /** Of the C object. */
  get address(): number {
    return this.#users > 0 ? this.#address : refuseDisposed();
  }

  dispose(): void {
    if (!this.#disposed) this.#drop();
    this.#disposed = true;
  }

  /** Makes the C object, with `work` for what is needed only meanwhile. A failure releases everything. */
  protected create(make: (work: Arena) => number, destroy?: (address: number) => void): void {
    const address = (this.#address = this.#orDispose(() => withArena(make)));
    this.arena.defer(() => destroy?.(address));
  }

  /** Keeps another alive for as long as this is. Returns its address. */
  protected hold(other: Resource): number {
    const { address } = other;
    other.#users++;
    this.arena.defer(() => other.#drop());
    return address;
  }

  /** Makes another, which is then disposed with this. */
  protected own<T extends Resource>(make: () => T): T {
    const other = this.#orDispose(make);
    this.hold(other);
    other.dispose();
    return other;
  }

  #orDispose<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  #drop(): void {
    if (--this.#users === 0) this.arena.release();
  }
}
