// What floats over the stage: the handles, the aim's outcome, the legend and the timeline.
import { AimFlag, debugRoleName, explainFlags } from "boresight";
import type { JSX } from "preact";
import { sentenceCase } from "../inspector/words";
import { Switch } from "../shell/parts";
import { REST_POSE } from "./setup";
import type { Stage } from "./stage";
import * as state from "./state";

interface CardProps {
  stage: Stage;
}

function Swatch({ colour }: { colour: number }): JSX.Element {
  return <i class="swatch" style={{ background: `#${colour.toString(16).padStart(6, "0")}` }} />;
}

export function HandleCard({ stage }: CardProps): JSX.Element | null {
  const [chosen, picking] = [stage.handle.value, state.picking.value];
  if (picking) {
    return (
      <div class="card rig-handles">
        <p>
          Click the joint for <b>{picking.what.toLowerCase()}</b>. <kbd>Esc</kbd> stops.
        </p>
        <small>{stage.picker.hovered.value ?? "Point at a dot to see its name."}</small>
      </div>
    );
  }
  if (!chosen) return null;
  return (
    <div class="card rig-handles">
      <div role="group" aria-label="Gizmo">
        {stage.handles.value.map(({ name, colour }) => (
          <button
            key={name}
            class="quiet"
            aria-pressed={name === chosen.name}
            onClick={() => (state.chosenHandle.value = name)}
          >
            <Swatch colour={colour} />
            {name}
          </button>
        ))}
      </div>
      <small>{chosen.help}</small>
    </div>
  );
}

export function ReadingCard({ stage }: CardProps): JSX.Element | null {
  const reading = stage.reading.value;
  if (!reading) return null;
  const isSet = (flag: number): boolean => (reading.flags & flag) !== 0;
  const verdict = isSet(AimFlag.onTarget) ? "On target" : state.aiming.value ? "Off target" : "Aim is off";
  const millimetres = (metres: number): string => `${(1000 * metres).toFixed(2)} mm`;
  return (
    <section class="card rig-reading" aria-label="Aim">
      <b class={isSet(AimFlag.onTarget) ? "good" : "bad"}>{verdict}</b>
      <dl>
        <dt>Aim error</dt>
        <dd>{reading.errorDeg.toFixed(4)}°</dd>
        <dt>Hand drift</dt>
        <dd>{millimetres(reading.handDriftM)}</dd>
        {state.sighted.value && (
          <>
            <dt>Sights off line</dt>
            <dd>{millimetres(reading.sightsErrorM)}</dd>
          </>
        )}
      </dl>
      {explainFlags(reading.flags & ~AimFlag.onTarget).map(({ flag, key, meaning, remedy }) => {
        const isLimit = (flag & AimFlag.limits) !== 0;
        return (
          <p key={key} class={isLimit ? "warning" : undefined}>
            {meaning.charAt(0).toUpperCase() + meaning.slice(1)}. {isLimit && <small>{remedy}</small>}
          </p>
        );
      })}
      {isSet(AimFlag.detached) && <p>The gun, or a joint that aims it, has left its place in the model.</p>}
    </section>
  );
}

export function Legend({ stage }: CardProps): JSX.Element | null {
  const colours = new Map(stage.shapes.value.map(({ role, colour }) => [role, colour]));
  const hidden = state.hiddenRoles.value;
  if (colours.size === 0 || state.picking.value) return null;
  return (
    <details class="card rig-legend" open>
      <summary>Debug shapes</summary>
      {[...colours].map(([role, colour]) => (
        <button
          key={role}
          class="quiet"
          title="Show or hide"
          aria-pressed={!hidden.includes(role)}
          onClick={() => {
            state.hiddenRoles.value = hidden.includes(role)
              ? hidden.filter((each) => each !== role)
              : [...hidden, role];
          }}
        >
          <Swatch colour={colour} />
          {sentenceCase(debugRoleName(role))}
        </button>
      ))}
    </details>
  );
}

export function ViewCard({ stage }: CardProps): JSX.Element {
  const hasRig = state.rig.value !== undefined;
  return (
    <div class="card rig-look">
      <div role="group" aria-label="Camera">
        <button title="Show the character and the target (F)" onClick={() => stage.frameAll()}>
          All
        </button>
        <button title="Go close to the gun (G)" disabled={!hasRig} onClick={() => stage.frameGun()}>
          Gun
        </button>
        <button title="Look from the character's eye (E)" disabled={!hasRig} onClick={() => stage.lookFromEye()}>
          Eye
        </button>
      </div>
      {hasRig && <Switch label="Aim" on={state.aiming.value} onChange={(on) => (state.aiming.value = on)} />}
      {state.mount.value?.sights.enabled && (
        <Switch label="Down the sights" on={state.sighted.value} onChange={(on) => (state.sighted.value = on)} />
      )}
      {stage.spareWeapons.value > 0 && (
        <Switch
          label="Spare weapons"
          on={state.spareWeaponsShown.value}
          onChange={(on) => (state.spareWeaponsShown.value = on)}
        />
      )}
    </div>
  );
}

function ClipMenu(): JSX.Element {
  return (
    <select
      aria-label="Clip"
      value={state.clipIndex.value}
      onChange={(event) => state.showClip(Number(event.currentTarget.value))}
    >
      <option value={REST_POSE}>Rest pose</option>
      {state.clips.value.map(({ name }, index) => (
        <option key={index} value={index}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Timeline(): JSX.Element {
  const durationS = state.clip.value?.duration ?? 0;
  const timeS = Math.min(state.timeS.value, durationS);
  return (
    <div class="rig-timeline">
      <ClipMenu />
      <button disabled={durationS <= 0} onClick={() => (state.playing.value = !state.playing.value)}>
        {state.playing.value ? "Pause" : "Play"}
      </button>
      <input
        type="range"
        aria-label="Time"
        disabled={durationS <= 0}
        max={durationS}
        step="any"
        value={timeS}
        onInput={(event) => {
          state.playing.value = false;
          state.chosenTimeS.value = event.currentTarget.valueAsNumber;
        }}
      />
      <span>
        {timeS.toFixed(2)} / {durationS.toFixed(2)} s
      </span>
    </div>
  );
}
