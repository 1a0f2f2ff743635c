// Loads the WebAssembly module.
import { download } from "#download";
import { adopt, core, heap, readString } from "./memory.js";

export type ModuleSource = URL | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;

async function load(source: ModuleSource): Promise<void> {
  const bytes = source instanceof URL ? await download(source) : source;
  const module = bytes instanceof WebAssembly.Module ? bytes : await WebAssembly.compile(bytes);
  adopt(await WebAssembly.instantiate(module));
}

/** Await this before anything else. By default it loads the boresight.wasm that lies beside this file. */
export function init(source?: ModuleSource): Promise<void> {
  loading ??= load(source ?? new URL("boresight.wasm", import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** How many bytes the module's memory has grown to. It never shrinks, but what is disposed is used again. */
export function memorySize(): number {
  return heap.byteLength;
}

/** The core's version, such as "0.1.0". */
export function version(): string {
  return readString(core.bore_version());
}
