// Reads a model from the files that came with it, and from nowhere else.
import type { LoadedModel } from "boresight/three";
import type { Object3D } from "three";
import dracoWasm from "three/addons/libs/draco/gltf/draco_decoder.wasm";
import dracoWrapper from "three/addons/libs/draco/gltf/draco_wasm_wrapper.js";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { impostorIn } from "../shell/file-kinds";
import { listOf } from "../state/notices";
import type { ModelFiles } from "../state/project";
import { cutShort, formatOf } from "./damage";
import { readFbx, type FbxSpace } from "./fbx";
import { Folder, HELD_IN_PAGE, lastPartOf } from "./folder";
import { readObj } from "./obj";

export interface Loaded {
  model: LoadedModel;
  fbx?: FbxSpace;
  /** The addresses of the images and material libraries that it names. */
  images: string[];
  /** The names of those that didn't come with it. */
  missing: string[];
  /** The files that it was read from, but for the main one. */
  used: ModelFiles["files"];
}

type Read = Pick<Loaded, "model" | "fbx"> & { buffers?: string[] };

/** The model can't be read without these buffers, which may yet be dropped. */
export class MissingBuffers extends Error {
  constructor(
    model: string,
    readonly addresses: string[],
  ) {
    const [list, those] = [
      listOf(addresses.map((each) => `"${each}"`)),
      addresses.length > 1 ? "those files" : "that file",
    ];
    super(`${model} needs ${list}. Drop ${those} here too, and they will open together.`);
  }
}

const draco = new DRACOLoader(
  new Folder({
    "draco_wasm_wrapper.js": new TextEncoder().encode(dracoWrapper).buffer,
    "draco_decoder.wasm": dracoWasm.buffer,
  }).manager,
).setWorkerLimit(1);

interface GltfBuffer {
  uri?: string;
  byteLength?: number;
}

/** The addresses of the buffers that are files. */
function checkBuffers(name: string, buffers: GltfBuffer[], folder: Folder): string[] {
  const files = buffers.flatMap(({ uri, byteLength = 0 }) =>
    uri === undefined || HELD_IN_PAGE.test(uri) ? [] : { uri, byteLength, bytes: folder.find(uri) },
  );
  const absent = files.filter(({ bytes }) => !bytes).map(({ uri }) => uri);
  if (absent.length > 0) throw new MissingBuffers(name, absent);
  for (const { uri, byteLength, bytes = new ArrayBuffer(0) } of files) {
    const impostor = impostorIn(bytes);
    if (impostor) throw new Error(`${lastPartOf(uri)} is ${impostor.what}. ${impostor.remedy}`);
    if (bytes.byteLength < byteLength) throw cutShort(`at ${bytes.byteLength} of ${byteLength} bytes`, lastPartOf(uri));
  }
  return files.map(({ uri }) => uri);
}

/** GLTFLoader doesn't know the extension. */
function nodeVisibility(parser: GLTFParser): GLTFLoaderPlugin {
  const name = "KHR_node_visibility";
  const { nodes = [] } = parser.json as { nodes?: { extensions?: Record<string, { visible?: boolean }> }[] };
  const hide = async (index: number): Promise<void> => {
    ((await parser.getDependency("node", index)) as Object3D).visible = false;
  };
  return {
    name,
    afterRoot: async () => {
      await Promise.all(
        nodes.flatMap(({ extensions }, index) => (extensions?.[name]?.visible === false ? hide(index) : [])),
      );
    },
  };
}

async function readGltf(name: string, bytes: ArrayBuffer, folder: Folder): Promise<Read> {
  let buffers: string[] = [];
  const check = ({ json }: GLTFParser): void => {
    buffers = checkBuffers(name, (json as { buffers?: GltfBuffer[] }).buffers ?? [], folder);
    for (const address of buffers) folder.take(address); // No mesh may use one, but the check will want it again.
  };
  const gltf = await new GLTFLoader(folder.manager)
    .setDRACOLoader(draco)
    .setMeshoptDecoder(MeshoptDecoder)
    .register((parser) => ({ name: "check_buffers", beforeRoot: () => Promise.resolve(parser).then(check) }))
    .register(nodeVisibility)
    .parseAsync(bytes, "");
  if (gltf.scenes.length === 0) throw new Error("It has no scene.");
  return { model: gltf, buffers };
}

function reasonFor(error: unknown): string {
  if (error instanceof SyntaxError) return "Its JSON is cut short or damaged. Download or export it again.";
  if (error instanceof Error && error.name === "Error") return error.message.replace(/^THREE\.\w+: /, "");
  // A loader that trips says nothing that would help, and Draco's worker rejects with a plain object.
  console.warn(error);
  return "It is damaged, or laid out in a way that can't be read here. Export it again, as glTF 2.0 (.glb) if you can.";
}

async function readAny(name: string, bytes: ArrayBuffer, folder: Folder): Promise<Read> {
  const format = formatOf(name, bytes);
  if (format === "fbx") return readFbx(bytes, folder.manager);
  if (format === "gltf") return readGltf(name, bytes, folder);
  const namesake = lastPartOf(name).replace(/obj$/i, "mtl");
  const readLibrary = (wanted: string): string => {
    if (folder.find(wanted)) return folder.text(wanted);
    folder.asked.add(namesake);
    return folder.text(folder.find(namesake) ? namesake : wanted);
  };
  return { model: readObj(bytes, readLibrary, folder.manager) };
}

/** `from` is the main file's path, where the others are by their paths in a dropped folder. */
export async function loadModel({ name, files }: ModelFiles, from?: string): Promise<Loaded> {
  const folder = new Folder(files, from);
  try {
    const { model, fbx, buffers = [] } = await readAny(name, files[name] ?? new ArrayBuffer(0), folder);
    const images = [...folder.asked].filter((address) => !buffers.includes(address));
    return { model, fbx, images, missing: [...folder.missing], used: folder.used };
  } catch (error) {
    throw error instanceof MissingBuffers ? error : new Error(`${name} can't be opened. ${reasonFor(error)}`);
  } finally {
    await folder.close();
  }
}
