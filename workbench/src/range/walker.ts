// The player's body: walking, sprinting, jumping, and stopping at what is in the way.
import { Box3, MathUtils, Vector3 } from "three";
import { RANGE_RADIUS_M, SOLIDS } from "./course";
import type { Intent } from "./intent";

const SPEED_MPS = { aiming: 1.5, walking: 3, sprinting: 6 };
const ACCELERATION_MPS2 = { ground: 30, air: 6 };
const JUMP_MPS = 4.8;
const GRAVITY_MPS2 = 14;
const HALF_WIDTH_M = 0.45;
const HEIGHT_M = 1.8;
/** Keeps a body that stopped at a face from touching it. */
const SKIN_M = 1e-4;

export const UP = new Vector3(0, 1, 0);

export class Walker {
  /** Of the feet. */
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  sprinting = false;
  airborne = false;
  /** Of the fall that the last step ended; otherwise 0. */
  landingSpeedMps = 0;
  readonly #bounds = new Box3();

  get speedMps(): number {
    return Math.hypot(this.velocity.x, this.velocity.z);
  }

  step(intent: Intent, yawDeg: number, dtS: number): void {
    const { velocity } = this;
    this.sprinting = intent.sprint && intent.forward > 0 && !intent.ads && !intent.trigger;
    const wanted = new Vector3(-intent.right, 0, intent.forward)
      .clampLength(0, 1)
      .applyAxisAngle(UP, -MathUtils.degToRad(yawDeg))
      .multiplyScalar(SPEED_MPS[this.sprinting ? "sprinting" : intent.ads ? "aiming" : "walking"]);
    const mostChange = ACCELERATION_MPS2[this.airborne ? "air" : "ground"] * dtS;
    velocity.add(wanted.sub(velocity).setY(0).clampLength(0, mostChange));
    velocity.y = intent.jump && !this.airborne ? JUMP_MPS : velocity.y - GRAVITY_MPS2 * dtS;

    const fallMps = -velocity.y;
    this.#slide("x", dtS);
    this.#slide("z", dtS);
    const supported = this.#slide("y", dtS) && fallMps > 0;
    this.landingSpeedMps = supported && this.airborne ? fallMps : 0;
    this.airborne = !supported;
    this.position.clampLength(0, RANGE_RADIUS_M);
  }

  /** Moves along one axis, and returns whether something stopped it. */
  #slide(axis: "x" | "y" | "z", dtS: number): boolean {
    const { position, velocity } = this;
    const bounds = this.#bounds;
    position[axis] += velocity[axis] * dtS;
    bounds.min.set(-HALF_WIDTH_M, SKIN_M, -HALF_WIDTH_M).add(position);
    bounds.max.set(HALF_WIDTH_M, HEIGHT_M, HALF_WIDTH_M).add(position);
    const box = SOLIDS.find((solid) => solid.box.intersectsBox(bounds))?.box;
    if (!box) return false;
    position[axis] +=
      velocity[axis] > 0 ? box.min[axis] - bounds.max[axis] - SKIN_M : box.max[axis] - bounds.min[axis] + SKIN_M;
    velocity[axis] = 0;
    return true;
  }
}
