// What surrounds the picture: the handles, the aim's outcome, the legend, the camera and the timeline.
import { AimFlag, debugRoleName, explainFlags } from "boresight";
import type { JSX } from "preact";
import { sentenceCase } from "../inspector/words";
import { Switch } from "../shell/parts";
import { attempt } from "../state/notices";
import { doubts } from "./doubts";
import { exportGlb, isExporting } from "./export";
import { FlipButtons } from "./flip";
import { isBareHanded } from "./grips";
import { REST_POSE } from "../models/setup";
import { chosenSight, sight } from "./sight";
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
      <div class="rig-handles">
        <p>
          Click the <b>{picking.what.toLowerCase()}</b>. <kbd>Esc</kbd> stops.
        </p>
        <small>{stage.picker.hovered.value ?? "Point at a dot to see its name."}</small>
      </div>
    );
  }
  if (!chosen) return null;
  return (
    <div class="rig-handles">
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
      <small title={chosen.help}>{chosen.help}</small>
    </div>
  );
}

export function ReadingCard({ stage }: CardProps): JSX.Element | null {
  const reading = stage.reading.value;
  if (!reading) return null;
  const isSet = (flag: number): boolean => (reading.flags & flag) !== 0;
  const [rig, mount] = [state.rig.value, state.mount.value];
  const bareHand = rig && mount && isBareHanded(rig, mount) ? mount.muzzle.joint : undefined;
  const hit = bareHand ? "Hand on target" : "On target";
  const verdict = isSet(AimFlag.onTarget) ? hit : state.aiming.value ? "Off target" : "Aim is off";
  const millimetres = (metres: number): string => `${(1000 * metres).toFixed(2)} mm`;
  return (
    <section class="rig-card rig-reading" aria-label="Aim">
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
      {bareHand && <p class="warning">This mount aims the arm's own joint "{bareHand}", and no gun's.</p>}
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

export function GunCard(): JSX.Element | null {
  if (!state.models.value?.gun || !state.mount.value?.attachment.joint) return null;
  // That doubt has the same buttons.
  if (doubts.value.some(({ topic }) => topic === "direction")) return null;
  return (
    <section class="rig-card">
      <b>Flip the gun</b>
      <FlipButtons />
    </section>
  );
}

export function Legend({ stage }: CardProps): JSX.Element | null {
  const colours = new Map(stage.shapes.value.map(({ role, colour }) => [role, colour]));
  const hidden = state.hiddenRoles.value;
  if (colours.size === 0 || state.picking.value) return null;
  return (
    <details class="rig-card rig-legend" open>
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

function SightMenu(): JSX.Element | null {
  const sights = state.mount.value?.sights;
  if (!sights?.enabled || sights.others.length === 0) return null;
  const choose = (index: number): void => {
    chosenSight.value = index;
    state.sighted.value = true;
  };
  return (
    <select aria-label="Sight" value={sight.value} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
      {[sights, ...sights.others].map(({ kind }, index) => (
        <option key={index} value={index}>
          {index + 1}. {sentenceCase(kind)}
        </option>
      ))}
    </select>
  );
}

export function ViewCard({ stage }: CardProps): JSX.Element {
  const hasRig = state.rig.value !== undefined;
  return (
    <div class="rig-look">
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
      <SightMenu />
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

export function Timeline({ stage }: Partial<CardProps>): JSX.Element {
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
      <button
        title="Save this clip, aimed at the target, with the character and its gun"
        disabled={!stage || !state.mount.value || isExporting.value}
        onClick={() => stage && attempt(() => exportGlb(stage))}
      >
        Export GLB
      </button>
    </div>
  );
}
