// A whole character's weapon handling, in one call a frame.
import { Resource, withArena } from "./arena.js";
import * as C from "./generated/structs.js";
import type { Loadout } from "./loadout.js";
import { checkOptions } from "./options.js";
import { core, direct, heapBytes } from "./memory.js";
import { Pose } from "./skeleton.js";
import { assign, entryOf, type Values } from "./struct.js";

/** What a client says that it fired. */
export interface Claim {
  /** An event's, or a copy of it. */
  shot: Values<C.Shot>;
  /** In the aim frame, from `firstPellet` on. With none, the claim is to the whole shot. */
  pellets?: readonly Readonly<Pick<C.Offset, "forward" | "right" | "up">>[];
  firstPellet?: number;
  /** In place of `firstPellet`, the index of each of `pellets`, in any order. */
  pelletIndices?: readonly number[];
}

/** What the server allows. It is apart from the claim, so that no client can choose it. */
export interface Allowances {
  /** For rounded pellets, cone and spray. By default they must be equal. */
  toleranceDeg?: number;
  /** For the server's speed differing from the client's; default 0.01. */
  speedToleranceMps?: number;
}

export interface Judgement {
  verdict: C.Verdict;
  /** Empty where the claim was accepted. */
  why: string;
}

/** Look, movement and buttons go in. The pose, shots, camera, reticle and animation state come out. */
export class Shooter extends Resource {
  readonly input = this.arena.struct(C.ShooterInput, core.bore_default_shooter_input);
  readonly result = this.arena.struct(C.ShooterResult);
  readonly state = this.arena.struct(C.ShooterState);
  /** Where the loadout has a body. With `input.hasLocomotion`, put the game's own animation here before each update. */
  readonly pose: Pose | undefined;
  readonly #events = this.arena.struct(C.GunEvents);
  readonly #event = this.arena.struct(C.GunEvent);

  constructor(readonly loadout: Loadout) {
    super();
    const { skeleton } = loadout;
    this.pose = skeleton && this.own(() => new Pose(skeleton));
    this.create(
      () =>
        assign(this.arena.struct(C.ShooterJob), {
          shooter: this.hold(loadout),
          state: this.state.address,
          input: this.input.address,
          pose: this.pose?.address,
          result: this.result.address,
          events: this.#events.address,
        }).address,
    );
    // An update of no length fills in the result and the events. The first real one still picks the weapon to draw.
    core.bore_shooter_new_state(this.state.address, loadout.address);
    core.bore_gun_update(
      this.result.gun.address,
      core.bore_shooter_gun(loadout.address),
      this.state.gun.address,
      this.input.gun.address,
      0,
      this.#events.address,
    );
  }

  /** Afterward it clears the input that lasts for one update: the look's movement, reload, inspect and a landing. */
  update(dtS: number): C.ShooterResult {
    const { input } = this;
    if (!input.hasLocomotion) this.pose?.reset();
    direct.bore_shooter_update_batch(this.address, 1, dtS, this.loadout.scratch);
    input.camera.lookRight = input.camera.lookUp = input.landingSpeedMps = 0;
    input.gun.reload = input.inspect = false;
    return this.result;
  }

  /** The last update's events in order, then undefined. Each lasts until the next call. */
  nextEvent(): C.GunEvent | undefined {
    return direct.bore_gun_next_event(this.#events.address, this.#event.address) ? this.#event : undefined;
  }

  /** On a server, judges a client's claim against the last update. Claims may come in any order, each pellet once. */
  judge({ shot, pellets = [], firstPellet, pelletIndices }: Claim, allowances: Allowances = {}): Judgement {
    checkOptions(allowances, { toleranceDeg: true, speedToleranceMps: true });
    if (
      pelletIndices &&
      (pelletIndices.length !== pellets.length || pelletIndices.some((index) => index !== (index | 0)))
    ) {
      throw new TypeError('"pelletIndices" must have a whole number for each of "pellets".');
    }
    return withArena((arena) => {
      const claim = assign(arena.struct(C.Claim, core.bore_default_claim), {
        shot,
        firstPellet,
        ...allowances,
        pelletIndices: pelletIndices && arena.copy(Int32Array.from(pelletIndices)),
        pelletCount: pellets.length,
      });
      claim.pellets = arena.structs(C.Offset, pellets, (entry, pellet) => entry.copy(pellet));
      const why = arena.struct(C.Error);
      const verdict = core.bore_gun_judge(this.#events.address, claim.address, why.address);
      return { verdict: entryOf(C.Verdict, verdict), why: why.message };
    });
  }

  /** For rolling back, or for sending within one match. */
  saveState(): Uint8Array {
    return withArena((arena) => {
      const size = C.ShooterState.size + C.SAVED_OVERHEAD;
      const bytes = arena.allocate(size);
      core.bore_shooter_state_save(this.loadout.address, this.state.address, bytes, size);
      return heapBytes.slice(bytes, bytes + size);
    });
  }

  /** Throws, and changes nothing, for bytes that are damaged or from other weapons. */
  loadState(bytes: Uint8Array): void {
    withArena((arena) => {
      const saved = arena.copy(bytes);
      arena.attempt((error) =>
        core.bore_shooter_state_load(this.loadout.address, this.state.address, saved, bytes.length, error),
      );
    });
  }

  /** Takes over another's state, whatever its weapons, as when a designer has edited one. They must share a skeleton. */
  copyState(from: Shooter): void {
    heapBytes.copyWithin(this.state.address, from.state.address, from.state.address + C.ShooterState.size);
  }

  /** Of the gun's state, to detect a desync. */
  get gunHash(): bigint {
    return BigInt.asUintN(64, core.bore_state_hash(this.state.gun.address, C.GunState.size));
  }

  /** Describes the last update, for a RemoteShooter. */
  snapshot(): Uint8Array {
    return withArena((arena) => {
      const { loadout, state, input, result } = this;
      const { address } = arena.struct(C.Snapshot, (snapshot) =>
        core.bore_shooter_snapshot(snapshot, loadout.address, state.address, input.address, result.address),
      );
      return heapBytes.slice(address, address + C.Snapshot.size);
    });
  }
}
