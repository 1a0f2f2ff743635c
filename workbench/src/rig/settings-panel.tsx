// The target's place, and every setting of the rig.
import { signal } from "@preact/signals";
import { Rig } from "boresight";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { NumberField } from "../inspector/fields";
import { Inspector } from "../inspector/inspector";
import { JOINT_LIST } from "../inspector/setting";
import { Section, Warning } from "../shell/parts";
import { messageOf } from "../state/notices";
import { edit } from "../state/project";
import type { Model } from "../models/models";
import { rigOrigin } from "./origin";
import { target } from "./stage";
import { editRig, space } from "./state";

/** As in a take. */
const FARTHEST_TARGET = 1e12;

export function JointNames({ body: { character } }: { body: Model }): JSX.Element {
  return useMemo(
    () => (
      <datalist id={JOINT_LIST}>
        {character.joints.map(
          (joint, index) => joint && <option key={index} value={character.skeleton.reference(index)} />,
        )}
      </datalist>
    ),
    [character],
  );
}

export function TargetPanel(): JSX.Element {
  const set = (axis: number, value: number, gesture?: object): void =>
    edit("Move target", { target: target.value.clone().setComponent(axis, value).toArray() }, gesture);
  return (
    <Section title="Target" open={false}>
      <div class="rig-target">
        {["x", "y", "z"].map((name, axis) => (
          <NumberField
            key={name}
            label={`Target ${name}`}
            caption={name}
            unit={space.value.units_per_metre === 1 ? "m" : undefined}
            minimum={-FARTHEST_TARGET}
            maximum={FARTHEST_TARGET}
            value={target.value.getComponent(axis)}
            onCommit={(value, gesture) => set(axis, value, gesture)}
          />
        ))}
      </div>
      <small>In the model's own coordinates, as the command line's --target takes it.</small>
    </Section>
  );
}

function countValues(settings: unknown): number {
  if (typeof settings !== "object" || settings === null) return 1;
  return Object.values(settings).reduce((sum: number, each) => sum + countValues(each), 0);
}

const waiting = signal<{ base: Rig; draft: Rig; message: string }>();

/** A new entry of a list can't compile until its joints are named, so it waits here, unapplied, until it does. */
export function SettingsPanel({ rig }: { rig: Rig }): JSX.Element {
  const unfinished = waiting.value?.base === rig ? waiting.value : undefined;
  const onEdit = (label: string, changed: Rig, gesture?: object): void => {
    try {
      editRig(label, changed, gesture);
      waiting.value = undefined;
    } catch (error) {
      if (countValues(changed) <= countValues(rig)) throw error;
      waiting.value = { base: rig, draft: changed, message: messageOf(error) };
    }
  };
  return (
    <Section title="Rig settings">
      <Inspector kind={Rig} settings={unfinished?.draft ?? rig} origin={rigOrigin.value} onEdit={onEdit} />
      {unfinished && (
        <Warning
          text={`The new entry isn't applied yet. ${unfinished.message}`}
          remedy={{ label: "Discard", apply: () => (waiting.value = undefined) }}
        />
      )}
    </Section>
  );
}
