// Finds the object that stands for each node of a glTF file, in a scene that the game may have changed or cloned.
import { Matrix4, PropertyBinding, Quaternion, Vector3, type Mesh, type Object3D } from "three";
import { matrixWithin } from "./transforms.js";

export interface GltfParser {
  json: unknown;
  associations: ReadonlyMap<unknown, { nodes?: number } | undefined>;
}

interface Node {
  name?: string;
  children?: number[];
  mesh?: number;
  skin?: number;
  camera?: number;
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
  extras?: { name?: unknown };
  extensions?: object;
  /** GLTFLoader adds it. */
  isBone?: boolean;
}

interface Document {
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: Node[];
  meshes?: { primitives: { attributes: { POSITION?: number } }[] }[];
  accessors?: { count: number }[];
  extensions?: Record<string, unknown>;
}

/** What tells one node from another. Each is undefined where it isn't known. */
interface Traits {
  /** The file's name, which GLTFLoader keeps in userData. */
  label: string | undefined;
  /** The same, where no other node of the file has it. */
  soleLabel: string | undefined;
  /** The loader's name, which is unique until the game changes it. */
  name: string | undefined;
  /** A bone, an empty, or a mesh with its count of vertices. */
  kind: string;
  bone: true | undefined;
  /** Set for a skinned mesh of the scene that is being searched. Where one hangs has no effect, so games move them. */
  skinned?: true | undefined;
  position: string;
  /** The same, where it isn't the parent's origin. */
  offset: string | undefined;
  rotation: string;
  /** The node above, or the scene; and the first of the nodes below. Only nodes that have been found count. */
  parent: number | string | undefined;
  child: number | undefined;
}

/** Strongest first. A node and an object are paired when they alone agree in each of a row's traits. */
const EVIDENCE: readonly (readonly (keyof Traits)[])[] = [
  ["soleLabel"],
  ["label", "name", "kind"],
  ["label", "child"],
  ["label", "parent", "kind", "position", "rotation"],
  ["label", "parent", "kind", "position"],
  ["label", "parent", "kind"],
  ["label", "parent"],
  ["name", "parent", "kind"],
  ["parent", "kind", "position", "rotation"],
  ["parent", "kind", "position"],
  ["kind", "child"],
  ["parent", "bone"],
  ["kind", "offset"],
  ["kind", "skinned"],
];

/** Where nothing tells several apart, the oldest objects stand for the nodes, in order. */
const TIES: typeof EVIDENCE = [
  ["label", "parent", "kind", "position"],
  ["parent", "kind", "position"],
  ["soleLabel", "parent"],
];

function matrixOf({ matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] }: Node): Matrix4 {
  if (matrix) return new Matrix4().fromArray(matrix);
  const [position, size] = [new Vector3().fromArray(translation), new Vector3().fromArray(scale)];
  return new Matrix4().compose(position, new Quaternion().fromArray(rotation), size);
}

function placeOf({ elements }: Matrix4): Pick<Traits, "position" | "offset" | "rotation"> {
  const digits = (numbers: number[]): string => numbers.map((each) => Math.round(each * 1e4)).join();
  const position = digits(elements.slice(12, 15));
  return { position, offset: position === "0,0,0" ? undefined : position, rotation: digits(elements.slice(0, 11)) };
}

function kindOf(object: Object3D): string {
  if ("isBone" in object) return "bone";
  const primitives = "isGroup" in object ? [...object.children].sort((a, b) => a.id - b.id) : [object];
  const mesh = primitives.find((each): each is Mesh => "geometry" in each);
  return mesh ? `mesh of ${mesh.geometry.attributes.position?.count ?? 0}` : object.type;
}

function labelOf(name: unknown): string | undefined {
  return typeof name === "string" && name !== "" ? name : undefined;
}

/** Sorts items by their values of some traits, and leaves out any for which one isn't known. */
function groupBy<T>(items: ReadonlyMap<T, Traits>, traits: readonly (keyof Traits)[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const [item, known] of items) {
    const values = traits.map((trait) => known[trait]);
    if (values.includes(undefined)) continue;
    const key = JSON.stringify(values);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

export class GltfFile {
  readonly document: Document;
  readonly nodes: readonly Node[];
  /** -1 at the top. */
  readonly parents: number[];
  /** Local, as the file has them. */
  readonly matrices: readonly Matrix4[];
  /** The objects that the loader made. It forgets some of them in a file with several scenes. */
  readonly #originals: (Object3D | undefined)[];
  readonly #labelCounts = new Map<string | undefined, number>();

  /** `scenes` are the loader's. */
  constructor(
    { json, associations }: GltfParser,
    readonly scenes: readonly Object3D[],
  ) {
    this.document = json as Document;
    this.nodes = this.document.nodes ?? [];
    this.matrices = this.nodes.map(matrixOf);
    this.parents = this.nodes.map(() => -1);
    this.nodes.forEach(({ children = [] }, index) => {
      for (const child of children) this.parents[child] = index;
      const label = this.#labelOf(index);
      this.#labelCounts.set(label, (this.#labelCounts.get(label) ?? 0) + 1);
    });
    // In older three.js, such as r162, nodes that share a mesh share one association, which names the last of them.
    const claims = this.nodes.map((): Object3D[] => []);
    for (const [object, { nodes = -1 } = {}] of associations) claims[nodes]?.push(object as Object3D);
    this.#originals = claims.map(([object, rival], index) =>
      rival || (labelOf(object?.userData.name) !== this.#labelOf(index) && this.#sharesMesh(index))
        ? undefined
        : object,
    );
  }

  /** What the file's clips call a node: the loader's name for it, or its uuid where it has none. */
  loaderNames(index: number): string[] {
    const original = this.#originals[index];
    const sole = this.#labelCounts.get(this.#labelOf(index)) === 1 ? this.nodes[index]?.name : undefined;
    return [original?.name, sole && PropertyBinding.sanitizeNodeName(sole), original?.uuid].flatMap(
      (name) => labelOf(name) ?? [],
    );
  }

  /** Whether the loader made an object to hold one of a node's primitives, or its camera or light. */
  isPartOf(index: number, object: Object3D): boolean {
    const { mesh, camera, extensions } = this.nodes[index] ?? {};
    const hasParts = (mesh ?? camera ?? extensions) !== undefined;
    const isUnmoved = matrixWithin(object, object.parent, new Matrix4()).equals(new Matrix4());
    return hasParts && isUnmoved && object.userData.name === undefined;
  }

  /** For each node, the one of `objects` that stands for it. They are under `root`, where that is given. */
  identify(objects: readonly Object3D[], root?: Object3D): (Object3D | undefined)[] {
    const present = new Set(objects);
    const found = this.#originals.map((object) => (object && present.has(object) ? object : undefined));
    const indices = new Map<Object3D | null | undefined, number>(found.map((object, index) => [object, index]));
    const scene = this.#sceneOf(objects, root);
    const tops = new Set(this.document.scenes?.[scene]?.nodes);
    const nodes = new Map(found.flatMap((object, index) => (object ? [] : [[index, this.#traitsOfNode(index)]])));
    const oldestFirst = objects.filter((object) => !indices.has(object)).sort((a, b) => a.id - b.id);
    const spare = new Map(oldestFirst.map((object) => [object, this.#traitsOfObject(object)]));

    const isInScene = (index = -1): boolean => index >= 0 && (tops.has(index) || isInScene(this.parents[index]));
    for (const [index, traits] of nodes)
      traits.skinned = (this.nodes[index]?.skin !== undefined && isInScene(index)) || undefined;
    for (const [object, traits] of spare) {
      const isPrimitive = object.parent !== null && spare.get(object.parent)?.kind === traits.kind;
      if (!isPrimitive && object.getObjectByProperty("isSkinnedMesh", true)) traits.skinned = true;
    }

    const noteNeighbours = (): void => {
      const first = (children: number[]): number | undefined => children.sort((a, b) => a - b)[0];
      for (const [index, traits] of nodes) {
        const parent = this.parents[index] ?? -1;
        traits.parent = tops.has(index) ? "scene" : found[parent] && parent;
        traits.child = first((this.nodes[index]?.children ?? []).filter((child) => found[child]));
      }
      for (const [{ parent, children }, traits] of spare) {
        traits.parent = parent === root ? "scene" : indices.get(parent);
        traits.child = first(children.flatMap((child) => indices.get(child) ?? []));
      }
    };
    const pairBy = (traits: readonly (keyof Traits)[], breaksTies: boolean): boolean => {
      const [candidates, before] = [groupBy(spare, traits), nodes.size];
      for (const [key, alike] of groupBy(nodes, traits)) {
        const matches = candidates.get(key) ?? [];
        if (breaksTies ? matches.length < alike.length : matches.length !== 1 || alike.length !== 1) continue;
        alike.forEach((index, place) => {
          const object = (found[index] = matches[place] as Object3D);
          indices.set(object, index);
          nodes.delete(index);
          spare.delete(object);
        });
      }
      return nodes.size < before;
    };
    do noteNeighbours();
    while (EVIDENCE.some((traits) => pairBy(traits, false)) || TIES.some((traits) => pairBy(traits, true)));
    return found;
  }

  #labelOf(index: number): string | undefined {
    const { name, extras } = this.nodes[index] ?? {};
    return labelOf(extras?.name ?? name);
  }

  #sharesMesh(index: number): boolean {
    const { mesh } = this.nodes[index] ?? {};
    return mesh !== undefined && this.nodes.some((node, other) => other !== index && node.mesh === mesh);
  }

  /** The scene that `root` is, or else the one with which it shares the most names. */
  #sceneOf(objects: readonly Object3D[], root: Object3D | undefined): number {
    const names = new Set(objects.map(({ name }) => name).filter(Boolean));
    const likeness = this.scenes.map((scene) => {
      let count = scene === root ? Infinity : 0;
      scene.traverse(({ name }) => (count += Number(names.has(name))));
      return count;
    });
    const usual = this.document.scene ?? 0;
    return likeness.reduce((best, count, scene) => (count > (likeness[best] ?? 0) ? scene : best), usual);
  }

  #traitsOfNode(index: number): Traits {
    const { mesh = -1, isBone } = this.nodes[index] ?? {};
    const primitive = this.document.meshes?.[mesh]?.primitives[0];
    const vertexCount = this.document.accessors?.[primitive?.attributes.POSITION ?? -1]?.count ?? 0;
    const kind = isBone ? "bone" : primitive ? `mesh of ${vertexCount}` : "Object3D";
    return this.#traits(this.#labelOf(index), this.loaderNames(index)[0], kind, this.matrices[index] as Matrix4);
  }

  #traitsOfObject(object: Object3D): Traits {
    const matrix = matrixWithin(object, object.parent, new Matrix4());
    return this.#traits(labelOf(object.userData.name), labelOf(object.name), kindOf(object), matrix);
  }

  #traits(label: string | undefined, name: string | undefined, kind: string, matrix: Matrix4): Traits {
    const soleLabel = this.#labelCounts.get(label) === 1 ? label : undefined;
    const bone = kind === "bone" || undefined;
    return { label, soleLabel, name, kind, bone, ...placeOf(matrix), parent: undefined, child: undefined };
  }
}
