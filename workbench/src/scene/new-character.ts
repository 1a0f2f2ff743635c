// Works out what stays when the character changes: all of it for the same one, and the user's guns for another.
import type { Rig } from "boresight";
import { Vector3 } from "three";
import { sceneOf, slotsOf } from "../state/changes";
import { newId } from "../state/id";
import { isSame } from "../state/merge";
import { counted, listOf } from "../state/notices";
import type { ModelFiles, Scene } from "../state/project";
import { isSameBody } from "../models/clip-files";
import { NOISE } from "./corrections";
import { bodyMisfit, gunMisfit } from "./fit";
import { gunSlotsOf, withFreshRig, type GunSlot } from "./guns";
import { choicesBehind, holdingRig, isCorrected, presetBehind, withRemadeMount } from "./hold";
import { loaded, loading, MANNEQUIN, type Model } from "../models/models";
import { bodyOf, compiles, defaultClip, gunOf, isSeparate, mountsOf, withClipOf, withSlot } from "./mounts";
import { isBuiltIn } from "./pairing";
import type { Account } from "./scene-edit";
import { propose, REST_POSE } from "../models/setup";

/** Without its ending, or the number that a second download gets. */
function stemOf({ name }: ModelFiles): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/( ?\(\d+\))?\.\w+$/, "");
}

/** It has the joints that the rig names, and either the file's name or the old one's measurements. */
export function isSameCharacter(scene: Scene, files: ModelFiles): boolean {
  const shown = scene.character ?? MANNEQUIN;
  if (isSameBody(files, shown)) return true;
  const [old, body] = [loading(shown).outcome.peek(), loaded(files)];
  const found = old instanceof Error || !old ? undefined : propose(old).presets[0]?.rig;
  const rig = scene.rig ?? found;
  if (rig && !compiles(body, rig)) return false;
  if (scene.character && stemOf(files) === stemOf(shown)) return true;
  return found !== undefined && compiles(body, found) && !bodyMisfit(found, body);
}

function fits(rig: Rig, body: Model): boolean {
  return !bodyMisfit(rig, body) && rig.mounts.every((mount) => !gunMisfit(rig, mount, body));
}

function withDefaultClip(before: Scene, after: Scene, index: number, account: Account): Scene {
  const slot = slotsOf(after)[index];
  const gun = gunOf(slot);
  const [began, made] = [
    presetBehind(before, bodyOf(before), gun, index),
    gun && holdingRig(bodyOf(after), gun, slot?.setup),
  ];
  return began && made ? withRemadeMount(after, index, [began, made], account) : after;
}

/** Clips are chosen by number, and known by name. A mount that was made with no say from the user takes a better clip. */
function followClips(before: Scene, after: Scene, account: Account): Scene {
  const [old, body] = [bodyOf(before), bodyOf(after)];
  return slotsOf(before).reduce((scene, { gun, setup }, at) => {
    const used = setup?.clip ?? defaultClip(old, gun !== undefined);
    const name = old.character.animations[used]?.name;
    const names = body.character.animations.map((each) => each.name);
    const clip = name === undefined ? REST_POSE : names[used] === name ? used : names.indexOf(name);
    const isGone = name !== undefined && clip < 0;
    const isFree = setup?.clip === undefined;
    if (isFree && (!before.rig || (!isGone && clip === defaultClip(body, gun !== undefined)))) return scene;
    const unchosen = withSlot(scene, at, { setup: { ...setup, clip: undefined } });
    if (gun && (isFree || isGone) && !isCorrected(before, at)) {
      return withDefaultClip(before, unchosen, at, account);
    }
    return isGone ? unchosen : withSlot(scene, at, { setup: { ...setup, clip } });
  }, after);
}

/** Corrections are in their joints' coordinates, so they mean something else where those are of another size. */
function hasSameUnits(old: Model, body: Model, joint: string): boolean {
  const scaleIn = ({ character }: Model): number =>
    Math.abs(character.joint(joint).getWorldScale(new Vector3()).x / character.root.getWorldScale(new Vector3()).x);
  return isSame(scaleIn(old) / scaleIn(body), 1, 0.01);
}

/** Set-up runs again on the changed body, and the corrections are carried over. Undefined where they can't be. */
function refitted(before: Scene, after: Scene, account: Account): Scene | undefined {
  const [old, body] = [bodyOf(before), bodyOf(after)];
  let scene = after;
  for (const [at, held] of mountsOf(before).entries()) {
    const gun = gunOf(held);
    if (!gun && isSeparate(held.mount)) return undefined;
    const { clip } = withClipOf(body, held.mount, slotsOf(after)[at]?.setup);
    const began = presetBehind(before, old, gun, at);
    const choices = gun ? choicesBehind(held.mount, old, gun, held.setup) : { muzzle: held.mount.muzzle.joint };
    const presets = propose(body, gun, { ...choices, clip }).presets.map(({ rig }) => rig);
    const made = presets.find(({ mounts }) => mounts[0]?.name === began?.mounts[0]?.name) ?? presets[0];
    if (!began || !made) return undefined;
    const isComparable = isSame(began.space, made.space, NOISE) && hasSameUnits(old, body, held.mount.muzzle.joint);
    if (!isComparable && isCorrected(before, at)) return undefined;
    try {
      scene = withRemadeMount(scene, at, [began, made], account);
    } catch {
      return undefined;
    }
  }
  return scene;
}

/** For a character that has been exported again, or whose files of clips have changed. */
export function withSameCharacter(before: Scene, character: ModelFiles, account: Account, keepsRig = true): Scene {
  const shown = before.character ?? MANNEQUIN;
  const swapped = { ...before, character };
  if (loading(shown).outcome.peek() instanceof Error) return swapped;
  const after = followClips(before, swapped, account);
  if (isSameBody(character, shown)) return after;

  account.replaced.push(before.character?.name ?? "the mannequin");
  const hasClips = ({ name }: ModelFiles): boolean => character.clips?.some((each) => each.name === name) ?? false;
  const [clips, lost] = [true, false].map((has) => shown.clips?.filter((each) => hasClips(each) === has) ?? []);
  account.replaced.push(...(lost ?? []).map(({ name }) => name));
  const guns = new Set(gunSlotsOf(before).map(({ gun }) => gun)).size;
  const rig = keepsRig ? before.rig : undefined;
  const kept = [rig && "its rig", guns > 0 && counted(guns, "gun"), clips?.length && "its files of clips"];
  const parts = kept.filter((part) => typeof part === "string");
  if (parts.length > 0) account.notes.push(`It is the same character, so it keeps ${listOf(parts)}.`);
  if (!rig || fits(rig, bodyOf(after)) || !fits(rig, bodyOf(before))) return after;
  const fitted = refitted(before, after, account);
  if (fitted) account.notes.push("Its shape has changed, so the rig was fitted again, with your corrections.");
  return fitted ?? after;
}

/** `keepsGuns` gives it the user's guns, each set up afresh for it, and still paired. */
export function withOtherCharacter(
  before: Scene,
  character: ModelFiles | undefined,
  keepsGuns: boolean,
  account: Account,
): Scene {
  const held = gunSlotsOf(before);
  const guns = held
    .filter((slot) => keepsGuns && !isBuiltIn(slot.gun) && gunOf(slot))
    .map((slot): GunSlot => ({ ...slot, setup: { attach: slot.setup?.attach } }));
  const left = held.filter(({ id }) => !guns.some((slot) => slot.id === id)).map(({ gun }) => gun.name);
  account.replaced.push(before.character?.name ?? "the mannequin", ...left, ...(before.rig ? ["its rig"] : []));
  const bare = sceneOf({ character, pairings: before.pairings, mountSlots: [{ id: newId() }] });
  const scene = withFreshRig(bare, guns, account);
  const kept = new Set(gunSlotsOf(scene).map(({ gun }) => gun.name));
  if (kept.size > 0) account.notes.push(`It holds ${listOf([...kept])}, set up afresh.`);
  return scene;
}
