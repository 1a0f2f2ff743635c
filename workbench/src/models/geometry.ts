// A rig's vectors and transforms, to and from three.js's.
import type { Mount } from "boresight";
import { Matrix4, Quaternion, Vector3 } from "three";

export type Triple = [number, number, number];

/** Keeps rounding noise out of the file. */
export function tidyNumber(value: number): number {
  return Number(Number(value.toPrecision(7)).toFixed(9)) || 0;
}

export function tidy(vector: Vector3): Triple {
  return vector.toArray().map(tidyNumber) as Triple;
}

export function point(given: Triple, matrix: Matrix4): Triple {
  return tidy(new Vector3(...given).applyMatrix4(matrix));
}

export function direction(given: Triple, matrix: Matrix4): Triple {
  return tidy(new Vector3(...given).transformDirection(matrix));
}

/** From the gun's coordinates to those of the joint that holds it. */
export function attachmentMatrix({ translation, rotation, scale }: Mount["attachment"]): Matrix4 {
  return new Matrix4().compose(
    new Vector3(...translation),
    new Quaternion(...rotation).normalize(),
    new Vector3(...scale),
  );
}

/** A mirror is given as set-up gives it, by a scale that is negative on every axis. */
export function attachmentWith(attachment: Mount["attachment"], matrix: Matrix4): Mount["attachment"] {
  const [translation, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  const sign = Math.sign(matrix.determinant());
  matrix.clone().scale(new Vector3().setScalar(sign)).decompose(translation, rotation, scale);
  return {
    ...attachment,
    translation: tidy(translation),
    rotation: rotation.toArray().map(tidyNumber) as typeof attachment.rotation,
    scale: tidy(scale.multiplyScalar(sign)),
  };
}
