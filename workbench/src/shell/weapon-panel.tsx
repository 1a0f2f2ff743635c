// Chooses, opens and saves the weapons, and shows the settings of the chosen one.
import { batch } from "@preact/signals";
import { MAX_WEAPONS, Weapon } from "boresight";
import type { JSX } from "preact";
import { Inspector } from "../inspector/inspector";
import { entriesOf, loadoutOf, withWeapon } from "../state/loadout";
import { chosenWeapon, edit, editWeapon, nameOf, project, weapon, weaponIndex, weaponOrigin } from "../state/project";
import { GunMenu } from "./gun-menu";
import { chooseFiles } from "./open";
import { openOnArrow } from "./open-on-arrow";
import { Choice, Section } from "./parts";
import { saveFile } from "./save";

function removeWeapon(): void {
  const others = entriesOf(project.peek()).filter((_, index) => index !== weaponIndex.peek());
  edit(`Remove the weapon "${nameOf(weapon.peek())}"`, loadoutOf(others));
}

/** Without a name it is a copy of the chosen weapon, and fires from the same gun. */
function addWeapon(builtIn: string | undefined): void {
  const before = project.peek();
  const loadout = withWeapon(before, builtIn ? Weapon.builtIn(builtIn) : weapon.peek());
  const [copied = "", added = ""] = [before.weaponSlots[weaponIndex.peek()]?.id, loadout.weaponSlots.at(-1)?.id];
  const pairings = builtIn ? before.pairings : { ...before.pairings, [added]: before.pairings?.[copied] };
  batch(() => {
    edit("Add a weapon", { ...loadout, pairings });
    chosenWeapon.value = before.weapons.length;
  });
}

function AddMenu(): JSX.Element {
  const isFull = project.value.weapons.length >= MAX_WEAPONS;
  const onChange = ({ currentTarget: menu }: JSX.TargetedEvent<HTMLSelectElement>): void => {
    const builtIn = Weapon.builtInNames().find((name) => name === menu.value);
    menu.value = "";
    addWeapon(builtIn);
  };
  return (
    <select
      aria-label="Add a weapon"
      title={isFull ? `A project holds ${MAX_WEAPONS} weapons` : undefined}
      disabled={isFull}
      value=""
      onChange={onChange}
      onKeyDown={openOnArrow}
    >
      <option value="" hidden>
        Add…
      </option>
      <option value="copy">A copy</option>
      {Weapon.builtInNames().map((name) => (
        <option key={name} value={name}>
          A new {name}
        </option>
      ))}
    </select>
  );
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
      <GunMenu />
      <div class="buttons">
        <button onClick={() => chooseFiles("weapon", ".json,.csv,.tsv,.txt")}>Open weapon…</button>
        <button onClick={() => saveFile(chosen.name, ".weapon.json", Weapon.write(chosen))}>Save weapon</button>
      </div>
      <div class="buttons">
        <AddMenu />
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
