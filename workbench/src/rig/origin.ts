// What the shown rig began as, for the settings' reset arrows.
import { computed } from "@preact/signals";
import { Rig } from "boresight";
import { nearest } from "../inspector/tree";
import { project } from "../state/project";
import { presetBehind } from "../scene/hold";
import { models, mount, mountIndex, proposal, rig } from "./state";

const isHeldSeparately = computed(() => Boolean(project.value.rig && mount.value?.attachment.joint));

/** A rig from a file may hold its gun another way than the presets. Set-up is slow, so no edit of the rig reruns it. */
const presets = computed(() => {
  const listed = proposal.value?.presets.map((preset) => preset.rig) ?? [];
  const { body, gun } = models.value ?? {};
  const behind = body && gun && isHeldSeparately.value && presetBehind(project.peek(), body, gun, mountIndex.value);
  return behind ? [behind, ...listed] : listed;
});

/** The preset that is nearest. A mount for a gun that no preset has is its own origin, so nothing in it resets. */
export const rigOrigin = computed((): Rig => {
  const began = nearest({ ...rig.value, mounts: [mount.value] }, presets.value);
  if (!rig.value || !began) return Rig.from();
  const made = [began, ...presets.value].flatMap(({ mounts }) => mounts);
  const mounts = rig.value.mounts.map((own) => {
    const ofSameGun = made.filter(
      ({ name, gun, muzzle }) => name === own.name || (muzzle.joint === own.muzzle.joint && gun.name === own.gun.name),
    );
    return nearest(own, ofSameGun) ?? own;
  });
  return { ...began, mounts };
});
