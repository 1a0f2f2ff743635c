// Runs the check, and shows its verdict, findings and maps.
import type { CheckRange, CheckReport, Finding } from "boresight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Switch } from "../shell/parts";
import { attempt, counted } from "../state/notices";
import { changedSinceCheck, checkReport, hipOnly, isChecking, runCheck, showTrial } from "./check";
import { CheckMap, MapKey } from "./check-map";
import { mount } from "./state";

function describe({ minYawDeg, maxYawDeg, minPitchDeg, maxPitchDeg }: CheckRange): string {
  return `yaw ${minYawDeg}° to ${maxYawDeg}°, pitch ${minPitchDeg}° to ${maxPitchDeg}°`;
}

function Findings({ label, findings }: { label: string; findings: Finding[] }): JSX.Element | null {
  if (findings.length === 0) return null;
  return (
    <ul class="rig-findings" aria-label={label}>
      {findings.map(({ key, cause, remedy, isFault, directionCount, range, trial }) => (
        <li key={key}>
          <button title={`Within ${describe(range)}. Click to see it.`} onClick={() => showTrial(trial)}>
            <b class={isFault ? "bad" : undefined}>{key}</b>
            <span>
              In {counted(directionCount, "direction")}, {cause}.
            </span>
            <small>{remedy}</small>
          </button>
        </li>
      ))}
    </ul>
  );
}

function Report({ report }: { report: CheckReport }): JSX.Element {
  const { findings, faultCount, workingRange, sweeps } = report;
  return (
    <>
      <p>{workingRange ? `Aims freely over ${describe(workingRange)}.` : "A limit or a fault acts straight ahead."}</p>
      <Findings label="Faults" findings={findings.slice(0, faultCount)} />
      <div class="rig-maps">
        {sweeps.map((sweep) => (
          <CheckMap key={sweep.name} report={report} sweep={sweep} />
        ))}
      </div>
      <MapKey report={report} />
      <small>Yaw runs across, to the character's right, and pitch up. Click a map or a finding to aim there.</small>
      <Findings label="Other findings" findings={findings.slice(faultCount)} />
    </>
  );
}

export function CheckCard(): JSX.Element | null {
  const [report, changed, isBusy] = [checkReport.value, changedSinceCheck.value, isChecking.value];
  const card = useRef<HTMLElement>(null);
  const wasBusy = useRef(false);
  useLayoutEffect(() => {
    if (wasBusy.current && !isBusy) card.current?.scrollIntoView({ block: "start" });
    wasBusy.current = isBusy;
  }, [isBusy]);
  if (!mount.value) return null;
  const verdict = report && (report.faultCount > 0 ? counted(report.faultCount, "fault") : "No faults");
  return (
    <section ref={card} class="rig-card rig-check" aria-label="Check">
      <div class="rig-verdict">
        <b role="status" class={report && (report.faultCount > 0 ? "bad" : "good")}>
          {isBusy ? "Checking…" : (verdict ?? "Not checked")}
        </b>
        <button class={report ? undefined : "primary"} onClick={() => attempt(runCheck)}>
          Check
        </button>
      </div>
      <Switch label="Hip fire only" on={hipOnly.value} onChange={(on) => (hipOnly.value = on)} />
      {report ? (
        <Report report={report} />
      ) : (
        <small>
          {changed
            ? `The ${changed} has changed since the last check.`
            : "Aims all round in this clip, and looks at the meshes."}
        </small>
      )}
    </section>
  );
}
