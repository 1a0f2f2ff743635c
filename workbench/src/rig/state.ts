// What the Rig view shows: what follows from the project, and the ways of looking at it, which aren't edits.
import { batch, computed, signal } from "@preact/signals";
import { Rig, type DebugRole } from "boresight";
import { messageOf } from "../state/notices";
import { edit, project } from "../state/project";
import { bodyMisfit, gunMisfit, mountMadeFor } from "./fit";
import { loading, MANNEQUIN, type Model } from "./models";
import { checkRig, propose, REST_POSE } from "./setup";

const characterFiles = computed(() => project.value.character ?? MANNEQUIN);
const gunFiles = computed(() => project.value.gun);
const outcomes = computed(() =>
  [characterFiles.value, gunFiles.value].map((files) => files && loading(files).outcome.value),
);

export const loadFailure = computed(() => outcomes.value.find((outcome) => outcome instanceof Error)?.message);

/** Undefined until both have loaded. */
export const models = computed((): { body: Model; gun?: Model } | undefined => {
  const [body, gun] = outcomes.value;
  if (!body || body instanceof Error || gun instanceof Error || (gunFiles.value && !gun)) return undefined;
  return { body, gun };
});

export const choices = computed(() => project.value.setup);
export const proposal = computed(() => models.value && propose(models.value.body, models.value.gun, choices.value));
const ownRig = computed(() => project.value.rig);

/** Why a rig from the browser's storage can't be used. The preset stands in for it. */
export const rigFailure = computed(() => {
  try {
    if (models.value && ownRig.value) checkRig(models.value.body, ownRig.value);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
});
export const rig = computed(
  () => models.value && ((rigFailure.value ? undefined : ownRig.value) ?? proposal.value?.presets[0]?.rig),
);
export const space = computed(() => (rig.value ?? Rig.from()).space);

/** Until the user chooses, the view shows the separate gun's mount, or else the first. */
export const chosenMount = signal<number | undefined>(undefined);
export const mountIndex = computed(() => {
  if (!rig.value || !models.value) return 0;
  const [{ body, gun }, last] = [models.value, rig.value.mounts.length - 1];
  const index = chosenMount.value ?? (gun && last > 0 ? mountMadeFor(rig.value, body, gun) : 0);
  return Math.min(Math.max(index, 0), last);
});
export const mount = computed(() => rig.value?.mounts[mountIndex.value]);

/** Why the rig is another character's, or else one of its mounts another gun's. The separate gun is the shown mount's. */
export const misfit = computed((): { reason: string; mount?: number } | undefined => {
  const own = ownRig.value;
  if (!own || !models.value || rigFailure.value) return undefined;
  const { body, gun } = models.value;
  const reason = bodyMisfit(own, body);
  if (reason) return { reason };
  for (const [at, each] of own.mounts.entries()) {
    const ofGun = gunMisfit(own, each, body, at === mountIndex.value ? gun : undefined);
    if (ofGun) return { reason: ofGun, mount: at };
  }
  return undefined;
});

export const clips = computed(() => models.value?.body.character.animations ?? []);

/** The clip that set-up looks in. */
export const setupClip = computed(() => {
  const character = models.value?.body.character;
  const aiming = models.value?.gun ? character?.holdingClip : character?.aimingClip;
  return choices.value?.clip ?? (aiming ? clips.value.indexOf(aiming) : REST_POSE);
});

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

/** Throws, and changes nothing, where the rig doesn't compile. */
export function editRig(label: string, changed: Rig, gesture?: object): void {
  const body = models.peek()?.body;
  if (!body) return;
  checkRig(body, changed);
  edit(label, { rig: changed }, gesture);
}

gunFiles.subscribe(() => (chosenMount.value = undefined));

// Another character has other clips, mounts and joints.
characterFiles.subscribe(() => {
  showClip(undefined);
  chosenMount.value = undefined;
  chosenHandle.value = "Target";
  playing.value = false;
  sighted.value = false;
  picking.value = undefined;
});
