// Set-up's doubts, each with the control that settles it.
import { Rig, type Conclusion } from "boresight";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { attempt, counted } from "../state/notices";
import { accept, doubts } from "./doubts";
import { FlipButtons } from "./flip";
import { showJointPanel } from "./joint-panel";
import { changeHold } from "./commands";
import type { Stage } from "./stage";
import * as state from "./state";

const STYLES = [
  ["pistol", "A pistol"],
  ["long_gun", "A long gun"],
  ["launcher", "A launcher"],
] as const;

function Action({ label, run }: { label: string; run: () => unknown }): JSX.Element {
  return <button onClick={() => attempt(run)}>{label}</button>;
}

function turnSightsOn(): void {
  const rig = state.rig.value;
  if (!rig) return;
  state.editRig("Turn the sights on", Rig.set(rig, `mounts[${state.mountIndex.value}].sights.enabled`, true));
  state.sighted.value = true;
}

function Remedy({ stage, topic }: { stage: Stage; topic: Conclusion["topic"] }): JSX.Element | null {
  const isSeparate = Boolean(state.models.value?.gun && state.mount.value?.attachment.joint);
  const handle = (name: string, verb = "Move"): JSX.Element | null =>
    stage.handleNames.value.includes(name) ? (
      <Action label={`${verb} the ${name.toLowerCase()}`} run={() => stage.goToHandle(name)} />
    ) : null;
  switch (topic) {
    case "facing":
      return <Action label="Say which way" run={() => showJointPanel()} />;
    case "arms":
      return <Action label="Pick the arm" run={() => showJointPanel("Shoulder")} />;
    case "eye":
      return handle("Eye");
    case "gun":
      if (!isSeparate) return <Action label="Pick the gun" run={() => showJointPanel("Weapon")} />;
      return (
        <>
          {STYLES.map(([style, label]) => (
            <Action key={style} label={label} run={() => changeHold({ style })} />
          ))}
        </>
      );
    case "direction":
      return isSeparate ? <FlipButtons /> : handle("Bore", "Turn");
    case "muzzle":
      return handle("Muzzle");
    case "main_grip":
      return handle("Trigger hand");
    case "support_grip":
      return handle("Support hand");
    case "sights":
      return state.mount.value?.sights.enabled ? (
        handle("Rear sight")
      ) : (
        <Action label="Turn them on" run={turnSightsOn} />
      );
    case "size":
    case "props":
      return null;
  }
}

export function DoubtCard({ stage }: { stage: Stage }): JSX.Element | null {
  const card = useRef<HTMLElement>(null);
  const texts = doubts.value.map(({ text }) => text).join();
  // The dock may have been scrolled down to a check's maps.
  useLayoutEffect(() => {
    card.current?.scrollIntoView({ block: "start" });
  }, [texts]);
  if (doubts.value.length === 0) return null;
  return (
    <section ref={card} class="rig-card rig-doubts" aria-label="Doubts">
      <b>Set-up has {counted(doubts.value.length, "doubt")}</b>
      <ul>
        {doubts.value.map((doubt) => (
          <li key={doubt.text}>
            <p>{doubt.text}</p>
            <div class="buttons">
              <Remedy stage={stage} topic={doubt.topic} />
              <button class="quiet" title="Keep set-up's guess" onClick={() => accept(doubt)}>
                Leave it
              </button>
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
