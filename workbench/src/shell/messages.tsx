// What the page has to say or ask: notices, work that was set aside, and a question about what was typed.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { describeScene } from "../rig/open";
import { isSameScene, type Change } from "../state/changes";
import { changedWeapons } from "../state/loadout";
import { dismiss, listOf, notices } from "../state/notices";
import { nameOf } from "../state/project";
import { question, type Question } from "../state/typing";
import { bringBack, discard, setAside } from "../storage/sync";

function describeWork({ before, after }: Change): string {
  const parts = changedWeapons(before, after).map(({ weapon }) => `the weapon "${nameOf(weapon)}"`);
  return listOf(isSameScene(before, after) ? parts : [...parts, ...describeScene(after)]) || "the project";
}

export function Notices(): JSX.Element {
  return (
    <div class="notices">
      {setAside.value.map((work) => (
        <div key={work.id} class="notice warning" role="status">
          <p>Work from another tab took the place of {describeWork(work)}. The earlier work is set aside.</p>
          <div class="buttons">
            <button onClick={() => bringBack(work)}>Bring back</button>
            <button onClick={() => discard(work)}>Discard</button>
          </div>
        </div>
      ))}
      {notices.value.map((notice) => (
        <div key={notice.text} class={`notice ${notice.level}`} role={notice.level === "error" ? "alert" : "status"}>
          <p>{notice.text}</p>
          <button class="quiet" aria-label="Dismiss" onClick={() => dismiss(notice)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}

/** The dialog takes the focus itself, so that a second Enter doesn't choose an answer unread. */
function QuestionDialog({ asked }: { asked: Question }): JSX.Element {
  const { text, answers } = asked;
  // The event comes a while after the dialog has closed, when there may be another question.
  const onClose = (): void => {
    if (question.peek() === asked) question.value = undefined;
  };
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.focus();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-label={text}
      tabIndex={-1}
      onClose={onClose}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <p>{text}</p>
      <form method="dialog" class="buttons">
        {answers.map(({ label, disabled, choose }) => (
          <button key={label} disabled={disabled} onClick={choose}>
            {label}
          </button>
        ))}
        <button class="quiet">Cancel</button>
      </form>
    </dialog>
  );
}

export function Questions(): JSX.Element | undefined {
  return question.value && <QuestionDialog key={question.value} asked={question.value} />;
}
