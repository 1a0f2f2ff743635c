// What set-up was unsure of, for as long as the user hasn't settled it.
import { computed, signal } from "@preact/signals";
import type { Conclusion, Mount, Preset, Rig } from "boresight";
import { isSame } from "../state/merge";
import { NOISE } from "../scene/corrections";
import type { Model } from "../models/models";
import * as state from "./state";

/** The settings that a conclusion led to. Once they differ from the preset's, the user has had their say. */
const OUTCOMES: Record<Conclusion["topic"], (rig: Rig, mount: Mount) => unknown> = {
  facing: ({ space }) => space,
  arms: ({ arms }) => arms.map(({ upper, lower, hand }) => [upper, lower, hand]),
  eye: ({ eye }) => eye,
  gun: (_, { muzzle, gun }) => [muzzle.joint, gun.style],
  direction: (_, { muzzle }) => [muzzle.forward, muzzle.up],
  muzzle: (_, { muzzle }) => muzzle.position,
  main_grip: (_, { attachment, grips }) => [attachment.translation, grips[0]?.support.weight],
  support_grip: (_, { grips }) => grips[1]?.support,
  sights: (_, { sights }) => [sights.enabled, sights.rear_m],
  size: (_, { attachment }) => attachment.scale,
  props: () => undefined,
};

/** The one that the shown mount came from, as far as its gun tells. */
export const sourcePreset = computed((): Preset | undefined => {
  const mount = state.mount.value;
  const sharing = (presets: readonly Preset[], part: (each?: Mount) => unknown): readonly Preset[] =>
    presets.filter(({ rig }) => isSame(part(rig.mounts[0]), part(mount), NOISE));
  const ofGun = sharing(state.proposal.value?.presets ?? [], (each) => [each?.muzzle.joint, each?.attachment.joint]);
  return sharing(ofGun, (each) => each)[0] ?? sharing(ofGun, (each) => each?.muzzle)[0] ?? ofGun[0];
});

const accepted = signal<readonly { body: Model; gun?: Model; text: string }[]>([]);

export const doubts = computed((): readonly Conclusion[] => {
  const [rig, mount, models, made] = [state.rig.value, state.mount.value, state.models.value, sourcePreset.value];
  const madeMount = made?.rig.mounts[0];
  if (!rig || !mount || !models || !made || !madeMount) return [];
  const isAccepted = (text: string): boolean =>
    accepted.value.some((each) => each.text === text && each.body === models.body && each.gun === models.gun);
  return made.evidence.filter(
    ({ topic, certainty, text }) =>
      certainty === "unsure" &&
      !isAccepted(text) &&
      isSame(OUTCOMES[topic](rig, mount), OUTCOMES[topic](made.rig, madeMount), NOISE),
  );
});

/** Takes set-up's guess as right, for this character and gun. */
export function accept({ text }: Conclusion): void {
  const models = state.models.value;
  if (models) accepted.value = [...accepted.value, { body: models.body, gun: models.gun, text }];
}
