// Aiming down the sights (ADS): the alpha from the hip to the sights, and what it does to the view.
import { Resource } from "./arena.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core, direct } from "./memory.js";
import { checkOptions } from "./options.js";
import { checkedWeapon, type Draft, type Weapon } from "./settings.js";
import { Stateful } from "./stateful.js";
import { entryOf } from "./struct.js";

/** The alpha, for a game with its own fire control. A Gun keeps its own, in `state.ads`. */
export class Ads extends Stateful<C.AdsState> {
  #defs: readonly C.AdsDef[] = [];

  constructor(weapons: readonly Draft<Weapon>[], options: WarningOptions = {}) {
    super(C.AdsState, core.bore_default_ads_state);
    this.create((work) => {
      checkOptions(options, { onWarning: true });
      this.#defs = weapons.map((weapon) => this.arena.duplicate(C.AdsDef, checkedWeapon(work, weapon, options).ads));
      return this.state.address;
    });
  }

  /** `weapon` is the index of the one in hand, or NO_WEAPON. After a swap, the last one's zoom eases out. */
  update(weapon: number, held: boolean, dtS: number): C.AdsState {
    const def = weapon === C.NO_WEAPON ? 0 : entryOf(this.#defs, weapon).address;
    direct.bore_ads_update(def, this.address, weapon, held ? 1 : 0, dtS);
    return this.state;
  }
}

/** Turns an ADS alpha into the angles of view, the look sensitivity and the viewmodel's size. */
export class Zoom extends Resource {
  readonly input = this.arena.struct(C.ZoomInput, core.bore_default_zoom_input);
  readonly result = this.arena.struct(C.ZoomResult);

  constructor() {
    super();
    this.create(() => this.result.address);
  }

  /** Takes an Ads's state, or a Gun's `state.ads`. */
  update(ads: C.AdsState): C.ZoomResult {
    direct.bore_zoom(this.address, ads.address, this.input.address);
    return this.result;
  }
}
