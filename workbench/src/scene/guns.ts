// Adds, replaces and removes a scene's separate guns. Each has a mount of its own.
import { MAX_MOUNTS, type Mount } from "boresight";
import { Vector3, type Mesh } from "three";
import { slotsOf } from "../state/changes";
import { newId } from "../state/id";
import type { ModelFiles, MountSlot, Scene } from "../state/project";
import { isSameBody } from "../models/clip-files";
import { carryToRig } from "./corrections";
import { gunMisfit } from "./fit";
import { chooseSetup, choicesBehind, holdingRig, isCorrected, isRayMount, presetBehind } from "./hold";
import { unnumbered, withRemadeMount } from "./hold";
import { loaded, loading, MANNEQUIN, type Model } from "../models/models";
import { aimsOwnGun, bodyOf, compiles, gunOf, isSeparate, mountFor, mountsOf, withMounts } from "./mounts";
import { withClipOf, withShownRig, withSlot, type SlottedMount } from "./mounts";
import type { Account } from "./scene-edit";
import { propose } from "../models/setup";

export type GunSlot = MountSlot & { gun: ModelFiles };

/** A gun whose box has moved or grown by more than this share of its size was turned, rescaled or made again. */
const MOST_RESHAPING = 0.25;

export function gunSlotsOf(scene: Scene): GunSlot[] {
  return slotsOf(scene).filter((slot): slot is GunSlot => slot.gun !== undefined);
}

/** What sites and exporters call any model, such as scene.gltf. */
const STOCK_NAME = /^(scene|model|untitled)\.\w+$/i;

function countVertices({ source }: Model): number {
  const meshes = source.scene.getObjectsByProperty("isMesh", true) as Mesh[];
  return meshes.reduce((sum, { geometry }) => sum + (geometry.attributes.position?.count ?? 0), 0);
}

/** Whether `opened` is `old` exported again. A stock name alone doesn't show that. */
export function isExportOf(old: ModelFiles, opened: ModelFiles): boolean {
  if (old.name.normalize().toLowerCase() !== opened.name.normalize().toLowerCase()) return false;
  const model = loading(old).outcome.peek();
  if (!STOCK_NAME.test(old.name) || !model || model instanceof Error) return true;
  return countVertices(model) === countVertices(loaded(opened));
}

/** Whether the rig's one mount is there only because a rig needs one. */
export function hasPlaceholder(scene: Scene): boolean {
  const [only, ...others] = mountsOf(scene);
  if (!only || others.length > 0 || only.gun || isSeparate(only.mount)) return false;
  const isUsersGun = aimsOwnGun(only.mount) && !isSameBody(scene.character ?? MANNEQUIN, MANNEQUIN);
  return !isUsersGun && !Object.values(scene.pairings ?? {}).includes(only.id) && !isCorrected(scene, 0);
}

function withFreeName(mount: Mount, others: readonly SlottedMount[]): Mount {
  let { name } = mount;
  const isTaken = (other: SlottedMount): boolean => other.mount.name === name;
  for (let number = 2; others.some(isTaken); number++) name = `${unnumbered(mount.name)} ${number}`;
  return { ...mount, name };
}

/** Gives the gun a mount as set-up makes it, last in the shown rig. Throws where it can't be held, or there is no room. */
export function withNewMount(scene: Scene, slot: GunSlot, account: Account, replaces = hasPlaceholder(scene)): Scene {
  const [body, gun, mounts] = [bodyOf(scene), loaded(slot.gun), mountsOf(scene)];
  if (mounts.length >= MAX_MOUNTS) {
    throw new Error(`A rig holds ${MAX_MOUNTS} mounts, so there is no room for ${gun.name}. Remove a gun in Rig.`);
  }
  const { setup, made } = chooseSetup(body, gun, slot.setup, account);
  const rig = scene.rig ?? made;
  const added = { ...slot, setup, mount: withFreeName(mountFor(rig, made) as Mount, replaces ? [] : mounts) };
  const changed = replaces
    ? withMounts(scene, carryToRig([presetBehind(scene, body, undefined, 0) ?? made, rig, made], added.mount, 0), [
        added,
      ])
    : withMounts(scene, rig, [...mounts, added]);
  if (changed.rig && compiles(body, changed.rig)) return changed;
  throw new Error(`${gun.name} needs the arms that set-up finds, and this rig has others. Apply a preset first.`);
}

/** A character that holds every gun in its left hand is given the next one there too. */
export function newGunSlot(scene: Scene, gun: ModelFiles): GunSlot {
  const held = gunSlotsOf(scene);
  const leftHanded = held.length > 0 && held.every(({ setup }) => setup?.attach?.leftHanded);
  return { id: newId(), gun, setup: leftHanded ? { attach: { leftHanded } } : undefined };
}

function hasKeptItsShape({ bounds: old }: Model, { bounds }: Model): boolean {
  const most = MOST_RESHAPING * old.getSize(new Vector3()).length();
  return old.min.distanceTo(bounds.min) + old.max.distanceTo(bounds.max) <= most;
}

/** Makes one mount again, in the same hand and clip, without its corrections. */
export function withFreshMount(scene: Scene, index: number, account: Account, lengthM?: number): Scene | undefined {
  const [body, mounts] = [bodyOf(scene), mountsOf(scene)];
  const old = mounts[index];
  if (!scene.rig || !old) return undefined;
  const gun = gunOf(old);
  const { clip, attach: { leftHanded } = {} } = withClipOf(body, old.mount, old.setup);
  const { setup, made } = gun
    ? chooseSetup(body, gun, { clip, attach: { lengthM, leftHanded } }, account)
    : { ...old, made: propose(body, undefined, { clip, muzzle: old.mount.muzzle.joint }).presets[0]?.rig };
  const mount = made && mountFor(scene.rig, made);
  if (!mount) return undefined;
  mounts[index] = { ...old, setup, mount };
  const changed = withMounts(scene, scene.rig, mounts);
  return changed.rig && compiles(body, changed.rig) ? changed : undefined;
}

/** For a gun that has been exported again. Corrections keep their places on it, unless it is no longer the same shape. */
export function withNewExport(scene: Scene, index: number, files: ModelFiles, account: Account): Scene {
  const [body, gun, held] = [bodyOf(scene), loaded(files), mountsOf(scene)[index]];
  const [old, swapped] = [gunOf(held), withSlot(scene, index, { gun: files })];
  if (!scene.rig || !held) return swapped;
  const { rig } = scene;
  const fits = (model?: Model): boolean =>
    model !== undefined && isSeparate(held.mount) && !gunMisfit(rig, held.mount, body, model);
  if (fits(gun) && (!fits(old) || isRayMount(rig, index))) {
    return withSlot(swapped, index, { setup: choicesBehind(held.mount, body, gun, held.setup) });
  }
  if (old && fits(old) && hasKeptItsShape(old, gun)) {
    const setup = choicesBehind(held.mount, body, old, held.setup);
    const [began, made] = [holdingRig(body, old, setup), holdingRig(body, gun, setup)];
    if (began && made) {
      account.notes.push(`${gun.name} keeps its hold and your corrections.`);
      return withRemadeMount(withSlot(swapped, index, { setup }), index, [began, made], account);
    }
  }
  if (isCorrected(scene, index)) account.replaced.push(`the corrected mount "${held.mount.name}"`);
  const fresh = withFreshMount(swapped, index, account, fits(old) ? held.setup?.attach?.lengthM : undefined);
  if (!fresh) throw new Error(`${gun.name} can't be held by this rig's arms. Apply a preset first.`);
  return fresh;
}

/** The last mount gives way to the character's own, and corrections to the character stay. */
export function withoutMount(scene: Scene, index: number): Scene {
  const [body, mounts] = [bodyOf(scene), mountsOf(scene)];
  const others = mounts.filter((_, at) => at !== index);
  if (scene.rig && others.length > 0) return withMounts(scene, scene.rig, others);
  const bare = { ...scene, rig: undefined, mountSlots: [{ id: newId() }] };
  const made = propose(body).presets[0]?.rig;
  const mount = scene.rig && made && mountFor(scene.rig, made);
  if (!scene.rig || !mount) return bare;
  const began = presetBehind(scene, body, gunOf(mounts[index]), index) ?? made;
  const rig = carryToRig([began, scene.rig, made], mount, 0);
  return compiles(body, rig) ? { ...bare, rig } : bare;
}

/** The character's best preset, with a new mount for each of these guns. One that it can't hold is left out. */
export function withFreshRig(scene: Scene, guns: readonly GunSlot[], account: Account): Scene {
  const bare = { ...scene, rig: undefined };
  if (guns.length === 0) return bare;
  let made = withShownRig(bare);
  for (const slot of guns) {
    try {
      const needsRoom = guns.length === MAX_MOUNTS && mountsOf(made).length === 1 && gunSlotsOf(made).length === 0;
      made = withNewMount(made, slot, account, needsRoom || hasPlaceholder(made));
    } catch {
      account.replaced.push(`${slot.gun.name}, which ${bodyOf(scene).name} can't hold`);
    }
  }
  return gunSlotsOf(made).length > 0 ? made : bare;
}
