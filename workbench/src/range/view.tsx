// The Range view: plays the project's character and weapons.
import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { expose } from "../shell/console";
import { Layout } from "../shell/parts";
import { WeaponPicker, WeaponSettings } from "../shell/weapon-panel";
import { messageOf } from "../state/notices";
import { ClipsPanel } from "./clips-panel";
import { KEY_HINTS, mouseCaptured, PAD_HINTS, usingPad } from "./controls";
import { Display } from "./display";
import { drilling } from "./options";
import { Play, Stages, Takes, Toolbar } from "./panel";
import { Range } from "./range";
import "./range.css";
import { restoreTakes } from "./takes";

function Invitation(): JSX.Element | null {
  if (mouseCaptured.value || (usingPad.value && !drilling.value)) return null;
  return (
    <p class="card range-invitation">
      <b>Click to {drilling.value ? "take over" : "play"}</b> <small>or use a gamepad</small>
    </p>
  );
}

function Overlay({ range }: { range: Range }): JSX.Element {
  const isPlaying = useComputed(() => range.readout.value !== undefined);
  if (!isPlaying.value) {
    const failure = range.failure.value;
    return <p class="range-waiting">{failure ? `The range can't start. ${failure}` : "Setting up the character…"}</p>;
  }
  return (
    <>
      <Display readout={range.readout} />
      <Toolbar />
      <Invitation />
    </>
  );
}

export function RangeView(): JSX.Element {
  const range = useSignal<Range>();
  const failure = useSignal("");
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const leaving = new AbortController();
    void restoreTakes();
    try {
      if (holder.current) Range.only.run(holder.current, leaving.signal);
      leaving.signal.addEventListener("abort", expose("range", Range.only));
      range.value = Range.only;
    } catch (error) {
      failure.value = `The range can't start. ${messageOf(error)}`;
    }
    return () => leaving.abort();
  }, []);
  return (
    <Layout
      hints={usingPad.value ? PAD_HINTS : KEY_HINTS}
      side={
        <>
          <WeaponPicker />
          <Play range={range.value} />
          <Takes />
          <Stages />
          {range.value?.playing.value && range.value.player && (
            <ClipsPanel player={range.value.player} setup={range.value.playing.value} />
          )}
          <WeaponSettings />
        </>
      }
    >
      <div class="range-picture" ref={holder} />
      {range.value ? <Overlay range={range.value} /> : <p class="range-waiting">{failure.value}</p>}
    </Layout>
  );
}
