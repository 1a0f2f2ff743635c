// Chooses, opens and saves the weapons, and shows the settings of the chosen one.
import { Weapon } from "boresight";
import type { JSX } from "preact";
import { Inspector } from "../inspector/inspector";
import { entriesOf, loadoutOf } from "../state/loadout";
import { chosenWeapon, edit, editWeapon, nameOf, project, weapon, weaponIndex, weaponOrigin } from "../state/project";
import { chooseFiles } from "./open";
import { Choice, Section } from "./parts";
import { saveFile } from "./save";

function removeWeapon(): void {
  edit("Remove weapon", loadoutOf(entriesOf(project.peek()).filter((_, index) => index !== weaponIndex.peek())));
}

export function WeaponPicker(): JSX.Element {
  const chosen = weapon.value;
  return (
    <Section title="Weapon">
      <Choice
        label="Weapon"
        options={project.value.weapons.map(nameOf)}
        chosen={weaponIndex.value}
        onChoose={(index) => (chosenWeapon.value = index)}
      />
      <div class="buttons">
        <button onClick={() => chooseFiles("weapon", ".json,.csv,.tsv,.txt")}>Open weapon…</button>
        <button onClick={() => saveFile(chosen.name, ".weapon.json", Weapon.write(chosen))}>Save weapon</button>
        <button title="Go back to what it began as" onClick={() => editWeapon("Revert weapon", weaponOrigin.value)}>
          Revert
        </button>
        <button disabled={project.value.weapons.length < 2} onClick={removeWeapon}>
          Remove
        </button>
      </div>
    </Section>
  );
}

/** The page can't follow a path, and the Pattern view has the presets and the points. */
const EDITED_ELSEWHERE = ["spray.file", "spray.preset", "spray.points_deg"];

export function WeaponSettings(): JSX.Element {
  return (
    <Section title="Weapon settings">
      <Inspector
        kind={Weapon}
        settings={weapon.value}
        origin={weaponOrigin.value}
        hidden={EDITED_ELSEWHERE}
        onEdit={editWeapon}
      />
    </Section>
  );
}
