// Copies joints between three.js's objects and a pose.
import type { Object3D } from "three";
import { JOINT_FLOATS, type Pose } from "../skeleton.js";

/** Where translation, rotation and scale start among a joint's numbers, and where they end. */
const CHANNEL_STARTS = [0, 3, 7, JOINT_FLOATS] as const;

export function readObject(
  { position, quaternion, scale }: Object3D,
  into: Float32Array | Float64Array,
  at: number,
): void {
  into[at] = position.x;
  into[at + 1] = position.y;
  into[at + 2] = position.z;
  into[at + 3] = quaternion.x;
  into[at + 4] = quaternion.y;
  into[at + 5] = quaternion.z;
  into[at + 6] = quaternion.w;
  into[at + 7] = scale.x;
  into[at + 8] = scale.y;
  into[at + 9] = scale.z;
}

function writeObject(object: Object3D, from: Float32Array, at: number): void {
  object.position.fromArray(from, at);
  object.quaternion.fromArray(from, at + 3);
  object.scale.fromArray(from, at + 7);
  if (!object.matrixAutoUpdate) object.updateMatrix();
}

interface Link {
  object: Object3D;
  /** Where its numbers start in a pose. */
  at: number;
}

/**
 * A mixer leaves alone a joint that no clip animates, or whose value hasn't changed, so that joint still holds the last
 * frame's correction. A channel that is exactly as it was written is therefore read as it was before.
 */
export class PoseLink {
  readonly #reads: Link[];
  readonly #writes: Link[];
  readonly #animated: Float32Array;
  readonly #written: Float32Array;
  readonly #found = new Float64Array(JOINT_FLOATS);

  /** `writes` must be among `reads`. Both default to every joint. */
  constructor(
    joints: readonly (Object3D | undefined)[],
    reads: Iterable<number> = joints.keys(),
    writes: Iterable<number> = joints.keys(),
  ) {
    const link = (indices: Iterable<number>): Link[] =>
      [...new Set(indices)].flatMap((index) =>
        joints[index] ? [{ object: joints[index], at: index * JOINT_FLOATS }] : [],
      );
    this.#reads = link(reads);
    this.#writes = link(writes);
    this.#animated = new Float32Array(joints.length * JOINT_FLOATS);
    this.#written = new Float32Array(joints.length * JOINT_FLOATS).fill(NaN);
  }

  /** Puts the objects' animation in the pose. */
  read(pose: Pose): void {
    const { values } = pose;
    this.#noteAnimation();
    for (const { at } of this.#reads) {
      for (let i = at; i < at + JOINT_FLOATS; i++) values[i] = this.#animated[i] ?? 0;
    }
  }

  write(pose: Pose): void {
    const { values } = pose;
    for (const { object, at } of this.#writes) {
      writeObject(object, values, at);
      for (let i = at; i < at + JOINT_FLOATS; i++) this.#written[i] = values[i] ?? 0;
    }
  }

  /** Takes the corrections off the objects. */
  restore(): void {
    this.#noteAnimation();
    for (const { object, at } of this.#writes) writeObject(object, this.#animated, at);
    this.#written.fill(NaN);
  }

  #noteAnimation(): void {
    const found = this.#found;
    for (const { object, at } of this.#reads) {
      readObject(object, found, 0);
      for (let channel = 0; channel < 3; channel++) {
        const start = CHANNEL_STARTS[channel] ?? 0;
        const end = CHANNEL_STARTS[channel + 1] ?? 0;
        let changed = false;
        for (let i = start; i < end; i++) changed ||= found[i] !== this.#written[at + i];
        for (let i = start; changed && i < end; i++) this.#animated[at + i] = found[i] ?? 0;
      }
    }
  }
}
