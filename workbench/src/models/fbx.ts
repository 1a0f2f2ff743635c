// Lays an FBX file out as the command line does, so that a rig means the same in both.
import type { LoadedModel } from "boresight/three";
import { Group, Matrix4, Mesh, Vector3, type LoadingManager, type Object3D } from "three";
import { FBXLoader, fbxTree } from "three/addons/loaders/FBXLoader.js";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { isBinaryFbx } from "./damage";

type FbxObject = Object3D & { ID?: number };

/** The file as FBXLoader alone gives it. */
export interface FbxSpace {
  /** From its own units and axes to metres with Y up. */
  toModel: Matrix4;
  /** In the order that "#12" would count them there. */
  joints: Object3D[];
}

function setting(name: string, fallback: number): number {
  return Number(fbxTree.GlobalSettings?.[name]?.value ?? fallback);
}

function axisSetting(name: string, fallback: number): Vector3 {
  const axis = setting(name, fallback);
  const sign = setting(`${name}Sign`, 1) < 0 ? -1 : 1;
  return new Vector3(Number(axis === 0), Number(axis === 1), Number(axis === 2)).multiplyScalar(sign);
}

/** Takes the file's side, up and front to X, Y and Z, through a mirror where they are left-handed. */
function makeRoot(): Group {
  const axes = new Matrix4().makeBasis(
    axisSetting("CoordAxis", 0),
    axisSetting("UpAxis", 1),
    axisSetting("FrontAxis", 2),
  );
  const [handedness, metres] = [axes.determinant(), setting("UnitScaleFactor", 1) / 100];
  if (handedness === 0 || !(metres > 0)) {
    throw new Error("Its global settings must give three different axes and a unit over 0.");
  }
  const root = new Group();
  root.quaternion.setFromRotationMatrix(axes.scale(new Vector3().setScalar(handedness)).transpose());
  root.scale.setScalar(metres * handedness);
  // Clips find their nodes by `name`, and a node of the file may have this one.
  root.userData.originalName = "RootNode";
  return root;
}

/** The command line numbers a node's children in the order that the file links them, and has no nodes of its own. */
function sortAsLinked(root: Object3D): void {
  const links = fbxTree.Connections?.connections ?? [];
  const places = new Map(links.map(([child, parent], place) => [`${child} ${parent}`, place]));
  root.traverse((parent: FbxObject) => {
    const placeOf = ({ ID }: FbxObject): number => places.get(`${ID ?? 0} ${parent.ID ?? 0}`) ?? links.length;
    parent.remove(...parent.children.filter(({ ID }: FbxObject) => ID === undefined));
    parent.children.sort((a, b) => placeOf(a) - placeOf(b));
  });
}

/** The loader hangs a copy under a bone for each further skin, with the same ID. */
function jointsUnder(parent: FbxObject): Object3D[] {
  const own = parent.children.filter(({ ID }: FbxObject) => ID === undefined || ID !== parent.ID);
  return own.flatMap((child) => [child, ...jointsUnder(child)]);
}

/** In the file's units, and in those of normals, UVs and weights. */
const SAME_VERTEX = 1e-5;

/** The loader gives every corner a vertex of its own. The command line joins them, and set-up's measures count them. */
export function joinVertices(object: Object3D): void {
  const mesh = object instanceof Mesh ? (object as Mesh) : undefined;
  if (mesh?.geometry.hasAttribute("position")) mesh.geometry = mergeVertices(mesh.geometry, SAME_VERTEX);
}

/**
 * FBXLoader refuses a text file where any of twenty letters among its first 200 happens to be that of a binary file's
 * header. A comment takes their place.
 */
function withPlainStart(bytes: ArrayBuffer): ArrayBuffer {
  if (isBinaryFbx(bytes)) return bytes;
  return new TextEncoder().encode(`${";".repeat(256)}\n${new TextDecoder().decode(bytes)}`).buffer;
}

export function readFbx(bytes: ArrayBuffer, manager: LoadingManager): { model: LoadedModel; fbx: FbxSpace } {
  const top = new FBXLoader(manager).parse(withPlainStart(bytes), "");
  const root = makeRoot();
  // Where the file has one node at its top, the loader returns that in place of a scene.
  for (const node of "ID" in top ? [top] : [...top.children]) root.add(node);
  const joints = jointsUnder(root);
  sortAsLinked(root);
  root.traverse(joinVertices);
  root.updateMatrix();
  // For a rotation curve without keys, the loader makes a track with one number in place of four.
  for (const clip of top.animations) {
    clip.tracks = clip.tracks.filter((track) => !track.name.endsWith(".quaternion") || track.getValueSize() === 4);
  }
  return { model: { scene: new Group().add(root), animations: top.animations }, fbx: { toModel: root.matrix, joints } };
}
