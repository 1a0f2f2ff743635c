// One setting: its label, its control, a reset, and its help and range.
import type { Schema } from "boresight";
import type { JSX } from "preact";
import { messageOf } from "../state/notices";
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
  /** Throws to refuse it. */
  onSet: (path: string, value: unknown, gesture?: object) => void;
  onRefuse: (path: string, message: string) => void;
}

/** For a control other than a field, which shows its own refusals. */
export function trySet({ path, onSet, onRefuse }: SettingProps, value: unknown): void {
  try {
    onSet(path, value);
  } catch (error) {
    onRefuse(path, messageOf(error));
  }
}

function Control(props: SettingProps): JSX.Element {
  const { path, schema, value } = props;
  const set = (changed: unknown, gesture?: object): void => props.onSet(path, changed, gesture);
  const onRefuse = (message: string): void => props.onRefuse(path, message);
  const numberProps = ({ type, minimum, maximum }: Schema = {}) => ({
    unit: unitOf(schema),
    whole: type === "integer",
    minimum,
    maximum,
    onRefuse,
  });
  if (typeof value === "boolean") {
    return (
      <input
        type="checkbox"
        aria-label={path}
        checked={value}
        onChange={(event) => trySet(props, event.currentTarget.checked)}
      />
    );
  }
  if (typeof value === "number") {
    return <NumberField label={path} value={value} {...numberProps(schema)} onCommit={set} />;
  }
  if (typeof value === "string" && schema.enum) {
    return (
      <select aria-label={path} value={value} onChange={(event) => trySet(props, event.currentTarget.value)}>
        {schema.enum.map((word) => (
          <option key={word} value={word}>
            {sentenceCase(word)}
          </option>
        ))}
      </select>
    );
  }
  if (typeof value === "string") {
    return (
      <TextField label={path} value={value} list={schema["x-joint"] && JOINT_LIST} onCommit={set} onRefuse={onRefuse} />
    );
  }
  const numbers = value as number[];
  return (
    <span class="vector">
      {numbers.map((number, index) => (
        <NumberField
          key={index}
          label={`${path}[${index}]`}
          value={number}
          {...numberProps([schema.items].flat()[index])}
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
  const { path, label, schema, value } = props;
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
        onClick={() => trySet(props, schema.default)}
      >
        ↺
      </button>
      <small>
        {schema.description} {range && <span class="range">{range}</span>}
      </small>
    </div>
  );
}
