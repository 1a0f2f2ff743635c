// Fields that take a value once it is complete, and show the settings' own value again if that is refused.
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";

interface TextProps {
  label: string;
  value: string;
  /** The id of a datalist. */
  list?: string;
  onCommit: (text: string) => void;
  onKeyDown?: (event: KeyboardEvent) => void;
  class?: string;
}

export function TextField({ label, value, onCommit, onKeyDown, ...rest }: TextProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  return (
    <input
      {...rest}
      aria-label={label}
      spellcheck={false}
      value={typed ?? value}
      data-typed={typed === undefined ? undefined : ""}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => {
        if (event.currentTarget.value !== value) onCommit(event.currentTarget.value);
        setTyped(undefined);
      }}
      onKeyDown={(event) => {
        if (event.key === "Escape") setTyped(undefined);
        else if (typed === undefined) onKeyDown?.(event);
      }}
    />
  );
}

interface NumberProps {
  label: string;
  value: number;
  unit?: string;
  whole?: boolean;
  /** Text that isn't a number comes as it is, for the core to refuse in its own words. */
  onCommit: (value: number | string, gesture?: object) => void;
}

/** About a hundredth to a tenth of the value. */
function stepFor(value: number, whole: boolean): number {
  return Math.max(10 ** Math.floor(Math.log10(Math.abs(value) || 0.1) - 1), whole ? 1 : 0.001);
}

/** The arrow keys step it, ten times as far with Shift. A decimal comma is taken for a point. */
export function NumberField({ label, value, unit, whole = false, onCommit }: NumberProps): JSX.Element {
  const stepping = useRef({});
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
    event.preventDefault();
    if (!event.repeat) stepping.current = {};
    const step = stepFor(value, whole) * (event.shiftKey ? 10 : 1) * (event.key === "ArrowUp" ? 1 : -1);
    onCommit(Number((value + step).toPrecision(7)), stepping.current);
  };
  const commit = (text: string): void => {
    const number = text.trim() === "" ? NaN : Number(text.replace(",", ".").replace("−", "-"));
    onCommit(Number.isFinite(number) ? number : text);
  };
  const shown = whole ? value : Number(Number(value.toPrecision(6)).toFixed(6));
  return (
    <span class="number">
      <TextField label={label} value={String(shown)} onCommit={commit} onKeyDown={onKeyDown} />
      {unit && <span class="unit">{unit}</span>}
    </span>
  );
}
