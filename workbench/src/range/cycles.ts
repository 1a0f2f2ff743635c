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
  readonly #hips: JointPath;
  readonly #toStand: Matrix4;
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
    this.#clip = clip;
    this.#hips = new JointPath(character, hips.joint);
    this.#toStand = toStand;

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
    pose.reset();
    this.#clip.sample(((phase + this.#start) % 1) * this.#clip.durationS, pose);
    // Root motion may be uneven, or all in the last key, so the hips are simply held over the character's place.
    const hips = this.#hips.positionIn(pose).applyMatrix4(this.#toStand).setX(0).setZ(0);
    this.#hips.moveTo(hips.applyMatrix4(this.#toStand.clone().invert()), pose);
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
