// Judges how a written model holds its attached gun, from its own matrices and vertex bounds.
import assert from "node:assert/strict";
import { Box3, MathUtils, Vector3 } from "three";
import { assertNear } from "./command.mjs";
import { angleDeg } from "./judge.mjs";

/** As every gun that the tests hold is modelled, unless a test turns it. */
export const ALONG_Z = { barrel: new Vector3(0, 0, 1), top: new Vector3(0, 1, 0) };

const UP = new Vector3(0, 1, 0);
const MAX_BARREL_ERROR_DEG = 1;
const MAX_CANT_DEG = 10;
const LOCKED_ELBOW_DEG = 170;
// From shoulder to wrist a person measures about 0.55 m; a pistol 0.14 to 0.45 m, and a long gun 0.5 to 1.25 m.
const LENGTH_IN_ARMS = { pistol: [0.25, 0.82], long_gun: [0.9, 2.27] };

/** The bounds of the meshes at and under `top`, in its coordinates. */
function boundsUnder(model, pose, top) {
  const { nodes, meshes, accessors } = model.json;
  const intoTop = model.toScene(pose, top).invert();
  const bounds = new Box3();
  for (const waiting = [top]; waiting.length > 0; ) {
    const node = waiting.pop();
    waiting.push(...(nodes[node].children ?? []));
    for (const { attributes } of meshes[nodes[node].mesh]?.primitives ?? []) {
      const { min, max } = accessors[attributes.POSITION];
      const box = new Box3(new Vector3(...min), new Vector3(...max));
      bounds.union(box.applyMatrix4(model.toScene(pose, node).premultiply(intoTop)));
    }
  }
  return bounds;
}

/** The first frame of a result that was aimed level, along `ahead`. */
export class Hold {
  constructor(judge, ahead, axes = ALONG_Z) {
    const { model, report } = judge;
    const pose = judge.aimed(0);
    const gun = model.toScene(pose, report.attachment.node);
    const size = boundsUnder(model, pose, report.attachment.node).getSize(new Vector3());
    this.report = report;
    this.ahead = ahead;
    this.muzzle = judge.muzzle(pose);
    this.barrel = axes.barrel.clone().transformDirection(gun);
    this.top = axes.top.clone().transformDirection(gun);
    this.length = Math.abs(size.dot(axes.barrel)) * gun.getMaxScaleOnAxis();
    this.arms = report.arms.map((arm) => [arm.upper, arm.lower, arm.hand].map((node) => model.point(pose, node)));
  }

  assertBarrelOnBore() {
    assertNear(angleDeg(this.barrel, this.muzzle.bore), 0, MAX_BARREL_ERROR_DEG, "the barrel's angle to the bore");
    assert.ok(this.barrel.dot(this.ahead) > 0, "the barrel points at the character");
    for (const [, , wrist] of this.arms) {
      assert.ok(this.muzzle.origin.clone().sub(wrist).dot(this.ahead) > 0, "a wrist is ahead of the muzzle");
    }
  }

  assertUpright() {
    assertNear(angleDeg(this.top, UP), 0, MAX_CANT_DEG, "the gun's lean in degrees");
  }

  assertBelievableSize() {
    const [[shoulder, elbow, wrist]] = this.arms;
    const inArms = this.length / (shoulder.distanceTo(elbow) + elbow.distanceTo(wrist));
    const { style, length_m } = this.report.attachment;
    const [least, most] = LENGTH_IN_ARMS[style];
    assert.ok(inArms >= least && inArms <= most, `the ${style} is ${inArms} arms long, not ${least} to ${most}`);
    assertNear(length_m, this.length / this.report.units_per_metre, 0.001, "the reported length");
  }

  assertElbowsEasy() {
    assert.equal(this.arms.length, 2);
    for (const [i, [shoulder, elbow, wrist]] of this.arms.entries()) {
      const openDeg = angleDeg(shoulder.clone().sub(elbow), wrist.clone().sub(elbow));
      assert.ok(openDeg < LOCKED_ELBOW_DEG, `elbow ${i} is open to ${openDeg}°`);
      assert.ok(elbow.y <= shoulder.y, `elbow ${i} is ${elbow.y - shoulder.y} above its shoulder`);
    }
  }

  /** Ten metres from between the shoulders. */
  targetAt(yawDeg, pitchDeg) {
    const [yaw, pitch] = [yawDeg, pitchDeg].map(MathUtils.degToRad);
    const direction = this.ahead.clone().applyAxisAngle(UP, -yaw).multiplyScalar(Math.cos(pitch));
    direction.addScaledVector(UP, Math.sin(pitch));
    const centre = this.arms[0][0].clone().lerp(this.arms[1][0], 0.5);
    return centre.addScaledVector(direction, 10 * this.report.units_per_metre).toArray().map(Math.fround);
  }
}

/**
 * The farthest that a hand strays from its place on the gun. Its grip in `mount` may let it slide straight back along
 * the bore, as far as `slide_m`, and in no more frames than the report flags.
 */
export function slipM(judge, mount) {
  const { frames, flag_frames, units_per_metre } = judge.report;
  const places = Array.from({ length: frames }, (_, frame) => judge.handsOnWeapon(judge.aimed(frame)));
  const slips = mount.grips.flatMap(({ slide_m }, arm) => {
    const path = places.map((hands) => hands[arm].divideScalar(units_per_metre));
    const home = slide_m > 0 ? path.reduce((a, b) => (b.x > a.x ? b : a)) : path[0];
    const slides = path.map(({ x }) => MathUtils.clamp(home.x - x, 0, slide_m)).toSorted((a, b) => b - a);
    const astray = path.map((hand) => hand.clone().setX(MathUtils.clamp(home.x, hand.x, hand.x + slide_m)).distanceTo(home));
    return [...astray, ...slides.slice(flag_frames.hand_slid)];
  });
  return Math.max(...slips);
}
