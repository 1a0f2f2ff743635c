// Chooses the character and its separate gun, and opens and saves the rig.
import { Rig, type AttachOptions } from "boresight";
import type { JSX } from "preact";
import { NumberField } from "../inspector/fields";
import { chooseFiles } from "../shell/open";
import { Choice, Row, Section, Switch, Warning } from "../shell/parts";
import { saveFile } from "../shell/save";
import { attempt, counted } from "../state/notices";
import { project } from "../state/project";
import { AXES, HINTS } from "./axes";
import { withHold } from "./hold";
import { BUILT_IN_GUNS, MANNEQUIN } from "./models";
import { applyEdit, holdGun, removeClipFile, showMannequin } from "./open";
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
      {state.loadFailure.value && <p class="error">{state.loadFailure.value}</p>}
      {ownRig && state.rigFailure.value && (
        <>
          <p class="error">
            The rig that this browser kept doesn't suit {name}, and the next edit replaces it. {state.rigFailure.value}
          </p>
          <button onClick={() => saveRig("kept", ownRig)}>Save the kept rig</button>
        </>
      )}
      {!character && <small>Drop your own GLB, glTF, VRM or FBX anywhere, with any .bin file and images.</small>}
      <div class="buttons">
        <button onClick={() => chooseFiles("character")}>Open character…</button>
        {character && <button onClick={showMannequin}>Mannequin</button>}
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

/** Throws, and changes nothing, where the gun can't be held that way. */
export function changeHold(attach: AttachOptions, gesture?: object): void {
  const { body, gun } = state.models.value ?? {};
  if (!body || !gun) return;
  applyEdit("Change how the gun is held", withHold(project.value, body, gun, state.mountIndex.value, attach), gesture);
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

export function GunPanel(): JSX.Element {
  const { gun } = project.value;
  const builtIn = BUILT_IN_GUNS.findIndex(({ name }) => name === gun?.name);
  const choose = (index: number): void => {
    const chosen = BUILT_IN_GUNS[index - 1];
    if (chosen?.name !== gun?.name) attempt(() => holdGun(chosen));
  };
  return (
    <Section title="Separate gun">
      <Choice
        label="Separate gun"
        options={["None", ...BUILT_IN_GUNS.map(({ name }) => name)]}
        chosen={gun && builtIn < 0 ? -1 : builtIn + 1}
        onChoose={choose}
      />
      <p class="rig-name">
        {gun && builtIn < 0 ? <b>{gun.name}</b> : <small>Or drop a gun's model in.</small>}
        <button onClick={() => chooseFiles("gun")}>Open gun…</button>
      </p>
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
