// Reads a model from the files that came with it, and from nowhere else.
import type { LoadedModel } from "boresight/three";
import { LoadingManager } from "three";
import dracoWasm from "three/addons/libs/draco/gltf/draco_decoder.wasm";
import dracoWrapper from "three/addons/libs/draco/gltf/draco_wasm_wrapper.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { messageOf } from "../state/notices";
import type { ModelFiles } from "../state/project";
import { readFbx, type FbxSpace } from "./fbx";

export interface Loaded {
  model: LoadedModel;
  fbx?: FbxSpace;
  /** Images that the model names, but that didn't come with it. */
  missing: string[];
}

const WHITE_PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=";
const HELD_IN_PAGE = /^(data|blob):/i;

function lastPartOf(address: string): string {
  const name = address.split(/[/\\]/).at(-1) ?? "";
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Answers a loader's requests from files in memory. Dropped files have no folders, so only their names count. */
class Folder {
  readonly missing = new Set<string>();
  readonly manager = new LoadingManager().setURLModifier((address) => this.#resolve(address));
  readonly #made: string[] = [];
  #requests = Promise.resolve();

  constructor(readonly files: Record<string, BlobPart>) {
    this.manager.onStart = () => {
      this.#requests = new Promise((resolve) => (this.manager.onLoad = resolve));
    };
  }

  has(address: string): boolean {
    return HELD_IN_PAGE.test(address) || this.#find(address) !== undefined;
  }

  /** Waits for images, which FBXLoader doesn't. */
  async close(): Promise<void> {
    await this.#requests;
    for (const address of this.#made) URL.revokeObjectURL(address);
  }

  #find(address: string): BlobPart | undefined {
    const wanted = lastPartOf(address).toLowerCase();
    return Object.entries(this.files).find(([name]) => name.toLowerCase() === wanted)?.[1];
  }

  #resolve(address: string): string {
    if (HELD_IN_PAGE.test(address)) return address;
    const content = this.#find(address);
    if (!content) {
      this.missing.add(lastPartOf(address));
      return WHITE_PIXEL;
    }
    const made = URL.createObjectURL(new Blob([content]));
    this.#made.push(made);
    return made;
  }
}

const decoderFiles = new Folder({ "draco_wasm_wrapper.js": dracoWrapper, "draco_decoder.wasm": dracoWasm });
const draco = new DRACOLoader(decoderFiles.manager).setWorkerLimit(1);

function checkBuffers({ buffers = [] }: { buffers?: { uri?: string }[] }, folder: Folder): void {
  const absent = buffers.find(({ uri }) => uri !== undefined && !folder.has(uri))?.uri;
  if (absent === undefined) return;
  throw new Error(`It needs "${absent}". The workbench fetches nothing, so open that file together with the model.`);
}

async function readGltf(bytes: ArrayBuffer, folder: Folder): Promise<LoadedModel> {
  const gltf = await new GLTFLoader(folder.manager)
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => ({
      name: "check_buffers",
      beforeRoot: () => Promise.resolve().then(() => checkBuffers(parser.json as object, folder)),
    }))
    .parseAsync(bytes, "");
  if (gltf.scenes.length === 0) throw new Error("It has no scene.");
  return gltf;
}

function reasonFor(error: unknown): string {
  if (error instanceof Error && error.name === "Error") return error.message.replace(/^THREE\.\w+: /, "");
  // Draco's worker rejects with a plain object.
  const detail = error instanceof Error ? messageOf(error) : JSON.stringify(error);
  return `It is damaged, or isn't a model (${detail}).`;
}

export async function loadModel({ name, files }: ModelFiles): Promise<Loaded> {
  const folder = new Folder(files);
  try {
    const bytes = files[name] ?? new ArrayBuffer(0);
    const read = /\.fbx$/i.test(name) ? readFbx(bytes, folder.manager) : { model: await readGltf(bytes, folder) };
    return { ...read, missing: [...folder.missing] };
  } catch (error) {
    throw new Error(`${name} can't be opened. ${reasonFor(error)}`);
  } finally {
    await folder.close();
  }
}
