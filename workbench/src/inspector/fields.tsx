// Fields that take a value once it is complete, and show the settings' own value again if that is refused.
import type { JSX } from "preact";
import { useCallback, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { dismissAbout, messageOf, notices, notify } from "../state/notices";
import { question, unentered } from "../state/typing";
import { isInRange, readNumber, showNumber, type Quantity } from "./numbers";
import { stepFor, Steps } from "./steps";

interface FieldProps {
  label: string;
  /** It holds a way of looking, which is no edit, so Ctrl+Z in it leaves the project alone. */
  isPreference?: boolean;
}

interface TextProps extends FieldProps {
  value: string;
  /** The id of a datalist. */
  list?: string;
  /** May throw to refuse it. */
  onCommit: (text: string) => void;
  onKeyDown?: (event: KeyboardEvent) => void;
}

/** Says whether the edit was made. A refusal is a notice, which is always on screen, and so names its field. */
export function tryEdit(label: string, edit: () => void): boolean {
  dismissAbout(label);
  try {
    edit();
    return true;
  } catch (error) {
    const message = messageOf(error);
    notify("error", message.includes(label) ? message : `${label}: ${message}`, label);
    return false;
  }
}

/** Marks a control for as long as its refusal shows. Drawing it again also puts its own value back. */
export function isRefused(label: string): boolean {
  return notices.value.some(({ about, level }) => about === label && level === "error");
}

export function TextField(props: TextProps): JSX.Element {
  const { label, value, list, isPreference, onKeyDown } = props;
  const [typed, setTyped] = useState<string>();
  const latest = useRef({ props, typed });
  latest.current.props = props;
  const hold = (text: string | undefined): void => {
    latest.current.typed = text;
    setTyped(text);
    if (text === undefined) unentered.delete(enter);
    else unentered.add(enter);
  };
  const enter = useCallback((): boolean => {
    const { props, typed } = latest.current;
    hold(undefined);
    if (typed === undefined || typed === props.value) return true;
    return tryEdit(props.label, () => props.onCommit(typed));
  }, []);
  useEffect(() => () => unentered.delete(enter), []);
  return (
    <input
      aria-label={label}
      list={list}
      spellcheck={false}
      value={typed ?? value}
      aria-invalid={isRefused(label)}
      data-undo={isPreference || typed !== undefined ? "text" : "project"}
      onInput={({ currentTarget }) => hold(currentTarget.value === value ? undefined : currentTarget.value)}
      onChange={() => enter()}
      onBlur={() => enter()}
      onKeyDown={(event) => {
        if (event.isComposing) return;
        if (event.key === "Escape") {
          hold(undefined);
          dismissAbout(label);
        } else if (event.key === "Enter") {
          // The same key press would otherwise answer a question that this raises.
          event.preventDefault();
          enter();
        } else if (typed === undefined) onKeyDown?.(event);
      }}
    />
  );
}

interface NumberProps extends FieldProps, Quantity {
  value: number;
  /** Shown in place of the unit. */
  caption?: string;
  /** May throw to refuse it. */
  onCommit: (value: number, gesture?: object) => void;
}

/** The limits are floats, of which 7 digits count. */
function rangeText({ minimum = 0, maximum = 0 }: Quantity): string {
  return [minimum, maximum].map((end) => showNumber(Number(end.toPrecision(7)))).join(" to ");
}

/** The arrow keys step it, ten times as far with Shift. */
export function NumberField(props: NumberProps): JSX.Element {
  const { label, value, unit, caption = unit, isPreference } = props;
  const stepping = useRef({ steps: new Steps(), size: 0, gesture: {} }).current;
  const [entered, setEntered] = useState<number>();
  const latest = useRef(props);
  latest.current = props;

  const commit = (number: number, gesture?: object): void => {
    if (!isInRange(number, props)) {
      throw new Error(`${label} can't be ${showNumber(number)}; use a number from ${rangeText(props)}.`);
    }
    latest.current.onCommit(number, gesture);
  };
  const take = (number: number): void => {
    commit(number);
    setEntered(number);
  };
  const read = (text: string): void => {
    const meanings = readNumber(text, props, value);
    if (meanings.length === 1) meanings.forEach(take);
    else ask(text, meanings);
  };
  const ask = (text: string, meanings: number[]): void => {
    const isPossible = (number: number): boolean => isInRange(number, props);
    if (!meanings.some(isPossible))
      throw new Error(`${label} can't be ${text}; use a number from ${rangeText(props)}.`);
    question.value = {
      text: `You typed ${text.trim()} for ${label}. Which number is that?`,
      answers: meanings.map((number) => ({
        label: [showNumber(number), unit, !isPossible(number) && "(out of range)"].filter(Boolean).join(" "),
        disabled: !isPossible(number),
        choose: () => tryEdit(label, () => take(number)),
      })),
    };
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    if (!event.repeat) stepping.gesture = {};
    if (!stepping.steps.ledTo(value)) stepping.size = stepFor(value, props);
    const by = stepping.size * (event.shiftKey ? 10 : 1) * (event.key === "ArrowUp" ? 1 : -1);
    tryEdit(label, () => stepping.steps.take(value, by, props, (next) => commit(next, stepping.gesture)));
  };
  // An effect that waited for the next frame could clear a number that was entered meanwhile.
  useLayoutEffect(() => {
    if (entered !== undefined && entered !== value && Math.fround(entered) === Math.fround(value)) {
      notify("done", `${label} holds about 7 digits, so ${showNumber(entered)} is kept as ${showNumber(value)}.`);
    }
    setEntered(undefined);
  }, [entered]);

  return (
    <span class="number">
      <TextField
        label={label}
        value={showNumber(value)}
        onCommit={read}
        isPreference={isPreference}
        onKeyDown={onKeyDown}
      />
      {caption && <span class="unit">{caption}</span>}
    </span>
  );
}
