// The Pattern view: the chosen weapon's spray, on a grid in degrees.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { expose } from "../shell/console";
import { Layout } from "../shell/parts";
import { WeaponPicker, WeaponSettings } from "../shell/weapon-panel";
import { weaponIndex } from "../state/project";
import { GridControls, HINTS } from "./controls";
import { points, replacements, selected } from "./edits";
import { Grid, Points } from "./grid";
import { PatternPanel, PointsPanel } from "./panels";
import "./pattern.css";
import { Cones, Playback, PreviewPanel } from "./preview";

function Readout({ controls }: { controls: GridControls }): JSX.Element {
  const [yaw, pitch] = controls.hovered.value ?? [];
  return (
    <div class="card pattern-readout">
      {yaw !== undefined && (
        <span>
          Yaw {yaw}°, pitch {pitch}°
        </span>
      )}
      {points.value.length === 0 && yaw === undefined && <span>Click to add the first point</span>}
      <button onClick={controls.fit}>Fit</button>
    </div>
  );
}

function Editor(): JSX.Element {
  const controls = useMemo(() => new GridControls(), []);
  const grid = useRef<SVGSVGElement>(null);
  useLayoutEffect(() => expose("pattern", controls), []);
  useLayoutEffect(() => {
    const element = grid.current as SVGSVGElement;
    const measure = (): unknown =>
      (controls.view.value = controls.view.peek().resized([element.clientWidth, element.clientHeight]));
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(controls.fit, [weaponIndex.value, replacements.value]);
  useLayoutEffect(() => {
    const row = document.querySelector<HTMLElement>(".point-row.selected");
    row?.parentElement?.scrollTo({ top: row.offsetTop - row.parentElement.clientHeight / 2 });
  }, [document.activeElement === grid.current && selected.value]);

  const view = controls.view.value;
  return (
    <>
      <svg
        ref={grid}
        class="pattern"
        role="application"
        aria-label="Pattern grid"
        tabindex={0}
        onPointerDown={controls.onPointerDown}
        onPointerMove={controls.onPointerMove}
        onLostPointerCapture={controls.onPointerUp}
        onPointerLeave={() => (controls.hovered.value = undefined)}
        onWheel={controls.onWheel}
        onKeyDown={controls.onKeyDown}
        onKeyUp={controls.onRelease}
        onBlur={controls.onRelease}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Grid view={view} />
        <Cones view={view} />
        <Playback view={view} />
        <Points view={view} />
      </svg>
      <Readout controls={controls} />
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
