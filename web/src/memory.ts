// The WebAssembly instance and its memory.
import type { Functions } from "./generated/functions.js";

const notReady = new Proxy({} as Functions, {
  get() {
    throw new Error("Boresight isn't ready. Call `await init()` first.");
  },
});

/** For calls that may allocate. Memory that grows detaches every view of it, so each of these renews `heap`. */
export let core = notReady;

/** The same functions, for updates, which never allocate. */
export let direct = notReady;

export let heap: DataView = new DataView(new ArrayBuffer(0));
export let heapBytes: Uint8Array = new Uint8Array();

export function adopt(instance: WebAssembly.Instance): void {
  const { memory, _initialize, ...functions } = instance.exports;
  const renew = (): void => {
    const { buffer } = memory as WebAssembly.Memory;
    if (heap.buffer !== buffer) {
      heap = new DataView(buffer);
      heapBytes = new Uint8Array(buffer);
    }
  };
  const renewing = Object.entries(functions as Record<string, (...values: unknown[]) => unknown>).map(
    ([name, call]) => [
      name,
      (...values: unknown[]): unknown => {
        const result = call(...values);
        renew();
        return result;
      },
    ],
  );
  (_initialize as () => void)();
  direct = instance.exports as unknown as Functions;
  core = Object.fromEntries(renewing) as Functions;
  renew();
}

export function readString(address: number): string {
  return new TextDecoder().decode(heapBytes.subarray(address, heapBytes.indexOf(0, address)));
}

export function writeString(address: number, capacity: number, text: string): void {
  const bytes = new TextEncoder().encode(`${text}\0`);
  if (bytes.length > capacity) throw new RangeError(`"${text}" is too long. The most is ${capacity - 1} bytes.`);
  heapBytes.set(bytes, address);
}

/** The strings that a function gives for 0, 1, 2 and so on, until it gives NULL. */
export function readStrings(at: (index: number) => number): string[] {
  const strings: string[] = [];
  for (let address = at(0); address !== 0; address = at(strings.length)) strings.push(readString(address));
  return strings;
}
