// Upgrading: gives a rig that aims only a ray the whole body and the solid gun that set-up finds.
import { withArena } from "./arena.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core, readString } from "./memory.js";
import { checkOptions } from "./options.js";
import { rigCodec, type Draft, type Rig } from "./settings.js";
import { requireSetup, toInput, type SetupInput } from "./setup.js";
import { checkInteger } from "./struct.js";

export interface UpgradeChange {
  /** The setting or group, such as "hips" or "solids". */
  key: string;
  /** A few words on what it now holds or does. */
  what: string;
  /** Otherwise it is the rig's, which all mounts share. */
  isOfMount: boolean;
}

export interface UpgradedRig {
  rig: Rig;
  /** Empty where all was up to date. */
  changes: UpgradeChange[];
}

/** Whether the mount at that index, or the rig, has none of the settings that `upgradeRig` adds. */
export function canUpgradeRig(rig: Draft<Rig>, mount = 0): boolean {
  requireSetup();
  checkInteger("mount", mount);
  return withArena((arena) => Boolean(core.bore_setup_can_upgrade(rigCodec.toStruct(arena, rig).address, mount)));
}

/**
 * A copy of a rig with one mount upgraded. Its values stay, and what is added is fitted to them. `character` has the
 * clip that the mount is held in, and `gun` is its separate gun, whose solids are otherwise guessed.
 */
export function upgradeRig(
  rig: Draft<Rig>,
  character: SetupInput,
  options: WarningOptions & { mount?: number; gun?: SetupInput } = {},
): UpgradedRig {
  checkOptions(options, { mount: true, gun: true, onWarning: true });
  requireSetup();
  const { mount = 0, gun, onWarning } = options;
  checkInteger("mount", mount);
  return withArena((arena) => {
    const file = rigCodec.toStruct(arena, rig, { onWarning });
    const [holder, gunFile] = [toInput(arena, character).address, gun ? toInput(arena, gun).address : 0];
    const report = arena.struct(C.UpgradeReport);
    arena.attempt((error) => core.bore_setup_upgrade(file.address, mount, holder, gunFile, report.address, error), {
      onWarning,
    });
    const changes = report.changes
      .slice(0, report.changeCount)
      .map(({ key, what, isOfMount }) => ({ key: readString(key), what: readString(what), isOfMount }));
    return { rig: rigCodec.toObject(arena, file), changes };
  });
}
