// Outfitting: chooses the clips and mounts with which a character carries its weapons and their guns.
import { withArena, type Arena } from "./arena.js";
import type { Clip } from "./clip.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core, readString } from "./memory.js";
import { matchClips, matchMounts } from "./mounts.js";
import { checkOptions } from "./options.js";
import { Rig, rigCodec, weaponCodec, type Draft, type Weapon } from "./settings.js";
import { fillInput, hasSetup, requireSetup, toInput, toPreset } from "./setup.js";
import type { AttachOptions, Preset, SetupInput } from "./setup.js";
import { checkLength, type Skeleton } from "./skeleton.js";
import { assign, checkIndex, entryOf } from "./struct.js";

/** One thing to carry. */
export interface Carried<Gun = SetupInput> {
  /** Without one, the gun is only aimed. */
  weapon?: Draft<Weapon>;
  /** A separate gun. Weapons that give the same object share it. */
  gun?: Gun;
  attach?: AttachOptions;
  /** The one of `clips` to hold it in, or null for the rest pose. By default its mount's, or the weapon's idle. */
  clip?: Clip | null;
  /** The joint of the character's own gun. By default, it is found. */
  muzzle?: string;
  /** An index into set-up's presets, or the rig's mounts. By default, the one named for the weapon. */
  preset?: number;
}

export interface OutfitOptions<Gun = SetupInput> extends WarningOptions {
  carried: readonly Carried<Gun>[];
  clips?: readonly Clip[];
  /** A saved one, in place of set-up. */
  rig?: Draft<Rig>;
}

/** What a Loadout is made from. */
export interface Outfit {
  rig: Rig;
  /** For each thing carried, the index of its mount. */
  mounts: number[];
  /** Those that were given, with their clip slots as the shooter should play them. */
  weapons: Weapon[];
  /** Why the given rig wasn't made for this character or its guns. */
  misfit?: string;
}

const muzzleIn = (skeleton: Skeleton, muzzle?: string): number => (muzzle ? skeleton.find(muzzle) : C.AUTOMATIC);

function clipIndex(clips: readonly Clip[], clip: Carried["clip"]): number {
  if (!clip) return clip === null ? C.REST_POSE : C.AUTOMATIC;
  if (!clips.includes(clip)) throw new RangeError(`The clip "${clip.name}" isn't one of the outfit's clips.`);
  return clips.indexOf(clip);
}

/** Returns the address of a bore_outfit, which lasts as long as the arena. */
function createOutfit(arena: Arena, character: SetupInput, options: OutfitOptions): number {
  requireSetup();
  const { carried, clips = [], rig, onWarning } = options;
  const { skeleton } = character;
  for (const clip of clips) checkLength(`The pose of the clip "${clip.name}"`, clip.jointCount, skeleton.jointCount);
  const def = arena.struct(C.OutfitDef, core.bore_default_outfit_def);
  fillInput(arena, def.character, character);
  const file = rig && rigCodec.toStruct(arena, rig, { onWarning });
  // The core says what is wrong with a rig that has no mount, and with a preset that set-up didn't find.
  const presetLimit = file && file.mountCount > 0 ? file.mountCount : 2 ** 31;
  const guns = new Map([...new Set(carried.map(({ gun }) => gun))].map((gun) => [gun, gun && toInput(arena, gun)]));
  carried.slice(0, C.MAX_WEAPONS).forEach(({ weapon, gun, attach, clip, muzzle, preset }, index) => {
    assign(entryOf(def.weapons, index), {
      weapon: weapon && weaponCodec.toStruct(arena, weapon, { onWarning }).address,
      gun: guns.get(gun)?.address,
      attach,
      clip: clipIndex(clips, clip),
      muzzle: muzzleIn(skeleton, muzzle),
      preset: preset === undefined ? preset : checkIndex(preset, presetLimit),
    });
  });
  def.clips = arena.copy(Uint32Array.from(clips, (clip) => clip.address));
  Object.assign(def, { clipCount: clips.length, weaponCount: carried.length, rigFile: file?.address ?? 0 });
  def.withoutShooter = true; // A Loadout makes that, with either module.
  const address = arena.attempt((error) => core.bore_outfit_create(def.address, error), options);
  arena.defer(() => core.bore_outfit_destroy(address));
  return address;
}

/** All that runtime.wasm can do. */
function matchAlone({ skeleton }: SetupInput, given: Draft<Rig>, options: OutfitOptions): Outfit {
  const { carried, clips = [], onWarning } = options;
  let rig = Rig.from(given, { onWarning });
  const requests = carried.map(({ weapon, gun, muzzle, preset }) => ({
    name: weapon?.name,
    gun: gun?.skeleton,
    muzzle: muzzleIn(skeleton, muzzle),
    mount: preset,
  }));
  return withArena((arena) => {
    const file = rigCodec.toStruct(arena, rig);
    if (core.bore_match_units(file.address, skeleton.address)) rig = rigCodec.toObject(arena, file);
    const mounts = matchMounts(arena, file, skeleton, requests);
    const held = carried.map(({ weapon, clip }, index) => ({
      weapon: weapon && weaponCodec.toStruct(arena, weapon, { onWarning }),
      mount: entryOf(mounts, index),
      clip: clipIndex(clips, clip),
    }));
    const names = clips.map(({ name }) => name);
    matchClips(arena, file, names, held, { onWarning });
    return { rig, mounts, weapons: held.flatMap(({ weapon }) => (weapon ? weaponCodec.toObject(arena, weapon) : [])) };
  });
}

/** The character's own `clip` and `muzzle` are ignored: each thing carried has its own. */
export function outfit(character: SetupInput, options: OutfitOptions): Outfit {
  checkOptions(options, { carried: true, clips: true, rig: true, onWarning: true });
  for (const each of options.carried) {
    checkOptions(each, { weapon: true, gun: true, attach: true, clip: true, muzzle: true, preset: true });
  }
  if (options.rig && !hasSetup()) return matchAlone(character, options.rig, options);
  return withArena((arena) => {
    const made = createOutfit(arena, character, options);
    const holds = options.carried.map((_, index) => new C.OutfitHold(core.bore_outfit_weapon_hold(made, index)));
    const misfit = core.bore_outfit_misfit(made);
    return {
      rig: rigCodec.toObject(arena, new C.RigFile(core.bore_outfit_rig_file(made))),
      mounts: holds.map(({ mount }) => mount),
      weapons: holds.flatMap(({ weapon }) => (weapon ? weaponCodec.toObject(arena, new C.WeaponDef(weapon)) : [])),
      misfit: misfit ? readString(misfit) : undefined,
    };
  });
}

type HoldOptions = WarningOptions & { attach?: AttachOptions };

/**
 * The presets in which the character holds a separate gun, at its mount's `attachment`. There is a second where the gun
 * could be read another way round. Without a clip that aims, each mount gets a stance.
 */
export function proposeHoldings(character: SetupInput, gun: SetupInput, options: HoldOptions = {}): Preset[] {
  checkOptions(options, { attach: true, onWarning: true });
  const { attach, onWarning } = options;
  const { clip = null } = character;
  return withArena((arena) => {
    const carried = [{ gun, attach, clip }];
    const made = createOutfit(arena, character, { carried, clips: clip ? [clip] : [], onWarning });
    const { presetCount } = new C.OutfitHold(core.bore_outfit_weapon_hold(made, 0));
    return Array.from({ length: presetCount }, (_, index) =>
      toPreset(arena, new C.Preset(core.bore_outfit_preset(made, 0, index))),
    );
  });
}

/** The best of those. */
export function holdGun(character: SetupInput, gun: SetupInput, options: HoldOptions = {}): Preset {
  return entryOf(proposeHoldings(character, gun, options), 0);
}
