// The range's own controls: the view, time, stages and takes.
import type { JSX } from "preact";
import { Choice, Row, Section, Switch } from "../shell/parts";
import { attempt, counted } from "../state/notices";
import { drilling, firstPerson, freeAim, mouseDegPerCount, stagesOff, timeScale } from "./options";
import { hasBody, type Range } from "./range";
import type { FinishedTake } from "./recorder";
import { STAGE_GROUPS } from "./stages";
import { discardTake, saveTakeFile, takes } from "./takes";

const TIME_SCALES = [1, 0.5, 0.25, 0.1];

export function Toolbar(): JSX.Element {
  return (
    <div class="range-toolbar">
      <Choice
        label="View"
        options={hasBody.value ? ["First person", "Third person"] : ["First person"]}
        chosen={firstPerson.value || !hasBody.value ? 0 : 1}
        onChoose={(index) => (firstPerson.value = index === 0)}
      />
      <Choice
        label="Speed of time"
        options={TIME_SCALES.map((scale) => `${scale}×`)}
        chosen={TIME_SCALES.indexOf(timeScale.value)}
        onChoose={(index) => (timeScale.value = TIME_SCALES[index] ?? 1)}
      />
    </div>
  );
}

export function Stages(): JSX.Element {
  const off = stagesOff.value;
  const flip = (label: string, on: boolean): void => {
    stagesOff.value = new Set(on ? [...off].filter((each) => each !== label) : [...off, label]);
  };
  return (
    <Section title={off.size > 0 ? `Stages (${off.size} off)` : "Stages"}>
      {Object.entries(STAGE_GROUPS).map(([group, stages]) => (
        <div key={group} class="stage-group" role="group" aria-label={group}>
          <small>{group}</small>
          {stages.map(({ label, help }) => (
            <span key={label} title={help}>
              <Switch label={label} on={!off.has(label)} onChange={(on) => flip(label, on)} />
            </span>
          ))}
        </div>
      ))}
    </Section>
  );
}

function TakeFiles({ take }: { take: FinishedTake }): JSX.Element {
  return (
    <div class="take" role="group" aria-label={take.name}>
      <p>
        {counted(take.shots, "shot")} in {take.durationS.toFixed(1)} s. Save{" "}
        {take.files.length > 1 ? "these to one folder" : "the take"}, and replay it there:
      </p>
      <div class="buttons">
        {take.files.map((file) => (
          <button key={file.stem} onClick={() => attempt(() => saveTakeFile(take, file))}>
            Save {file.stem + file.ending}
          </button>
        ))}
        <button class="quiet" onClick={() => attempt(() => discardTake(take))}>
          Discard
        </button>
      </div>
      <code class="take-command">
        {take.command.split(/( )/).map((word) => (word === " " ? word : <span>{word}</span>))}
      </code>
    </div>
  );
}

export function Takes(): JSX.Element | null {
  if (takes.value.length === 0) return null;
  return (
    <Section title="Takes">
      {takes.value.map((take) => (
        <TakeFiles key={take.name} take={take} />
      ))}
    </Section>
  );
}

export function Play({ range }: { range: Range | undefined }): JSX.Element {
  const recording = range?.recording.value;
  return (
    <Section title="Play">
      <div class="buttons">
        <button
          class={recording ? "record primary" : "record"}
          disabled={!range}
          title="Records your input from full magazines, for the command line to replay"
          onClick={() => range?.toggleTake()}
        >
          {recording ? "Stop recording" : "Record a take"}
        </button>
        <button disabled={!range} onClick={() => range?.clearHits()}>
          Clear hits
        </button>
        <Switch label="Drill" on={drilling.value} onChange={(on) => (drilling.value = on)} />
      </div>
      <span title="The gun moves within a box before the view follows">
        <Switch label="Free aim" on={freeAim.value} onChange={(on) => (freeAim.value = on)} />
      </span>
      <Row label="Mouse speed">
        <input
          type="range"
          title={`${mouseDegPerCount.value}° a count`}
          min={0.01}
          max={0.3}
          step={0.01}
          value={mouseDegPerCount.value}
          onInput={(event) => (mouseDegPerCount.value = event.currentTarget.valueAsNumber)}
        />
      </Row>
    </Section>
  );
}
