// Fire control by itself: shots, ammunition, reloads, swaps, recoil, bloom and the ADS alpha, with no pose or camera.
import { Resource } from "./arena.js";
import * as C from "./generated/structs.js";
import type { Loadout } from "./loadout.js";
import { core, direct } from "./memory.js";
import { judgeClaim, type Allowances, type Claim, type Judgement } from "./referee.js";
import { loadWith, saveWith } from "./saved-state.js";

export function pickUp(gun: number, state: C.GunState, input: C.GunInput, slot: number): void {
  if (!Number.isInteger(slot) || !core.bore_gun_pick_up(gun, state.address, slot)) {
    throw new RangeError(`The loadout has no weapon in slot ${slot}.`);
  }
  input.weapon = slot;
}

/** One character's use of a loadout's weapons. `loadout.pellet` gives each shot's pellets. */
export class Gun extends Resource {
  readonly input = this.arena.struct(C.GunInput, core.bore_default_gun_input);
  readonly result = this.arena.struct(C.GunResult);
  readonly state = this.arena.struct(C.GunState);
  readonly #events = this.arena.struct(C.GunEvents);
  readonly #event = this.arena.struct(C.GunEvent);

  constructor(readonly loadout: Loadout) {
    super();
    this.create(() => core.bore_shooter_gun(this.hold(loadout)));
    // An update of no length fills in the result and the events. The first real one still picks the weapon to draw.
    core.bore_gun_new_state(this.state.address, this.address);
    this.update(0);
  }

  /** Afterward it clears `input.reload`, which lasts for one update. */
  update(dtS: number): C.GunResult {
    const { result, state, input } = this;
    direct.bore_gun_update(result.address, this.address, state.address, input.address, dtS, this.#events.address);
    input.reload = false;
    return result;
  }

  /** Makes the weapon in a slot a new one, with its own full ammunition, and equips it. */
  pickUp(slot: number): void {
    pickUp(this.address, this.state, this.input, slot);
  }

  /** The last update's events in order, then undefined. Each lasts until the next call. */
  nextEvent(): C.GunEvent | undefined {
    return direct.bore_gun_next_event(this.#events.address, this.#event.address) ? this.#event : undefined;
  }

  /** On a server, judges a client's claim against the last update. Claims may come in any order, each pellet once. */
  judge(claim: Claim, allowances: Allowances = {}): Judgement {
    return judgeClaim(this.#events, claim, allowances);
  }

  /** For rolling back, or for sending within one match. */
  saveState(): Uint8Array {
    return saveWith(core.bore_gun_state_save, this.address, this.state.address, C.GunState.size);
  }

  /** Throws, and changes nothing, for bytes that are damaged or from other weapons. */
  loadState(bytes: Uint8Array): void {
    loadWith(core.bore_gun_state_load, this.address, this.state.address, bytes);
  }

  /** Of the state, to detect a desync. A Shooter with the same input has the same. */
  get gunHash(): bigint {
    return BigInt.asUintN(64, core.bore_state_hash(this.state.address, C.GunState.size));
  }
}
