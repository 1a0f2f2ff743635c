// Gives each weapon one of a rig's mounts, and that mount's clip.
import { withArena, type Arena } from "./arena.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core } from "./memory.js";
import { rigCodec, type Draft, type Rig } from "./settings.js";
import type { Skeleton } from "./skeleton.js";
import { arrayOf, checkIndex } from "./struct.js";

export interface MountRequest {
  /** The weapon's. */
  name?: string;
  /** Of a separate gun. Requests with the same one share a mount. */
  gun?: Skeleton;
  muzzle?: number;
  /** An index to keep. */
  mount?: number;
}

/** The index of a mount for each request. */
export function matchMounts(
  arena: Arena,
  file: C.RigFile,
  skeleton: Skeleton,
  requests: readonly MountRequest[],
): number[] {
  const address = arena.structs(C.MountRequest, requests, (entry, { name = "", gun, muzzle, mount }) => {
    Object.assign(entry, {
      weaponName: arena.string(name),
      gun: gun?.address ?? 0,
      gunId: requests.findIndex((other) => other.gun === gun),
      muzzle: muzzle ?? C.AUTOMATIC,
      mount: mount === undefined ? C.AUTOMATIC : checkIndex(mount, file.mountCount),
    });
  });
  arena.attempt((error) => core.bore_match_mounts(file.address, skeleton.address, address, requests.length, error));
  return arrayOf(C.MountRequest, address, requests.length).map(({ mount }) => mount);
}

export interface ClipRequest {
  /** Its idle slot is changed to play the clip. */
  weapon?: C.WeaponDef;
  mount: number;
  /** An index to keep, or `C.REST_POSE`. */
  clip?: number;
}

/** For each request, the index among `names` of its mount's clip; or `C.REST_POSE`; or `C.AUTOMATIC` for neither. */
export function matchClips(
  arena: Arena,
  file: C.RigFile,
  names: readonly string[],
  requests: readonly ClipRequest[],
  options: WarningOptions,
): number[] {
  const address = arena.structs(C.ClipRequest, requests, (entry, { weapon, mount, clip = C.AUTOMATIC }) => {
    Object.assign(entry, { weapon: weapon?.address ?? 0, mount, clip });
  });
  const warnings = arena.struct(C.Warnings);
  core.bore_web_collect_warnings(warnings.address);
  arena.attempt(() => {
    core.bore_match_clips(file.address, arena.strings(names), names.length, address, requests.length, warnings.address);
    return 1;
  }, options);
  return arrayOf(C.ClipRequest, address, requests.length).map(({ clip }) => clip);
}

/** The index among `names` of the clip that a mount was made for, or -1 for the rest pose. Undefined where unknown. */
export function findMountsClip(
  rig: Draft<Rig>,
  mount: number,
  names: readonly string[],
  options: WarningOptions,
): number | undefined {
  // Nothing else in the rig has a say without a weapon, and its stances are slow to convert.
  const mounts = rig.mounts?.map((each) => ({ clip: each.clip ?? "" })) ?? [];
  const [clip] = withArena((arena) =>
    matchClips(arena, rigCodec.toStruct(arena, { mounts }), names, [{ mount }], options),
  );
  return clip === C.AUTOMATIC ? undefined : clip === C.REST_POSE ? -1 : clip;
}

/** What a mount's `clip` is for one of a character's clips, which may share its name or have none. */
export function clipReference(names: readonly string[], index: number): string {
  return withArena((arena) => {
    const mount = arena.struct(C.MountDef);
    core.bore_mount_record_clip(mount.address, arena.strings(names), names.length, index);
    return mount.clip;
  });
}
