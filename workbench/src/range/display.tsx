// What is drawn over the range: the reticle, ammunition, and the figures that the library returns.
import type { ReadonlySignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Readout } from "./readout";

/** The reticle's size is in the game's own unit. */
const RETICLE = { restPx: 5, pxPerUnit: 0.3, armPx: 7 };

function Reticle({ size, opacity, scoped, conePx, coneAtPx, atPx }: Readout["reticle"]): JSX.Element {
  const gap = scoped ? RETICLE.restPx : RETICLE.restPx + size * RETICLE.pxPerUnit;
  const arm = scoped ? 4000 : RETICLE.armPx;
  const arms = `M${gap} 0h${arm}M${-gap} 0h${-arm}M0 ${gap}v${arm}M0 ${-gap}v${-arm}M0 0h.01`;
  return (
    <svg class={scoped ? "reticle scoped" : "reticle"} aria-hidden="true">
      <circle cx={coneAtPx[0]} cy={coneAtPx[1]} r={conePx} />
      <g opacity={scoped ? 1 : opacity} transform={`translate(${atPx.join(" ")})`}>
        <path class="outline" d={arms} />
        <path d={arms} />
      </g>
    </svg>
  );
}

function Ammunition({ weapon, trigger, ammo, reserve, progress }: Readout): JSX.Element | null {
  if (!weapon) return null;
  const { size } = weapon.magazine;
  return (
    <div class="card ammunition" role="group" aria-label="Ammunition">
      <p>
        <span>{weapon.name || "Unnamed"}</span> <small>{trigger}</small>
      </p>
      <p>
        <b>{size > 0 ? ammo : "∞"}</b> {size > 0 && <small>{reserve < 0 ? `of ${size}` : `+ ${reserve}`}</small>}
      </p>
      <div
        class={progress === undefined ? "bar" : "bar busy"}
        style={{ scale: `${progress ?? (size ? ammo / size : 1)} 1` }}
      />
    </div>
  );
}

function Breath({ breath, winded }: Readout): JSX.Element | null {
  if (breath === undefined) return null;
  return (
    <div class="card breath" role="meter" aria-label="Breath" aria-valuemax={1} aria-valuenow={breath}>
      <small>{winded ? "Out of breath" : "Breath"}</small>
      <div class={winded ? "bar busy" : "bar"} style={{ scale: `${breath} 1` }} />
    </div>
  );
}

function Figures({ state, coneDeg, magnification, fovDeg, errorDeg, aimNote }: Readout): JSX.Element {
  return (
    <dl class="card figures" aria-label="Figures">
      <dt>State</dt>
      <dd>{state.replace("_", " ").replace("ads", "ADS")}</dd>
      <dt>Cone</dt>
      <dd>{coneDeg.toFixed(2)}°</dd>
      <dt>Zoom</dt>
      <dd>
        {magnification.toFixed(2)}× <small>{fovDeg.toFixed(0)}° wide</small>
      </dd>
      <dt>Aim error</dt>
      <dd>
        {errorDeg.toFixed(3)}° <small>{aimNote}</small>
      </dd>
    </dl>
  );
}

export function Display({ readout }: { readout: ReadonlySignal<Readout | undefined> }): JSX.Element | null {
  const now = readout.value;
  if (!now) return null;
  return (
    <div class="range-display">
      {now.reticle.scoped && <div class="scope" />}
      <Reticle {...now.reticle} />
      <Figures {...now} />
      <Breath {...now} />
      <Ammunition {...now} />
      {now.recordedS !== undefined && <p class="card recording">Recording {now.recordedS.toFixed(1)} s</p>}
    </div>
  );
}
