// A mount's stance over the game's animation, and its drop to the low ready.
import { Resource } from "./arena.js";
import * as C from "./generated/structs.js";
import { core, direct } from "./memory.js";
import { rigCodec, type Draft, type Rig } from "./settings.js";
import { checkLength, type Pose, type Skeleton } from "./skeleton.js";
import { checkIndex, entryOf } from "./struct.js";

/** For one character that aims without a Shooter. What the mount lacks does nothing. */
export class Stance extends Resource {
  readonly state = this.arena.struct(C.StanceState);
  readonly #jointCount: number;

  constructor(skeleton: Skeleton, rig: Draft<Rig>, mount = 0) {
    super();
    this.#jointCount = skeleton.jointCount;
    this.create((work) => {
      const file = rigCodec.toStruct(work, rig);
      const { address } = entryOf(file.mounts, checkIndex(mount, file.mountCount));
      return work.attempt((error) => core.bore_stance_create(skeleton.address, file.rig.address, address, 0, error));
    }, core.bore_stance_destroy);
  }

  /** Changes a freshly animated pose. Returns how far down the gun is, from 0 to 1: fade the aim by that. */
  update(lowered: boolean, dtS: number, pose: Pose): number {
    checkLength("The pose", pose.jointCount, this.#jointCount);
    return direct.bore_stance_update(this.address, this.state.address, lowered ? 1 : 0, dtS, pose.address);
  }
}
