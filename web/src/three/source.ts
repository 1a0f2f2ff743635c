// Lists a loaded model's joints, as the file numbered and named them where that is known.
import type { AnimationClip, Object3D } from "three";
import type { SetupInput } from "../setup.js";

/** What GLTFLoader gives. With its parser, joints keep their indices in the file, and a VRM's humanoid map is used. */
export interface LoadedModel {
  scene: Object3D;
  animations?: AnimationClip[];
  /** As they were loaded. With them, `scene` may be a clone. */
  scenes?: Object3D[];
  parser?: { json: unknown; associations: ReadonlyMap<unknown, { nodes?: number } | undefined> };
}

/** Model space is that of the root's children. A bare object's clips are its `animations`, where FBXLoader puts them. */
export type ModelSource = LoadedModel | Object3D;

type VrmBones = Record<string, { node?: number }> | { bone?: string; node?: number }[];

interface Document {
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: { name?: string; children?: number[] }[];
  extensions?: Record<string, { humanoid?: { humanBones?: VrmBones } } | undefined>;
}

export interface Hierarchy extends Pick<SetupInput, "humanoid" | "space"> {
  root: Object3D;
  animations: AnimationClip[];
  /** Undefined for a node of the file that isn't in the scene. */
  joints: (Object3D | undefined)[];
  names: string[];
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

function descendantsOf(object: Object3D): Object3D[] {
  return object.children
    .filter((child) => !isAttached(child) && originalOf(child) === child)
    .flatMap((child) => [child, ...descendantsOf(child)]);
}

/** GLTFLoader rewrites a name, and keeps the file's in userData. FBXLoader does the same. */
function nameOf(object: Object3D): string {
  const original: unknown = object.userData.name ?? object.userData.originalName;
  return typeof original === "string" ? original : object.name;
}

/**
 * Walks the file and the scene together, since nodes that share a mesh may share their association too. `root` is the
 * `loaded` scene, or a clone of it.
 */
function numberNodes(
  root: Object3D,
  loaded: Object3D,
  document: Document,
  isNode: (object: Object3D) => boolean,
): (Object3D | undefined)[] {
  const joints: (Object3D | undefined)[] = (document.nodes ?? []).map(() => undefined);
  const visit = (object: Object3D, original: Object3D, indices: number[] = []): void => {
    const children = original.children.filter(isNode);
    indices.forEach((index, place) => {
      const child = children[place];
      const joint = (joints[index] = child && object.children[original.children.indexOf(child)]);
      if (child && joint) visit(joint, child, document.nodes?.[index]?.children);
    });
  };
  visit(root, loaded, document.scenes?.[document.scene ?? 0]?.nodes);
  return joints;
}

/** VRM 0 lists its bones, names two of the thumb's differently, and faces -Z. */
function readVrm({ extensions = {} }: Document): Pick<SetupInput, "humanoid" | "space"> {
  const bones = (extensions.VRMC_vrm ?? extensions.VRM)?.humanoid?.humanBones ?? {};
  const isOld = Array.isArray(bones);
  const renamed = (role = ""): string =>
    role.replace("ThumbProximal", "ThumbMetacarpal").replace("ThumbIntermediate", "ThumbProximal");
  const roles = isOld ? bones.map((each) => [renamed(each.bone), each] as const) : Object.entries(bones);
  return {
    humanoid: Object.fromEntries(roles.flatMap(([role, { node = -1 }]) => (node < 0 ? [] : [[role, node]]))),
    space: isOld ? { forward: "negative_z", right: "positive_x" } : {},
  };
}

export function readHierarchy(source: ModelSource): Hierarchy {
  const {
    scene: root,
    animations = root.animations,
    scenes = [],
    parser,
  }: LoadedModel = "isObject3D" in source ? { scene: source } : source;
  if (!parser) {
    const joints = descendantsOf(root);
    return { root, animations, joints, names: joints.map(nameOf) };
  }
  const document = parser.json as Document;
  const isNode = (object: Object3D): boolean => parser.associations.get(object)?.nodes !== undefined;
  const loaded = root.children.some(isNode) ? root : (scenes[document.scene ?? 0] ?? root);
  const joints = numberNodes(root, loaded, document, isNode);
  return {
    root,
    animations,
    joints,
    names: (document.nodes ?? []).map((node) => node.name ?? ""),
    ...readVrm(document),
  };
}
