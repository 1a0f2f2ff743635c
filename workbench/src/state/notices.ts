// Messages for the user.
import { signal } from "@preact/signals";

export interface Notice {
  level: "error" | "warning" | "done";
  text: string;
  /** Its cause, such as a field's label, for whatever puts that right to take it down by. */
  about?: string;
}

const MOST_SHOWN = 4;
const DONE_MS = 4000;
const READING_MS_PER_CHARACTER = 50;

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((each) => each !== notice);
}

export function dismissAbout(about: string): void {
  notices.value = notices.peek().filter((each) => each.about !== about);
}

/** Errors and warnings stay until they are dismissed. */
export function notify(level: Notice["level"], text: string, about?: string): void {
  const notice = { level, text, about };
  notices.value = [...notices.peek().filter((each) => each.text !== text), notice].slice(-MOST_SHOWN);
  if (level === "done") setTimeout(dismiss, DONE_MS + READING_MS_PER_CHARACTER * text.length, notice);
}

export function warn(text: string): void {
  notify("warning", text);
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
