// A character's size, which the range's camera, collider and steps are suited to.
import { Pose, type Rig } from "boresight";
import { Box3, Matrix4, Vector3 } from "three";
import { modelToStage } from "../models/axes";
import type { Model } from "../models/models";
import { JointPath } from "./posed";

/** The range is laid out for a person of this size. */
export const PERSON = { eyeM: 1.62, armM: 0.55, legM: 0.85, headHalfWidthM: 0.1 };
/** Soles that are nearer to the model's origin than this share of its height were meant to stand on it. */
const NEAR_THE_FLOOR = 0.1;

export interface Build extends Readonly<typeof PERSON> {
  /** From model space to metres, with the feet at the origin, +Y up and the face toward +Z. */
  toStand: Matrix4;
  /** Between the shoulders at rest, in those metres. */
  chest: Vector3;
}

function meanOf(points: readonly Vector3[]): Vector3 {
  return points.reduce((sum, each) => sum.addScaledVector(each, 1 / points.length), new Vector3());
}

/** First-person arms have no body, and go with a person's. */
export function buildOf({ character, bounds }: Model, rig: Rig): Build {
  const rest = new Pose(character.skeleton);
  const toStand = modelToStage(rig.space);
  const placeOf = (joint: string, point = [0, 0, 0]): Vector3 =>
    new Vector3(...point).applyMatrix4(new JointPath(character, joint).matrixIn(rest)).applyMatrix4(toStand);
  const lengthOf = (...joints: (string | undefined)[]): number | undefined => {
    if (!joints.every(Boolean)) return undefined;
    const [start, middle, end] = joints.map((joint) => placeOf(joint ?? "")) as [Vector3, Vector3, Vector3];
    return start.distanceTo(middle) + middle.distanceTo(end);
  };

  const { min, max } = bounds.clone().applyMatrix4(toStand);
  const centre = rig.hips.joint ? placeOf(rig.hips.joint) : min.clone().lerp(max, 0.5);
  const floor = Math.abs(min.y) < NEAR_THE_FLOOR * (max.y - min.y) ? 0 : min.y;
  toStand.premultiply(new Matrix4().setPosition(-centre.x, -floor, -centre.z));

  const eyeHeightM = rig.eye.joint || rig.eye.position.some(Boolean) ? placeOf(rig.eye.joint, rig.eye.position).y : 0;
  const eyeM = eyeHeightM > 0 ? eyeHeightM : max.y - floor;
  const scale = eyeM / PERSON.eyeM;
  const head = rig.clearance.shapes.filter(({ joint }) => joint === rig.body.look.at(-1)?.joint);
  const skull = new Box3().setFromPoints(head.flatMap(({ joint, points }) => points.map((at) => placeOf(joint, at))));
  const [[arm], [leg]] = [rig.arms, rig.hips.legs];
  const build = {
    toStand,
    chest: meanOf(rig.arms.map(({ upper }) => placeOf(upper))),
    eyeM,
    armM: lengthOf(arm?.upper, arm?.lower, arm?.hand) ?? scale * PERSON.armM,
    legM: lengthOf(leg?.upper, leg?.lower, leg?.foot) ?? scale * PERSON.legM,
    headHalfWidthM: skull.isEmpty() ? scale * PERSON.headHalfWidthM : Math.max(-skull.min.x, skull.max.x),
  };
  rest.dispose();
  return rig.viewmodel.enabled ? { ...build, ...PERSON } : build;
}
