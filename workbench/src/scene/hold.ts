// Sets a mount up again, as for another way of holding its gun, and keeps what the user has corrected.
import { canUpgradeRig, Rig, type AttachOptions, type Mount } from "boresight";
import { Vector3 } from "three";
import { slotsOf } from "../state/changes";
import { isSame, merge } from "../state/merge";
import { listOf } from "../state/notices";
import type { Scene, SetupChoices } from "../state/project";
import { axisOf, HINTS } from "../models/axes";
import { carryRayToHold, carryToHold, carryToRig, NOISE } from "./corrections";
import { tidyNumber } from "../models/geometry";
import type { Model } from "../models/models";
import { bodyOf, gunOf, isSeparate, mountFor, mountsOf, withClipOf, withShownRig, withSlot } from "./mounts";
import type { Account } from "./scene-edit";
import { checkRig, GLTF_AXES, propose, REST_POSE } from "../models/setup";

export function holdingRig(body: Model, gun: Model, setup: SetupChoices | undefined): Rig | undefined {
  return propose(body, gun, setup).presets[0]?.rig;
}

/** A rig from a file doesn't say what set-up was told, so that is found by trying. */
export function choicesBehind(mount: Mount, body: Model, gun: Model, given: SetupChoices = {}): SetupChoices {
  let setup = withClipOf(body, mount, given);
  let made = holdingRig(body, gun, setup)?.mounts[0];
  const seek = (isRight: (each: Mount) => boolean, ...others: SetupChoices[]): void => {
    for (const other of others) {
      if (made && isRight(made)) return;
      const tried = { ...setup, ...other, attach: { ...setup.attach, ...other.attach } };
      const outcome = holdingRig(body, gun, tried)?.mounts[0];
      if (outcome && isRight(outcome)) [setup, made] = [tried, outcome];
    }
  };
  const axesOf = ({ gun: { muzzle } }: Mount): AttachOptions => ({
    forward: HINTS[axisOf(new Vector3(...muzzle.forward))],
    up: HINTS[axisOf(new Vector3(...muzzle.up))],
  });
  seek((each) => isSame(axesOf(each), axesOf(mount)), { attach: axesOf(mount) });
  const leftHanded = !setup.attach?.leftHanded;
  seek((each) => each.attachment.joint === mount.attachment.joint, { attach: { leftHanded } });
  const { style } = mount.gun;
  if (style !== "auto") seek((each) => each.gun.style === style, { attach: { style } });
  const hasOwnStance = (each: Mount): boolean => each.low_ready.joints.length > 0;
  seek((each) => hasOwnStance(each) === hasOwnStance(mount), { clip: undefined }, { clip: REST_POSE });

  const scaleOf = (each: Mount): number => Math.abs(each.attachment.scale[0]);
  const hasItsSize = (each: Mount): boolean => isSame(scaleOf(each) / scaleOf(mount), 1, NOISE);
  if (!made || hasItsSize(made)) return setup;
  const metreLong = holdingRig(body, gun, { ...setup, attach: { ...setup.attach, lengthM: 1 } })?.mounts[0];
  const lengthM = metreLong ? tidyNumber(Number((scaleOf(mount) / scaleOf(metreLong)).toPrecision(6))) : 0;
  seek(hasItsSize, { attach: { lengthM: 0 } }, { attach: { lengthM } });
  return setup;
}

/** Whether it aims only a ray, as release 0.1.0 made them. */
export function isRayMount(rig: Rig, index: number): boolean {
  return rig.mounts[index]?.solids.length === 0 && canUpgradeRig(rig, index);
}

/** Set-up numbers the mounts of guns whose nodes have one name. */
export function unnumbered(name: string): string {
  return name.replace(/ \d+$/, "");
}

function carryToMount(body: Model, rig: Rig, index: number, mounts: [Mount, Mount, Mount], account: Account): Mount {
  const [, corrected] = mounts;
  if (!isSeparate(corrected)) return merge(...mounts, NOISE);
  const remakesHold = isRayMount(rig, index) && corrected.muzzle.joint === corrected.attachment.joint;
  const { mount, lost } = (remakesHold ? carryRayToHold : carryToHold)(body, rig.space, mounts);
  if (lost.length > 0) {
    account.warnings.push(`Your changes to ${listOf(lost)} were for the other hand. Undo brings them back.`);
  }
  if (remakesHold) {
    account.warnings.push("This rig has no solids, so its stances and grips were made afresh. Undo goes back.");
  }
  return mount;
}

/**
 * Puts the mount that set-up has `made` at `index`, with whatever was corrected since it `began`. As in the library's
 * outfits, the first mount decides the rest of the rig. Throws where the result doesn't compile.
 */
export function withRemadeMount(scene: Scene, index: number, [began, made]: [Rig, Rig], account: Account): Scene {
  const [body, old] = [bodyOf(scene), scene.rig];
  const [from, corrected, onto] = old ? [mountFor(old, began), old.mounts[index], mountFor(old, made)] : [];
  if (!old || !from || !corrected || !onto) return scene;
  const carried = carryToMount(body, old, index, [from, corrected, onto], account);
  const mount = unnumbered(from.name) === unnumbered(onto.name) ? { ...carried, name: corrected.name } : carried;
  const mounts = old.mounts.map((each, at) => (at === index ? mount : each));
  const rig = index === 0 ? carryToRig([began, old, made], mount, index) : Rig.from({ ...old, mounts });
  checkRig(body, rig);
  return { ...scene, rig };
}

/** Throws where the gun of the mount at `index` can't be held that way. */
export function withHold(given: Scene, index: number, attach: AttachOptions, account: Account): Scene {
  const scene = withShownRig(given);
  const [body, slot, corrected] = [bodyOf(scene), slotsOf(scene)[index], scene.rig?.mounts[index]];
  const gun = gunOf(slot);
  if (!gun) return given;
  const isHeld = corrected !== undefined && isSeparate(corrected);
  const before = isHeld ? choicesBehind(corrected, body, gun, slot?.setup) : slot?.setup;
  const setup = { ...before, attach: { ...before?.attach, ...attach } };
  const { presets, failure } = propose(body, gun, setup);
  const made = presets[0]?.rig;
  if (!made) throw new Error(failure);
  const chosen = withSlot(scene, index, { setup });
  if (!isHeld) return chosen;
  const began = holdingRig(body, gun, before);
  if (!began) throw new Error(`This rig wasn't made for ${gun.name}. Apply the preset first.`);
  return withRemadeMount(chosen, index, [began, made], account);
}

/** The preset that one of a rig's mounts most likely began as. */
export function presetBehind(scene: Scene, body: Model, gun: Model | undefined, index: number): Rig | undefined {
  const [mount, setup] = [scene.rig?.mounts[index], slotsOf(scene)[index]?.setup];
  if (gun && mount?.attachment.joint) return holdingRig(body, gun, choicesBehind(mount, body, gun, setup));
  const presets = propose(body, undefined, mount ? withClipOf(body, mount, setup) : setup).presets.map(
    (preset) => preset.rig,
  );
  return presets.find(({ mounts }) => mounts[0]?.name === mount?.name) ?? presets[0];
}

export function isCorrected(scene: Scene, index: number): boolean {
  const held = mountsOf(scene)[index];
  const began = held && presetBehind(scene, bodyOf(scene), gunOf(held), index);
  const mount = began && scene.rig && mountFor(scene.rig, began);
  const plain = (each: Mount): Mount => ({ ...each, name: unnumbered(each.name) });
  return held !== undefined && !(mount && isSame(plain(held.mount), plain(mount), NOISE));
}

/** Choices with which set-up can put the gun in the hands, and the rig that it makes. Throws where there are none. */
export function chooseSetup(
  body: Model,
  gun: Model,
  setup: SetupChoices | undefined,
  account: Account,
): { setup: SetupChoices | undefined; made: Rig } {
  const { presets, failure } = propose(body, gun, setup);
  if (presets[0]) return { setup, made: presets[0].rig };
  const assumed = { ...setup, attach: { ...setup?.attach, ...GLTF_AXES } };
  const made = holdingRig(body, gun, assumed);
  if (!made) throw new Error(`${body.name} can't hold ${gun.name}. ${failure}`);
  account.warnings.push(
    `${gun.name}: ${failure} For now its barrel is taken to point along +Z; correct that under "Guns".`,
  );
  return { setup: assumed, made };
}
