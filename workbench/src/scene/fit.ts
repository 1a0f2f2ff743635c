// Tells whether a rig was made for the character and gun that are showing, as the command line tells it.
import type { Draft, Mount, Rig } from "boresight";
import type { Model } from "../models/models";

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
