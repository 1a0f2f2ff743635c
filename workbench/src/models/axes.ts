// The stage is in metres, with +Y up and the character facing +Z, whatever the model's own space.
import type { Rig } from "boresight";
import { Matrix4, Vector3 } from "three";

type Space = Rig["space"];

export const AXES = ["+x", "-x", "+y", "-y", "+z", "-z"] as const;
export type Axis = (typeof AXES)[number];

/** As set-up's options name them. */
export const HINTS = {
  "+x": "positive_x",
  "-x": "negative_x",
  "+y": "positive_y",
  "-y": "negative_y",
  "+z": "positive_z",
  "-z": "negative_z",
} as const;

export function vectorOf(axis: Axis): Vector3 {
  const index = AXES.indexOf(axis);
  return new Vector3().setComponent(Math.floor(index / 2), index % 2 ? -1 : 1);
}

/** The nearest. */
export function axisOf(vector: Vector3): Axis {
  return AXES.reduce((best, axis) => (vectorOf(axis).dot(vector) > vectorOf(best).dot(vector) ? axis : best));
}

/** Where three.js, which is right-handed, shows a character's right. Undefined for parallel axes. */
export function rightOf(forward: Axis, up: Axis): Axis | undefined {
  const right = vectorOf(forward).cross(vectorOf(up));
  return AXES.find((axis) => vectorOf(axis).dot(right) > 0);
}

export function modelToStage({ forward, up, units_per_metre }: Space): Matrix4 {
  const [y, z] = [vectorOf(up), vectorOf(forward)];
  const stageToModel = new Matrix4().makeBasis(y.clone().cross(z), y, z);
  return stageToModel.scale(new Vector3().setScalar(units_per_metre)).invert();
}
