// Messages for the user.
import { signal } from "@preact/signals";

export interface Notice {
  level: "error" | "warning" | "done";
  text: string;
}

const MOST_SHOWN = 4;
const DONE_MS = 4000;

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((each) => each !== notice);
}

/** Errors and warnings stay until they are dismissed. */
export function notify(level: Notice["level"], text: string): void {
  const notice = { level, text };
  notices.value = [...notices.peek().filter((each) => each.text !== text), notice].slice(-MOST_SHOWN);
  if (level === "done") setTimeout(dismiss, DONE_MS, notice);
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
