// Tells whether a rig was made for the character and gun that are showing, as the command line tells it.
import { Rig, type Draft, type Mount } from "boresight";
import { isSame } from "../state/merge";
import type { Model } from "./models";
import { GLTF_AXES, propose } from "./setup";

const verdicts = new WeakMap<Model, Map<string, string | undefined>>();

/** The check reads every vertex, so it is given only what it compares, and a drag doesn't repeat it. */
function misfitOf(compared: Draft<Rig>, body: Model, gun?: Model): string | undefined {
  const known = verdicts.get(gun ?? body) ?? new Map<string, string | undefined>();
  verdicts.set(gun ?? body, known);
  const key = JSON.stringify(compared);
  if (!known.has(key)) known.set(key, body.character.misfitOf(compared, { gun: gun?.source }));
  return known.get(key);
}

/** Why the rig is another character's. */
export function bodyMisfit({ space, made_for, clearance: { shapes } }: Rig, body: Model): string | undefined {
  return misfitOf({ space, made_for, clearance: { shapes }, mounts: [{}] }, body);
}

/** Why the mount is another gun's. One for a separate gun can't be judged without `gun`. */
export function gunMisfit({ space, arms }: Rig, mount: Mount, body: Model, gun?: Model): string | undefined {
  const { name, muzzle, attachment } = mount;
  if (attachment.joint && !gun) return undefined;
  const compared = { name, gun: mount.gun, muzzle: { joint: muzzle.joint }, attachment: { joint: attachment.joint } };
  return misfitOf({ space, arms, mounts: [compared] }, body, attachment.joint ? gun : undefined);
}

/** The index of the first mount that was made for this separate gun, or -1. */
export function mountMadeFor(rig: Rig, body: Model, gun: Model): number {
  return rig.mounts.findIndex((mount) => mount.attachment.joint && !gunMisfit(rig, mount, body, gun));
}

function measuredBounds(mount: Mount, body: Model, gun?: Model): Mount["gun"]["bounds"] {
  const { presets } = mount.attachment.joint
    ? propose(body, gun, { attach: GLTF_AXES })
    : propose(body, undefined, { muzzle: mount.muzzle.joint });
  return presets[0]?.rig.mounts[0]?.gun.bounds ?? { low: [0, 0, 0], high: [0, 0, 0] };
}

/**
 * A rig that fits still fits once it is corrected, though a new muzzle joint changes what is compared. So this
 * brings its measurements up to date, and the command line accepts it too.
 */
export function keepFit(before: Rig, after: Rig, body: Model, gun?: Model): Rig {
  const mounts = after.mounts.map((mount, at) => {
    const old = before.mounts[at];
    const isCorrected = old && old.name === mount.name && isSame(old.gun.bounds, mount.gun.bounds);
    const isLost = isCorrected && gunMisfit(after, mount, body, gun) && !gunMisfit(before, old, body, gun);
    return isLost ? { ...mount, gun: { ...mount.gun, bounds: measuredBounds(mount, body, gun) } } : mount;
  });
  const isUnchanged = mounts.every((mount, at) => mount === after.mounts[at]);
  return isUnchanged ? after : Rig.from({ ...after, mounts });
}
