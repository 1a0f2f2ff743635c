// The Pattern view: the chosen weapon's spray, on a grid in degrees.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { expose } from "../shell/console";
import { Layout, type Hint } from "../shell/parts";
import { WeaponPicker, WeaponSettings } from "../shell/weapon-panel";
import { project, weapon, weaponIndex } from "../state/project";
import { points, replacements, select, selected } from "./edits";
import { Framing } from "./framing";
import { Grid, Points } from "./grid";
import { GridKeys } from "./keys";
import { PatternPanel, PointsPanel } from "./panels";
import "./pattern.css";
import { GridPointers } from "./pointers";
import { Cones, Playback, PreviewPanel } from "./preview";
import { explainMode, explanation } from "./shots";

const HINTS: readonly Hint[] = [
  ["Click", "add or drag a point"],
  ["Shift", "snap"],
  ["Right click, Delete", "remove"],
  ["Middle drag, Space + drag, WASD", "pan"],
  ["Wheel, pinch, + −", "zoom"],
  ["F", "fit"],
  ["Arrows", "nudge"],
  [", .", "previous, next point"],
  ["Enter", "add after it"],
  ["/", "find a setting"],
];

function Caption({ pointers, onFit }: { pointers: GridPointers; onFit: () => void }): JSX.Element {
  const [yaw, pitch] = pointers.hovered.value ?? [];
  return (
    <div class="pattern-caption">
      <div>
        <p>{points.value.length === 0 ? "Click the grid to add the first point." : explanation.value}</p>
        <p class="warning">{explainMode(weapon.value)}</p>
      </div>
      <span>{yaw !== undefined && `Yaw ${yaw}°\nPitch ${pitch}°`}</span>
      <button onClick={onFit}>Fit</button>
    </div>
  );
}

function Editor(): JSX.Element {
  const framing = useMemo(() => new Framing(), []);
  const keys = useMemo(() => new GridKeys(framing), []);
  const pointers = useMemo(() => new GridPointers(framing.view, keys.space), []);
  const grid = useRef<SVGSVGElement>(null);
  const shownPoints = useRef(points.value);
  const weaponId = project.value.weaponSlots[weaponIndex.value]?.id;
  useLayoutEffect(() => expose("pattern", framing), []);
  useLayoutEffect(() => {
    const element = grid.current as SVGSVGElement;
    const measure = (): unknown =>
      (framing.view.value = framing.view.peek().resized([element.clientWidth, element.clientHeight]));
    const [observer, leaving] = [new ResizeObserver(measure), new AbortController()];
    observer.observe(element);
    keys.listen(element, leaving.signal);
    measure();
    return () => {
      observer.disconnect();
      leaving.abort();
    };
  }, []);
  useLayoutEffect(() => {
    // The grid never moves under a drag.
    if (!pointers.isPressed) framing.follow(shownPoints.current);
    shownPoints.current = points.value;
  }, [points.value]);
  useLayoutEffect(() => {
    select(undefined);
    framing.fit();
  }, [weaponId, replacements.value]);
  useLayoutEffect(() => {
    const row = document.querySelector<HTMLElement>(".point-row.selected");
    const list = row?.parentElement;
    if (list && !list.matches(":focus-within")) list.scrollTo({ top: row.offsetTop - list.clientHeight / 2 });
  }, [selected.value]);

  const view = framing.view.value;
  return (
    <>
      <Caption pointers={pointers} onFit={framing.fit} />
      <svg
        ref={grid}
        class={keys.space.held.value ? "pattern panning" : "pattern"}
        role="application"
        aria-label="Pattern grid"
        tabindex={0}
        onPointerDown={pointers.onDown}
        onPointerMove={pointers.onMove}
        onPointerUp={pointers.onUp}
        onLostPointerCapture={pointers.onEnd}
        onPointerLeave={() => (pointers.hovered.value = undefined)}
        onWheel={pointers.onWheel}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Grid view={view} />
        <Cones view={view} />
        <Playback view={view} />
        <Points view={view} />
      </svg>
    </>
  );
}

export function PatternView(): JSX.Element {
  const side = (
    <>
      <WeaponPicker />
      <PatternPanel />
      <PreviewPanel />
      <PointsPanel />
      <WeaponSettings />
    </>
  );
  return (
    <Layout hints={HINTS} side={side}>
      <Editor />
    </Layout>
  );
}
