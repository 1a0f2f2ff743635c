// A mount's stance over the game's animation, and its drop to the low ready.
import type { AimSolver } from "./aim.js";
import { Resource } from "./arena.js";
import * as C from "./generated/structs.js";
import { core, direct } from "./memory.js";
import { rigCodec, type Draft, type Rig } from "./settings.js";
import { areSameJoints, checkWholePose, readJointList, type Pose, type Skeleton } from "./skeleton.js";
import { checkIndex, entryOf } from "./struct.js";

/** For one character that aims without a Shooter. What the mount lacks does nothing. */
export class Stance extends Resource {
  readonly state = this.arena.struct(C.StanceState);
  /** The compact solver that it was made for, if any. */
  readonly solver: AimSolver | undefined;
  /** What that one's poses then hold: its `reads`, followed by the joints that only the stance needs. */
  readonly joints: readonly number[] | undefined;
  readonly #jointCount: number;

  /** With a compact `solver`, it takes the pose of a `new Aimer(solver, stance)`. */
  constructor(skeleton: Skeleton, rig: Draft<Rig>, mount = 0, solver?: AimSolver) {
    super();
    const compact = (this.solver = solver?.isCompact ? solver : undefined);
    this.#jointCount = skeleton.jointCount;
    this.create((work) => {
      const file = rigCodec.toStruct(work, rig);
      const { address } = entryOf(file.mounts, checkIndex(mount, file.mountCount));
      return work.attempt((error) =>
        compact
          ? core.bore_stance_create_compact(skeleton.address, file.rig.address, address, compact.address, 0, error)
          : core.bore_stance_create(skeleton.address, file.rig.address, address, 0, error),
      );
    }, core.bore_stance_destroy);
    this.joints = compact && Object.freeze(readJointList(core.bore_stance_joints, this));
  }

  /** Changes a freshly animated pose. Returns how far down the gun is, from 0 to 1: fade the aim by that. */
  update(lowered: boolean, dtS: number, pose: Pose): number {
    if (!this.joints) checkWholePose("The pose", pose, this.#jointCount);
    else if (!areSameJoints(pose.joints, this.joints))
      throw new RangeError("The pose lacks the stance's joints. Give the stance to the Aimer's constructor.");
    return direct.bore_stance_update(this.address, this.state.address, lowered ? 1 : 0, dtS, pose.address);
  }
}
