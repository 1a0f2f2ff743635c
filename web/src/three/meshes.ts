// three.js's meshes, as set-up reads them.
import type {
  BufferAttribute,
  InterleavedBufferAttribute,
  Matrix4,
  Mesh as ThreeMesh,
  Object3D,
  SkinnedMesh,
} from "three";
import type { Mesh, Skin } from "../setup.js";
import { isAttached } from "./source.js";

type JointOf = (object: Object3D) => number | undefined;

/** Undoes interleaving and quantisation. */
function numbersOf(attribute: BufferAttribute | InterleavedBufferAttribute, width: number): Float32Array {
  return Float32Array.from({ length: attribute.count * width }, (_, at) =>
    attribute.getComponent(Math.floor(at / width), at % width),
  );
}

function affinePart(matrix: Matrix4): number[] {
  return matrix.elements.filter((_, index) => index % 4 !== 3);
}

function skinOf(mesh: SkinnedMesh, jointOf: JointOf): Skin | undefined {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  const joints = mesh.skeleton.bones.map(jointOf).filter((joint) => joint !== undefined);
  if (!skinIndex || !skinWeight || joints.length < mesh.skeleton.bones.length) return undefined;
  return {
    joints,
    inverseBinds: mesh.skeleton.boneInverses.flatMap((inverse) =>
      affinePart(inverse.clone().multiply(mesh.bindMatrix)),
    ),
    influences: numbersOf(skinIndex, 4),
    weights: numbersOf(skinWeight, 4),
  };
}

function meshOf(mesh: ThreeMesh, joint: number, jointOf: JointOf): Mesh[] {
  const {
    attributes: { position },
    index,
  } = mesh.geometry;
  if (!position) return [];
  const indices = index?.array ?? Uint32Array.from({ length: position.count }, (_, vertex) => vertex);
  const skin = "isSkinnedMesh" in mesh ? skinOf(mesh as SkinnedMesh, jointOf) : undefined;
  return [{ name: mesh.name, joint, positions: numbersOf(position, 3), indices, skin }];
}

/** A mesh that isn't a joint itself is one of the primitives of the joint above it. */
export function meshesUnder(object: Object3D, jointOf: JointOf, holder?: number): Mesh[] {
  if (isAttached(object)) return [];
  const joint = jointOf(object) ?? holder;
  const own = "isMesh" in object && joint !== undefined ? meshOf(object as ThreeMesh, joint, jointOf) : [];
  return [...own, ...object.children.flatMap((child) => meshesUnder(child, jointOf, joint))];
}
