// Messages for the user.
import { signal } from "@preact/signals";

export interface Notice {
  level: "error" | "warning" | "done";
  text: string;
  /** Its cause, such as a field's label, for whatever puts that right to take it down by. */
  about?: string;
  /** It tells of a state of affairs, and not of one action, so it stays when the user moves on. */
  standing?: boolean;
  /** A button, in place of the one that dismisses it. */
  remedy?: { label: string; apply: () => void };
}

const MOST_KEPT = 30;
const DONE_MS = 4000;
const READING_MS_PER_CHARACTER = 50;

/** Oldest first. */
export const notices = signal<readonly Notice[]>([]);

/** Those that were already showing when the user last pressed or dropped anything. */
let earlier: readonly Notice[] = [];
for (const type of ["pointerdown", "keydown", "drop"]) {
  addEventListener(type, () => (earlier = notices.peek()), { capture: true });
}

function dismissWhere(isOver: (notice: Notice) => boolean): void {
  if (notices.peek().some(isOver)) notices.value = notices.peek().filter((each) => !isOver(each));
}

export function dismiss(notice: Notice): void {
  dismissWhere((each) => each === notice);
}

export function dismissAbout(about: string): void {
  dismissWhere((each) => each.about === about);
}

/** For when the user has moved on. What the latest action itself had to say stays. */
export function dismissEarlier(): void {
  dismissWhere((each) => !each.standing && earlier.includes(each));
}

/** Returns a function that takes it down. */
export function post(notice: Notice): () => void {
  const same = notices.peek().find((each) => each.text === notice.text);
  if (notice.standing || !same?.standing) {
    notices.value = [...notices.peek().filter((each) => each !== same), notice].slice(-MOST_KEPT);
  }
  return () => dismiss(notice);
}

/** It stays until the next edit, or change of view or weapon. One that says "done" also goes once it can have been read. */
export function notify(level: Notice["level"], text: string, about?: string): void {
  const takeDown = post({ level, text, about });
  if (level === "done") setTimeout(takeDown, DONE_MS + READING_MS_PER_CHARACTER * text.length);
}

export function warn(text: string): void {
  notify("warning", text);
}

/** It stays until it is dismissed, by the user or by `dismissAbout`. */
export function warnUntilDismissed(text: string, about?: string): void {
  post({ level: "warning", text, about, standing: true });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function report(error: unknown): void {
  notify("error", messageOf(error));
}

/** Runs what the user asked for, and shows any error. */
export function attempt(action: () => unknown): void {
  new Promise((resolve) => resolve(action())).catch(report);
}

/** As in "a, b and c". */
export function listOf(words: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(words);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
