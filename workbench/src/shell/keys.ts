// Whose a key press is: a control's, or the view's.

let isPointerLast = false;
let focus: { target: unknown; byPointer: boolean } = { target: undefined, byPointer: false };
addEventListener("pointerdown", () => (isPointerLast = focus.byPointer = true), { capture: true });
addEventListener("keydown", () => (isPointerLast = false), { capture: true });
addEventListener("focusin", ({ target }) => {
  // The same control is focused again when the user comes back from another window.
  if (target !== focus.target) focus = { target, byPointer: isPointerLast };
});

export function isTextBox(target: unknown): target is HTMLInputElement {
  const others = "[type=checkbox], [type=radio], [type=range], [type=button]";
  return target instanceof Element && target.matches(`input:not(${others}), textarea`);
}

/** A control keeps the focus after a click, though the user has done with it. One that Tab led to is still in use. */
export function isWorkedByKeys(target: unknown): boolean {
  return isTextBox(target) || (target === focus.target && !focus.byPointer);
}

/** Whether a key press belongs to a field that the user is typing in. */
export function isTyping({ target }: Event): boolean {
  return isTextBox(target) || (target instanceof HTMLSelectElement && isWorkedByKeys(target));
}

/** A closed menu takes a letter as a choice, so W or P, meant for the view, would change the menu last clicked. */
export function shieldMenu(event: KeyboardEvent): void {
  const isLetter = /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (isLetter && event.target instanceof HTMLSelectElement && !isTyping(event)) event.preventDefault();
}

/** Undefined where the press is neither, or where it is for a text box's own history. */
export function historyKey(event: KeyboardEvent): "undo" | "redo" | undefined {
  // A layout without Latin letters has the shortcuts in their usual places.
  const letter = (/^[ -~]$/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
  const isOwn = isTextBox(event.target) && event.target.dataset.undo !== "project";
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isOwn || (letter !== "z" && letter !== "y"))
    return undefined;
  return letter === "y" || event.shiftKey ? "redo" : "undo";
}
