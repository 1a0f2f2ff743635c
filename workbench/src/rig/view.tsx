// The Rig view: a character, what set-up made of it, and the means to correct that.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { expose } from "../shell/console";
import { isTyping, Layout, type Hint } from "../shell/parts";
import { report } from "../state/notices";
import { GunCard, HandleCard, Legend, ReadingCard, Timeline, ViewCard } from "./cards";
import { CheckCard } from "./check-card";
import { DoubtCard } from "./doubt-card";
import { JointPanel } from "./joint-panel";
import { MisfitCard } from "./misfit-card";
import { CharacterPanel, GunPanel } from "./model-panel";
import { PresetPanel } from "./preset-panel";
import "./rig.css";
import { JointNames, SettingsPanel, TargetPanel } from "./settings-panel";
import { Stage } from "./stage";
import { loadFailure, models, picking, playing, rig } from "./state";

const HINTS: readonly Hint[] = [
  ["Drag a dot", "move it"],
  ["Drag", "orbit"],
  ["Right-drag", "pan"],
  ["Wheel", "zoom"],
  ["F G E", "see all, gun, from the eye"],
  ["P", "play"],
  ["/", "find a setting"],
];

function onKey(stage: Stage, event: KeyboardEvent): void {
  if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const actions: Record<string, (() => unknown) | undefined> = {
    f: () => stage.frameAll(),
    g: () => stage.frameGun(),
    e: () => stage.lookFromEye(),
    p: () => (playing.value = !playing.value),
    escape: () => (picking.value = undefined),
  };
  actions[event.key.toLowerCase()]?.();
}

/** Returns a function that takes it all down. */
function start(stage: Stage): () => void {
  const listener = (event: KeyboardEvent): void => onKey(stage, event);
  const withdraw = expose("rig", stage);
  addEventListener("keydown", listener);
  return () => {
    removeEventListener("keydown", listener);
    withdraw();
    stage.dispose();
    picking.value = undefined;
  };
}

function Scene(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage>();
  useLayoutEffect(() => {
    try {
      const made = canvas.current ? new Stage(canvas.current) : undefined;
      setStage(made);
      return made && start(made);
    } catch (error) {
      report(error);
      return undefined;
    }
  }, []);
  return (
    <div class="rig-scene">
      <div class="rig-top">
        <MisfitCard />
        {stage && <HandleCard stage={stage} />}
      </div>
      <div class="rig-dock">
        <div class="rig-tools">
          {!models.value && !loadFailure.value && <p class="rig-card">Loading…</p>}
          {stage && <DoubtCard stage={stage} />}
          <GunCard />
          <CheckCard />
          {stage && <Legend stage={stage} />}
        </div>
        {stage && <ReadingCard stage={stage} />}
      </div>
      <div class="rig-picture">
        <canvas ref={canvas} tabIndex={-1} onPointerDown={(event) => event.currentTarget.focus()} />
      </div>
      {stage && <ViewCard stage={stage} />}
      <Timeline stage={stage} />
    </div>
  );
}

function Side(): JSX.Element {
  const body = models.value?.body;
  return (
    <>
      <CharacterPanel />
      <GunPanel />
      <PresetPanel />
      {body && <JointPanel key={body} body={body} />}
      {rig.value && <TargetPanel />}
      {rig.value && <SettingsPanel rig={rig.value} />}
      {body && <JointNames body={body} />}
    </>
  );
}

export function RigView(): JSX.Element {
  return (
    <Layout hints={HINTS} side={<Side />}>
      <Scene />
    </Layout>
  );
}
