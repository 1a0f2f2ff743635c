// Weapon animation states by themselves: plain flags pick a weapon's clip, and cross-fade to it.
import type { Arena } from "./arena.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core, direct } from "./memory.js";
import { checkOptions } from "./options.js";
import { checkedWeapon, type Draft, type Weapon } from "./settings.js";
import { Stateful } from "./stateful.js";
import { entryOf, indexOfWord } from "./struct.js";

/** A Clip, or any other animation system's. */
export interface TimedClip {
  readonly name: string;
  readonly durationS: number;
}

export interface StatesOptions<T extends TimedClip> extends WarningOptions {
  /** Matched to the weapons' slots by name. A slot with no clip here lasts for its own `duration_s`. */
  clips?: readonly T[];
}

/** Returns each slot's clip, and gives the slot its length. */
function fitClips<T extends TimedClip>(work: Arena, weapon: C.WeaponDef, clips: readonly T[]): (T | undefined)[] {
  const [names, name] = [work.strings(clips.map((clip) => clip.name)), work.string(weapon.name)];
  const { animation } = weapon;
  return animation.slots.map((slot, index) => {
    if (!slot.clip) return undefined;
    const clip = clips[core.bore_setup_match_clip(names, clips.length, name, animation.address, index)];
    if (clip && !(clip.durationS >= 0 && Number.isFinite(clip.durationS))) {
      throw new RangeError(`The clip "${clip.name}" needs a durationS of 0 or more.`);
    }
    if (clip) slot.durationS = clip.durationS;
    return clip;
  });
}

/** One character's. `input.weapon` is the index of the weapon in hand, or NO_WEAPON. */
export class AnimationStates<T extends TimedClip = TimedClip> extends Stateful<C.StatesState> {
  readonly input = this.arena.struct(C.StatesInput, core.bore_default_states_input);
  readonly result = this.arena.struct(C.StatesResult);
  readonly #emptyHands = this.arena.struct(C.AnimationDef, core.bore_default_animation_def);
  readonly #defs: C.AnimationDef[] = [];
  readonly #clips: (T | undefined)[][] = [];

  constructor(weapons: readonly Draft<Weapon>[], options: StatesOptions<T> = {}) {
    super(C.StatesState, core.bore_default_states_state);
    this.create((work) => {
      checkOptions(options, { clips: true, onWarning: true });
      for (const slot of this.#emptyHands.slots) slot.clip = "";
      for (const weapon of weapons) {
        const def = checkedWeapon(work, weapon, options);
        this.#clips.push(fitClips(work, def, options.clips ?? []));
        this.#defs.push(this.arena.duplicate(C.AnimationDef, def.animation));
      }
      return this.state.address;
    });
  }

  /** Afterward it clears the input that lasts for one update: `shots`, `inspect`, `reloadStarted` and `pickedUp`. */
  update(dtS: number): C.StatesResult {
    const { input, result } = this;
    const def = input.weapon === C.NO_WEAPON ? this.#emptyHands : entryOf(this.#defs, input.weapon);
    direct.bore_states_update(result.address, def.address, this.address, input.address, dtS);
    input.shots = 0;
    input.inspect = input.reloadStarted = input.pickedUp = false;
    return result;
  }

  /** The clip to play for one of the result's `fades`. */
  clipOf({ weapon, slot }: Readonly<Pick<C.Fade, "weapon" | "slot">>): T | undefined {
    return weapon === C.NO_WEAPON ? undefined : entryOf(this.#clips, weapon)[indexOfWord(C.Slot, slot)];
  }
}
