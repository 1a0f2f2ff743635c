// The player's body: walking, sprinting, jumping, crouching, and stopping at what is in the way.
import { Box3, MathUtils, Vector3 } from "three";
import { RANGE_RADIUS_M, SOLIDS } from "./course";
import type { Intent } from "./intent";

const SPEED_MPS = { crouching: 1.2, aiming: 1.5, walking: 3, sprinting: 6 };
const ACCELERATION_MPS2 = { ground: 30, air: 6 };
const JUMP_MPS = 4.8;
const GRAVITY_MPS2 = 14;
const HEIGHT_M = 1.8;
const CROUCH_S = 0.3;
/** Keeps a body that stopped at a face from touching it. */
const SKIN_M = 1e-4;
/** How far the hips may face from the look while it moves. The solver turns the rest of the way. */
const MOST_TWIST = MathUtils.degToRad(50);
const TURN_RATE_PER_S = 10;

export const UP = new Vector3(0, 1, 0);

function wrapped(angle: number): number {
  return MathUtils.euclideanModulo(angle + Math.PI, 2 * Math.PI) - Math.PI;
}

export class Walker {
  /** Of the feet. */
  readonly position = new Vector3();
  readonly velocity = new Vector3();
  /** Of the hips, in radians to the left of +Z. Standing, they follow the look, and the shooter steps the feet round. */
  facing = 0;
  sprinting = false;
  airborne = false;
  /** Of the fall that the last step ended; otherwise 0. */
  landingSpeedMps = 0;
  #crouchedS = 0;
  readonly #bounds = new Box3();

  constructor(readonly halfWidthM: number) {}

  get speedMps(): number {
    return Math.hypot(this.velocity.x, this.velocity.z);
  }

  /** From 0 standing to 1. */
  get crouch(): number {
    return MathUtils.smoothstep(this.#crouchedS, 0, CROUCH_S);
  }

  step(intent: Intent, yawDeg: number, dtS: number): void {
    const { velocity } = this;
    const look = -MathUtils.degToRad(yawDeg);
    this.#crouchedS = MathUtils.clamp(this.#crouchedS + (intent.crouch ? dtS : -dtS), 0, CROUCH_S);
    this.sprinting = intent.sprint && intent.forward > 0 && !intent.ads && !intent.trigger && !intent.crouch;
    const gait = intent.crouch ? "crouching" : this.sprinting ? "sprinting" : intent.ads ? "aiming" : "walking";
    const wanted = new Vector3(-intent.right, 0, intent.forward)
      .clampLength(0, 1)
      .applyAxisAngle(UP, look)
      .multiplyScalar(SPEED_MPS[gait]);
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
    this.#turn(look, dtS);
  }

  #turn(look: number, dtS: number): void {
    const course = wrapped(Math.atan2(this.velocity.x, this.velocity.z) - look);
    const isBackward = Math.abs(course) > 0.6 * Math.PI;
    const twist = this.speedMps > 0.2 ? wrapped(course + (isBackward ? Math.PI : 0)) : 0;
    const turn = wrapped(look + MathUtils.clamp(twist, -MOST_TWIST, MOST_TWIST) - this.facing);
    this.facing += MathUtils.damp(0, turn, TURN_RATE_PER_S, dtS);
  }

  /** Moves along one axis, and returns whether something stopped it. */
  #slide(axis: "x" | "y" | "z", dtS: number): boolean {
    const { position, velocity, halfWidthM } = this;
    const bounds = this.#bounds;
    position[axis] += velocity[axis] * dtS;
    bounds.min.set(-halfWidthM, SKIN_M, -halfWidthM).add(position);
    bounds.max.set(halfWidthM, HEIGHT_M, halfWidthM).add(position);
    const box = SOLIDS.find((solid) => solid.box.intersectsBox(bounds))?.box;
    if (!box) return false;
    position[axis] +=
      velocity[axis] > 0 ? box.min[axis] - bounds.max[axis] - SKIN_M : box.max[axis] - bounds.min[axis] + SKIN_M;
    velocity[axis] = 0;
    return true;
  }
}
