// What the buttons and menus for the character, its guns and its mounts do.
import { Rig, type AttachOptions, type Preset } from "boresight";
import { sceneOf, slotsOf } from "../state/changes";
import { newId } from "../state/id";
import { chosenMount, nameOf, project, weapon, weaponIndex, type ModelFiles, type Scene } from "../state/project";
import { gunSlotsOf, newGunSlot, withFreshMount, withFreshRig, withNewMount, withoutMount } from "../scene/guns";
import { withHold } from "../scene/hold";
import { loading, type Model } from "../models/models";
import { bodyOf, mountFor, mountsOf, withMounts, withShownRig, type SlottedMount } from "../scene/mounts";
import { withOtherCharacter, withSameCharacter } from "../scene/new-character";
import { loadShown, openInScene } from "../scene/open";
import { withAwaitedGun } from "../scene/rig-file";
import { applyEdit, newAccount, type Account } from "../scene/scene-edit";
import { checkRig } from "../models/setup";
import * as state from "./state";

/** Throws, and changes nothing, where `work` throws. */
function change(label: string, work: (scene: Scene, account: Account) => Scene, gesture?: object): void {
  const account = newAccount();
  const changes = sceneOf(work(sceneOf(project.peek()), account));
  applyEdit(label, { ...account, changes }, gesture);
}

/** Throws, and changes nothing, where the shown gun can't be held that way. */
export function changeHold(attach: AttachOptions, gesture?: object): void {
  const index = state.mountIndex.peek();
  if (!state.models.peek()?.gun) return;
  change("Change how the gun is held", (scene, account) => withHold(scene, index, attach, account), gesture);
}

export async function showMannequin(): Promise<void> {
  await loadShown();
  change("Show the mannequin", (scene, account) => withOtherCharacter(scene, undefined, true, account));
}

export async function removeClipFile(file: ModelFiles): Promise<void> {
  const shown = project.peek().character;
  if (!shown) return;
  const character = { ...shown, clips: shown.clips?.filter((each) => each !== file) };
  await Promise.all([loading(character).done, loadShown()]);
  if (project.peek().character !== shown) return;
  change(`Remove ${file.name}`, (scene, account) => withSameCharacter(scene, character, account));
}

export async function addGun(gun: ModelFiles): Promise<void> {
  await loading(gun).done;
  await loadShown();
  applyEdit(`Add ${gun.name}`, openInScene(project.peek(), [gun], [], "gun"));
}

/** With its gun. Its weapons go back to Automatic. */
export function removeMount(index: number): void {
  const name = state.slots.peek()[index]?.gun?.name ?? "a mount";
  change(`Remove ${name}`, (scene) => withoutMount(withShownRig(scene), index));
}

/** Replaces what doesn't fit: the whole rig where it is another character's, or else the one mount. */
export function setUpAfresh(): void {
  const index = state.misfit.peek()?.mount ?? -1;
  change("Set up afresh", (scene, account) => {
    const mount = scene.rig?.mounts[index];
    const fresh = mount && withFreshMount(scene, index, account);
    account.replaced.push(fresh ? `the mount "${mount.name}"` : "the rig");
    const own = { id: slotsOf(scene).find(({ gun }) => !gun)?.id ?? newId() };
    // A gun's length and its clip suited the other character.
    const guns = gunSlotsOf(scene).map((slot) => ({
      ...slot,
      setup: { attach: { ...slot.setup?.attach, lengthM: undefined } },
    }));
    return fresh ?? withFreshRig({ ...scene, mountSlots: [own] }, guns, account);
  });
}

function checked(body: Model, scene: Scene): Scene {
  if (scene.rig) checkRig(body, scene.rig);
  return scene;
}

/** The shown mount's gun and choices, with one of the presets that are listed for it. */
function fromPreset(rig: Rig, preset: Preset, id: string): SlottedMount {
  const mount = mountFor(rig, preset.rig);
  if (!mount) throw new Error("This preset has no mount.");
  return { id, gun: state.slot.peek()?.gun, setup: state.choices.peek(), mount };
}

/** It replaces the shown mount, and the rest of the rig too unless other mounts depend on that. */
export function applyPreset(preset: Preset): void {
  const index = state.mountIndex.peek();
  change("Apply preset", (given) => {
    const scene = withShownRig(given);
    const mounts = mountsOf(scene);
    const rig = mounts.length > 1 && scene.rig ? scene.rig : preset.rig;
    mounts[index] = fromPreset(rig, preset, slotsOf(scene)[index]?.id ?? newId());
    return checked(bodyOf(scene), withMounts(scene, rig, mounts));
  });
}

export function addPreset(preset: Preset): void {
  change("Add a mount", (given) => {
    const scene = withShownRig(given);
    const rig = scene.rig ?? Rig.from();
    return checked(bodyOf(scene), withMounts(scene, rig, [...mountsOf(scene), fromPreset(rig, preset, newId())]));
  });
  chosenMount.value = slotsOf(project.peek()).length - 1;
}

function pairChosen(work: (scene: Scene, account: Account) => [Scene, mountId: string | undefined]): void {
  const weaponId = project.peek().weaponSlots[weaponIndex.peek()]?.id;
  if (weaponId === undefined) return;
  change(`Choose the gun of "${nameOf(weapon.peek())}"`, (given, account) => {
    const [scene, mountId] = work(given, account);
    return { ...scene, pairings: { ...scene.pairings, [weaponId]: mountId } };
  });
}

/** Without a mount, the chosen weapon's gun is Automatic. */
export function pairWithMount(mountId: string | undefined): void {
  pairChosen((scene) => [scene, mountId]);
}

/** For a gun of the character's own that the rig has no mount for yet. */
export function pairWithPreset(preset: Preset): void {
  pairChosen((given) => {
    const [scene, id] = [withShownRig(given), newId()];
    const rig = scene.rig ?? preset.rig;
    const added = [mountFor(rig, preset.rig) ?? []].flat().map((mount) => ({ id, mount }));
    return [checked(bodyOf(scene), withMounts(scene, rig, [...mountsOf(scene), ...added])), id];
  });
}

/** For a built-in gun that the project doesn't have yet. */
export async function pairWithGun(gun: ModelFiles): Promise<void> {
  await loading(gun).done;
  await loadShown();
  pairChosen((given, account) => {
    const [scene, slot] = [withShownRig(given), newGunSlot(given, gun)];
    return [withAwaitedGun(scene, slot, account) ?? withNewMount(scene, slot, account), slot.id];
  });
}
