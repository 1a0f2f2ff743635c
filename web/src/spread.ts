// Spread, the random cone, for a game with its own fire control.
import { Resource } from "./arena.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core, direct } from "./memory.js";
import { checkOptions } from "./options.js";
import { checkedWeapon, type Draft, type Weapon } from "./settings.js";
import { checkIndex, entryOf } from "./struct.js";

export interface SpreadOptions extends WarningOptions {
  /** Which of the weapon's fire modes; default the first. */
  fireMode?: number;
}

/** One fire mode's. Set `input`, then ask for the cone or a pellet. */
export class Spread extends Resource {
  readonly input = this.arena.struct(C.SpreadInput, core.bore_default_spread_input);
  readonly #pellet = this.arena.struct(C.Offset);

  constructor(weapon: Draft<Weapon>, options: SpreadOptions = {}) {
    super();
    this.create((work) => {
      checkOptions(options, { fireMode: true, onWarning: true });
      const { fireModes, fireModeCount } = checkedWeapon(work, weapon, options);
      const { spread } = entryOf(fireModes, checkIndex(options.fireMode ?? 0, fireModeCount));
      return this.arena.duplicate(C.SpreadDef, spread).address;
    });
  }

  /** The half-angle. */
  get coneDeg(): number {
    return direct.bore_spread_cone_deg(this.address, this.input.address);
  }

  /**
   * A unit direction within the cone, in the aim frame, which lasts until the next call. It depends on the cone and the
   * arguments alone, so a server can compute any pellet again.
   */
  pellet(seed: bigint, shotIndex: number, pelletIndex: number): C.Offset {
    const coneDeg = direct.bore_spread_cone_deg(this.address, this.input.address); // The getter could box it.
    direct.bore_spread_direction(this.#pellet.address, this.address, coneDeg, seed, shotIndex, pelletIndex);
    return this.#pellet;
  }
}
