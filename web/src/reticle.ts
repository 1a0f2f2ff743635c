// The reticle's size, in whatever unit the game draws it: a part for movement, plus bloom. It never widens the cone.
import { Resource } from "./arena.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { direct } from "./memory.js";
import { checkOptions } from "./options.js";
import { checkedWeapon, type Draft, type Weapon } from "./settings.js";

/** One player's, for a game with its own fire control. A Gun keeps its own, in `result.reticle`. */
export class Reticle extends Resource {
  /** All of its state. */
  bloom = 0;
  readonly #times = this.arena.struct(C.BloomTimes);

  constructor(weapon: Draft<Weapon>, options: WarningOptions = {}) {
    super();
    this.create((work) => {
      checkOptions(options, { onWarning: true });
      return this.arena.duplicate(C.ReticleDef, checkedWeapon(work, weapon, options).reticle).address;
    });
  }

  addShot(): void {
    this.bloom = direct.bore_reticle_bloom_shot(this.address, this.bloom);
  }

  /** Lets the bloom decay. */
  update(dtS: number): void {
    this.bloom = direct.bore_reticle_bloom_after(this.address, this.bloom, dtS);
  }

  size(speedMps: number): number {
    return direct.bore_reticle_size(this.address, speedMps, this.bloom);
  }

  /** How long sustained fire takes to reach the cap, and the bloom to decay from it. It lasts until the next call. */
  bloomTimes(roundsPerMinute: number): C.BloomTimes {
    direct.bore_reticle_bloom_times(this.#times.address, this.address, roundsPerMinute);
    return this.#times;
  }
}
