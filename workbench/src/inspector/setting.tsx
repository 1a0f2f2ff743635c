// One setting: its label, its control, a reset, and its help and range.
import type { Schema } from "boresight";
import type { JSX } from "preact";
import { NumberField, TextField } from "./fields";
import { rangeOf, sentenceCase, unitOf } from "./words";

/** The id of the datalist in which a view offers its model's joints. */
export const JOINT_LIST = "joint-names";

export interface SettingProps {
  /** As the command line's --set takes it. */
  path: string;
  label: string;
  schema: Schema;
  value: unknown;
  onSet: (path: string, value: unknown, gesture?: object) => void;
}

function Control({ path, schema, value, onSet }: SettingProps): JSX.Element {
  const set = (changed: unknown, gesture?: object): void => onSet(path, changed, gesture);
  if (typeof value === "boolean") {
    return (
      <input type="checkbox" aria-label={path} checked={value} onChange={(event) => set(event.currentTarget.checked)} />
    );
  }
  if (typeof value === "number") {
    return (
      <NumberField label={path} value={value} unit={unitOf(schema)} whole={schema.type === "integer"} onCommit={set} />
    );
  }
  if (typeof value === "string" && schema.enum) {
    return (
      <select aria-label={path} value={value} onChange={(event) => set(event.currentTarget.value)}>
        {schema.enum.map((word) => (
          <option key={word} value={word}>
            {sentenceCase(word)}
          </option>
        ))}
      </select>
    );
  }
  if (typeof value === "string") {
    return <TextField label={path} value={value} list={schema["x-joint"] && JOINT_LIST} onCommit={set} />;
  }
  const numbers = value as number[];
  return (
    <span class="vector">
      {numbers.map((number, index) => (
        <NumberField
          key={index}
          label={`${path}[${index}]`}
          value={number}
          unit={unitOf(schema)}
          onCommit={(changed, gesture) =>
            set(
              numbers.map((each, at) => (at === index ? changed : each)),
              gesture,
            )
          }
        />
      ))}
    </span>
  );
}

export function Setting(props: SettingProps): JSX.Element {
  const { path, label, schema, value, onSet } = props;
  const initial = JSON.stringify(schema.default);
  const range = rangeOf(schema);
  return (
    <div class={Array.isArray(value) ? "setting wide" : "setting"}>
      <span class="label" title={path}>
        {label}
      </span>
      <Control {...props} />
      <button
        class="quiet reset"
        aria-label={`Reset ${path}`}
        title={`Reset to ${initial}`}
        disabled={JSON.stringify(value) === initial}
        onClick={() => onSet(path, schema.default)}
      >
        ↺
      </button>
      <small>
        {schema.description} {range && <span class="range">{range}</span>}
      </small>
    </div>
  );
}
