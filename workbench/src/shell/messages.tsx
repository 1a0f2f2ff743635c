// What the page has to say or ask: notices, work that was set aside, and a question about what was typed.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { describeScene } from "../scene/open";
import { isSameScene, type Change } from "../state/changes";
import { changedWeapons } from "../state/loadout";
import { dismiss, listOf, notices, type Notice } from "../state/notices";
import { nameOf } from "../state/project";
import { question, type Question } from "../state/typing";
import { bringBack, discard, setAside } from "../storage/sync";

function describeWork({ before, after }: Change): string {
  const parts = changedWeapons(before, after).map(({ weapon }) => `the weapon "${nameOf(weapon)}"`);
  return listOf(isSameScene(before, after) ? parts : [...parts, ...describeScene(after)]) || "the project";
}

function NoticeRow({ notice }: { notice: Notice }): JSX.Element {
  const { level, text, remedy } = notice;
  return (
    <div class={`notice ${level}`} role={level === "error" ? "alert" : "status"}>
      <p>{text}</p>
      {remedy ? (
        <button onClick={remedy.apply}>{remedy.label}</button>
      ) : (
        <button class="quiet" aria-label="Dismiss" onClick={() => dismiss(notice)}>
          ×
        </button>
      )}
    </div>
  );
}

/**
 * They share the strip under the stage with the hints. It has no controls and keeps its size, so a notice covers none and
 * moves none. Those with buttons come first, where the others can't shift them, and then errors.
 */
export function Notices(): JSX.Element {
  const rank = ({ remedy, level }: Notice): number => (remedy ? 0 : level === "error" ? 1 : 2);
  const shown = [...notices.value].reverse().sort((a, b) => rank(a) - rank(b));
  const count = setAside.value.length + shown.length;
  const list = useRef<HTMLDivElement>(null);
  const newest = notices.value.at(-1);
  useLayoutEffect(() => {
    const first = shown.findIndex((each) => each === newest || each.level === "error");
    list.current?.children[setAside.value.length + first]?.scrollIntoView({ block: "nearest" });
  }, [newest]);
  return (
    <section class="notices" aria-label="Messages" hidden={count === 0}>
      <div ref={list}>
        {setAside.value.map((work) => (
          <div key={work.id} class="notice warning" role="status">
            <p>Work from another tab took the place of {describeWork(work)}. The earlier work is set aside.</p>
            <button onClick={() => bringBack(work)}>Bring back</button>
            <button onClick={() => discard(work)}>Discard</button>
          </div>
        ))}
        {shown.map((notice) => (
          <NoticeRow key={notice.text} notice={notice} />
        ))}
      </div>
      <small>{count > 1 && `${count} messages`}</small>
    </section>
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
