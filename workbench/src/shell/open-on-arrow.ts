// For a menu whose choices add things to the project.
import type { JSX } from "preact";
import { isWorkedByKeys } from "./keys";

/** A closed menu takes each press of an arrow key as a choice, so looking through this one would add all that it lists. */
export function openOnArrow(event: JSX.TargetedKeyboardEvent<HTMLSelectElement>): void {
  if (!/^(Arrow|Page|Home$|End$)/.test(event.key) || event.altKey || !("showPicker" in event.currentTarget)) return;
  event.preventDefault();
  if (isWorkedByKeys(event.currentTarget)) event.currentTarget.showPicker();
}
