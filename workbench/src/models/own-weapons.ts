// The weapons that are part of a character's model. It may carry a whole armoury in one hand.
import type { Mount } from "boresight";
import type { Character } from "boresight/three";
import type { Object3D, SkinnedMesh } from "three";
import { holds } from "./branches";
import type { Model } from "./models";
import { propose } from "./setup";

const skins = new WeakMap<Object3D, Object3D[]>();

function followsOnly(joint: Object3D, { geometry, skeleton }: SkinnedMesh): boolean {
  const isWithin = skeleton.bones.map((bone) => holds(joint, bone));
  const [indices, weights] = [geometry.getAttribute("skinIndex"), geometry.getAttribute("skinWeight")];
  for (let vertex = 0; vertex < indices.count; vertex++) {
    for (let at = 0; at < indices.itemSize; at++) {
      if (weights.getComponent(vertex, at) > 0 && !isWithin[indices.getComponent(vertex, at)]) return false;
    }
  }
  return true;
}

/** A skinned gun's meshes lie elsewhere in the scene than its joint. */
function skinsOf(joint: Object3D): Object3D[] {
  let root = joint;
  while (root.parent) root = root.parent;
  const meshes = (): SkinnedMesh[] => root.getObjectsByProperty("isSkinnedMesh", true) as SkinnedMesh[];
  const found = skins.get(joint) ?? meshes().filter((mesh) => followsOnly(joint, mesh));
  skins.set(joint, found);
  return found;
}

/** The joints that set-up would aim, other than hands, where hiding one would hide no more than a prop. */
export function weaponJointsOf(body: Model): string[] {
  const { presets } = propose(body);
  const found = presets.flatMap(({ rig }) => {
    const arms = rig.arms.flatMap(({ upper, lower, hand }) => [upper, lower, hand]);
    return rig.mounts.map(({ muzzle }) => muzzle.joint).filter((joint) => !arms.includes(joint));
  });
  return [...new Set(found)].filter((name) => {
    const joint = body.character.joint(name);
    // First-person arms have one gun, whose skinned magazine may look like another.
    const isBody = !presets[0]?.rig.viewmodel.enabled;
    return joint.getObjectByProperty("isMesh", true) ?? (isBody && skinsOf(joint).length > 0);
  });
}

/** Those of `weapons` that aren't the mount's. */
export function sparesAmong(weapons: readonly Object3D[], character: Character, mount: Mount): Object3D[] {
  const muzzle = character.joint(mount.muzzle.joint);
  return weapons.filter((weapon) => !holds(weapon, muzzle) && !(weapons.includes(muzzle) && holds(muzzle, weapon)));
}

/** By layers, since set-up passes over what isn't `visible`. */
export function showAllBut(weapons: readonly Object3D[], hidden: readonly Object3D[]): void {
  const withSkins = (joints: readonly Object3D[]): Object3D[] => joints.flatMap((joint) => [joint, ...skinsOf(joint)]);
  for (const weapon of withSkins(weapons)) weapon.traverse(({ layers }) => layers.enable(0));
  for (const weapon of withSkins(hidden)) weapon.traverse(({ layers }) => layers.disable(0));
}
