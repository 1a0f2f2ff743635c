// Joins an opened rig to the project's guns, and works out the choices that it was made with, which its file leaves out.
import { MAX_MOUNTS, type Mount, type Rig } from "boresight";
import type { Object3D } from "three";
import { newId } from "../state/id";
import { listOf, messageOf } from "../state/notices";
import type { ModelFiles, Picks, Scene } from "../state/project";
import { rigFromFbxSpace } from "./fbx-space";
import { gunMisfit } from "./fit";
import { gunSlotsOf, withNewMount, type GunSlot } from "./guns";
import { choicesBehind } from "./hold";
import { loaded, type Model } from "../models/models";
import { bodyOf, clipNamedBy, compiles, gunOf, isSeparate, mountsOf, withMounts, type SlottedMount } from "./mounts";
import type { Account } from "./scene-edit";
import { checkRig, propose } from "../models/setup";

export interface RigFile {
  name: string;
  settings: Rig;
}

/** How well a mount suits a gun: its measurements are a better sign than the name of its node, which may be "Cube". */
const SUITS = { no: 0, byName: 1, byShape: 2, byBoth: 3 };

function suitability(rig: Rig, mount: Mount, body: Model, gun: Model | undefined): number {
  if (!gun || !isSeparate(mount)) return SUITS.no;
  const hasNode = hasNodeNamed(gun, mount.gun.name);
  if (gunMisfit(rig, mount, body, gun)) return hasNode ? SUITS.byName : SUITS.no;
  return hasNode ? SUITS.byBoth : SUITS.byShape;
}

/** A loader may change a node's name, and keep the file's aside. */
function hasNodeNamed({ character }: Model, name: string): boolean {
  const namesOf = ({ userData, name }: Object3D): unknown[] => [userData.name, userData.originalName, name];
  return name !== "" && [character.root, ...character.joints].some((node) => node && namesOf(node).includes(name));
}

/** Every rig from a file comes through here, and again when its gun is opened. Throws where it doesn't suit them. */
function checkOpenedRig({ name, settings }: RigFile, body: Model, guns: (Model | undefined)[], account: Account): Rig {
  const rig = [undefined, ...guns].reduce((each, gun) => rigFromFbxSpace(each, body, gun, false), settings);
  if (rig !== settings) {
    account.warnings.push(
      `${name} was in the FBX file's own units and axes, and is converted. Save it again for the command line.`,
    );
  }
  try {
    checkRig(body, rig);
  } catch (error) {
    throw new Error(`${name} doesn't suit ${body.name}. ${messageOf(error)}`);
  }
  return rig;
}

function holding(mount: Mount, { id, gun }: GunSlot, body: Model): SlottedMount {
  const model = gunOf({ id, gun });
  return { id, gun, mount, setup: model && choicesBehind(mount, body, model, { clip: clipNamedBy(body, mount.clip) }) };
}

/** For each mount, its gun. As in the command, one that came with the rig takes a mount even if that isn't its own. */
function matchGuns(rig: Rig, body: Model, guns: readonly GunSlot[], dropped: readonly ModelFiles[]) {
  const matched: (GunSlot | undefined)[] = rig.mounts.map(() => undefined);
  const match = (among: readonly GunSlot[], least: number): void =>
    rig.mounts.forEach((mount, at) => {
      const suits = (slot: GunSlot): boolean => suitability(rig, mount, body, gunOf(slot)) >= least;
      if (isSeparate(mount)) matched[at] ??= among.find((slot) => !matched.includes(slot) && suits(slot));
    });
  match(guns, SUITS.byBoth);
  match(guns, SUITS.byShape);
  // A gun may have a second mount, as for the other hand.
  rig.mounts.forEach((mount, at) => {
    const again = guns.find((slot) => suitability(rig, mount, body, gunOf(slot)) === SUITS.byBoth);
    matched[at] ??= again && { ...again, id: newId() };
  });
  match(guns, SUITS.byName);
  const withRig = guns.filter(({ gun }) => dropped.includes(gun));
  match(withRig, SUITS.no);
  return matched;
}

/** The joints that set-up wouldn't have found, as "Pick joints by hand" lists them. */
function picksBehind({ arms, mounts }: Rig, body: Model): Picks | undefined {
  const found = propose(body).presets.map(({ rig }) => rig);
  const isFound = ({ name, upper, lower, hand }: Rig["arms"][number]): boolean =>
    found.some((rig) =>
      rig.arms.some((arm) => arm.name === name && arm.upper === upper && arm.lower === lower && arm.hand === hand),
    );
  const [main, other] = arms.every(isFound) ? [] : arms;
  const [own, ...more] = mounts.filter((mount) => !isSeparate(mount)).map(({ muzzle }) => muzzle.joint);
  const isPicked =
    main !== undefined || (more.length === 0 && !found.some((rig) => rig.mounts[0]?.muzzle.joint === own));
  const joints = Object.entries({
    Shoulder: main?.upper,
    Elbow: main?.lower,
    Wrist: main?.hand,
    Weapon: isPicked && own !== main?.hand ? own : undefined,
    "Other shoulder": other?.upper,
    "Other elbow": other?.lower,
    "Other wrist": other?.hand,
  }).filter(([, joint]) => joint);
  return joints.length > 0 ? { joints: Object.fromEntries(joints) } : undefined;
}

/** A gun that the rig has no mount for keeps the one that it had, or else gets a new one. */
function withLeftOver(scene: Scene, slot: GunSlot, before: readonly SlottedMount[], account: Account): Scene {
  const [mounts, had] = [mountsOf(scene), before.find(({ id, gun }) => id === slot.id && gun === slot.gun)];
  const kept = had && scene.rig && withMounts(scene, scene.rig, [...mounts.slice(0, MAX_MOUNTS - 1), had]);
  if (mounts.length < MAX_MOUNTS && kept?.rig && compiles(bodyOf(scene), kept.rig)) return kept;
  return withNewMount(scene, slot, account, false);
}

/**
 * `guns` are all that the scene is to have, of which some may have been `dropped` with the rig. A mount keeps the id of
 * the one that it replaces, and so its weapons.
 */
export function withRigFile(
  scene: Scene,
  file: RigFile,
  [guns, dropped]: [readonly GunSlot[], readonly ModelFiles[]],
  account: Account,
): Scene {
  const [body, before] = [bodyOf(scene), mountsOf(scene)];
  const rig = checkOpenedRig(file, body, guns.map(gunOf), account);
  const matched = matchGuns(rig, body, guns, dropped);
  const gunless = new Set(before.filter(({ gun }) => !gun));
  const takeId = (isIt: (old: Mount) => boolean): string | undefined => {
    const old = [...gunless].find(({ mount }) => isIt(mount));
    return old && gunless.delete(old) ? old.id : undefined;
  };
  const named = rig.mounts.map(({ name }, at) => (matched[at] ? undefined : takeId((old) => old.name === name)));
  const mounts = rig.mounts.map((mount, at): SlottedMount => {
    const slot = matched[at];
    if (slot) return holding(mount, slot, body);
    return { id: named[at] ?? takeId((old) => old.muzzle.joint === mount.muzzle.joint) ?? newId(), mount };
  });

  let changed: Scene = { ...withMounts(scene, rig, mounts), picks: picksBehind(rig, body) };
  const added: string[] = [];
  for (const slot of guns) {
    if (gunSlotsOf(changed).some(({ gun }) => gun === slot.gun)) continue;
    try {
      changed = withLeftOver(changed, slot, before, account);
      added.push(slot.gun.name);
    } catch (error) {
      if (dropped.includes(slot.gun)) throw error;
      account.replaced.push(slot.gun.name);
    }
  }
  if (added.length > 0) account.notes.push(`${file.name} has no mount for ${listOf(added)}, so the rig has more now.`);
  return changed;
}

/** Gives the gun a mount that was made for it and is without it, if there is one. A gun that was there gets its own. */
export function withAwaitedGun(scene: Scene, slot: GunSlot, account: Account): Scene | undefined {
  const [body, gun, given] = [bodyOf(scene), loaded(slot.gun), scene.rig];
  const waits = (held: SlottedMount): boolean =>
    given !== undefined && isSeparate(held.mount) && suitability(given, held.mount, body, gunOf(held)) < SUITS.byShape;
  const waiting = mountsOf(scene).map(waits);
  if (!given || !waiting.includes(true)) return undefined;

  const converted = { ...account, warnings: [] };
  const rig = checkOpenedRig({ name: "The rig", settings: given }, body, [gun], converted);
  const mounts = mountsOf({ ...scene, rig });
  const suits = mounts.map((held, at) => (waiting[at] ? suitability(rig, held.mount, body, gun) : SUITS.no));
  const best = Math.max(...suits);
  const index = suits.indexOf(best);
  const old = mounts[index];
  if (!old || best < (old.gun ? SUITS.byShape : SUITS.byName)) return undefined;

  account.warnings.push(...converted.warnings);
  const filled = mounts.map((held, at) => {
    if (at === index) return holding(held.mount, slot, body);
    return !held.gun && suits[at] === SUITS.byBoth ? holding(held.mount, { ...slot, id: held.id }, body) : held;
  });
  const changed = withMounts(scene, rig, filled);
  return old.gun ? withNewMount(changed, { id: old.id, gun: old.gun }, account) : changed;
}
