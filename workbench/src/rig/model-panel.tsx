// Chooses the character and its separate gun, and opens and saves the rig.
import { Rig, type AttachOptions } from "boresight";
import type { JSX } from "preact";
import { NumberField } from "../inspector/fields";
import { chooseFiles, saveFile } from "../shell/files";
import { Choice, Row, Section, Switch } from "../shell/parts";
import { attempt } from "../state/notices";
import { edit, project } from "../state/project";
import { AXES } from "./axes";
import { BUILT_IN_GUNS, MANNEQUIN } from "./models";
import { holdGun, openCharacter, openGun, openRig, removeGun, showMannequin } from "./open";
import { propose } from "./setup";
import * as state from "./state";

function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function CharacterPanel(): JSX.Element {
  const [{ character }, rig] = [project.value, state.rig.value];
  const { name } = character ?? MANNEQUIN;
  const body = state.models.value?.body.character;
  return (
    <Section title="Character">
      <p class="rig-name">
        <b>{name}</b>
        <small>{body && `${counted(body.joints.length, "joint")}, ${counted(body.animations.length, "clip")}`}</small>
      </p>
      {state.loadFailure.value && <p class="error">{state.loadFailure.value}</p>}
      {!character && <small>Drop your own GLB, glTF, VRM or FBX anywhere, with any .bin file and images.</small>}
      <div class="buttons">
        <button onClick={() => chooseFiles("", openCharacter, true)}>Open character…</button>
        {character && <button onClick={showMannequin}>Mannequin</button>}
      </div>
      <div class="buttons">
        <button onClick={() => chooseFiles(".json", openRig)}>Open rig…</button>
        <button
          class="primary"
          disabled={!rig}
          onClick={() => rig && saveFile(name.replace(/\.\w+$/, ""), ".rig.json", Rig.write(rig))}
        >
          Save rig
        </button>
      </div>
    </Section>
  );
}

/** Holds the gun afresh. Throws, and changes nothing, where it can't be held that way. */
function changeHold(changes: AttachOptions, gesture?: object): void {
  const [models, choices] = [state.models.value, state.choices.value];
  const setup = { ...choices, attach: { ...choices?.attach, ...changes } };
  const failure = models && propose(models.body, models.gun, setup).failure;
  if (failure) throw new Error(failure);
  edit("Change how the gun is held", { setup, rig: undefined }, gesture);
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
          <option key={axis} value={axis.replace("+", "positive_").replace("-", "negative_")}>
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
          onCommit={(value, gesture) => attempt(() => changeHold({ lengthM: Number(value) }, gesture))}
        />
      </Row>
      <Switch label="Left-handed" on={leftHanded} onChange={(on) => attempt(() => changeHold({ leftHanded: on }))} />
      <small>A length of 0 fits the gun to the hand. Changing any of these makes the rig afresh.</small>
    </>
  );
}

export function GunPanel(): JSX.Element {
  const { gun } = project.value;
  const builtIn = BUILT_IN_GUNS.findIndex(({ name }) => name === gun?.name);
  const choose = (index: number): void => {
    const chosen = BUILT_IN_GUNS[index - 1];
    if (chosen?.name !== gun?.name) attempt(() => (chosen ? holdGun(chosen) : removeGun()));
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
        <button onClick={() => chooseFiles("", openGun, true)}>Open gun…</button>
      </p>
      {!gun && state.mount.value?.attachment.joint && (
        <p class="warning">This mount is for a separate gun. Open that gun to see it held.</p>
      )}
      {gun && state.mount.value?.attachment.joint === "" && (
        <p class="warning">This mount has no place for a separate gun. Apply the preset to hold it.</p>
      )}
      {gun && <HoldSettings />}
    </Section>
  );
}
