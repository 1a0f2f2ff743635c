// Chooses, opens and saves the weapons, and shows the settings of the chosen one.
import { Weapon } from "boresight";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Inspector } from "../inspector/inspector";
import { chosenWeapon, editWeapon, project, weapon, weaponIndex } from "../state/project";
import { chooseFiles, saveFile } from "./files";
import { openWeapon } from "./open";
import { Choice, Section } from "./parts";

export function WeaponPicker(): JSX.Element {
  const chosen = weapon.value;
  const warnings = useMemo(() => Weapon.warnings(chosen), [chosen]);
  const builtIn = Weapon.builtInNames()[weaponIndex.value] ?? "";
  return (
    <Section title="Weapon">
      <Choice
        label="Weapon"
        options={project.value.weapons.map((each) => each.name || "Unnamed")}
        chosen={weaponIndex.value}
        onChoose={(index) => (chosenWeapon.value = index)}
      />
      <div class="buttons">
        <button onClick={() => chooseFiles(".json", openWeapon)}>Open weapon…</button>
        <button onClick={() => saveFile(chosen.name, ".weapon.json", Weapon.write(chosen))}>Save weapon</button>
        <button
          title={`Go back to the built-in ${builtIn}`}
          onClick={() => editWeapon("Revert weapon", Weapon.builtIn(builtIn))}
        >
          Revert
        </button>
      </div>
      {warnings.map((warning) => (
        <p key={warning} class="warning">
          {warning}
        </p>
      ))}
    </Section>
  );
}

/** The page can't follow a path, and the Pattern view has the presets and the points. */
const EDITED_ELSEWHERE = ["spray.file", "spray.preset", "spray.points_deg"];

export function WeaponSettings(): JSX.Element {
  return (
    <Section title="Weapon settings">
      <Inspector kind={Weapon} settings={weapon.value} hidden={EDITED_ELSEWHERE} onEdit={editWeapon} />
    </Section>
  );
}
