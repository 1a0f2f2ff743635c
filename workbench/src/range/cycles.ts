// The character's own clips for walking and running, played on the spot.
import { Pose, type Clip, type Rig } from "boresight";
import type { Character } from "boresight/three";
import type { Matrix4, Vector3 } from "three";
import { JointPath } from "./posed";

const NAMES = { walk: /walk/i, run: /run|jog|sprint/i };
/** Clips that don't go straight ahead at a steady pace. */
const ASIDE = /back|left|right|straf|start|stop|turn|jump|crouch|sneak|dying|death|swim|injur|_[lrb]$/i;
const SAMPLES = 40;
/** A clip whose feet go back less than this in a cycle, as a viewmodel's "Walk", moves no legs. */
const SHORTEST_STRIDE_M = 0.1;

export class Cycle {
  /** The ground that it covers. */
  readonly strideM: number;
  readonly #clip: Clip;
  /** Root motion: how far each coordinate of the hips, and of the joints above, goes from the start to the end. */
  readonly #drifts: [at: number, drift: number][];
  /** Where the first leg is farthest ahead, so that two cycles blend in step. */
  readonly #start: number = 0;

  /** The one with the shortest name, which is most often the plainest. */
  static find(kind: keyof typeof NAMES, character: Character, hips: Rig["hips"], toStand: Matrix4): Cycle | undefined {
    const [animation] = character.animations
      .filter(({ name, duration }) => duration > 0 && NAMES[kind].test(name) && !ASIDE.test(name))
      .sort((a, b) => a.name.length - b.name.length);
    const cycle = animation && new Cycle(character, character.clip(animation), hips, toStand);
    return cycle && cycle.strideM > SHORTEST_STRIDE_M ? cycle : undefined;
  }

  private constructor(character: Character, clip: Clip, hips: Rig["hips"], toStand: Matrix4) {
    const pose = new Pose(character.skeleton);
    const coordinates = new JointPath(character, hips.joint).starts.flatMap((at) => [at, at + 1, at + 2]);
    const [first, last] = [0, clip.durationS].map((timeS) => (clip.sample(timeS, pose), pose.values.slice()));
    this.#clip = clip;
    this.#drifts = coordinates.map((at) => [at, (last?.[at] ?? 0) - (first?.[at] ?? 0)]);

    const paths = hips.legs.map(({ foot }) => {
      const path = new JointPath(character, foot);
      return Array.from({ length: SAMPLES }, (_, sample) => {
        this.sample(sample / SAMPLES, pose);
        return path.positionIn(pose).applyMatrix4(toStand);
      });
    });
    pose.dispose();
    const ahead = paths[0]?.map(({ z }) => z) ?? [];
    this.#start = ahead.indexOf(Math.max(...ahead)) / SAMPLES;
    this.strideM = SAMPLES * plantedStepM(paths);
  }

  get name(): string {
    return this.#clip.name;
  }

  /** `phase` runs from 0 to 1. */
  sample(phase: number, pose: Pose): void {
    const progress = (phase + this.#start) % 1;
    pose.reset();
    this.#clip.sample(progress * this.#clip.durationS, pose);
    const { values } = pose;
    for (const [at, drift] of this.#drifts) values[at] = (values[at] ?? 0) - progress * drift;
  }
}

/** A planted foot goes back as the ground does. This is its usual step between two samples. */
function plantedStepM(paths: readonly Vector3[][]): number {
  const steps = paths.flatMap((path) => {
    const moves = path.map(({ y, z }, at) => ({ y, backM: z - (path[(at + 1) % SAMPLES]?.z ?? z) }));
    const lowest = moves.filter(({ backM }) => backM > 0).sort((a, b) => a.y - b.y);
    return lowest.slice(0, SAMPLES / 4).map(({ backM }) => backM);
  });
  return steps.sort((a, b) => a - b)[Math.floor(steps.length / 2)] ?? 0;
}
