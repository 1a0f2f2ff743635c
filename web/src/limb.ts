// Two-bone IK by itself: puts a hand or foot on a goal, with the elbow or knee in its animated plane.
import { Resource } from "./arena.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core, direct, heapBytes } from "./memory.js";
import { checkOptions } from "./options.js";
import { rigCodec, type Draft, type Rig } from "./settings.js";
import { checkWholePose, Pose, readJointList, type Skeleton } from "./skeleton.js";
import { Stateful } from "./stateful.js";
import { assign, entryOf, type Values } from "./struct.js";

export interface LimbOptions extends WarningOptions {
  /** The model's convention; default glTF's. A limb that is straight even at rest bends its forearm forward. */
  space?: Values<C.Space>;
}

/** A compiled limb, which any number of characters may share. */
export class LimbSolver extends Resource {
  /** The joints that an update reads, and those of them that it may change. */
  readonly reads: readonly number[];
  readonly writes: readonly number[];

  /** `arm` has the keys of one of a rig's arms, for a leg too. */
  constructor(
    readonly skeleton: Skeleton,
    arm: Draft<Rig["arms"][number]>,
    options: LimbOptions = {},
  ) {
    super();
    checkOptions(options, { space: true, onWarning: true });
    this.create((work) => {
      const def = assign(work.struct(C.LimbDef, core.bore_default_limb_def), { space: options.space });
      const { address } = entryOf(rigCodec.toStruct(work, { arms: [arm] }, options).rig.arms, 0);
      heapBytes.copyWithin(def.arm.address, address, address + C.ArmDef.size);
      return work.attempt((error) => core.bore_limb_create(this.hold(skeleton), def.address, error));
    }, core.bore_limb_destroy);
    this.reads = readJointList(core.bore_limb_reads, this);
    this.writes = readJointList(core.bore_limb_writes, this);
  }
}

/** One character's limb. Each frame, put its animation in `pose`, set `input`, and update. */
export class Limb extends Stateful<C.LimbState> {
  readonly pose: Pose;
  readonly input = this.arena.struct(C.LimbInput, core.bore_default_limb_input);
  readonly result = this.arena.struct(C.LimbResult);

  /** Give it another's `pose`, such as an Aimer's, to work on that in place of one of its own. */
  constructor(
    readonly solver: LimbSolver,
    pose?: Pose,
  ) {
    super(C.LimbState, core.bore_default_limb_state);
    this.pose = pose ?? this.own(() => new Pose(solver.skeleton));
    this.create(() => {
      checkWholePose("The pose", this.pose, solver.skeleton.jointCount);
      this.hold(this.pose);
      return this.hold(solver);
    });
  }

  update(): C.LimbResult {
    const { result, state, input, pose } = this;
    direct.bore_limb_update(result.address, this.address, state.address, input.address, pose.address);
    return result;
  }
}
