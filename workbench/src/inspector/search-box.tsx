// The box that settings are searched from, and what it says about a search.
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isTyping } from "../shell/keys";
import { shownView, VIEW_TITLES } from "../shell/views";
import type { Catalogue, Findings, Pointer } from "./catalogue";

/** For the first few results. */
const ROOM_BELOW_PX = 240;

/** Set where the user has followed a search to another view. */
let isFollowed = false;

/** Scrolls the panel only where the first results would be out of sight. */
function showResults(box: HTMLInputElement): void {
  const inspector = box.closest(".inspector");
  const [own, panel] = [inspector, box.closest("aside")].map((each) => each?.getBoundingClientRect());
  if (own && panel && (own.top < panel.top || own.top > panel.bottom - ROOM_BELOW_PX)) {
    box.closest("aside")?.scrollBy(0, own.top - panel.top);
  }
}

function begin(box: HTMLInputElement | null): void {
  if (!box) return;
  box.closest("details")?.setAttribute("open", "");
  showResults(box);
  box.focus();
  box.select();
}

export function SearchBox({ catalogue: { query } }: { catalogue: Catalogue }): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      // No number begins with a slash, so one search can follow another without the mouse.
      const isText = isTyping(event) && !(event.target as Element).matches('.number > [data-undo="project"]');
      if (event.key !== "/" || event.ctrlKey || event.metaKey || isText) return;
      event.preventDefault();
      begin(box.current);
    };
    if (isFollowed) begin(box.current);
    isFollowed = false;
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.isComposing) return;
    const inspector = box.current?.closest(".inspector");
    const first =
      inspector?.querySelector<HTMLElement>(".results :is(input, select, .group-title)") ??
      inspector?.querySelector<HTMLElement>(".findings button");
    event.preventDefault();
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  };
  return (
    <div class="search">
      <input
        ref={box}
        type="search"
        placeholder="Find a setting (press /)"
        aria-label="Find a setting"
        spellcheck={false}
        value={query.value}
        onInput={({ currentTarget }) => {
          query.value = currentTarget.value;
          showResults(currentTarget);
        }}
        onKeyDown={onKeyDown}
      />
    </div>
  );
}

export function Summary({ query, findings }: { query: string; findings: Findings }): JSX.Element {
  const { nodes, pointers, match } = findings;
  const follow = ({ view, catalogue }: Pointer): void => {
    if (catalogue) catalogue.query.value = query;
    isFollowed = catalogue !== undefined;
    if (view) shownView.value = view;
  };
  return (
    <div class="findings" aria-live="polite">
      {nodes.length === 0 && <p>No setting here matches “{query}”.</p>}
      {nodes.length > 0 && match !== "exact" && <p>No setting matches “{query}”. These come nearest.</p>}
      {pointers.map((pointer) => {
        const isElsewhere = pointer.view !== shownView.value;
        return (
          (isElsewhere || nodes.length === 0) && (
            <p key={pointer.text}>
              {pointer.text}{" "}
              {pointer.view && isElsewhere && (
                <button class="link" onClick={() => follow(pointer)}>
                  Go to {VIEW_TITLES[pointer.view]}
                </button>
              )}
            </p>
          )
        );
      })}
    </div>
  );
}
