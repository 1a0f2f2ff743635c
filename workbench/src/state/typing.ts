// Text that has been typed in a field but not entered. It is entered before anything would lose it.
import { effect, signal } from "@preact/signals";

export interface Question {
  text: string;
  answers: readonly { label: string; disabled: boolean; choose: () => void }[];
}

/** About what was typed. Nothing else can be done until it is answered. */
export const question = signal<Question>();

export function answered(): Promise<void> {
  return new Promise((resolve) => {
    effect(function (this: { dispose: () => void }) {
      if (question.value) return;
      this.dispose();
      resolve();
    });
  });
}

/** For each field that holds such text, a function that enters it and says whether it was taken. */
export const unentered = new Set<() => boolean>();

/** False where something was refused, or waits for an answer. */
export function enterTyped(): boolean {
  return [...unentered].map((enter) => enter()).every(Boolean) && !question.peek();
}
