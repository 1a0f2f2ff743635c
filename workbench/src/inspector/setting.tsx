// One setting: its label, its control, a reset, and its help and range.
import type { Schema } from "boresight";
import type { ComponentChildren, JSX } from "preact";
import { isRefused, NumberField, TextField, tryEdit } from "./fields";
import { canReset, type SettingNode } from "./tree";
import { rangeOf, sentenceCase, showValue, unitOf } from "./words";

/** The id of the datalist in which a view offers its model's joints. */
export const JOINT_LIST = "joint-names";

/** Throws to refuse the value. */
export type Setter = (path: string, value: unknown, gesture?: object) => void;

interface SettingProps {
  node: SettingNode;
  onSet: Setter;
  /** Further buttons. */
  children?: ComponentChildren;
}

function Control({ node: { path, schema, value }, onSet }: SettingProps): JSX.Element {
  const set = (changed: unknown, gesture?: object): void => onSet(path, changed, gesture);
  const numberProps = ({ type, minimum, maximum }: Schema = {}) => ({
    unit: unitOf(schema),
    whole: type === "integer",
    minimum,
    maximum,
  });
  if (typeof value === "boolean") {
    return (
      <input
        type="checkbox"
        aria-label={path}
        aria-invalid={isRefused(path)}
        checked={value}
        onChange={({ currentTarget }) => tryEdit(path, () => set(currentTarget.checked))}
      />
    );
  }
  if (typeof value === "number") {
    return <NumberField label={path} value={value} {...numberProps(schema)} onCommit={set} />;
  }
  if (typeof value === "string" && schema.enum) {
    return (
      <select
        aria-label={path}
        aria-invalid={isRefused(path)}
        value={value}
        onChange={({ currentTarget }) => tryEdit(path, () => set(currentTarget.value))}
      >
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

export function Setting({ node, onSet, children }: SettingProps): JSX.Element {
  const { path, label, schema, value, origin } = node;
  const range = rangeOf(schema);
  const reset = ({ currentTarget, detail: clicks }: JSX.TargetedMouseEvent<HTMLElement>): void => {
    tryEdit(path, () => onSet(path, origin));
    // The arrow goes, and would take a keyboard's focus with it.
    if (clicks === 0) currentTarget.closest(".setting")?.querySelector<HTMLElement>("input, select")?.focus();
  };
  return (
    <div class={Array.isArray(value) ? "setting wide" : "setting"}>
      <span class="label" title={path}>
        {label}
      </span>
      <Control node={node} onSet={onSet} />
      <span class="actions">
        <button
          class="quiet reset"
          aria-label={`Reset ${path}`}
          title={canReset(node) ? `Reset to ${showValue(origin, schema)}` : undefined}
          disabled={!canReset(node)}
          onClick={reset}
        >
          ↺
        </button>
        {children}
      </span>
      <small>
        {schema.description} {range && <span class="range">{range}</span>}
      </small>
    </div>
  );
}
