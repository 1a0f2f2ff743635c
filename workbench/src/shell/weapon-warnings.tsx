// What the core finds doubtful in the chosen weapon, for as long as it does.
import { computed } from "@preact/signals";
import { Weapon } from "boresight";
import type { JSX } from "preact";
import { weapon } from "../state/project";
import { Warning } from "./parts";

const warnings = computed(() => Weapon.warnings(weapon.value));

export function WeaponWarnings(): JSX.Element {
  return (
    <>
      {warnings.value.map((text) => (
        <Warning key={text} text={text} />
      ))}
    </>
  );
}
