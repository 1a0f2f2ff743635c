// A rig's mounts together with their slots, which hold what a rig file doesn't: the gun's model, and how it was set up.
import { Rig, type Mount } from "boresight";
import { slotsOf } from "../state/changes";
import { newId } from "../state/id";
import { isSame } from "../state/merge";
import type { MountSlot, Scene, SetupChoices } from "../state/project";
import { loaded, loading, MANNEQUIN, type Model } from "../models/models";
import { checkRig, propose, REST_POSE } from "../models/setup";

export interface SlottedMount extends MountSlot {
  mount: Mount;
}

export function bodyOf({ character }: Scene): Model {
  return loaded(character ?? MANNEQUIN);
}

/** Undefined too for one that won't load. */
export function gunOf(slot: MountSlot | undefined): Model | undefined {
  const outcome = slot?.gun && loading(slot.gun).outcome.peek();
  return outcome instanceof Error ? undefined : outcome;
}

export function isSeparate({ attachment }: Mount): boolean {
  return attachment.joint !== "";
}

/** Whether it aims a mesh of the character's, and not a bare hand or a marker. */
export function aimsOwnGun(mount: Mount): boolean {
  return !isSeparate(mount) && !isSame(mount.gun.bounds.low, mount.gun.bounds.high);
}

export function compiles(body: Model, rig: Rig): boolean {
  try {
    checkRig(body, rig);
    return true;
  } catch {
    return false;
  }
}

/** A preset that stands in for a rig has one mount. */
export function standInSlots(slots: readonly MountSlot[]): readonly MountSlot[] {
  return slots.length > 1 ? [slots.find(({ gun }) => gun) ?? slots[0] ?? []].flat() : slots;
}

/** With the rig that the view shows, which is the best preset where the scene has none that compiles. */
export function withShownRig(scene: Scene): Scene {
  const body = bodyOf(scene);
  if (scene.rig && compiles(body, scene.rig)) return scene;
  const mountSlots = standInSlots(slotsOf(scene));
  return { ...scene, mountSlots, rig: propose(body, gunOf(mountSlots[0]), mountSlots[0]?.setup).presets[0]?.rig };
}

export function mountsOf(scene: Scene): SlottedMount[] {
  return scene.rig?.mounts.map((mount, at) => ({ ...(slotsOf(scene)[at] ?? { id: newId() }), mount })) ?? [];
}

export function withMounts(scene: Scene, rig: Rig, mounts: readonly SlottedMount[]): Scene {
  return {
    ...scene,
    rig: Rig.from({ ...rig, mounts: mounts.map(({ mount }) => mount) }),
    mountSlots: mounts.map(({ id, gun, setup }) => ({ id, gun, setup })),
  };
}

export function withSlot(scene: Scene, index: number, changes: Partial<MountSlot>): Scene {
  return { ...scene, mountSlots: slotsOf(scene).map((slot, at) => (at === index ? { ...slot, ...changes } : slot)) };
}

/** The slots for `after`, where mounts have been added or removed by hand. An edited mount is known by its place. */
export function slotsAfter(
  slots: readonly MountSlot[],
  before: readonly Mount[],
  after: readonly Mount[],
): readonly MountSlot[] {
  if (slots.length === after.length) return slots;
  const left = new Set(before.keys());
  const take = (index: number | undefined): MountSlot | undefined =>
    index !== undefined && left.delete(index) ? slots[index] : undefined;
  return after
    .map((mount) => take([...left].find((at) => isSame(before[at], mount))))
    .map((slot, at) => slot ?? take(at) ?? { id: newId() });
}

/** The index of the clip that set-up looks in unless it is told another. */
export function defaultClip({ character }: Model, hasGun: boolean): number {
  const clip = hasGun ? character.holdingClip : character.aimingClip;
  return clip ? character.animations.indexOf(clip) : REST_POSE;
}

/** The index of the clip that a mount names. Undefined where it names none, or one that the character lacks. */
export function clipNamedBy({ character }: Model, name: string): number | undefined {
  if (name === "") return undefined;
  const warnings: string[] = [];
  const clip = character.clipFor({ mounts: [{ clip: name }] }, { onWarning: (message) => warnings.push(message) });
  if (warnings.length > 0) return undefined;
  return clip ? character.animations.indexOf(clip) : REST_POSE;
}

/** The clip that a mount names outranks the choice. One that set-up would take anyway stays unchosen. */
export function withClipOf(body: Model, mount: Mount, setup: SetupChoices = {}): SetupChoices {
  const clip = clipNamedBy(body, mount.clip);
  const isAsGiven = clip === undefined || clip === (setup.clip ?? defaultClip(body, isSeparate(mount)));
  return isAsGiven ? setup : { ...setup, clip };
}

/** Set-up's mount, for a rig whose arms were picked by hand and so have other names. */
export function mountFor(rig: Rig, made: Rig): Mount | undefined {
  const [mount] = made.mounts;
  const renamed = (arm: string): string => {
    const hand = made.arms.find(({ name }) => name === arm)?.hand;
    return rig.arms.find((each) => each.hand === hand)?.name ?? arm;
  };
  return mount && { ...mount, grips: mount.grips.map((grip) => ({ ...grip, arm: renamed(grip.arm) })) };
}
