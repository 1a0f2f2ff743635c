// Works out what opened models and rig files do to the project. Each is read and checked before the project changes.
import type { Bytes } from "../shell/settings-files";
import { hasSameModels, modelsOf, sceneOf, slotsOf } from "../state/changes";
import { project, type ModelFiles, type Project, type Scene } from "../state/project";
import { findClipFiles, isSameBody, newClipWarnings, withClipFiles } from "../models/clip-files";
import { gunSlotsOf, isExportOf, newGunSlot, withNewExport, withNewMount, type GunSlot } from "./guns";
import { loaded, loading, MANNEQUIN, openModel, type Model } from "../models/models";
import { withShownRig } from "./mounts";
import { isSameCharacter, withOtherCharacter, withSameCharacter } from "./new-character";
import { withPairs } from "./pairing";
import { withAwaitedGun, withRigFile, type RigFile } from "./rig-file";
import { newAccount, type Account, type SceneEdit } from "./scene-edit";
import { propose } from "../models/setup";

export type Role = "character" | "gun" | "clips";

export function isModel({ name }: { name: string }): boolean {
  return /\.(glb|gltf|vrm|fbx|obj)$/i.test(name);
}

export function describeScene(scene: Scene): string[] {
  const models = [scene.character?.name ?? "the mannequin", ...new Set(gunSlotsOf(scene).map(({ gun }) => gun.name))];
  return scene.rig ? [...models, "its rig"] : models;
}

/** Waits for the project's models, which another tab may change meanwhile. */
export async function loadShown(): Promise<void> {
  const shown = project.peek();
  await Promise.allSettled([MANNEQUIN, ...modelsOf(shown)].map((files) => loading(files).done));
  if (!hasSameModels(shown, project.peek())) await loadShown();
}

/** A character that has been exported again gets the files of clips that it had, each of them that still suits it. */
async function withKeptClips(opened: ModelFiles): Promise<ModelFiles> {
  const scene = project.peek();
  const kept = scene.character?.clips ?? [];
  if (kept.length === 0 || !isSameCharacter(scene, opened)) return opened;
  const load = async (clips: readonly ModelFiles[]): Promise<ModelFiles | undefined> => {
    const character = withClipFiles(opened, clips);
    return (await loading(character).done.catch(() => undefined)) && character;
  };
  const whole = await load(kept);
  if (whole) return whole;
  let character = opened;
  for (const each of kept) character = (await load([...(character.clips ?? []), each])) ?? character;
  return character;
}

/** Gives the clips to the character among the other models, or else to the one that is showing. */
async function joinClips(models: ModelFiles[], role: Role | undefined): Promise<ModelFiles[]> {
  const shown = project.peek().character;
  const bodies = models.filter((each) => (role ?? roleOf(loaded(each))) !== "gun");
  const clips = role === "clips" ? bodies : findClipFiles(bodies, !role && shown !== undefined);
  const opened = bodies.find((each) => !clips.includes(each));
  const body = opened && (await withKeptClips(opened));
  if (clips.length === 0 && body === opened) return models;
  const character = body && clips.length === 0 ? body : withClipFiles(body ?? shown ?? MANNEQUIN, clips);
  await loading(character).done;
  return [character, ...models.filter((each) => each !== opened && !clips.includes(each))];
}

/** Loads each model among the files, with the others as its buffers and images, and those that are showing. */
export async function loadScene(files: Bytes[], role?: Role): Promise<ModelFiles[]> {
  const others = files.filter((file) => !isModel(file));
  const models: ModelFiles[] = [];
  for (const main of files.filter(isModel)) models.push(await openModel(main, others));
  await loadShown();
  const joined = await joinClips(models, role);
  await loadShown();
  return joined;
}

function looksLikeGun(model: Model): boolean {
  const { failure, isAmbiguous = false } = propose(loaded(MANNEQUIN), model);
  return !failure || isAmbiguous;
}

/** A gun has no arms, and either looks like one or is a new export of one. It may be skinned, for its moving parts. */
function roleOf(model: Model): Role {
  const isExport = gunSlotsOf(project.peek()).some(({ gun }) => isExportOf(gun, model.files));
  if (!isExport && !looksLikeGun(model)) return "character";
  // A part of a gun may be named as an arm, as a scope's is, but has no elbow.
  const hasArms = propose(model).presets.some(({ rig }) => rig.arms.some(({ lower }) => lower !== ""));
  return hasArms ? "character" : "gun";
}

function sortModels(models: readonly ModelFiles[], shown: ModelFiles, role: Role | undefined, account: Account) {
  const guns = models.filter((each) => !each.clips && (role ?? roleOf(loaded(each))) === "gun");
  const [character, other] = models.filter((each) => !guns.includes(each));
  if (character && other) throw new Error(`Open one character at a time: ${character.name} or ${other.name}.`);
  for (const each of models) {
    const { missing } = loaded(each);
    account.warnings.push(...newClipWarnings(each, shown));
    if (missing.length === 0 || isSameBody(each, shown)) continue;
    const what = /\.obj$/i.test(each.name) ? "materials and images" : "images";
    account.warnings.push(`${each.name} is shown without ${missing.join(", ")}. Drop its ${what} here to add them.`);
  }
  return { character, guns };
}

/** For each of the scene's guns, the opened one of its name. Each replaces only one, though that may have two mounts. */
function findExports(scene: Scene, guns: readonly ModelFiles[], account: Account): Map<ModelFiles, ModelFiles> {
  const exports = new Map<ModelFiles, ModelFiles>();
  for (const gun of guns) {
    const old = gunSlotsOf(scene).find((slot) => !exports.has(slot.gun) && isExportOf(slot.gun, gun))?.gun;
    if (!old) continue;
    exports.set(old, gun);
    account.replaced.push(`the earlier ${old.name}`);
  }
  return exports;
}

function withGuns(before: Scene, guns: readonly ModelFiles[], account: Account): Scene {
  const exports = findExports(before, guns, account);
  let scene = withShownRig(before);
  slotsOf(scene).forEach(({ gun }, at) => {
    const latest = gun && exports.get(gun);
    if (latest) scene = withNewExport(scene, at, latest, account);
  });
  for (const gun of guns.filter((each) => ![...exports.values()].includes(each))) {
    const slot = newGunSlot(scene, gun);
    scene = withAwaitedGun(scene, slot, account) ?? withNewMount(scene, slot, account);
  }
  return scene;
}

function withRigAndGuns(scene: Scene, file: RigFile, guns: readonly ModelFiles[], account: Account): Scene {
  const exports = findExports(scene, guns, account);
  const held = gunSlotsOf(scene).map((slot): GunSlot => ({ ...slot, gun: exports.get(slot.gun) ?? slot.gun }));
  const added = guns.filter((gun) => !held.some((slot) => slot.gun === gun)).map((gun) => newGunSlot({}, gun));
  return withRigFile(scene, file, [[...added, ...held], guns], account);
}

/** Pairs the opened guns that are new to the project, and shows the first of them all, with its weapon. */
function editFor(before: Project, scene: Scene, guns: readonly ModelFiles[], account: Account): SceneEdit {
  const slots = guns.flatMap((gun) => slotsOf(scene).find((slot) => slot.gun === gun) ?? []);
  const fresh = slots.filter(({ id }) => !gunSlotsOf(before).some((slot) => slot.id === id));
  const { project: changes, notes } = withPairs(
    { ...before, ...sceneOf(scene) },
    fresh.map(({ id }) => id),
  );
  const [first] = slots;
  const weapon = changes.weaponSlots.findIndex(({ id }) => first && changes.pairings?.[id] === first.id);
  return {
    ...account,
    notes: [...account.notes, ...notes],
    changes,
    shownMount: first && slotsOf(scene).indexOf(first),
    shownWeapon: weapon < 0 ? undefined : weapon,
  };
}

/**
 * Takes a character, its clips, guns, a rig, or any of them together, once `loadScene` is done. Throws where one can't
 * be used.
 */
export function openInScene(before: Project, models: ModelFiles[], rigs: RigFile[], role?: Role): SceneEdit {
  const account = newAccount();
  const { character, guns } = sortModels(models, before.character ?? MANNEQUIN, role, account);
  if (rigs.length > 1) throw new Error(`Open one rig at a time: ${rigs.map(({ name }) => name).join(" or ")}.`);

  const [rig] = rigs;
  let scene = sceneOf(before);
  const isOther = character && !isSameCharacter(before, character);
  // One that comes with its own guns or rig is a whole new scene.
  if (isOther) scene = withOtherCharacter(scene, character, !rig && guns.length === 0, account);
  else if (character) scene = withSameCharacter(scene, character, account, !rig);
  if (rig && !isOther) account.replaced.push("the rig");
  if (rig) scene = withRigAndGuns(scene, rig, guns, account);
  else if (guns.length > 0) scene = withGuns(scene, guns, account);
  return editFor(before, scene, guns, account);
}
