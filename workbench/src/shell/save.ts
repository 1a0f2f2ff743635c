// Hands a file to the user.
import { notify } from "../state/notices";

/** `name` may be anything that the user typed. */
export function saveFile(name: string, ending: string, content: BlobPart): void {
  const stem =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "untitled";
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download: stem + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  notify("done", `Saved ${stem}${ending}.`);
}
