// Plays a burst over the grid, again and again.
import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { NumberField } from "../inspector/fields";
import { Section, Switch } from "../shell/parts";
import { preference } from "../state/preferences";
import { weapon } from "../state/project";
import { fireBurst, type BurstShot } from "./burst";
import type { Viewport } from "./viewport";

const PAUSE_S = 0.8;
const SLOWEST = 0.1;
const FASTEST = 100;

const playing = signal(!matchMedia("(prefers-reduced-motion)").matches);
const aimed = signal(false);
const showsCones = signal(true);
/** 0 follows the weapon. */
const chosenRate = preference("preview rate");
const ownRate = computed(() => Number(((weapon.value.fire_modes[0]?.rounds_per_minute ?? 0) / 60).toPrecision(4)));
const shotsPerS = computed(() => chosenRate.value || ownRate.value);
const fired = signal(0);

export const burst = computed(() => fireBurst(weapon.value, aimed.value));

/** Returns a function that stops it. */
function play(): () => void {
  let [shots, lastMs] = [fired.peek(), performance.now()];
  let frame = requestAnimationFrame(function step() {
    const nowMs = performance.now();
    shots += ((nowMs - lastMs) / 1000) * shotsPerS.peek();
    lastMs = nowMs;
    if (shots > burst.peek().length + 1 + PAUSE_S * shotsPerS.peek()) shots = 1;
    fired.value = Math.min(Math.floor(shots), burst.peek().length);
    frame = requestAnimationFrame(step);
  });
  return () => cancelAnimationFrame(frame);
}

/** A degree of yaw is shorter away from the horizon, so a round cone is wider there on the grid. */
function Cone({ view, shot, class: name }: { view: Viewport; shot: BurstShot; class: string }): JSX.Element {
  const [cx, cy] = view.toPixel(shot.centre);
  const ry = shot.coneDeg * view.scale;
  return (
    <ellipse
      class={name}
      cx={cx}
      cy={cy}
      rx={ry / Math.max(Math.cos((shot.centre[1] * Math.PI) / 180), 0.05)}
      ry={ry}
    />
  );
}

export function Cones({ view }: { view: Viewport }): JSX.Element {
  return (
    <g>
      {showsCones.value && burst.value.map((shot, index) => <Cone key={index} class="cone" view={view} shot={shot} />)}
    </g>
  );
}

export function Playback({ view }: { view: Viewport }): JSX.Element {
  useEffect(() => (playing.value ? play() : undefined), [playing.value]);
  const shots = burst.value.slice(0, fired.value);
  const last = shots.at(-1);
  const dots = (some: BurstShot[]): string =>
    some.flatMap((shot) => shot.pellets.map((pellet) => `M${view.toPixel(pellet).join(" ")}h0`)).join("");
  const [x, y] = view.toPixel(last?.centre ?? [0, 0]);
  return (
    <g>
      {last && showsCones.value && <Cone class="cone now" view={view} shot={last} />}
      <path class="pellets" d={dots(shots.slice(0, -1))} />
      <path class="pellets now" d={dots(shots.slice(-1))} />
      {last && <circle class="playhead" cx={x} cy={y} r={10} />}
    </g>
  );
}

function Progress(): JSX.Element {
  return (
    <output aria-label="Preview shot">
      Shot {Math.min(fired.value, burst.value.length)} of {burst.value.length}
    </output>
  );
}

export function PreviewPanel(): JSX.Element {
  return (
    <Section title="Preview">
      <div class="row">
        <button onClick={() => (playing.value = !playing.value)}>{playing.value ? "Pause" : "Play"}</button>
        <Progress />
      </div>
      <div class="row preview-rate">
        <span>Rate</span>
        <NumberField
          label="Preview rate"
          value={shotsPerS.value}
          unit="shots/s"
          minimum={SLOWEST}
          maximum={FASTEST}
          isPreference
          onCommit={(rate) => (chosenRate.value = rate === ownRate.value ? 0 : rate)}
        />
        <button
          class="quiet reset"
          aria-label="Reset the preview's rate"
          title="Follow the weapon's own rate"
          disabled={!chosenRate.value}
          onClick={() => (chosenRate.value = 0)}
        >
          ↺
        </button>
      </div>
      <div class="buttons switches">
        <Switch label="Cones" on={showsCones.value} onChange={(on) => (showsCones.value = on)} />
        <Switch label="Aiming down the sights" on={aimed.value} onChange={(on) => (aimed.value = on)} />
      </div>
    </Section>
  );
}
