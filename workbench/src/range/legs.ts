// The game's own locomotion in third person, which the shooter puts the weapon's clips over.
import { Pose, Stance, type Clip, type Rig } from "boresight";
import type { Character } from "boresight/three";
import { MathUtils, Vector3 } from "three";
import type { Build } from "./build";
import { Cycle } from "./cycles";
import { Footwork } from "./footwork";
import { showPose } from "./posed";
import { UP, type Walker } from "./walker";

/** A made cycle's stride in legs' lengths, which grows with the speed in legs' lengths a second. */
const MADE_STRIDE = { least: 0.8, perSpeed: 0.42 };
const EASE_PER_S = 10;

export class Legs {
  readonly walk: Cycle | undefined;
  readonly run: Cycle | undefined;
  readonly #standing: Pose;
  readonly #pose: Pose;
  readonly #other: Pose;
  readonly #footwork: Footwork;
  readonly #course = new Vector3();
  #phase = 0;
  #speedMps = 0;

  /** It stands as it holds the rig's first gun, which is in `idle` or else in that mount's stance. */
  constructor(
    readonly character: Character,
    rig: Rig,
    readonly build: Build,
    idle: Clip | undefined,
  ) {
    const { skeleton } = character;
    [this.#standing, this.#pose, this.#other] = [new Pose(skeleton), new Pose(skeleton), new Pose(skeleton)];
    this.#footwork = new Footwork(character, rig.hips, build, this.#pose);
    const [walk, run] = (["walk", "run"] as const).map((kind) => Cycle.find(kind, character, rig.hips, build.toStand));
    [this.walk, this.run] = [walk ?? run, run ?? walk];
    const stance = new Stance(skeleton, rig);
    idle?.sample(0, this.#standing);
    stance.update(false, 0, this.#standing);
    stance.dispose();
  }

  stand(): void {
    showPose(this.character, this.#standing);
  }

  step(walker: Walker, dtS: number): void {
    const [pose, other, { walk, run }, { legM }] = [this.#pose, this.#other, this, this.build];
    const course = walker.velocity.clone().setY(0).applyAxisAngle(UP, -walker.facing);
    this.#speedMps = MathUtils.damp(this.#speedMps, walker.speedMps, EASE_PER_S, dtS);
    this.#course.lerp(course.normalize(), 1 - Math.exp(-EASE_PER_S * dtS));
    const pace = this.#speedMps / legM;
    const moving = MathUtils.smoothstep(pace, 0.01, 1);
    const running = MathUtils.smoothstep(pace, 1.7, 4);
    const played = walk && run ? 1 - walker.crouch : 0;
    const madeM = legM * (MADE_STRIDE.least + MADE_STRIDE.perSpeed * pace);
    const strideM = MathUtils.lerp(madeM, MathUtils.lerp(walk?.strideM ?? 0, run?.strideM ?? 0, running), played);
    if (!walker.airborne) this.#phase = (this.#phase + (walker.speedMps * dtS) / strideM) % 1;

    const phase = this.#course.z < 0 ? 1 - this.#phase : this.#phase;
    pose.reset();
    if (moving * played > 0) {
      walk?.sample(phase, pose);
      run?.sample(phase, other);
      pose.blend(other, running);
      other.reset();
      pose.blend(other, 1 - played);
    }
    pose.blend(this.#standing, 1 - moving);
    const steps = { course: this.#course.clone().multiplyScalar(moving * (1 - played)), phase: this.#phase, strideM };
    this.#footwork.apply(walker.crouch, steps);
    showPose(this.character, pose);
  }

  dispose(): void {
    for (const each of [this.#footwork, this.#standing, this.#pose, this.#other]) each.dispose();
  }
}
