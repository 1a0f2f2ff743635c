// Aim chain, or look-at: turns a list of joints so that an axis points at a target. For heads, torsos and turrets.
import { Resource } from "./arena.js";
import * as C from "./generated/structs.js";
import { core, direct, heapBytes } from "./memory.js";
import { checkOptions, type OptionKeys } from "./options.js";
import { checkWholePose, Pose, readJointList, type Skeleton } from "./skeleton.js";
import { Stateful } from "./stateful.js";
import { assign } from "./struct.js";
import { plainPoint, type Point } from "./view.js";

export interface Link {
  joint: string;
  /** The fraction that it takes of the turn that earlier links left; default 1. */
  weight?: number;
  /** The most that it turns; default 180. */
  maxDeg?: number;
}

export interface ChainOptions {
  /** They run in order, parents first. A last one at weight 1 lands exactly. */
  links: readonly Link[];
  /** The axis to point, in each link's coordinates, or the effector's; default +Z. */
  forward?: Point;
  /** The axis that faces the input's pole; default +Y. */
  up?: Point;
  /** A joint at or under every link, such as the eyes. Its ray is aimed in place of each link's. */
  effector?: string;
  /** Where that ray starts, in the effector's coordinates. */
  effectorPosition?: Point;
  /** Of each link's spring; default 0, which is no lag. */
  halfLifeS?: number;
}

const CHAIN_OPTIONS: OptionKeys<ChainOptions> = {
  links: true,
  forward: true,
  up: true,
  effector: true,
  effectorPosition: true,
  halfLifeS: true,
};

/** A compiled chain, which any number of characters may share. */
export class ChainSolver extends Resource {
  /** The joints that an update reads, and those of them that it may change. */
  readonly reads: readonly number[];
  readonly writes: readonly number[];

  constructor(
    readonly skeleton: Skeleton,
    options: ChainOptions,
  ) {
    super();
    checkOptions(options, CHAIN_OPTIONS);
    const { links, forward, up, effector, effectorPosition, halfLifeS } = options;
    this.create((work) => {
      const def = assign(work.struct(C.ChainDef, core.bore_default_chain_def), {
        linkCount: links.length,
        // The core refuses a count that is too large, and names the limit.
        links: links.slice(0, C.MAX_CHAIN_LINKS).map((link) => ({ ...link, joint: { name: link.joint } })),
        forward: forward && plainPoint(forward),
        up: up && plainPoint(up),
        effector: { name: effector },
        effectorPosition: effectorPosition && plainPoint(effectorPosition),
        halfLifeS,
      });
      return work.attempt((error) => core.bore_chain_create(this.hold(skeleton), def.address, error));
    }, core.bore_chain_destroy);
    this.reads = readJointList(core.bore_chain_reads, this);
    this.writes = readJointList(core.bore_chain_writes, this);
  }
}

/** One character's chain. Each frame, put its animation in `pose`, set `input`, and update. */
export class Chain extends Stateful<C.ChainState> {
  readonly pose: Pose;
  readonly input = this.arena.struct(C.ChainInput, core.bore_default_chain_input);
  readonly result = this.arena.struct(C.ChainResult);

  /** Give it another's `pose`, such as an Aimer's, to work on that in place of one of its own. */
  constructor(
    readonly solver: ChainSolver,
    pose?: Pose,
  ) {
    super(C.ChainState, core.bore_default_chain_state);
    this.pose = pose ?? this.own(() => new Pose(solver.skeleton));
    this.create(() => {
      checkWholePose("The pose", this.pose, solver.skeleton.jointCount);
      return assign(this.arena.struct(C.ChainJob), {
        chain: this.hold(solver),
        state: this.state.address,
        input: this.input.address,
        pose: this.hold(this.pose),
        result: this.result.address,
      }).address;
    });
  }

  update(dtS: number): C.ChainResult {
    direct.bore_chain_update_batch(this.address, 1, dtS);
    return this.result;
  }
}

/** Updates many characters' chains in one call, four at a time, with the bits that each would get alone. */
export class ChainBatch extends Resource {
  readonly #count: number;

  constructor(chains: readonly Chain[]) {
    super();
    const unique = [...new Set(chains)];
    if (new Set(unique.map(({ pose }) => pose)).size < unique.length) {
      throw new RangeError("Two of the chains share a pose. Put them in separate batches, and update those in turn.");
    }
    this.#count = unique.length;
    this.create(() =>
      this.arena.structs(C.ChainJob, unique, (job, chain) =>
        heapBytes.copyWithin(job.address, this.hold(chain), chain.address + C.ChainJob.size),
      ),
    );
  }

  update(dtS: number): void {
    direct.bore_chain_update_batch(this.address, this.#count, dtS);
  }
}
