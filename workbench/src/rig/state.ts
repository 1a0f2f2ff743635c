// What the Rig view shows: what follows from the project, and the ways of looking at it, which aren't edits.
import { batch, computed, signal } from "@preact/signals";
import { Rig, type DebugRole } from "boresight";
import { slotsOf } from "../state/changes";
import { messageOf } from "../state/notices";
import { chosenMount, edit, project, type ModelFiles } from "../state/project";
import { bodyMisfit, gunMisfit } from "../scene/fit";
import { BUILT_IN_GUNS, loading, MANNEQUIN, type Model } from "../models/models";
import { clipNamedBy, defaultClip, gunOf, slotsAfter, standInSlots } from "../scene/mounts";
import { checkRig, propose, REST_POSE } from "../models/setup";

export { chosenMount };

function modelOf(files: ModelFiles | undefined): Model | undefined {
  const outcome = files && loading(files).outcome.value;
  return outcome instanceof Error ? undefined : outcome;
}

const characterFiles = computed(() => project.value.character ?? MANNEQUIN);
const ownRig = computed(() => project.value.rig);
const ownSlots = computed(() => slotsOf(project.value));

/** Undefined until it has loaded. */
export const body = computed(() => modelOf(characterFiles.value));
const areGunsRead = computed(() => ownSlots.value.every(({ gun }) => !gun || loading(gun).outcome.value));

/** Why a rig from the browser's storage can't be used. The preset stands in for it. */
export const rigFailure = computed(() => {
  try {
    if (body.value && ownRig.value) checkRig(body.value, ownRig.value);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
});

/** One for each mount of `rig`. */
export const slots = computed(() => (rigFailure.value ? standInSlots(ownSlots.value) : ownSlots.value));
export const mountIndex = computed(() => Math.max(Math.min(chosenMount.value ?? 0, slots.value.length - 1), 0));
export const slot = computed(() => slots.value[mountIndex.value]);
const gunFiles = computed(() => slot.value?.gun);

export const loadFailure = computed(() => {
  const outcomes = [characterFiles.value, gunFiles.value].map((files) => files && loading(files).outcome.value);
  return outcomes.find((outcome) => outcome instanceof Error)?.message;
});

/** The character, and the shown mount's gun. Undefined until both have loaded. */
export const models = computed((): { body: Model; gun?: Model } | undefined => {
  const gun = modelOf(gunFiles.value);
  return body.value && (gun || !gunFiles.value) ? { body: body.value, gun } : undefined;
});

/** A clip that the user wants the presets of, other than the one that the shown mount was made in. */
export const otherSetupClip = signal<number | undefined>(undefined);
const storedChoices = computed(() => slot.value?.setup);
const clipName = computed(() => (rigFailure.value ? undefined : ownRig.value)?.mounts[mountIndex.value]?.clip ?? "");
const namedClip = computed(() => body.value && clipNamedBy(body.value, clipName.value));
const ownChoices = computed(() =>
  namedClip.value === undefined ? storedChoices.value : { ...storedChoices.value, clip: namedClip.value },
);

/** The name of the clip that the shown mount was made in, where the character has no such clip. */
export const lackingClip = computed(() => (body.value && namedClip.value === undefined && clipName.value) || undefined);

/** What set-up is told for the presets that are listed. */
export const choices = computed(() =>
  otherSetupClip.value === undefined ? ownChoices.value : { ...ownChoices.value, clip: otherSetupClip.value },
);
const ownProposal = computed(() => models.value && propose(models.value.body, models.value.gun, ownChoices.value));
export const proposal = computed(() =>
  otherSetupClip.value === undefined
    ? ownProposal.value
    : models.value && propose(models.value.body, models.value.gun, choices.value),
);

/** Undefined until the character and all of its guns have been read. */
export const rig = computed(() => {
  if (!body.value || !areGunsRead.value) return undefined;
  return (rigFailure.value ? undefined : ownRig.value) ?? ownProposal.value?.presets[0]?.rig;
});
export const space = computed(() => (rig.value ?? Rig.from()).space);
export const mount = computed(() => rig.value?.mounts[mountIndex.value]);

/** Each mount goes by its gun's file, or else its own name. Where two would read the same, they are numbered. */
export const mountLabels = computed(() => {
  const names = slots.value.map(({ gun }, at) => gun?.name ?? (rig.value?.mounts[at]?.name || "Unnamed"));
  return names.map((name, at) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${at + 1})`));
});

export const unusedBuiltInGuns = computed(() =>
  BUILT_IN_GUNS.filter(({ name }) => !slots.value.some(({ gun }) => gun?.name === name)),
);

/** Why the rig is another character's, or else the shown mount, or one of the character's own, another gun's. */
export const misfit = computed((): { reason: string; mount?: number } | undefined => {
  const own = ownRig.value;
  if (!own || !models.value || rigFailure.value) return undefined;
  const reason = bodyMisfit(own, models.value.body);
  if (reason) return { reason };
  for (const [at, each] of own.mounts.entries()) {
    const ofGun = gunMisfit(own, each, models.value.body, at === mountIndex.value ? gunOf(slot.value) : undefined);
    if (ofGun) return { reason: ofGun, mount: at };
  }
  return undefined;
});

export const clips = computed(() => body.value?.character.animations ?? []);

/** The clip that set-up looks in. */
export const setupClip = computed(
  () => choices.value?.clip ?? (body.value ? defaultClip(body.value, gunFiles.value !== undefined) : REST_POSE),
);

/** Until the user chooses, the view shows the moment that set-up looked at. */
const chosenClip = signal<number | undefined>(undefined);
export const chosenTimeS = signal<number | undefined>(undefined);
export const clipIndex = computed(() => chosenClip.value ?? setupClip.value);
export const clip = computed(() => clips.value[clipIndex.value]);
export const timeS = computed(
  () => chosenTimeS.value ?? (clipIndex.value === setupClip.value ? proposal.value?.presets[0]?.previewTimeS : 0) ?? 0,
);
export const playing = signal(false);

export const aiming = signal(true);
export const sighted = signal(false);
export const spareWeaponsShown = signal(false);
export const hiddenRoles = signal<readonly DebugRole[]>([]);
export const chosenHandle = signal("Target");

/** While a joint is being picked on the stage, what takes it, and a joint that it must be below. */
export const picking = signal<{ what: string; below?: string; take: (joint: string) => void } | undefined>(undefined);

export function showClip(index: number | undefined): void {
  batch(() => {
    chosenClip.value = index;
    chosenTimeS.value = undefined;
  });
}

/** Throws, and changes nothing, where the rig doesn't compile. A mount that is removed takes its gun with it. */
export function editRig(label: string, changed: Rig, gesture?: object): void {
  const model = body.peek();
  if (!model) return;
  checkRig(model, changed);
  const mountSlots = slotsAfter(slots.peek(), rig.peek()?.mounts ?? [], changed.mounts);
  edit(label, { rig: changed, mountSlots }, gesture);
}

// Each mount is shown in its own clip. This runs before the core has started, so it mustn't load a model.
const chosenSlot = computed(() => ownSlots.value[chosenMount.value ?? 0]);
computed(() => chosenSlot.value?.id).subscribe(() => showClip(undefined));
computed(() => [chosenSlot.value?.id, chosenSlot.value?.setup?.clip].join()).subscribe(() => {
  otherSetupClip.value = undefined;
});

// Another character has other clips, mounts and joints.
characterFiles.subscribe(() => {
  showClip(undefined);
  otherSetupClip.value = undefined;
  chosenHandle.value = "Target";
  playing.value = false;
  sighted.value = false;
  picking.value = undefined;
});
