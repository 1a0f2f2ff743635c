// The panels beside the grid: presets and files, and the points as numbers.
import { Pattern } from "boresight";
import type { JSX } from "preact";
import { NumberField } from "../inspector/fields";
import { sentenceCase } from "../inspector/words";
import { chooseFiles, saveFile } from "../shell/files";
import { Row, Section, Switch } from "../shell/parts";
import { warn } from "../state/notices";
import { weapon } from "../state/project";
import { continuePattern, movePoint, points, removePoint, select, selected, setPattern, type Point } from "./edits";
import { csvDeltas, openPattern, replacePattern } from "./open";

function applyPreset(menu: HTMLSelectElement): void {
  const { points_deg, loop } = Pattern.preset(menu.value);
  replacePattern(`Use the ${sentenceCase(menu.value)} preset`, { points_deg, loop });
  menu.value = "";
}

export function PatternPanel(): JSX.Element {
  const { name, spray } = weapon.value;
  const pattern = { loop: spray.loop, points_deg: spray.points_deg };
  return (
    <Section title="Pattern">
      {spray.mode !== "pattern" && (
        <p class="warning">This weapon's spray mode is “{spray.mode}”. Any edit here makes it follow the pattern.</p>
      )}
      <Row label="Preset">
        <select aria-label="Preset" value="" onChange={(event) => applyPreset(event.currentTarget)}>
          <option value="" disabled>
            Replace with…
          </option>
          {Pattern.presetNames().map((preset) => (
            <option key={preset} value={preset}>
              {sentenceCase(preset)}
            </option>
          ))}
        </select>
      </Row>
      <Switch
        label="Loop: after the last point, start again"
        on={spray.loop}
        onChange={(loop) => setPattern("Change loop", { loop })}
      />
      <div class="buttons">
        <button onClick={() => chooseFiles(".json,.csv,.tsv,.txt", openPattern)}>Open pattern…</button>
        <button onClick={() => saveFile(name, ".pattern.json", Pattern.write(pattern))}>Save pattern</button>
      </div>
      <div class="buttons">
        {" "}
        <button onClick={() => saveFile(name, ".csv", Pattern.writeCsv(pattern, { deltas: csvDeltas.value }))}>
          Save CSV
        </button>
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
      onCommit={(value, gesture) => {
        if (typeof value === "string") warn(`"${value}" isn't a number of degrees.`);
        else movePoint(index, axis === 0 ? [value, point[1]] : [point[0], value], gesture);
      }}
    />
  );
  return (
    <div class={index === selected.value ? "point-row selected" : "point-row"} onFocusIn={() => select(index)}>
      <span>{index + 1}</span>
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
      <div class="point-list">
        <div class="point-row">
          <span />
          <small>Yaw</small>
          <small>Pitch</small>
        </div>
        {points.value.map((point, index) => (
          <PointRow key={index} index={index} point={point} />
        ))}
      </div>
      <div class="buttons">
        <button onClick={continuePattern}>Add point</button>
        <button disabled={points.value.length === 0} onClick={() => setPattern("Clear points", { points_deg: [] })}>
          Clear
        </button>
      </div>
    </Section>
  );
}
