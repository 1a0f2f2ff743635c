// The panels beside the grid: presets and files, and the points as numbers.
import { MAX_SPRAY_POINTS, Pattern } from "boresight";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { NumberField } from "../inspector/fields";
import { sentenceCase } from "../inspector/words";
import { chooseFiles } from "../shell/open";
import { Section, Switch } from "../shell/parts";
import { saveFile } from "../shell/save";
import { isSame } from "../state/merge";
import { attempt, warn } from "../state/notices";
import { weapon } from "../state/project";
import {
  continuePattern,
  csvDeltas,
  limits,
  movePoint,
  points,
  removePoint,
  replacements,
  select,
  selected,
  setPattern,
  type Point,
} from "./edits";
import { takerNumber, takerOf } from "./shots";

/** Buttons, since a closed menu would apply a preset at any arrow or letter. */
function Presets(): JSX.Element {
  const presets = useMemo(
    () => Pattern.presetNames().map((name) => ({ title: sentenceCase(name), pattern: Pattern.preset(name) })),
    [],
  );
  const { spray } = weapon.value;
  const apply = ({ title, pattern: { points_deg, loop } }: (typeof presets)[number]): void => {
    setPattern(`Use the ${title} preset`, { points_deg, loop });
    replacements.value++;
  };
  return (
    <div class="choice pattern-presets" role="group" aria-label="Presets">
      {presets.map((preset) => (
        <button
          key={preset.title}
          title="Replace the points with this preset"
          aria-pressed={spray.mode === "pattern" && isSame(spray.points_deg, preset.pattern.points_deg)}
          onClick={() => apply(preset)}
        >
          {preset.title}
        </button>
      ))}
    </div>
  );
}

/** Says what the file has no place for. */
function savePattern(asCsv: boolean): void {
  const { name, spray } = weapon.peek();
  const isArc = spray.mode === "cumulative";
  if (points.peek().length === 0) {
    const tooLong = `This spray climbs for ${spray.max_shots} shots, and a pattern holds ${MAX_SPRAY_POINTS} points.`;
    throw new Error(isArc ? `${tooLong} Save the weapon instead.` : "There are no points to save.");
  }
  const pattern = { loop: spray.loop && !isArc, points_deg: points.peek() };
  if (asCsv) saveFile(name, ".csv", Pattern.writeCsv(pattern, { deltas: csvDeltas.peek() }));
  else saveFile(name, ".pattern.json", Pattern.write(pattern));
  if (asCsv && pattern.loop) warn("A CSV can't say that the pattern loops. Save pattern and Save weapon keep that.");
  if (isArc && spray.max_deg[2] !== 0) warn("A pattern has no place for this spray's roll. Save weapon keeps that.");
}

export function PatternPanel(): JSX.Element {
  const { spray } = weapon.value;
  return (
    <Section title="Pattern">
      <Presets />
      <Switch
        label="Loop: after the last point, start again"
        on={spray.loop}
        onChange={(loop) => setPattern("Change loop", { loop })}
      />
      <div class="buttons">
        <button onClick={() => chooseFiles("pattern", ".json,.csv,.tsv,.txt")}>Open pattern…</button>
        <button onClick={() => attempt(() => savePattern(false))}>Save pattern</button>
      </div>
      <div class="buttons">
        <button onClick={() => attempt(() => savePattern(true))}>Save CSV</button>
        <Switch label="CSV rows are steps" on={csvDeltas.value} onChange={(on) => (csvDeltas.value = on)} />
      </div>
    </Section>
  );
}

function PointRow({ index, point }: { index: number; point: Point }): JSX.Element {
  const field = (name: string, axis: 0 | 1): JSX.Element => (
    <NumberField
      label={`${name} of point ${index + 1}`}
      value={point[axis]}
      unit="°"
      minimum={-limits()[axis]}
      maximum={limits()[axis]}
      onCommit={(value, gesture) => movePoint(index, axis === 0 ? [value, point[1]] : [point[0], value], gesture)}
    />
  );
  return (
    <div class={index === selected.value ? "point-row selected" : "point-row"} onFocusIn={() => select(index)}>
      <span>{index + 1}</span>
      <span>{takerNumber(weapon.value, index)}</span>
      {field("Yaw", 0)}
      {field("Pitch", 1)}
      <button class="quiet" aria-label={`Remove point ${index + 1}`} title="Remove" onClick={() => removePoint(index)}>
        ×
      </button>
    </div>
  );
}

export function PointsPanel(): JSX.Element {
  return (
    <Section title={`Points (${points.value.length})`}>
      <div class="buttons">
        <button disabled={points.value.length === MAX_SPRAY_POINTS} onClick={continuePattern}>
          Add point
        </button>
        <button disabled={points.value.length === 0} onClick={() => setPattern("Clear points", { points_deg: [] })}>
          Clear
        </button>
      </div>
      <div class="point-list">
        <div class="point-row heading">
          <small>Point</small>
          <small>{sentenceCase(takerOf(weapon.value))}</small>
          <small>Yaw</small>
          <small>Pitch</small>
        </div>
        {points.value.map((point, index) => (
          <PointRow key={index} index={index} point={point} />
        ))}
      </div>
    </Section>
  );
}
