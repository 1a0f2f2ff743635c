// The frame round the views: tabs, undo, notices and dropped files.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { PatternView } from "../pattern/view";
import { RangeView } from "../range/view";
import { RigView } from "../rig/view";
import { dismissEarlier } from "../state/notices";
import { ownChange, redo, redoLabel, undo, undoLabel, weaponIndex } from "../state/project";
import "./console";
import { historyKey, shieldMenu } from "./keys";
import { Notices, Questions } from "./messages";
import { chooseFiles, openDrop } from "./open";
import { ProjectButtons } from "./project-buttons";
import { shownView, VIEW_TITLES, type ViewName } from "./views";
import { WeaponWarnings } from "./weapon-warnings";

const VIEWS = { range: RangeView, rig: RigView, pattern: PatternView };

for (const movedOn of [ownChange, shownView, weaponIndex]) movedOn.subscribe(dismissEarlier);

function onKey(event: KeyboardEvent): void {
  const travel = historyKey(event);
  shieldMenu(event);
  if (!travel) return;
  event.preventDefault();
  if (travel === "redo") redo();
  else undo();
}

function Header(): JSX.Element {
  return (
    <header>
      <h1>
        <svg viewBox="-12 -12 24 24" aria-hidden="true">
          <circle r="7.5" />
          <path d="M0-11v6M0 11V5M-11 0h6M11 0H5M0 0v.01" />
        </svg>
        Boresight
      </h1>
      <nav role="tablist">
        {(Object.keys(VIEW_TITLES) as ViewName[]).map((name) => (
          <button
            key={name}
            role="tab"
            aria-selected={shownView.value === name}
            onClick={() => (shownView.value = name)}
          >
            {VIEW_TITLES[name]}
          </button>
        ))}
      </nav>
      <div class="buttons">
        <button
          title="A project, model, rig, weapon, pattern or CSV. Or drop it anywhere."
          onClick={() => chooseFiles()}
        >
          Open…
        </button>
        <ProjectButtons />
        <button disabled={!undoLabel.value} title={`${undoLabel.value ?? "Nothing to undo"} (Ctrl+Z)`} onClick={undo}>
          Undo
        </button>
        <button
          disabled={!redoLabel.value}
          title={`${redoLabel.value ?? "Nothing to redo"} (Ctrl+Shift+Z)`}
          onClick={redo}
        >
          Redo
        </button>
      </div>
    </header>
  );
}

export function App(): JSX.Element {
  const dropping = useSignal(false);
  const View = VIEWS[shownView.value];
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const onDrag = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    dropping.value = event.type === "dragover";
    if (event.type === "drop") openDrop(event.dataTransfer);
  };
  return (
    <div class={dropping.value ? "app dropping" : "app"} onDragOver={onDrag} onDragLeave={onDrag} onDrop={onDrag}>
      <Header />
      <View />
      {shownView.value !== "rig" && <WeaponWarnings />}
      <Notices />
      <Questions />
    </div>
  );
}
