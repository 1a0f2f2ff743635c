// The Range view: plays the project's weapons.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { expose } from "../shell/console";
import { Layout } from "../shell/parts";
import { WeaponPicker, WeaponSettings } from "../shell/weapon-panel";
import { messageOf } from "../state/notices";
import { KEY_HINTS, mouseCaptured, PAD_HINTS, usingPad } from "./controls";
import { Display } from "./display";
import { drilling } from "./options";
import { Play, Stages, Toolbar } from "./panel";
import { Range } from "./range";
import "./range.css";

function Invitation(): JSX.Element | null {
  if (mouseCaptured.value || (usingPad.value && !drilling.value)) return null;
  return (
    <p class="card range-invitation">
      <b>Click to {drilling.value ? "take over" : "play"}</b> <small>or use a gamepad</small>
    </p>
  );
}

export function RangeView(): JSX.Element {
  const range = useSignal<Range>();
  const waiting = useSignal("Setting up the mannequin…");
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const leaving = new AbortController();
    Range.load().then(
      (loaded) => {
        if (leaving.signal.aborted || !holder.current) return;
        loaded.run(holder.current, leaving.signal);
        leaving.signal.addEventListener("abort", expose("range", loaded));
        range.value = loaded;
      },
      (error: unknown) => (waiting.value = `The range can't start. ${messageOf(error)}`),
    );
    return () => leaving.abort();
  }, []);
  return (
    <Layout
      hints={usingPad.value ? PAD_HINTS : KEY_HINTS}
      side={
        <>
          <WeaponPicker />
          <Play range={range.value} />
          <Stages />
          <WeaponSettings />
        </>
      }
    >
      <div class="range-picture" ref={holder} />
      {range.value ? (
        <>
          <Display readout={range.value.readout} />
          <Toolbar />
          <Invitation />
        </>
      ) : (
        <p class="range-waiting">{waiting.value}</p>
      )}
    </Layout>
  );
}
