// Checks that what a mount's solver moves is still in the scene where the skeleton has it.
import { AimFlag, type AimSolver } from "../aim.js";
import type { AimResult } from "../generated/structs.js";
import type { Mount, Rig } from "../settings.js";
import type { Character } from "./character.js";
import type { PoseLink } from "./pose-link.js";
import type { Socket } from "./socket.js";

/** Says in a result that the model doesn't aim as the solver's pose does, and why. */
export function flagMiss(result: AimResult, flag: number): void {
  result.flags = (result.flags & ~AimFlag.onTarget) | flag;
}

export class MountWatch {
  /** Of the stance, the low ready and the standing stance. */
  readonly stanceJoints: readonly number[];
  readonly reads: readonly number[];
  readonly writes: readonly number[];
  readonly #needed: { index: number; name: string }[];
  readonly #socket: Socket | undefined;
  readonly #name: string;

  /** Throws where the character was made without a joint that the mount needs. */
  constructor(character: Character, { hips, gaze }: Rig, mount: Mount, { reads, writes }: AimSolver) {
    const { skeleton } = character;
    this.reads = reads;
    this.writes = writes;
    const stances = [mount.stance, mount.low_ready, mount.standing];
    this.stanceJoints = stances.flatMap(({ joints }) => joints.map(({ joint }) => skeleton.find(joint)));
    const needed = new Set([...writes, skeleton.find(mount.muzzle.joint)]);
    // The weapon aims as well without a leg or an eye.
    const legs = hips.joint ? hips.legs.flatMap(({ upper, lower, foot }) => [upper, lower, foot]) : [];
    for (const joint of [...legs, ...(gaze.enabled ? gaze.eyes : [])]) if (joint) needed.delete(skeleton.find(joint));
    this.#needed = [...needed].map((index) => ({ index, name: skeleton.reference(index) }));
    for (const { name } of this.#needed) character.joint(name);
    this.#socket = mount.attachment.joint ? character.socket(mount) : undefined;
    this.#name = mount.name || "the attached gun";
  }

  /** After a write, flags the result if a joint or the gun is gone, and returns its name. */
  check(link: PoseLink, result: AimResult): string | undefined {
    const name = this.#findDetached(link);
    if (name === undefined) return undefined;
    flagMiss(result, AimFlag.detached);
    result.errorDeg = 180;
    return name;
  }

  #findDetached(link: PoseLink): string | undefined {
    for (const { index, name } of this.#needed) if (link.isDetached(index)) return name;
    return this.#socket?.isVacated ? this.#name : undefined;
  }
}
