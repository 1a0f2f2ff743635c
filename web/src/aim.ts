// Weapon aim: changes an animated pose so that the bore passes through a target, with the arms following.
import { Resource } from "./arena.js";
import { DebugShapes } from "./debug.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core, direct, heapBytes } from "./memory.js";
import { checkOptions, type OptionKeys } from "./options.js";
import { rigCodec, weaponCodec, type Draft, type Rig, type Weapon } from "./settings.js";
import { Pose, readJointList, type Skeleton } from "./skeleton.js";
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

/** A compiled rig and mount, which any number of characters may share. */
export class AimSolver extends Resource {
  /** The joints that an update reads, and those of them that it may change. */
  readonly reads: readonly number[];
  readonly writes: readonly number[];

  constructor(
    readonly skeleton: Skeleton,
    rig: Draft<Rig>,
    options: SolverOptions = {},
  ) {
    super();
    checkOptions(options, SOLVER_OPTIONS);
    const { mount = 0, weapon = {}, onWarning } = options;
    this.create((work) => {
      const file = rigCodec.toStruct(work, rig, { onWarning });
      if (file.mountCount === 0) throw new RangeError("The rig has no mount. Add one that names the muzzle's joint.");
      const def = work.struct(C.AimDef, core.bore_default_aim_def);
      const held = entryOf(file.mounts, checkIndex(mount, file.mountCount));
      const { motion } = weaponCodec.toStruct(work, weapon, { onWarning });
      heapBytes.copyWithin(def.rig.address, file.rig.address, file.rig.address + C.RigDef.size);
      heapBytes.copyWithin(def.mount.address, held.address, held.address + C.MountDef.size);
      heapBytes.copyWithin(def.motion.address, motion.address, motion.address + C.MotionDef.size);
      return work.attempt((error) => core.bore_aim_create(this.hold(skeleton), def.address, error));
    }, core.bore_aim_destroy);
    this.reads = readJointList(core.bore_aim_reads, this);
    this.writes = readJointList(core.bore_aim_writes, this);
  }
}

/** One character. Each frame, put its animation in `pose`, set `input`, and update. */
export class Aimer extends Stateful<C.AimState> {
  readonly pose: Pose;
  readonly input = this.arena.struct(C.AimInput, core.bore_default_aim_input);
  readonly result = this.arena.struct(C.AimResult);
  readonly #shapes = new DebugShapes(this.arena);

  constructor(readonly solver: AimSolver) {
    super(C.AimState, core.bore_default_aim_state);
    this.pose = this.own(() => new Pose(solver.skeleton));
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
