// The weapons that are part of a character's model. It may carry a whole armoury in one hand.
import type { Mount } from "boresight";
import type { Character } from "boresight/three";
import type { Object3D } from "three";
import { holds } from "./branches";
import type { Model } from "./models";
import { propose } from "./setup";

/** The joints that set-up would aim, other than hands, where hiding one would hide no more than a prop. */
export function weaponJointsOf(body: Model): string[] {
  const found = propose(body).presets.flatMap(({ rig }) => {
    const arms = rig.arms.flatMap(({ upper, lower, hand }) => [upper, lower, hand]);
    return rig.mounts.map(({ muzzle }) => muzzle.joint).filter((joint) => !arms.includes(joint));
  });
  return [...new Set(found)].filter((joint) => body.character.joint(joint).getObjectByProperty("isMesh", true));
}

/** Those of `weapons` that aren't the mount's. */
export function sparesAmong(weapons: readonly Object3D[], character: Character, mount: Mount): Object3D[] {
  const muzzle = character.joint(mount.muzzle.joint);
  return weapons.filter((weapon) => !holds(weapon, muzzle) && !(weapons.includes(muzzle) && holds(muzzle, weapon)));
}

/** By layers, since set-up passes over what isn't `visible`. */
export function showAllBut(weapons: readonly Object3D[], hidden: readonly Object3D[]): void {
  for (const weapon of weapons) weapon.traverse(({ layers }) => layers.enable(0));
  for (const weapon of hidden) weapon.traverse(({ layers }) => layers.disable(0));
}
