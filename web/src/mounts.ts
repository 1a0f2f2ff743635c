// Gives each weapon one of a rig's mounts.
import type { Arena } from "./arena.js";
import * as C from "./generated/structs.js";
import { core } from "./memory.js";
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
