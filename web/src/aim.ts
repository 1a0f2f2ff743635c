// Weapon aim: changes an animated pose so that the bore passes through a target, with the arms following.
import { Resource } from "./arena.js";
import { DebugShapes } from "./debug.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core, direct, heapBytes } from "./memory.js";
import { checkOptions, type OptionKeys } from "./options.js";
import { rigCodec, weaponCodec, type Draft, type Rig, type Weapon } from "./settings.js";
import { Pose, readJointList, type Skeleton } from "./skeleton.js";
import type { Stance } from "./stance.js";
import { Stateful } from "./stateful.js";
import { assign, checkIndex, entryOf } from "./struct.js";

export const AimFlag = {
  ...C.AimFlag,
  /** Set by the three.js adapter: the weapon, or a joint that aims it, has left its place in the model. */
  detached: 1 << 30,
} as const;

export interface SolverOptions extends WarningOptions {
  /** Which of the rig's mounts; default the first. */
  mount?: number;
  /** Supplies the motion layers: kick, bob, sway, dip and lag. */
  weapon?: Draft<Weapon>;
}

export const SOLVER_OPTIONS: OptionKeys<SolverOptions> = { mount: true, weapon: true, onWarning: true };

export interface AimSolverOptions extends SolverOptions {
  /** An Aimer's pose then holds only the joints that are read, side by side. It suits a game that copies joints. */
  compact?: boolean;
}

/** A compiled rig and mount, which any number of characters may share. */
export class AimSolver extends Resource {
  /** The joints that an update reads, and those of them that it may change. */
  readonly reads: readonly number[];
  readonly writes: readonly number[];
  /** Where each joint of `writes` is in an Aimer's pose. Unless that is compact, the two lists are the same. */
  readonly writePlaces: readonly number[];
  readonly isCompact: boolean;

  constructor(
    readonly skeleton: Skeleton,
    rig: Draft<Rig>,
    options: AimSolverOptions = {},
  ) {
    super();
    checkOptions(options, { ...SOLVER_OPTIONS, compact: true });
    const { mount = 0, weapon = {}, compact = false, onWarning } = options;
    this.isCompact = compact;
    this.create((work) => {
      const file = rigCodec.toStruct(work, rig, { onWarning });
      if (file.mountCount === 0) throw new RangeError("The rig has no mount. Add one that names the muzzle's joint.");
      const def = work.struct(C.AimDef, core.bore_default_aim_def);
      const held = entryOf(file.mounts, checkIndex(mount, file.mountCount));
      const { motion } = weaponCodec.toStruct(work, weapon, { onWarning });
      heapBytes.copyWithin(def.rig.address, file.rig.address, file.rig.address + C.RigDef.size);
      heapBytes.copyWithin(def.mount.address, held.address, held.address + C.MountDef.size);
      heapBytes.copyWithin(def.motion.address, motion.address, motion.address + C.MotionDef.size);
      const create = compact ? core.bore_aim_create_compact : core.bore_aim_create;
      return work.attempt((error) => create(this.hold(skeleton), def.address, error));
    }, core.bore_aim_destroy);
    this.reads = Object.freeze(readJointList(core.bore_aim_reads, this));
    this.writes = readJointList(core.bore_aim_writes, this);
    this.writePlaces = readJointList(core.bore_aim_write_places, this);
  }
}

function poseFor(solver: AimSolver, stance: Stance | undefined): Pose {
  if (stance && stance.solver !== (solver.isCompact ? solver : undefined))
    throw new RangeError("The stance was made for other poses. Give it this solver as its last argument.");
  return new Pose(solver.skeleton, solver.isCompact ? (stance?.joints ?? solver.reads) : undefined);
}

/** One character. Each frame, put its animation in `pose`, set `input`, and update. */
export class Aimer extends Stateful<C.AimState> {
  readonly pose: Pose;
  readonly input = this.arena.struct(C.AimInput, core.bore_default_aim_input);
  readonly result = this.arena.struct(C.AimResult);
  readonly #shapes = new DebugShapes(this.arena);

  /** A compact pose has room for the joints of `stance` too, if it is given one. */
  constructor(
    readonly solver: AimSolver,
    stance?: Stance,
  ) {
    super(C.AimState, core.bore_default_aim_state);
    this.pose = this.own(() => poseFor(solver, stance));
    this.create(
      () =>
        assign(this.arena.struct(C.AimJob), {
          aim: this.hold(solver),
          state: this.state.address,
          input: this.input.address,
          pose: this.pose.address,
          result: this.result.address,
        }).address,
    );
  }

  /** Whether the last update aimed within 0.001 degrees. Where it didn't, the result's flags say why. */
  get onTarget(): boolean {
    return (this.result.flags & C.AimFlag.onTarget) !== 0;
  }

  update(dtS: number): C.AimResult {
    direct.bore_aim_update_batch(this.address, 1, dtS);
    return this.result;
  }

  /** What the next update will do, in model space. The shapes last until the next call. */
  debugShapes(dtS: number, scale = 1): readonly C.DebugShape[] {
    const { solver, state, input, pose } = this;
    return this.#shapes.fill((...room) =>
      core.bore_aim_debug(solver.address, state.address, input.address, dtS, pose.address, scale, ...room),
    );
  }
}

/** Updates many characters in one call, four at a time, with the bits that each would get alone. */
export class AimBatch extends Resource {
  readonly #count: number;

  constructor(aimers: readonly Aimer[]) {
    super();
    const unique = [...new Set(aimers)];
    this.#count = unique.length;
    this.create(() =>
      this.arena.structs(C.AimJob, unique, (job, aimer) =>
        heapBytes.copyWithin(job.address, this.hold(aimer), aimer.address + C.AimJob.size),
      ),
    );
  }

  update(dtS: number): void {
    direct.bore_aim_update_batch(this.address, this.#count, dtS);
  }
}
