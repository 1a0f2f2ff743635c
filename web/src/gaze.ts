// Gaze by itself: the head and eyes look at a point, for a character with no weapon.
import { Resource } from "./arena.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core, direct } from "./memory.js";
import { checkOptions } from "./options.js";
import { rigCodec, type Draft, type Rig } from "./settings.js";
import { checkWholePose, Pose, readJointList, type Skeleton } from "./skeleton.js";
import { Stateful } from "./stateful.js";

/** A compiled gaze, which any number of characters may share. */
export class GazeSolver extends Resource {
  /** The joints that an update reads, and those of them that it may change. */
  readonly reads: readonly number[];
  readonly writes: readonly number[];

  /** The rig needs `body.look`, and no mount. Its `gaze` is used whether it is enabled or not. */
  constructor(
    readonly skeleton: Skeleton,
    rig: Draft<Rig>,
    options: WarningOptions = {},
  ) {
    super();
    checkOptions(options, { onWarning: true });
    this.create((work) => {
      const { address } = rigCodec.toStruct(work, rig, options).rig;
      return work.attempt((error) => core.bore_gaze_create(this.hold(skeleton), address, 0, error));
    }, core.bore_gaze_destroy);
    this.reads = readJointList(core.bore_gaze_reads, this);
    this.writes = readJointList(core.bore_gaze_writes, this);
  }
}

/** One character's gaze. Each frame, put its animation in `pose`, set `input`, and update. */
export class Gaze extends Stateful<C.GazeState> {
  readonly pose: Pose;
  readonly input = this.arena.struct(C.GazeInput, core.bore_default_gaze_input);
  readonly result = this.arena.struct(C.GazeResult);

  /** Give it another's `pose`, such as a Limb's, to work on that in place of one of its own. */
  constructor(
    readonly solver: GazeSolver,
    pose?: Pose,
  ) {
    super(C.GazeState, core.bore_default_gaze_state);
    this.pose = pose ?? this.own(() => new Pose(solver.skeleton));
    this.create(() => {
      checkWholePose("The pose", this.pose, solver.skeleton.jointCount);
      this.hold(this.pose);
      return this.hold(solver);
    });
  }

  update(dtS: number): C.GazeResult {
    const { result, state, input, pose } = this;
    direct.bore_gaze_update(result.address, this.address, state.address, input.address, dtS, pose.address);
    return result;
  }
}
