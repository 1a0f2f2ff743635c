// Asking for files, and handing them back.
import { attempt, notify } from "../state/notices";

export type FileOpener = (files: File[]) => Promise<void>;

/** `accept` lists endings, such as ".json,.csv". */
export function chooseFiles(accept: string, open: FileOpener, multiple = false): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept, multiple });
  input.onchange = () => attempt(() => open([...(input.files ?? [])]));
  input.click();
}

/** `name` may be anything that the user typed. */
export function saveFile(name: string, ending: string, text: string): void {
  const stem =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "untitled";
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: stem + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  notify("done", `Saved ${stem}${ending}.`);
}
