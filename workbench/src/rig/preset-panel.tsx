// Set-up's presets, each with its reason, and the evidence for the one in use.
import { MAX_MOUNTS, type Conclusion, type Preset } from "boresight";
import type { JSX } from "preact";
import { Row, Section, Warning } from "../shell/parts";
import { isSame } from "../state/merge";
import { attempt } from "../state/notices";
import { edit, project } from "../state/project";
import { addPreset, applyPreset } from "./commands";
import { sourcePreset } from "./doubts";
import { withSlot } from "../scene/mounts";
import * as state from "./state";

/** A rig stays, so that a preset from this clip can join it as another mount. Without one, the best of them applies. */
function lookInShownClip(): void {
  const clip = state.clipIndex.value;
  if (state.rig.value) state.otherSetupClip.value = clip;
  else edit("Set up from another clip", withSlot(project.value, 0, { setup: { ...state.choices.value, clip } }));
}

function EvidenceList({ evidence }: { evidence: readonly Conclusion[] }): JSX.Element | null {
  if (evidence.length === 0) return null;
  return (
    <ul class="rig-evidence" aria-label="Evidence">
      {evidence.map(({ topic, certainty, text }) => (
        <li key={topic} class={certainty === "unsure" ? "warning" : ""}>
          <b>{certainty}:</b> {text}
        </li>
      ))}
    </ul>
  );
}

function PresetList({ presets }: { presets: readonly Preset[] }): JSX.Element {
  const rig = state.rig.value;
  const isAlone = rig?.mounts.length === 1;
  const applied = presets.findIndex((preset) =>
    isAlone ? isSame(preset.rig, rig) : isSame(preset.rig.mounts[0], state.mount.value),
  );
  return (
    <>
      <ol class="rig-presets" aria-label="Presets">
        {presets.map((preset, index) => (
          <li key={index}>
            <button aria-pressed={index === applied} onClick={() => attempt(() => applyPreset(preset))}>
              {index + 1}. {preset.rig.mounts[0]?.name}
              <small>{preset.reason}</small>
            </button>
            {rig && rig.mounts.length < MAX_MOUNTS && index !== applied && (
              <button
                class="quiet"
                aria-label={`Add preset ${index + 1} as a mount`}
                title="Keep the rig, and add this as another mount"
                onClick={() => attempt(() => addPreset(preset))}
              >
                +
              </button>
            )}
          </li>
        ))}
      </ol>
      <small>Click one to use it, or + to add it as a mount. A corrected mount matches none.</small>
      <EvidenceList evidence={(presets[applied] ?? sourcePreset.value ?? presets[0])?.evidence ?? []} />
    </>
  );
}

function MountMenu(): JSX.Element | null {
  const mounts = state.rig.value?.mounts ?? [];
  if (mounts.length < 2) return null;
  return (
    <Row label="Mount shown">
      <select
        aria-label="Mount shown"
        value={state.mountIndex.value}
        onChange={(event) => (state.chosenMount.value = event.currentTarget.selectedIndex)}
      >
        {mounts.map(({ name }, index) => (
          <option key={index} value={index}>
            {index + 1}. {name}
          </option>
        ))}
      </select>
    </Row>
  );
}

export function PresetPanel(): JSX.Element | null {
  const proposal = state.proposal.value;
  if (!proposal) return null;
  const source = state.clips.value[state.setupClip.value];
  return (
    <Section title="Presets">
      <MountMenu />
      {proposal.failure && <p class={state.rig.value ? "" : "warning"}>{proposal.failure}</p>}
      {state.lackingClip.value && (
        <Warning
          text={`This mount was made in the clip "${state.lackingClip.value}", which the character lacks. Add that clip's file.`}
        />
      )}
      {proposal.presets.length > 0 && <PresetList presets={proposal.presets} />}
      <p class="rig-name">
        <small>Set-up looked at {source ? `the clip "${source.name}"` : "the rest pose"}.</small>
        {state.clipIndex.value !== state.setupClip.value && (
          <button onClick={lookInShownClip}>Use the clip shown</button>
        )}
      </p>
      {proposal.warnings.map((warning) => (
        <p key={warning} class="warning">
          {warning}
        </p>
      ))}
    </Section>
  );
}
