// Opens a pattern file or a CSV as the chosen weapon's spray.
import { signal } from "@preact/signals";
import { Pattern } from "boresight";
import { notify, warn } from "../state/notices";
import { setPattern } from "./edits";

/** Whether each row of a CSV is a step from the row before. */
export const csvDeltas = signal(false);

/** Changes whenever the whole pattern is replaced, so that the grid can show the new one. */
export const replacements = signal(0);

export function replacePattern(label: string, pattern: Parameters<typeof setPattern>[1]): void {
  setPattern(label, pattern);
  replacements.value++;
}

/** A CSV has no place for the loop, which then stays as it is. */
export async function openPattern([file]: File[]): Promise<void> {
  if (!file) return;
  const options = { fileName: file.name, onWarning: warn, deltas: csvDeltas.peek() };
  const isCsv = !/\.json$/i.test(file.name);
  const { points_deg, loop } = (isCsv ? Pattern.readCsv : Pattern.read)(await file.arrayBuffer(), options);
  replacePattern(`Open ${file.name}`, isCsv ? { points_deg } : { points_deg, loop });
  notify("done", `Opened ${file.name}.`);
}
