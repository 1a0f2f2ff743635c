// Writes a loaded model as a valid GLB. three.js's loaders give much that draws well but that glTF doesn't allow.
import {
  BufferAttribute,
  Camera,
  Light,
  MathUtils,
  Matrix4,
  Mesh,
  MeshLambertMaterial,
  MeshPhongMaterial,
  MeshStandardMaterial,
  Scene,
  Skeleton,
  SkinnedMesh,
  Texture,
  type AnimationClip,
  type Bone,
  type BufferGeometry,
  type Material,
  type Object3D,
} from "three";
import { GLTFExporter, type GLTFWriter } from "three/addons/exporters/GLTFExporter.js";
import { mergeGroups } from "three/addons/utils/BufferGeometryUtils.js";

const INFLUENCES = 4;
/** What three.js and Boresight note on an object. The rest of `userData` is the file's own extras. */
const NOTES = ["name", "originalName", "transformData", "gltfExtensions", "boresightAttached"];

function everyObject(root: Object3D): Object3D[] {
  const objects: Object3D[] = [];
  root.traverse((object) => objects.push(object));
  return objects;
}

/** For each further skin on a bone, FBXLoader hangs a copy under it, with the same ID. */
function originalOf(bone: Object3D & { ID?: number }): Object3D {
  const parent: (Object3D & { ID?: number }) | null = bone.parent;
  return parent && bone.ID !== undefined && bone.ID === parent.ID ? originalOf(parent) : bone;
}

/** To the file's own bones, by matrices whose last row is exact, as glTF demands and FBX's rounding doesn't leave it. */
function rebind(mesh: SkinnedMesh): void {
  const { bones, boneInverses } = mesh.skeleton;
  const inverses = boneInverses.map((inverse) => {
    const matrix = inverse.clone().multiply(mesh.bindMatrix);
    Object.assign(matrix.elements, { 3: 0, 7: 0, 11: 0, 15: 1 });
    return matrix;
  });
  mesh.bind(new Skeleton(bones.map(originalOf) as Bone[], inverses), new Matrix4());
}

/** Takes out what doesn't show. A hidden bone stays where a skin that shows needs it. */
function prune(root: Object3D, hidden: readonly Object3D[]): void {
  for (const object of hidden) object.visible = false;
  const [shown, needed] = [new Set<Object3D>(), new Set<Object3D>()];
  root.traverseVisible((object) => shown.add(object));
  for (const mesh of shown) {
    if (!(mesh instanceof SkinnedMesh)) continue;
    rebind(mesh as SkinnedMesh);
    for (const bone of mesh.skeleton.bones) {
      needed.add(bone);
      bone.traverseAncestors((above) => needed.add(above));
    }
  }
  for (const object of everyObject(root)) {
    const isScenery = object instanceof Light || (object instanceof Camera && object.children.length === 0);
    const isSpare = !shown.has(object) || originalOf(object) !== object || isScenery;
    if (isSpare && !needed.has(object)) object.removeFromParent();
  }
}

/** Each vertex names a joint once, its weights sum to 1, and a slot without weight is joint 0. */
function tidyWeights(geometry: BufferGeometry): void {
  const { skinIndex, skinWeight } = geometry.attributes;
  if (!skinIndex || !skinWeight) return;
  const joints = new Uint16Array(INFLUENCES * skinIndex.count);
  const weights = new Float32Array(joints.length);
  for (let vertex = 0; vertex < skinIndex.count; vertex++) {
    const shares = new Map<number, number>();
    for (let slot = 0; slot < INFLUENCES; slot++) {
      const [joint, weight] = [skinIndex.getComponent(vertex, slot), skinWeight.getComponent(vertex, slot)];
      if (weight > 0) shares.set(joint, (shares.get(joint) ?? 0) + weight);
    }
    if (shares.size === 0) shares.set(0, 1);
    const total = [...shares.values()].reduce((sum, weight) => sum + weight);
    joints.set([...shares.keys()], INFLUENCES * vertex);
    weights.set(
      [...shares.values()].map((weight) => weight / total),
      INFLUENCES * vertex,
    );
  }
  geometry.setAttribute("skinIndex", new BufferAttribute(joints, INFLUENCES));
  geometry.setAttribute("skinWeight", new BufferAttribute(weights, INFLUENCES));
}

function widthOf(map: Texture | null): number {
  return (map?.image as ImageBitmap | null | undefined)?.width ?? 0;
}

/** FBX and OBJ files have the older materials, with unbounded colours and maps that may have failed to load. */
function toStandard(material: Material): Material {
  if (!(material instanceof MeshPhongMaterial || material instanceof MeshLambertMaterial)) return material;
  const loaded = (map: Texture | null): Texture | null => (widthOf(map) > 0 ? map : null);
  const { name, side, vertexColors, alphaTest } = material;
  // Some FBX exporters write an opaque material in a way that FBXLoader takes for a wholly clear one.
  const opacity = MathUtils.clamp(material.opacity || 1, 0, 1);
  const made = new MeshStandardMaterial({ name, side, vertexColors, alphaTest, opacity });
  made.transparent = opacity < 1 || loaded(material.alphaMap) !== null;
  const bounded = (parts: number[]): number[] => parts.map((part) => MathUtils.clamp(part, 0, 1));
  made.color.fromArray(bounded(material.color.toArray()));
  made.emissive.fromArray(bounded(material.emissive.clone().multiplyScalar(material.emissiveIntensity).toArray()));
  for (const key of ["map", "normalMap", "emissiveMap", "aoMap"] as const) made[key] = loaded(material[key]);
  return made;
}

/** glTF refuses a texture on a mesh without the coordinates for it. three.js reads those as zeros. */
function addMissingCoordinates({ geometry, material }: Mesh): void {
  const maps = [material].flat().flatMap((each) => Object.values(each).filter((value) => value instanceof Texture));
  const zeros = (): BufferAttribute =>
    new BufferAttribute(new Float32Array(2 * (geometry.attributes.position?.count ?? 0)), 2);
  for (let channel = Math.max(-1, ...maps.map((map) => map.channel)); channel >= 0; channel--) {
    const name = `uv${channel || ""}`;
    if (!geometry.hasAttribute(name)) geometry.setAttribute(name, zeros());
  }
}

function tidyMesh(mesh: Mesh, standardOf: (material: Material) => Material): void {
  const { geometry, material } = mesh;
  if (mesh instanceof SkinnedMesh) tidyWeights(geometry);
  else geometry.deleteAttribute("skinIndex").deleteAttribute("skinWeight");
  const { color } = geometry.attributes;
  if (color?.array instanceof Float32Array && color instanceof BufferAttribute) {
    color.array = color.array.map((part) => MathUtils.clamp(part, 0, 1));
  }
  mesh.material = Array.isArray(material) ? material.map(standardOf) : standardOf(material);
  if (Array.isArray(material)) {
    // Each run of faces would be a primitive, and three.js doesn't draw one that has no material.
    geometry.groups = geometry.groups.filter(({ count, materialIndex = 0 }) => count > 0 && material[materialIndex]);
    if (geometry.groups.length > material.length) mergeGroups(geometry);
  }
  addMissingCoordinates(mesh);
}

/** Loaders rewrite names, and a rig or another clip finds a joint by the file's. */
function restoreName(object: Object3D): void {
  const original: unknown = object.userData.name ?? object.userData.originalName;
  if (typeof original === "string") object.name = original;
  object.userData = Object.fromEntries(Object.entries(object.userData).filter(([key]) => !NOTES.includes(key)));
}

/** The exporter calls a skin's first joint its root, which it needn't be. glTF can do without one. */
function withoutSkinRoots(writer: GLTFWriter): { afterParse: () => void } {
  const { json } = writer as GLTFWriter & { json: { skins?: { skeleton?: number }[] } };
  return { afterParse: () => json.skins?.forEach((skin) => delete skin.skeleton) };
}

/** Uses the model up. The animation's tracks name their objects by `uuid`. */
export async function writeGlb(
  root: Object3D,
  animation: AnimationClip,
  hidden: readonly Object3D[],
): Promise<ArrayBuffer> {
  prune(root, hidden);
  const objects = everyObject(root);
  const standards = new Map<Material, Material>();
  const standardOf = (material: Material): Material => {
    const standard = standards.get(material) ?? toStandard(material);
    // A missing image is read as one white pixel, which as a normal map would tilt every face.
    if (standard instanceof MeshStandardMaterial && widthOf(standard.normalMap) === 1) standard.normalMap = null;
    standards.set(material, standard);
    return standard;
  };
  for (const object of objects) {
    restoreName(object);
    object.quaternion.normalize();
    if (object instanceof Mesh) tidyMesh(object as Mesh, standardOf);
  }
  const kept = new Set(objects.map(({ uuid }) => uuid));
  animation.tracks = animation.tracks.filter(({ name }) => kept.has(name.slice(0, name.indexOf("."))));
  const options = {
    binary: true,
    trs: true,
    onlyVisible: false,
    animations: animation.tracks.length > 0 ? [animation] : [],
  };
  return (await new GLTFExporter()
    .register(withoutSkinRoots)
    .parseAsync(new Scene().add(root), options)) as ArrayBuffer;
}
