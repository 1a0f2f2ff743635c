// Which gun each weapon fires from.
import { computed } from "@preact/signals";
import { project, type ModelFiles } from "../state/project";
import { loading } from "../models/models";
import { isSeparate } from "./mounts";
import { rig, slots } from "../rig/state";

export interface Pair {
  /** Among the rig's mounts. */
  mount: number;
  /** That mount's separate gun. */
  gun?: ModelFiles;
}

type Pairs = readonly (Pair | undefined)[];

function pairOf(slotId: string | undefined): Pair | undefined {
  const index = slots.value.findIndex(({ id }) => id === slotId);
  const [mount, gun] = [rig.value?.mounts[index], slots.value[index]?.gun];
  if (!mount) return undefined;
  if (!isSeparate(mount)) return { mount: index };
  return gun && !(loading(gun).outcome.value instanceof Error) ? { mount: index, gun } : undefined;
}

let last: Pairs = [];

/** For each weapon. Where there is none, the range finds it a gun. It is the same list until a pair changes. */
export const pairs = computed((): Pairs => {
  const { weaponSlots, pairings } = project.value;
  const found = weaponSlots.map(({ id }) => pairOf(pairings?.[id]));
  const isAsBefore = (pair: Pair | undefined, at: number): boolean =>
    pair?.gun === last[at]?.gun && pair?.mount === last[at]?.mount;
  if (found.length !== last.length || !found.every(isAsBefore)) last = found;
  return last;
});
