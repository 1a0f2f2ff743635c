// Loads the WebAssembly module.
import { download } from "#download";
import { adopt, core, heap, readString } from "./memory.js";

export type ModuleSource = URL | string | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;

/** A development server may answer a wrong address with its front page. */
async function compileFrom(url: URL | string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await download(url)).catch((cause: unknown) => {
    const advice = 'Give init() the URL of "boresight/boresight.wasm". It needs WebAssembly with SIMD.';
    throw new Error(`Can't compile ${String(url)}. ${advice}`, { cause });
  });
}

function compile(source: ModuleSource): WebAssembly.Module | Promise<WebAssembly.Module> {
  if (source instanceof URL || typeof source === "string") return compileFrom(source);
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source);
}

async function load(source: ModuleSource): Promise<void> {
  adopt(await WebAssembly.instantiate(await compile(source)));
}

/**
 * Await this before anything else. By default it loads the boresight.wasm that lies beside this file. A game that ships
 * its rig files can give it the smaller "boresight/runtime.wasm", which has no set-up.
 */
export function init(source?: ModuleSource): Promise<void> {
  loading ??= load(source ?? new URL("./boresight.wasm", import.meta.url)).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** How many bytes the module's memory has grown to. It never shrinks, but what is disposed is used again. */
export function memorySize(): number {
  return heap.byteLength;
}

/** The core's version, such as "0.2.0". */
export function version(): string {
  return readString(core.bore_version());
}
