// Which gun each weapon fires from.
import { computed } from "@preact/signals";
import { project, type ModelFiles } from "../state/project";
import { holdingMount } from "./hold";
import { rig } from "./state";

export interface Pair {
  /** Among the rig's mounts. */
  mount: number;
  /** That mount's separate gun. */
  gun?: ModelFiles;
}

/** For each weapon. Where there is none, the range finds it a gun. */
export const pairs = computed((): readonly (Pair | undefined)[] => {
  const { weapons, gun } = project.value;
  const mount = holdingMount(rig.value, 0);
  return weapons.map((_, place) => (gun && mount >= 0 && place === 0 ? { mount, gun } : undefined));
});
