// Lists a loaded model's joints, as the file numbered and named them where that is known.
import type { AnimationClip, Object3D } from "three";
import { GltfFile, type GltfParser } from "./gltf.js";
import { isNormalizedRig } from "./vrm.js";

/** What GLTFLoader gives. With its parser, joints keep their indices in the file, and a VRM's humanoid map is used. */
export interface LoadedModel {
  scene: Object3D;
  animations?: AnimationClip[];
  /** As they were loaded. `scene` may be any of them, or a clone of one. */
  scenes?: Object3D[];
  parser?: GltfParser;
}

/** Model space is that of the root's children. A bare object's clips are its `animations`, where FBXLoader puts them. */
export type ModelSource = LoadedModel | Object3D;

/** By their indices in a skeleton. Undefined for a node of the file that isn't in the scene. */
export type Joints = readonly (Object3D | undefined)[];

export interface Hierarchy {
  root: Object3D;
  animations: AnimationClip[];
  /** The file's nodes, then what the game has added to them. */
  joints: Joints;
  names: string[];
  file: GltfFile | undefined;
}

const knownParents = new WeakMap<Joints, readonly (Object3D | null)[]>();

/** The object that each joint was under when its model was read, which is where the skeleton has it. */
export function parentsOf(joints: Joints): readonly (Object3D | null)[] {
  return knownParents.get(joints) ?? joints.map((joint) => joint?.parent ?? null);
}

export function rootOf(model: ModelSource): Object3D {
  const root = "isObject3D" in model ? model : (model as Partial<LoadedModel>).scene;
  if (!root) throw new TypeError("A model must be an Object3D, or have one as its scene. Was the loader awaited?");
  return root;
}

/** Objects that Boresight added, such as an attached gun, are no part of the character. */
export function isAttached(object: Object3D): boolean {
  return object.userData.boresightAttached === true;
}

/** The mark is in userData, so that a clone has it too. */
export function markAttached(object: Object3D): void {
  object.userData.boresightAttached = true;
}

/** For each further skin on a bone, FBXLoader hangs a copy under it, with the same ID. This gives the file's own. */
export function originalOf(bone: Object3D & { ID?: number }): Object3D {
  const parent: (Object3D & { ID?: number }) | null = bone.parent;
  return parent && bone.ID !== undefined && bone.ID === parent.ID ? originalOf(parent) : bone;
}

/** Parents first. */
function descendantsOf(object: Object3D): Object3D[] {
  return object.children
    .filter((child) => !isAttached(child) && !isNormalizedRig(child) && originalOf(child) === child)
    .flatMap((child) => [child, ...descendantsOf(child)]);
}

/** GLTFLoader rewrites a name, and keeps the file's in userData. FBXLoader does the same. A scene is no node. */
export function nameOf(object: Object3D): string {
  const original: unknown = object.userData.name ?? object.userData.originalName;
  if (typeof original === "string") return original;
  const isScene =
    "isGroup" in object &&
    (!object.parent || isAttached(object.parent)) &&
    object.children.some((child) => "name" in child.userData);
  return isScene ? "" : object.name;
}

/** The objects that aren't the file's, but carry one of its nodes or are carried by one, such as a socket or a gun. */
function addedAmong(objects: readonly Object3D[], nodes: Joints, file: GltfFile): Object3D[] {
  const indices = new Map<Object3D | null | undefined, number>(nodes.map((node, index) => [node, index]));
  const carriers = new Set<Object3D>();
  for (const node of nodes) node?.traverseAncestors((ancestor) => carriers.add(ancestor));
  const added = new Set<Object3D | null>();
  return objects.filter((object) => {
    if (indices.has(object)) return false;
    const holder = indices.get(object.parent);
    const isCarried = holder === undefined ? added.has(object.parent) : !file.isPartOf(holder, object);
    const isOfUse = (): boolean => object.name !== "" || object.getObjectByProperty("isMesh", true) !== undefined;
    return (carriers.has(object) || (isCarried && isOfUse())) && added.add(object);
  });
}

/** A rig's names must go on finding what they found in the file, so nothing else may take the name of a node. */
function namesOf(nodes: Joints, added: readonly Object3D[], file: GltfFile): string[] {
  const inFile = file.nodes.map(({ name = "" }) => name);
  const taken = new Set(inFile.filter((_, index) => nodes[index]));
  const ofAdded = added.map((object) => [nameOf(object), object.name].find((name) => !taken.has(name)) ?? "");
  for (const name of ofAdded) taken.add(name);
  return [...inFile.map((name, index) => (!nodes[index] && taken.has(name) ? "" : name)), ...ofAdded];
}

function listJoints(root: Object3D, file: GltfFile | undefined): Pick<Hierarchy, "joints" | "names"> {
  const objects = descendantsOf(root);
  if (!file) return { joints: objects, names: objects.map(nameOf) };
  const nodes = file.identify(objects, root);
  if (nodes.length > 0 && !nodes.some(Boolean)) {
    throw new RangeError(
      "The scene holds none of its file's nodes. Give the object that they are under, as in { ...gltf, scene: gltf.scenes[1] }.",
    );
  }
  const added = addedAmong(objects, nodes, file);
  return { joints: [...nodes, ...added], names: namesOf(nodes, added, file) };
}

export function readHierarchy(source: ModelSource): Hierarchy {
  const root = rootOf(source);
  const {
    animations = root.animations,
    scenes = [],
    parser,
  }: Partial<LoadedModel> = "isObject3D" in source ? {} : source;
  const file = parser && new GltfFile(parser, scenes);
  const { joints, names } = listJoints(root, file);
  knownParents.set(joints, parentsOf(joints));
  return { root, animations, joints, names, file };
}
