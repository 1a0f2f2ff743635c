// Runs the library's check on what the Rig view shows, and knows when its report has stopped applying.
import { batch, computed, signal } from "@preact/signals";
import type { CheckReport, CheckTrial } from "boresight";
import { Vector3 } from "three";
import { isSame } from "../state/merge";
import { edit } from "../state/project";
import { tidy } from "../models/geometry";
import { propose } from "../models/setup";
import { chosenSight } from "./sight";
import * as state from "./state";

/** The game never sights this weapon, so neither its sights nor the eye are judged. */
export const hipOnly = signal(false);
export const isChecking = signal(false);

/** All that a report depends on, by what the user calls it. */
const subject = computed(() => ({
  character: state.models.value?.body,
  gun: state.models.value?.gun,
  clip: state.clip.value,
  mount: state.mountIndex.value,
  rig: state.rig.value,
  "choice of sights": hipOnly.value,
}));

type Subject = typeof subject.value;

const last = signal<{ subject: Subject; report: CheckReport }>();

/** The first thing that is no longer as it was at the last check. */
export const changedSinceCheck = computed(() => {
  const [then, now] = [last.value?.subject, subject.value];
  const keys = Object.keys(now) as (keyof Subject)[];
  return then && keys.find((key) => then[key] !== now[key] && !(key === "rig" && isSame(then.rig, now.rig)));
});

/** Undefined unless it is about what is showing. */
export const checkReport = computed(() => (changedSinceCheck.value ? undefined : last.value?.report));

/** So that "Checking…" shows while the page is busy. */
function nextPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

function reportOn({ character: body, gun, clip, mount, rig }: Subject): CheckReport | undefined {
  if (!body || !rig) return undefined;
  const separate = rig.mounts[mount]?.attachment.joint ? gun : undefined;
  // As the command does, it asks set-up when the clip has the weapon raised.
  const [preset] = propose(body, separate, { ...state.choices.value, clip: state.clipIndex.value }).presets;
  return body.character.checkRig(rig, {
    mount,
    gun: separate?.source,
    clip: clip ?? null,
    previewTimeS: preset?.previewTimeS ?? (clip?.duration ?? 0) / 2,
    sighted: !hipOnly.value,
    hipOnly: hipOnly.value,
  });
}

export async function runCheck(): Promise<void> {
  if (isChecking.value) return;
  isChecking.value = true;
  try {
    await nextPaint();
    const report = reportOn(subject.value);
    if (report) last.value = { subject: subject.value, report };
  } finally {
    isChecking.value = false;
  }
}

/** Puts the character in a pose that the check tried. */
export function showTrial({ target, timeS, isSighted, sight }: CheckTrial): void {
  batch(() => {
    edit("Move target", { target: tidy(new Vector3().copy(target)) });
    state.playing.value = false;
    state.chosenTimeS.value = timeS;
    state.aiming.value = true;
    state.sighted.value = isSighted;
    chosenSight.value = sight;
  });
}
