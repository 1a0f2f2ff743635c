// The pieces that every view is laid out with.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { post, type Notice } from "../state/notices";

export { isTyping } from "./keys";

/** The keys or buttons, and what they do. */
export type Hint = readonly [keys: string, action: string];

interface LayoutProps {
  hints: readonly Hint[];
  side: ComponentChildren;
  children: ComponentChildren;
}

/** A stage with its controls listed under it, and a panel beside it. */
export function Layout({ hints, side, children }: LayoutProps): JSX.Element {
  return (
    <main>
      <div class="stage">{children}</div>
      <ul class="hints" aria-label="Controls">
        {hints.map(([keys, action]) => (
          <li key={keys}>
            <kbd>{keys}</kbd> {action}
          </li>
        ))}
      </ul>
      <aside>{side}</aside>
    </main>
  );
}

export function Section({
  title,
  open = true,
  children,
}: {
  title: string;
  open?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <details class="section" open={open}>
      <summary>{title}</summary>
      <div class="section-body">{children}</div>
    </details>
  );
}

/** A control with its label on the left. */
export function Row({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <label class="row">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Switch({
  label,
  on,
  onChange,
}: {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={on}
        onChange={({ currentTarget }) => {
          // It shows the new state only if that is taken.
          currentTarget.checked = on;
          onChange(!on);
        }}
      />
      {label}
    </label>
  );
}

interface ChoiceProps {
  label: string;
  options: readonly string[];
  chosen: number;
  onChoose: (index: number) => void;
}

/** A few buttons, of which one is pressed. */
export function Choice({ label, options, chosen, onChoose }: ChoiceProps): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={label}>
      {options.map((option, index) => (
        <button key={index} aria-pressed={index === chosen} onClick={() => onChoose(index)}>
          {option}
        </button>
      ))}
    </div>
  );
}

/** Shows among the notices for as long as it is rendered. It takes no room where it stands, so nothing there moves. */
export function Warning({ text, remedy }: Pick<Notice, "text" | "remedy">): null {
  useLayoutEffect(() => post({ level: "warning", text, remedy, standing: true }), [text]);
  return null;
}
