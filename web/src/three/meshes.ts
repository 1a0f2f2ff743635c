// three.js's meshes, as set-up reads them.
import {
  BufferAttribute,
  Matrix4,
  type InterleavedBufferAttribute,
  type Mesh as ThreeMesh,
  type Object3D,
  type SkinnedMesh,
} from "three";
import type { Mesh, Skin } from "../setup.js";
import { isAttached } from "./source.js";
import { matrixWithin } from "./transforms.js";

type JointOf = (object: Object3D) => number | undefined;

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** Clones share their attributes, so a crowd's are unpacked once. */
const unpacked = new WeakMap<Attribute, { version: number; numbers: Float32Array }>();

/** Undoes interleaving and quantisation. */
function numbersOf(attribute: Attribute, width: number): Float32Array {
  const { version } = "data" in attribute ? attribute.data : attribute;
  const known = unpacked.get(attribute);
  if (known?.version === version) return known.numbers;
  const numbers = Float32Array.from({ length: attribute.count * width }, (_, at) =>
    attribute.getComponent(Math.floor(at / width), at % width),
  );
  unpacked.set(attribute, { version, numbers });
  return numbers;
}

function affinePart(matrix: Matrix4): number[] {
  return matrix.elements.filter((_, index) => index % 4 !== 3);
}

/** The vertices of a bone that is gone stay with the bone before it, where they were bound. */
function skinOf({ geometry, skeleton, bindMatrix }: SkinnedMesh, jointOf: JointOf): Skin | undefined {
  const { skinIndex, skinWeight } = geometry.attributes;
  const bound = skeleton.bones.map((bone, index) => {
    const [joint, inverse] = [jointOf(bone), skeleton.boneInverses[index]];
    return joint === undefined || !inverse ? undefined : { joint, inverse };
  });
  const first = bound.find(Boolean);
  if (!skinIndex || !skinWeight || !first) return undefined;
  let last = first;
  const bones = bound.map((bone) => (last = bone ?? last));
  return {
    joints: bones.map(({ joint }) => joint),
    inverseBinds: bones.flatMap(({ inverse }) => affinePart(inverse.clone().multiply(bindMatrix))),
    influences: numbersOf(skinIndex, 4),
    weights: numbersOf(skinWeight, 4),
  };
}

function meshOf(mesh: ThreeMesh, holder: Object3D, jointOf: JointOf): Mesh[] {
  const {
    attributes: { position },
    index,
  } = mesh.geometry;
  const joint = jointOf(holder);
  if (!position || joint === undefined) return [];
  const indices = index?.array ?? Uint32Array.from({ length: position.count }, (_, vertex) => vertex);
  const skin = "isSkinnedMesh" in mesh ? skinOf(mesh as SkinnedMesh, jointOf) : undefined;
  const toHolder = matrixWithin(mesh, holder, new Matrix4());
  let positions = numbersOf(position, 3);
  if (!skin && !toHolder.equals(new Matrix4())) {
    positions = positions.slice();
    new BufferAttribute(positions, 3).applyMatrix4(toHolder);
  }
  return [{ name: mesh.name, joint, positions, indices, skin }];
}

/** A mesh that isn't a joint itself is one of the primitives of the joint above it. */
export function meshesUnder(object: Object3D, jointOf: JointOf, above = object): Mesh[] {
  if (isAttached(object)) return [];
  const holder = jointOf(object) === undefined ? above : object;
  const own = "isMesh" in object ? meshOf(object as ThreeMesh, holder, jointOf) : [];
  return [...own, ...object.children.flatMap((child) => meshesUnder(child, jointOf, holder))];
}
