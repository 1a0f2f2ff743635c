// What the range plays: the project's character, with a mount and a gun for each weapon.
import { computed } from "@preact/signals";
import { Weapon, type Mount, type Rig } from "boresight";
import mannequinSetup from "mannequin-setup";
import { BUILT_IN_GUNS, loading, MANNEQUIN, type Model } from "../models/models";
import { weaponJointsOf } from "../models/own-weapons";
import { pairs } from "../scene/pairs";
import { checkRig, propose } from "../models/setup";
import * as shown from "../rig/state";
import { project, type ModelFiles } from "../state/project";
import { isLeftHanded } from "./viewmodel";

export interface Hold {
  /** Among the kit's rig's mounts. */
  mount: number;
  gun?: Model;
  /** What the weapon goes by, where its own name wouldn't find its clips. */
  alias?: string;
}

export interface Kit {
  body: Model;
  rig: Rig;
  /** For each weapon. */
  holds: readonly Hold[];
  /** The joints of the weapons that are part of the model. */
  ownWeapons: readonly string[];
}

interface Choice {
  mount: Mount;
  gun?: ModelFiles;
}

class StillLoading extends Error {}

function modelOf(files: ModelFiles): Model {
  const outcome = loading(files).outcome.value ?? new StillLoading();
  if (outcome instanceof Error) throw outcome;
  return outcome;
}

function remembered<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => (made.has(key) ? made : made.set(key, make(key))).get(key) as Value;
}

/** The range poses and cuts up models of its own, so that set-up and the Rig view find theirs as they were. */
const ownCopy = remembered((files: ModelFiles) => ({ ...files }));

/** The built-in weapon that it is most like: by its name, or else by what it began as. */
function kindOf(weapon: Weapon, origin: Weapon = weapon): string {
  const namedIn = ({ name }: Weapon): string | undefined =>
    Weapon.builtInNames()
      .reverse()
      .find((kind) => name.toLowerCase().includes(kind)); // A "sniper rifle" is no "rifle".
  const likeness =
    origin.ads.scope_alpha > 0 ? "sniper" : (origin.fire_modes[0]?.pellets ?? 1) > 1 ? "shotgun" : "rifle";
  return namedIn(weapon) ?? namedIn(origin) ?? likeness;
}

/** An arm that has no hand, and a clip that aims it, is a cannon. */
function isOwnGun({ attachment, muzzle, gun, clip }: Mount, { arms }: Rig, { character }: Model): boolean {
  const isBareArm = arms.some(({ upper, lower, hand }) => [upper, lower, hand].includes(muzzle.joint));
  const hasNoHand = arms.some(({ upper, lower, hand }) => !hand && (lower || upper) === muzzle.joint);
  const isCannon = hasNoHand && character.holdingClip?.name === clip;
  return !attachment.joint && (!isBareArm || isCannon || gun.bounds.low.some(Boolean));
}

function suits(body: Model, rig: Rig, mount: Mount): boolean {
  try {
    checkRig(body, { ...rig, mounts: [mount] });
    return true;
  } catch {
    return false;
  }
}

const standIns = remembered<Rig, Map<string, Choice | undefined>>(() => new Map());

/** For a weapon that is paired with no gun: the character's own, or else a built-in one, where the rig can hold that. */
function standIn(body: Model, rig: Rig, kind: string): Choice | undefined {
  const own = rig.mounts.filter((mount) => isOwnGun(mount, rig, body));
  const builtIn = Weapon.builtInNames().indexOf(kind);
  if (body === loading(MANNEQUIN).outcome.value) {
    const made = mannequinSetup.mounts[builtIn];
    const mount = own.find(({ muzzle }) => muzzle.joint === made?.muzzle.joint) ?? made;
    return mount && suits(body, rig, mount) ? { mount } : undefined;
  }
  if (own[0]) return { mount: own.find(({ name }) => name.toLowerCase().includes(kind)) ?? own[0] };
  const gun = BUILT_IN_GUNS[builtIn];
  // The first mount decides how the body stands.
  const setup = isLeftHanded(rig.mounts[0]) ? { attach: { leftHanded: true } } : undefined;
  const mount = gun && propose(body, modelOf(gun), setup).presets[0]?.rig.mounts[0];
  return mount && suits(body, rig, mount) ? { mount, gun } : undefined;
}

function assemble(body: Model, rig: Rig): Kit {
  const { character = MANNEQUIN, weapons, weaponSlots } = project.value;
  const known = standIns(rig);
  const kinds = weapons.map((weapon, place) => kindOf(weapon, weaponSlots[place]?.origin));
  const choices = kinds.map((kind, place): Choice => {
    const pair = pairs.value[place];
    if (!pair && !known.has(kind)) known.set(kind, standIn(body, rig, kind));
    return (pair ? undefined : known.get(kind)) ?? { mount: rig.mounts[pair?.mount ?? 0] as Mount, gun: pair?.gun };
  });
  const mounts = [...new Set(choices.map(({ mount }) => mount))];
  const holds = choices.map(({ mount, gun }, place) => ({
    mount: mounts.indexOf(mount),
    gun: gun && modelOf(ownCopy(gun)),
    alias: character === MANNEQUIN ? mannequinClipsFor(mount, kinds[place]) : undefined,
  }));
  return { body: modelOf(ownCopy(character)), rig: { ...rig, mounts }, holds, ownWeapons: weaponJointsOf(body) };
}

/** Each family of the mannequin's clips shows one of its own guns. */
function mannequinClipsFor({ name, attachment, gun }: Mount, kind?: string): string | undefined {
  if (attachment.joint) return gun.style === "pistol" ? "pistol" : "rifle";
  return Weapon.builtInNames().find((each) => name.toLowerCase().includes(each)) ?? kind;
}

/** Undefined while a model is loading. */
export const kit = computed((): Kit | Error | undefined => {
  const [body, rig] = [shown.models.value?.body, shown.rig.value];
  if (shown.loadFailure.value) return new Error(shown.loadFailure.value);
  if (!body) return undefined;
  if (!rig?.mounts.length) return new Error(`${body.name} has no rig yet. Give it one in the Rig view.`);
  try {
    return assemble(body, rig);
  } catch (error) {
    return error instanceof StillLoading ? undefined : (error as Error);
  }
});
