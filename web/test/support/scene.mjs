// Judges a posed model by three.js's world matrices alone.
import assert from "node:assert/strict";
import { AnimationMixer, MathUtils, Vector3 } from "three";
import { angleDeg, MAX_AIM_ERROR_DEG } from "../../../tests/cli/support/judge.mjs";

export const FRAME_S = 1 / 60;

/** Plays the clip that set-up looked at, where there is one. */
export function mixerFor({ root, aimingClip }) {
  const mixer = new AnimationMixer(root);
  if (aimingClip) mixer.clipAction(aimingClip).play();
  return mixer;
}

/** The bore in the world. `given` is the object that should carry it, where the adapter isn't trusted to know. */
export function boreOf({ character, rig, mount = 0 }, given) {
  const { joint, position, forward } = rig.mounts[mount].muzzle;
  const object = given ?? character.joint(joint);
  object.updateWorldMatrix(true, false);
  return {
    origin: new Vector3(...position).applyMatrix4(object.matrixWorld),
    direction: new Vector3(...forward).transformDirection(object.matrixWorld),
  };
}

export function missDeg(aim, target, given) {
  const { origin, direction } = boreOf(aim, given);
  return angleDeg(direction, target.clone().sub(origin));
}

/** That the last update says that it is on target, and is. */
export function assertHits(aim, target, given, what = "") {
  const miss = missDeg(aim, target, given);
  assert.ok(aim.onTarget && miss < MAX_AIM_ERROR_DEG, `${what}: ${miss} degrees, with flags ${aim.result.flags}`);
}

const axisOf = (word) => new Vector3().setComponent("xyz".indexOf(word.at(-1)), word.startsWith("-") ? -1 : 1);

/** A point in the world, by its direction and distance from a character's chest. */
export function targetAt({ character, rig: { space } }, yawDeg, pitchDeg, distanceM) {
  const [yaw, pitch] = [yawDeg, pitchDeg].map(MathUtils.degToRad);
  const point = new Vector3()
    .addScaledVector(axisOf(space.forward), distanceM * Math.cos(pitch) * Math.cos(yaw))
    .addScaledVector(axisOf(space.right), distanceM * Math.cos(pitch) * Math.sin(yaw))
    .addScaledVector(axisOf(space.up), distanceM * Math.sin(pitch) + 1);
  return character.root.localToWorld(point.multiplyScalar(space.units_per_metre));
}

/** Every object's local transform. */
export function transformsOf(root) {
  const numbers = [];
  root.traverse(({ position, quaternion, scale }) => numbers.push(...position, ...quaternion, ...scale));
  return numbers;
}

export const largestDifference = (a, b) => a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
