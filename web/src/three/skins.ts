// Object3D.clone leaves a skinned mesh bound to the original's bones, where posing the clone would never move it.
import { Skeleton, type Bone, type Object3D, type SkinnedMesh } from "three";
import { originalOf, type Hierarchy } from "./source.js";
import { isWithin } from "./transforms.js";

/** The model's own joint for each of another copy's bones, where it has one. */
function counterpartsOf(bones: readonly Bone[], { joints, file }: Hierarchy): (Object3D | undefined)[] {
  const nodes = file?.identify(bones);
  if (nodes) return bones.map((bone) => joints[nodes.indexOf(bone)]);
  const pathOf = (object: Object3D | null): string =>
    object && "isBone" in object ? `${pathOf(originalOf(object).parent)}/${object.name}` : "";
  const paths = joints.map((joint) => pathOf(joint ?? null));
  return bones.map((bone) => joints[paths.indexOf(pathOf(bone))]);
}

/** Binds each skin that has none of its bones in the model to the model's own, as SkeletonUtils.clone would have. */
export function rebindSkins(hierarchy: Hierarchy): void {
  const { root } = hierarchy;
  const rebound = new Map<Skeleton, Skeleton>();
  root.traverse((object) => {
    if (!("isSkinnedMesh" in object)) return;
    const mesh = object as SkinnedMesh;
    const { skeleton } = mesh as Partial<SkinnedMesh>;
    if (!skeleton || skeleton.bones.some((bone) => isWithin(bone, root))) return;
    if (!rebound.has(skeleton)) {
      const own = counterpartsOf(skeleton.bones, hierarchy);
      const bones = skeleton.bones.map((bone, index) => (own[index] ?? bone) as Bone);
      rebound.set(skeleton, own.some(Boolean) ? new Skeleton(bones, skeleton.boneInverses) : skeleton);
    }
    mesh.skeleton = rebound.get(skeleton) ?? skeleton;
  });
}
