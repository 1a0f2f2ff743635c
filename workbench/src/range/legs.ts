// The game's own locomotion in third person: a mixer moves the legs, and the shooter puts the weapon's clips over it.
// A figure that stands turns to face the look, and the shooter keeps its feet planted and steps them round.
import type { Character } from "boresight/three";
import { AnimationMixer, MathUtils, type AnimationAction } from "three";
import type { Walker } from "./walker";

/** How far a cycle of each of the mannequin's clips covers. */
const STRIDE_M = { walk: 1.1, run: 2.67 };
/** How far the hips may face from the look while it moves. The solver turns the rest of the way. */
const MOST_TWIST = MathUtils.degToRad(50);
const TURN_RATE_PER_S = 10;

function wrapped(angle: number): number {
  return MathUtils.euclideanModulo(angle + Math.PI, 2 * Math.PI) - Math.PI;
}

export class Legs {
  readonly #mixer: AnimationMixer;
  readonly #actions: Record<"stand" | "walk" | "run", AnimationAction>;
  #phase = 0;
  #speedMps = 0;

  constructor(readonly character: Character) {
    this.#mixer = new AnimationMixer(character.root);
    const play = (name: string): AnimationAction => {
      const clip = character.animations.find((each) => each.name === `Rifle|Weapon${name}`);
      if (!clip) throw new Error(`The mannequin has no ${name} clip.`);
      return this.#mixer.clipAction(clip).play();
    };
    this.#actions = { stand: play("Idle"), walk: play("Walk"), run: play("Sprint") };
  }

  step(walker: Walker, yawDeg: number, dtS: number): void {
    const { root } = this.character;
    const look = -MathUtils.degToRad(yawDeg);
    const course = wrapped(Math.atan2(walker.velocity.x, walker.velocity.z) - look);
    const backward = Math.abs(course) > 0.6 * Math.PI;
    const wanted = walker.speedMps > 0.2 ? wrapped(course + (backward ? Math.PI : 0)) : 0;
    const turn = wrapped(look + MathUtils.clamp(wanted, -MOST_TWIST, MOST_TWIST) - root.rotation.y);
    root.position.copy(walker.position);
    root.rotation.y += MathUtils.damp(0, turn, TURN_RATE_PER_S, dtS);

    this.#speedMps = MathUtils.damp(this.#speedMps, walker.speedMps, TURN_RATE_PER_S, dtS);
    const moving = MathUtils.smoothstep(this.#speedMps, 0, 1);
    const running = MathUtils.smoothstep(this.#speedMps, 1.4, 3.4);
    const strides = walker.airborne
      ? 0
      : (walker.speedMps * dtS) / MathUtils.lerp(STRIDE_M.walk, STRIDE_M.run, running);
    this.#phase = MathUtils.euclideanModulo(this.#phase + (backward ? -strides : strides), 1);
    const { stand, walk, run } = this.#actions;
    stand.weight = 1 - moving;
    walk.weight = moving * (1 - running);
    run.weight = moving * running;
    for (const action of [walk, run]) action.time = this.#phase * action.getClip().duration;
    this.#mixer.update(0);
  }
}
