// Changes which separate gun is held, or how, and keeps what the user has corrected.
import { canUpgradeRig, type AttachOptions, type Mount, type Rig } from "boresight";
import { Vector3 } from "three";
import { isSame } from "../state/merge";
import { listOf } from "../state/notices";
import type { Scene, SetupChoices } from "../state/project";
import { axisOf, HINTS } from "./axes";
import { carryRayToHold, carryToHold, carryToRig, NOISE } from "./corrections";
import { tidyNumber } from "./geometry";
import type { Model } from "./models";
import { checkRig, GLTF_AXES, propose, REST_POSE } from "./setup";

/** An edit of the scene, and what to say about it. */
export interface SceneEdit {
  changes: Scene;
  replaced: string[];
  warnings: string[];
}

function holdingRig(body: Model, gun: Model, setup: SetupChoices | undefined): Rig | undefined {
  return propose(body, gun, setup).presets[0]?.rig;
}

/** The shown mount, if that holds a separate gun; or else the first that does; or else -1. */
export function holdingMount(rig: Rig | undefined, shown: number): number {
  const holds = (mount?: Mount): boolean => Boolean(mount?.attachment.joint);
  return holds(rig?.mounts[shown]) ? shown : (rig?.mounts.findIndex(holds) ?? -1);
}

/** A rig from a file doesn't say what set-up was told, so that is found by trying. */
export function choicesBehind(mount: Mount, body: Model, gun: Model, given: SetupChoices = {}): SetupChoices {
  let [setup, made] = [given, holdingRig(body, gun, given)?.mounts[0]];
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

/** Throws where the gun can't be held that way. `shown` is the index of the mount that is showing. */
export function withHold(scene: Scene, body: Model, gun: Model, shown: number, attach: AttachOptions): SceneEdit {
  const index = holdingMount(scene.rig, shown);
  const corrected = scene.rig?.mounts[index];
  const before = corrected ? choicesBehind(corrected, body, gun, scene.setup) : scene.setup;
  const setup = { ...scene.setup, attach: { ...before?.attach, ...attach } };
  const { presets, failure } = propose(body, gun, setup);
  if (failure) throw new Error(failure);
  const [began, made] = [corrected && holdingRig(body, gun, before), presets[0]?.rig];
  if (!scene.rig || !corrected || !made?.mounts[0]) return { changes: { setup }, replaced: [], warnings: [] };
  if (!began?.mounts[0]) throw new Error(`This rig wasn't made for ${gun.name}. Apply the preset first.`);

  const isRay = corrected.solids.length === 0 && canUpgradeRig(scene.rig, index);
  const remakesHold = isRay && corrected.muzzle.joint === corrected.attachment.joint;
  const carry = remakesHold ? carryRayToHold : carryToHold;
  const { mount, lost } = carry(body, scene.rig.space, [began.mounts[0], corrected, made.mounts[0]]);
  const rig = carryToRig([began, scene.rig, made], mount, index);
  checkRig(body, rig);
  const warnings =
    lost.length > 0 ? [`Your changes to ${listOf(lost)} were for the other hand. Undo brings them back.`] : [];
  if (remakesHold) warnings.push("This rig has no solids, so its stances and grips were made afresh. Undo goes back.");
  return { changes: { setup, rig }, replaced: [], warnings };
}

/** The preset that a rig most likely began as. */
export function presetBehind(
  { rig, setup }: Scene,
  body: Model,
  gun: Model | undefined,
  index: number,
): Rig | undefined {
  const mount = rig?.mounts[index];
  if (gun && mount?.attachment.joint) return holdingRig(body, gun, choicesBehind(mount, body, gun, setup));
  const presets = propose(body, undefined, setup).presets.map((preset) => preset.rig);
  return presets.find(({ mounts }) => mounts[0]?.name === mount?.name) ?? presets[0];
}

function chooseSetup(scene: Scene, body: Model, gun: Model | undefined, warnings: string[]): SetupChoices {
  if (!gun) return { clip: scene.setup?.clip };
  const setup = { clip: scene.setup?.clip, attach: { leftHanded: scene.setup?.attach?.leftHanded } };
  const { failure } = propose(body, gun, setup);
  if (!failure) return setup;
  const assumed = { ...setup, attach: { ...setup.attach, ...GLTF_AXES } };
  if (propose(body, gun, assumed).failure) throw new Error(`${body.name} can't hold ${gun.name}. ${failure}`);
  warnings.push(
    `${gun.name}: ${failure} For now its barrel is taken to point along +Z; correct that under "Separate gun".`,
  );
  return assumed;
}

/** Other mounts stay, and so do corrections to the character. `old` is the gun that the mount had. */
function withNewMount(
  scene: Scene,
  body: Model,
  [old, gun]: (Model | undefined)[],
  index: number,
  muzzle?: string,
): SceneEdit {
  const warnings: string[] = [];
  const setup = chooseSetup(scene, body, gun, warnings);
  const afresh = { changes: { setup, rig: undefined }, replaced: scene.rig ? ["the rig"] : [], warnings };
  const made = scene.rig && propose(body, gun, { ...setup, muzzle }).presets[0]?.rig;
  if (!scene.rig || !made?.mounts[0]) return afresh;
  const began = presetBehind(scene, body, old, index) ?? made;
  const rig = carryToRig([began, scene.rig, made], made.mounts[0], index);
  try {
    checkRig(body, rig);
  } catch {
    // Arms that were picked by hand aren't the ones that set-up's mount names.
    return afresh;
  }
  const mount = scene.rig.mounts[index];
  const replaced = isSame(mount, began.mounts[0], NOISE) ? [] : [`the corrected mount "${mount?.name ?? ""}"`];
  return { changes: { setup, rig }, replaced, warnings };
}

/** For another gun or none, the mount is made afresh. `guns` are the old one and the new. */
export function withOtherGun(scene: Scene, body: Model, guns: (Model | undefined)[], shown: number): SceneEdit {
  const held = holdingMount(scene.rig, shown);
  return withNewMount(scene, body, guns, held < 0 ? shown : held);
}

/** Makes the mount at `index` afresh for the gun that is there; or without an index, the whole rig. */
export function withFreshSetup(scene: Scene, body: Model, gun: Model | undefined, index = -1): SceneEdit {
  const mount = scene.rig?.mounts[index];
  if (!mount) return { ...withNewMount({ setup: scene.setup }, body, [gun, gun], 0), replaced: ["the rig"] };
  const held = mount.attachment.joint ? gun : undefined;
  const made = withNewMount(scene, body, [held, held], index, mount.muzzle.joint);
  if (!made.changes.rig) return withFreshSetup(scene, body, gun);
  const setup = held ? made.changes.setup : scene.setup;
  return { ...made, changes: { ...made.changes, setup }, replaced: [`the mount "${mount.name}"`] };
}
