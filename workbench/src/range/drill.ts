// What the character does by itself until the user takes over. It presses the same buttons as a player.
import { MathUtils, Vector3 } from "three";
import { TARGETS, WALL } from "./course";
import { NO_INTENT, type Intent } from "./intent";
import { TICK_S, type Player } from "./player";

interface Move extends Partial<Intent> {
  seconds: number;
  at: Vector3;
  /** Steps back onto the mark, from which the sidesteps would otherwise drift. */
  home?: boolean;
}

/** The wall is ruled from the height of the character's eye, so it is raised to that. */
const BULL = new Vector3(0, 0, WALL.distanceM);
const [NEAR, FAR] = [TARGETS[0].centre, TARGETS[1].centre];

const MOVES: readonly Move[] = [
  { seconds: 0.8, at: BULL },
  { seconds: 0.5, at: BULL, ads: true },
  { seconds: 1.7, at: BULL, ads: true, trigger: true },
  { seconds: 0.6, at: BULL, ads: true },
  { seconds: 0.9, at: NEAR, right: 0.5 },
  { seconds: 0.4, at: NEAR, ads: true },
  { seconds: 0.3, at: NEAR, ads: true, trigger: true },
  { seconds: 0.9, at: FAR, ads: true, crouch: true },
  { seconds: 0.2, at: FAR, ads: true, crouch: true, trigger: true },
  { seconds: 0.6, at: FAR, ads: true, crouch: true },
  { seconds: 0.1, at: FAR, reload: true },
  { seconds: 0.9, at: BULL, right: -0.5 },
  { seconds: 2.2, at: BULL, home: true },
  { seconds: 0.1, at: BULL, inspect: true },
  { seconds: 3, at: BULL },
];

const LOOK_RATE_PER_S = 6;
const HOMING_PER_M = 2;

export class Drill {
  #index = 0;
  #elapsedS = 0;

  constructor(readonly onNewRound: () => void) {}

  read({ handler, walker, setup, figure }: Player): Intent {
    const { seconds, at, home, ...buttons } = MOVES[this.#index] as Move;
    this.#elapsedS += TICK_S;
    if (this.#elapsedS >= seconds) {
      this.#elapsedS = 0;
      this.#index = (this.#index + 1) % MOVES.length;
      if (this.#index === 0) this.onNewRound();
    }
    const { yawDeg, pitchDeg } = handler.shooter.state.camera;
    const mark = at === BULL ? BULL.clone().setY(figure.build.eyeM) : at.clone();
    const { x, y, z } = mark.sub(handler.eye).sub(handler.result.camera.offset);
    const turn = (from: number, to: number): number =>
      MathUtils.damp(from, MathUtils.radToDeg(to), LOOK_RATE_PER_S, TICK_S) - from;
    const { gun } = handler.result;
    const weapon = setup.weapons[gun.weapon];
    const trigger = weapon?.fire_modes[gun.fireMode]?.trigger;
    const letsGo = trigger === "charge" ? gun.charge >= 1 : trigger !== "auto" && gun.shotCount > 0;
    const homing = home ? HOMING_PER_M : 0;
    return {
      ...NO_INTENT,
      right: homing * walker.position.x,
      forward: -homing * walker.position.z,
      ...buttons,
      trigger: buttons.trigger === true && !letsGo,
      pickUp: gun.reserve === 0 && gun.ammo === 0 && gun.action === "ready" && weapon?.magazine.size !== 0,
      lookRightDeg: turn(yawDeg, Math.atan2(-x, z)),
      lookUpDeg: turn(pitchDeg, Math.atan2(y, Math.hypot(x, z))),
    };
  }
}
