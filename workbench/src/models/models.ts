// The project's models, each loaded once.
import { signal, type ReadonlySignal } from "@preact/signals";
import { Character, type LoadedModel } from "boresight/three";
import mannequin from "built-in/mannequin.glb";
import pistol from "built-in/pistol.glb";
import rifle from "built-in/rifle.glb";
import shotgun from "built-in/shotgun.glb";
import sniper from "built-in/sniper.glb";
import { Box3, Light, Mesh, MeshPhongMaterial, MeshStandardMaterial, Vector3, type Object3D } from "three";
import type { Bytes } from "../shell/settings-files";
import { messageOf } from "../state/notices";
import type { ModelFiles } from "../state/project";
import type { FbxSpace } from "./fbx";
import { loadModel, type Loaded } from "./load";

/** A character or a gun. */
export interface Model {
  name: string;
  files: ModelFiles;
  source: LoadedModel;
  character: Character;
  /** At rest, in model space. */
  bounds: Box3;
  /** The addresses of the images and materials that it names, and the names of those that it lacks. */
  images: string[];
  missing: string[];
  fbx?: FbxSpace;
  /** What adding each of its files of clips warned of. */
  clipWarnings: string[][];
}

function builtIn(name: string, bytes: Uint8Array<ArrayBuffer>): ModelFiles {
  return { name, files: { [name]: bytes.buffer } };
}

export const MANNEQUIN = builtIn("Mannequin", mannequin);
export const BUILT_IN_GUNS = [
  builtIn("Rifle", rifle),
  builtIn("Shotgun", shotgun),
  builtIn("Pistol", pistol),
  builtIn("Sniper", sniper),
];

/** The stage has nothing to reflect, so bare metal would be black. */
const MOST_METALNESS = 0.3;

function prepareForStage(object: Object3D): void {
  // A skin's bounds don't follow its pose.
  object.frustumCulled = false;
  if (object instanceof Light) object.intensity = 0;
  for (const material of object instanceof Mesh ? [object.material].flat() : []) {
    // Some FBX exporters write an opaque material in a way that FBXLoader takes for a wholly clear one.
    if (material instanceof MeshPhongMaterial && material.opacity === 0) material.opacity = 1;
    if (material instanceof MeshStandardMaterial) material.metalness = Math.min(material.metalness, MOST_METALNESS);
  }
}

/** As it is posed now, in the world. */
export function boundsOf({ root, joints }: Character): Box3 {
  root.updateMatrixWorld(true);
  const bounds = new Box3().setFromObject(root, true);
  if (bounds.isEmpty()) bounds.setFromPoints(joints.flatMap((joint) => joint?.getWorldPosition(new Vector3()) ?? []));
  return bounds;
}

async function prepareAlone(files: ModelFiles, read?: Loaded): Promise<Model> {
  const { model: source, images, missing, fbx } = read ?? (await loadModel(files));
  try {
    const character = new Character(source);
    const bounds = boundsOf(character);
    if (!Number.isFinite(bounds.max.distanceTo(bounds.min))) throw new Error("It has nothing to show.");
    source.scene.traverse(prepareForStage);
    return { name: files.name, files, source, character, bounds, images, missing, fbx, clipWarnings: [] };
  } catch (error) {
    throw new Error(`${files.name} can't be opened. ${messageOf(error)}`);
  }
}

async function prepare(files: ModelFiles, read?: Loaded): Promise<Model> {
  const model = await prepareAlone(files, read);
  for (const each of files.clips ?? []) {
    const warnings: string[] = [];
    const { source } = await loading(each).done;
    model.character.addClips(source, { fileName: each.name, onWarning: (message) => warnings.push(message) });
    model.clipWarnings.push(warnings);
  }
  return model;
}

interface Loading {
  done: Promise<Model>;
  /** Undefined until it is done. */
  outcome: ReadonlySignal<Model | Error | undefined>;
}

const loadings = new WeakMap<ModelFiles, Loading>();

function start(files: ModelFiles, read?: Loaded): Loading {
  const outcome = signal<Model | Error>();
  const done = prepare(files, read);
  const settle = (value: Model | Error): unknown => (outcome.value = value);
  done.then(settle, settle);
  loadings.set(files, { done, outcome });
  return { done, outcome };
}

export function loading(files: ModelFiles): Loading {
  return loadings.get(files) ?? start(files);
}

/** Loads a model that was dropped with other files. It keeps those that it names, and no more. */
export async function openModel(
  main: Bytes,
  others: readonly Bytes[],
  clips?: ModelFiles["clips"],
): Promise<ModelFiles> {
  const { name, bytes, path } = main;
  const beside = Object.fromEntries(others.map((each) => [each.path ?? each.name, each.bytes]));
  const read = await loadModel({ name, files: { ...beside, [name]: bytes } }, path);
  const files = { name, files: { [name]: bytes, ...read.used }, ...(clips && { clips }) };
  await start(files, read).done;
  return files;
}

/** Once its loading is done. Throws where that failed. */
export function loaded(files: ModelFiles): Model {
  const outcome = loading(files).outcome.peek() ?? new Error(`${files.name} is still loading.`);
  if (outcome instanceof Error) throw outcome;
  return outcome;
}
