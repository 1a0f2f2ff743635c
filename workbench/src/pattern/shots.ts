// Says which shot of a burst lands on which point.
import { computed } from "@preact/signals";
import type { Weapon } from "boresight";
import { weapon } from "../state/project";
import { recoversBetweenShots } from "./burst";

/** What takes one point each. */
export function takerOf({ spray }: Weapon): string {
  return spray.per_pellet ? "pellet" : "shot";
}

/** The shot or pellet of a burst, from 1, that lands on the point at `index`. */
export function takerNumber({ spray }: Weapon, index: number): number {
  return index + (spray.first_shot_on_aim ? 2 : 1);
}

export const explanation = computed(() => {
  const { first_shot_on_aim, weight } = weapon.value.spray;
  const cause = first_shot_on_aim ? ", with “First shot on aim”" : " of a burst";
  return [
    `Point 1 is ${takerOf(weapon.value)} ${takerNumber(weapon.value, 0)}${cause}.`,
    recoversBetweenShots(weapon.value) ? "In play, the spray recovers between shots." : "",
    weight === 1 ? "" : `Its weight scales each point by ${weight}.`,
  ].join(" ");
});

export function explainMode({ spray: { mode } }: Weapon): string {
  if (mode === "pattern") return "";
  return mode === "none"
    ? "The spray's mode is None. An edit here makes it follow these points."
    : "The spray is cumulative. An edit here makes it a pattern of these points.";
}
