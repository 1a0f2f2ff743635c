// What a shooter carries, compiled once.
import { Resource, type Arena } from "./arena.js";
import type { Clip } from "./clip.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core, direct, readString } from "./memory.js";
import { matchMounts } from "./mounts.js";
import { checkOptions } from "./options.js";
import { rigCodec, weaponCodec, type Draft, type Rig, type Weapon } from "./settings.js";
import { checkLength, type Skeleton } from "./skeleton.js";
import { assign, entryOf, indexOfWord, type Plain, type Values } from "./struct.js";

/** The character that holds the weapons. */
export interface Body {
  skeleton: Skeleton;
  rig: Draft<Rig>;
  /** For each weapon, the index of its mount. By default, the one named for it; or else the first, or the next separate gun's. */
  mounts?: readonly number[];
  /** Matched to the weapons' slots by name. */
  clips?: readonly Clip[];
}

export interface LoadoutOptions extends WarningOptions {
  weapons: readonly Draft<Weapon>[];
  /** Without one there is no pose, as on a server. */
  body?: Body;
  camera?: Values<C.CameraDef>;
  /** From one weapon's aim to the next one's. */
  swapFadeS?: number;
}

/** Weapons, and how a character holds them. Any number of shooters may share it. */
export class Loadout extends Resource {
  readonly skeleton: Skeleton | undefined;
  /** The address of the memory that updates work in. */
  readonly scratch: number;
  readonly #pellet = this.arena.struct(C.Offset);
  readonly #shot = this.arena.struct(C.Shot);

  constructor(options: LoadoutOptions) {
    super();
    checkOptions(options, { weapons: true, body: true, camera: true, swapFadeS: true, onWarning: true });
    const { weapons, body, onWarning, camera = {}, swapFadeS } = options;
    this.skeleton = body?.skeleton;
    this.create((work) => {
      const def = assign(work.struct(C.ShooterDef, core.bore_default_shooter_def), {
        camera,
        swapFadeS,
        weaponCount: weapons.length,
      });
      weapons.slice(0, C.MAX_WEAPONS).forEach((weapon, index) => {
        entryOf(def.weapons, index).weapon = weaponCodec.toStruct(work, weapon, { onWarning }).address;
      });
      if (body) this.#addBody(work, def, body, options);
      core.bore_web_collect_warnings(def.warnings.address);
      return work.attempt((error) => core.bore_shooter_create(def.address, error), options);
    }, core.bore_shooter_destroy);
    this.scratch = this.arena.allocate(core.bore_shooter_scratch_count(this.address) * C.Transform.size);
  }

  /** Of the weapons' gameplay settings, to compare when a client joins. */
  get hash(): bigint {
    return BigInt.asUintN(64, core.bore_gun_hash(core.bore_shooter_gun(this.address)));
  }

  /** A pellet's unit direction in the aim frame, spray included. It lasts until the next call. */
  pellet(shot: C.Shot | Plain<C.Shot>, index: number): C.Offset {
    const { address } = shot instanceof C.Shot ? shot : assign(this.#shot, shot);
    direct.bore_gun_pellet(this.#pellet.address, direct.bore_shooter_gun(this.address), address, index);
    return this.#pellet;
  }

  /** Of the clip that a weapon's slot plays. Without one, its motion is made, or it shows the idle pose. */
  clipName(weapon: number, slot: C.Slot): string | undefined {
    const clip = core.bore_shooter_clip(this.address, weapon, indexOfWord(C.Slot, slot));
    return clip ? readString(core.bore_clip_name(clip)) : undefined;
  }

  #addBody(work: Arena, def: C.ShooterDef, body: Body, { weapons, onWarning }: LoadoutOptions): void {
    checkOptions(body, { skeleton: true, rig: true, mounts: true, clips: true });
    const { skeleton, rig, mounts, clips = [] } = body;
    const file = rigCodec.toStruct(work, rig, { onWarning });
    core.bore_match_units(file.address, skeleton.address);
    const requests = weapons.slice(0, C.MAX_WEAPONS).map(({ name }, index) => ({ name, mount: mounts?.[index] }));
    matchMounts(work, file, skeleton, requests).forEach((mount, index) => {
      entryOf(def.weapons, index).mount = entryOf(file.mounts, mount).address;
    });
    for (const clip of clips) checkLength(`The pose of the clip "${clip.name}"`, clip.jointCount, skeleton.jointCount);
    assign(def, { skeleton: this.hold(skeleton), rig: file.rig.address, clipCount: clips.length });
    def.clips = work.copy(Uint32Array.from(clips, (clip) => this.hold(clip)));
  }
}
