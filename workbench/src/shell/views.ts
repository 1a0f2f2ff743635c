// Which view is showing. It is kept in the address, so a reload stays there.
import { effect, signal } from "@preact/signals";
import { enterTyped } from "../state/typing";

export const VIEW_TITLES = { range: "Range", rig: "Rig", pattern: "Pattern" } as const;
export type ViewName = keyof typeof VIEW_TITLES;

function viewInAddress(): ViewName {
  const name = location.hash.slice(1);
  return Object.hasOwn(VIEW_TITLES, name) ? (name as ViewName) : "range";
}

export const shownView = signal(viewInAddress());

addEventListener("hashchange", () => {
  enterTyped();
  shownView.value = viewInAddress();
});
effect(() => history.replaceState(null, "", `#${shownView.value}`));
