// Loads the WebAssembly module.
import { download } from "#download";
import { adopt, core, readString } from "./memory.js";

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

/** The core's version, such as "0.1.0". */
export function version(): string {
  return readString(core.bore_version());
}
