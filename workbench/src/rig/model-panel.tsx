// Chooses the character and its separate guns, and opens and saves the rig.
import { MAX_MOUNTS, Rig } from "boresight";
import type { JSX } from "preact";
import { NumberField } from "../inspector/fields";
import { chooseFiles } from "../shell/open";
import { Row, Section, Switch, Warning } from "../shell/parts";
import { saveFile } from "../shell/save";
import { attempt, counted, listOf } from "../state/notices";
import { nameOf, project } from "../state/project";
import { AXES, HINTS } from "../models/axes";
import { addGun, changeHold, removeClipFile, removeMount, showMannequin } from "./commands";
import "./guns.css";
import { MANNEQUIN } from "../models/models";
import { pairs } from "../scene/pairs";
import * as state from "./state";

/** As the command line's attach.length_m. */
const LONGEST_GUN_M = 100;

function saveRig(character: string, rig: Rig): void {
  saveFile(character.replace(/\.\w+$/, ""), ".rig.json", Rig.write(rig));
}

export function CharacterPanel(): JSX.Element {
  const [{ character, rig: ownRig }, rig] = [project.value, state.rig.value];
  const { name } = character ?? MANNEQUIN;
  const body = state.models.value?.body.character;
  return (
    <Section title="Character">
      <p class="rig-name">
        <b>{name}</b>
        <small>{body && `${counted(body.joints.length, "joint")}, ${counted(body.animations.length, "clip")}`}</small>
      </p>
      {state.loadFailure.value && <Warning text={state.loadFailure.value} />}
      {ownRig && state.rigFailure.value && (
        <Warning
          text={`The rig that this browser kept doesn't suit ${name}, and the next edit replaces it. ${state.rigFailure.value}`}
          remedy={{ label: "Save the kept rig", apply: () => saveRig("kept", ownRig) }}
        />
      )}
      {!character && <small>Drop your own GLB, glTF, VRM or FBX anywhere, with any .bin file and images.</small>}
      <div class="buttons">
        <button onClick={() => chooseFiles("character")}>Open character…</button>
        {character && <button onClick={() => attempt(showMannequin)}>Mannequin</button>}
        <button onClick={() => chooseFiles("clips")}>Add clips…</button>
      </div>
      {character?.clips?.map((file) => (
        <p key={file.name} class="rig-name">
          <small>{file.name}</small>
          <button aria-label={`Remove ${file.name}`} onClick={() => attempt(() => removeClipFile(file))}>
            Remove
          </button>
        </p>
      ))}
      <div class="buttons">
        <button onClick={() => chooseFiles("rig", ".json")}>Open rig…</button>
        <button class="primary" disabled={!rig} onClick={() => rig && saveRig(name, rig)}>
          Save rig
        </button>
      </div>
    </Section>
  );
}

function AxisHint({ label, setting }: { label: string; setting: "forward" | "up" }): JSX.Element {
  const chosen = state.choices.value?.attach?.[setting] ?? "auto";
  const onChange = ({ currentTarget: menu }: JSX.TargetedEvent<HTMLSelectElement>): void => {
    const wanted = menu.value;
    menu.value = chosen;
    attempt(() => changeHold({ [setting]: wanted }));
  };
  return (
    <Row label={label}>
      <select aria-label={label} value={chosen} onChange={onChange}>
        <option value="auto">Read from its shape</option>
        {AXES.map((axis) => (
          <option key={axis} value={HINTS[axis]}>
            {axis.toUpperCase()}
          </option>
        ))}
      </select>
    </Row>
  );
}

function HoldSettings(): JSX.Element {
  const { lengthM = 0, leftHanded = false } = state.choices.value?.attach ?? {};
  return (
    <>
      <AxisHint label="Barrel points" setting="forward" />
      <AxisHint label="Top faces" setting="up" />
      <Row label="Length">
        <NumberField
          label="Length"
          value={lengthM}
          unit="m"
          minimum={0}
          maximum={LONGEST_GUN_M}
          onCommit={(value, gesture) => changeHold({ lengthM: value }, gesture)}
        />
      </Row>
      <Switch label="Left-handed" on={leftHanded} onChange={(on) => attempt(() => changeHold({ leftHanded: on }))} />
      <small>A length of 0 fits the gun to the hand. Your corrections keep their places on the gun.</small>
    </>
  );
}

/** Each mount, with the weapons that fire from it. A character's only mount needs no list. */
function GunList(): JSX.Element | null {
  const slots = state.slots.value;
  if (slots.length < 2 && !slots[0]?.gun) return null;
  return (
    <ul class="gun-list" aria-label="Guns">
      {state.mountLabels.value.map((label, index) => {
        const weapons = project.value.weapons.filter((_, at) => pairs.value[at]?.mount === index).map(nameOf);
        return (
          <li key={slots[index]?.id}>
            <button
              title={label}
              aria-pressed={index === state.mountIndex.value}
              onClick={() => (state.chosenMount.value = index)}
            >
              {label}
            </button>
            <small title={weapons.length > 0 ? `The gun of ${listOf(weapons)}` : "Choose it in a weapon's Gun menu"}>
              {weapons.join(", ") || "No weapon"}
            </small>
            <button
              class="quiet"
              aria-label={`Remove ${label}`}
              title="Remove it and its mount"
              onClick={() => attempt(() => removeMount(index))}
            >
              ×
            </button>
          </li>
        );
      })}
    </ul>
  );
}

export function GunPanel(): JSX.Element {
  const gun = state.slot.value?.gun;
  const isFull = state.slots.value.length >= MAX_MOUNTS;
  return (
    <Section title="Guns">
      <GunList />
      <p class="rig-name">
        <small>{isFull ? `A rig holds ${MAX_MOUNTS} mounts.` : "Drop in a gun's model to add it."}</small>
        <button onClick={() => chooseFiles("gun")}>Open gun…</button>
      </p>
      {state.unusedBuiltInGuns.value.length > 0 && (
        <div class="buttons gun-adding" role="group" aria-label="Add a built-in gun">
          <small>Add</small>
          {state.unusedBuiltInGuns.value.map((each) => (
            <button key={each.name} title="Add this built-in gun" onClick={() => attempt(() => addGun(each))}>
              {each.name}
            </button>
          ))}
        </div>
      )}
      {!gun && state.mount.value?.attachment.joint && (
        <Warning text="This mount is for a separate gun. Open that gun to see it held." />
      )}
      {gun && state.mount.value?.attachment.joint === "" && (
        <Warning text="This mount has no place for a separate gun. Apply the preset to hold it." />
      )}
      {gun && <HoldSettings />}
    </Section>
  );
}
