// One sweep of a check, as a map over yaw and pitch.
import { useSignal } from "@preact/signals";
import { AimFlag, CHECK_CELL_DEG, type CheckCell, type CheckRange, type CheckReport, type CheckSweep } from "boresight";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { MathUtils, Vector3 } from "three";
import { sentenceCase } from "../inspector/words";
import { showTrial } from "./check";
import { target } from "./stage";
import { sighted } from "./state";

interface Shade {
  text: string;
  colour: string;
}

const FAULT = { text: "fault", colour: "#ff5f52" };
const EXACT = { text: "exact", colour: "#3f9c6d" };
const IN_BODY = { text: "in the body", colour: "#14171c" };

/** A cell without a fault takes the first that applies, as in the command's picture. */
const FLAG_SHADES = [
  { flags: AimFlag.angleLimited, text: "past tracking", colour: "#3a4352" },
  { flags: AimFlag.outOfReach, text: "hand off", colour: "#a877d6" },
  { flags: AimFlag.clamped, text: "clamped", colour: "#e08b3d" },
  { flags: AimFlag.offSights, text: "off sights", colour: "#e3cf5c" },
  { flags: AimFlag.limits, text: "other limit", colour: "#b5937a" },
  { flags: AimFlag.reachShifted | AimFlag.drawnBack | AimFlag.pushed, text: "exact, shifted", colour: "#4a88b8" },
];

const HALF_CELL_DEG = CHECK_CELL_DEG / 2;
const WHOLE_MAP = { minYawDeg: -180, maxYawDeg: 180, minPitchDeg: -90, maxPitchDeg: 90 };
/** Of the sweep's distance: more than the rounding of a target that came from a cell. */
const SAME_TARGET = 1e-5;
const ARROWS: Record<string, [yaw: number, pitch: number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

function shadeOf({ faults, flags }: CheckCell): Shade {
  return faults ? FAULT : (FLAG_SHADES.find((shade) => shade.flags & flags) ?? EXACT);
}

function isInBody({ figures }: CheckCell, { bounds }: CheckReport): boolean {
  return figures.penetration_m > bounds.penetration_m;
}

/** The map's units are degrees, with y down. */
function boxOf({ minYawDeg, maxYawDeg, minPitchDeg, maxPitchDeg }: CheckRange) {
  const [width, height] = [maxYawDeg - minYawDeg + CHECK_CELL_DEG, maxPitchDeg - minPitchDeg + CHECK_CELL_DEG];
  return { x: minYawDeg - HALF_CELL_DEG, y: -maxPitchDeg - HALF_CELL_DEG, width, height };
}

function squares(cells: CheckCell[], side: number): string {
  const square = ({ trial }: CheckCell): string =>
    `M${trial.yawDeg - side / 2} ${-trial.pitchDeg - side / 2}h${side}v${side}h${-side}z`;
  return cells.map(square).join("");
}

/** The nearest. */
function cellAt({ cells }: CheckSweep, yawDeg: number, pitchDeg: number): CheckCell | undefined {
  const indexOf = (angleDeg: number, limitDeg: number): number =>
    Math.round((MathUtils.clamp(angleDeg, -limitDeg, limitDeg) + limitDeg) / CHECK_CELL_DEG);
  return cells[indexOf(pitchDeg, 90)]?.[indexOf(yawDeg, 180)];
}

function Picture({ report, sweep }: { report: CheckReport; sweep: CheckSweep }): JSX.Element {
  const cells = sweep.cells.flat();
  const shaded = (shade: Shade): CheckCell[] => cells.filter((cell) => shadeOf(cell) === shade);
  const inBody = cells.filter((cell) => isInBody(cell, report));
  return (
    <g shape-rendering="crispEdges">
      {[EXACT, ...FLAG_SHADES, FAULT].map((shade) => (
        <path key={shade.text} d={squares(shaded(shade), CHECK_CELL_DEG)} fill={shade.colour} />
      ))}
      <path d={squares(inBody, HALF_CELL_DEG)} fill={IN_BODY.colour} shape-rendering="auto" />
      <path class="rig-map-axes" d="M-180 0H180M0 -90V90M-90 -90V90M90 -90V90" />
      {report.workingRange && <rect class="rig-map-range" {...boxOf(report.workingRange)} />}
    </g>
  );
}

export function CheckMap({ report, sweep }: { report: CheckReport; sweep: CheckSweep }): JSX.Element {
  const hovered = useSignal<CheckCell>();
  const picture = useMemo(() => <Picture report={report} sweep={sweep} />, [report, sweep]);
  const isAimedAt = ({ trial }: CheckCell): boolean =>
    target.value.distanceTo(trial.target) <= SAME_TARGET * new Vector3().copy(trial.target).length();
  const aimed = sighted.value === sweep.isSighted ? sweep.cells.flat().find(isAimedAt) : undefined;
  const { x, y, width, height } = boxOf(WHOLE_MAP);
  const under = ({ currentTarget, clientX, clientY }: JSX.TargetedMouseEvent<SVGSVGElement>): CheckCell | undefined => {
    const point = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return cellAt(sweep, point.x, -point.y);
  };
  const show = (cell: CheckCell | undefined): void => cell && showTrial(cell.trial);
  const onKeyDown = (event: KeyboardEvent): void => {
    const [step, { yawDeg = 0, pitchDeg = 0 } = {}] = [ARROWS[event.key], aimed?.trial];
    if (!step) return;
    event.preventDefault();
    hovered.value = undefined;
    show(cellAt(sweep, yawDeg + step[0] * CHECK_CELL_DEG, pitchDeg + step[1] * CHECK_CELL_DEG));
  };
  // The meshes are looked at with a far target, so their faults go on the far maps.
  const isFar = report.sweeps.indexOf(sweep) % 2 === 1;
  const faultyViews = report.views.filter(
    ({ hasFault, isSighted }) => hasFault && isFar && (isSighted === sweep.isSighted || report.sweeps.length === 2),
  );
  const name = sentenceCase(sweep.isSighted ? sweep.name : `hip ${sweep.name}`);
  const told = hovered.value ?? aimed;
  return (
    <figure class="rig-map">
      <figcaption>
        <span>{name}</span>
        <small>
          {told
            ? `${told.trial.yawDeg}°, ${told.trial.pitchDeg}°: ${shadeOf(told).text}`
            : `at ${sweep.distanceM.toPrecision(3)} m`}
        </small>
      </figcaption>
      <svg
        role="img"
        aria-label={`${name} map`}
        tabindex={0}
        viewBox={`${x} ${y} ${width} ${height}`}
        onClick={(event) => show(under(event))}
        onMouseMove={(event) => (hovered.value = under(event))}
        onMouseLeave={() => (hovered.value = undefined)}
        onKeyDown={onKeyDown}
      >
        {picture}
        {faultyViews.map(({ yawDeg, pitchDeg }, index) => (
          <circle key={index} cx={yawDeg} cy={-pitchDeg} r={5} fill={FAULT.colour} stroke="#fff" />
        ))}
        {aimed && <circle class="rig-map-target" cx={aimed.trial.yawDeg} cy={-aimed.trial.pitchDeg} r={7} />}
      </svg>
    </figure>
  );
}

/** Names the shades that a report's maps use. */
export function MapKey({ report }: { report: CheckReport }): JSX.Element {
  const cells = report.sweeps.flatMap((sweep) => sweep.cells.flat());
  const used = new Set(cells.map(shadeOf));
  if (report.views.some(({ hasFault }) => hasFault)) used.add(FAULT);
  if (cells.some((cell) => isInBody(cell, report))) used.add(IN_BODY);
  return (
    <ul class="rig-map-key" aria-label="Map key">
      {[FAULT, ...FLAG_SHADES, EXACT, IN_BODY]
        .filter((shade) => used.has(shade))
        .map(({ text, colour }) => (
          <li key={text}>
            <i style={{ background: colour }} />
            {text}
          </li>
        ))}
    </ul>
  );
}
