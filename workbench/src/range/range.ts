// The running range: it follows the project and the options, and turns frames into ticks of a fixed length.
import { computed, effect, signal, untracked } from "@preact/signals";
import { isSame } from "../state/merge";
import { messageOf, notify } from "../state/notices";
import { project, weaponIndex } from "../state/project";
import { Controls } from "./controls";
import { Drill } from "./drill";
import { kit } from "./kit";
import { drilling, firstPerson, freeAim, stagesOff, timeScale } from "./options";
import { Picture } from "./picture";
import { Player, TICK_S, type Setup } from "./player";
import { readoutOf, type Readout } from "./readout";
import { Recorder } from "./recorder";
import { stagedWeapon } from "./stages";
import { addTake } from "./takes";

/** After a longer frame, the range falls behind the clock and doesn't catch up. */
const LONGEST_FRAME_S = 0.25;
const LONGEST_TAKE_S = 600;

/** First-person arms have no body to show. */
export const hasBody = computed(() => !kit.value || kit.value instanceof Error || !kit.value.rig.viewmodel.enabled);

const setup = computed((): Setup | Error | undefined => {
  if (!kit.value || kit.value instanceof Error) return kit.value;
  const { weapons, weaponSlots } = project.value;
  return {
    kit: kit.value,
    weapons: weapons.map((weapon) => stagedWeapon(weapon, stagesOff.value)),
    ids: weaponSlots.map(({ id }) => id),
    firstPerson: firstPerson.value || !hasBody.value,
    freeAim: freeAim.value,
    stagesOff: stagesOff.value,
  };
});

export class Range {
  /** Undefined while there is nothing to play. */
  readonly readout = signal<Readout>();
  /** Why there is nothing, unless it is still loading. */
  readonly failure = signal<string>();
  readonly recording = signal(false);
  /** What the player was last given. */
  readonly playing = signal<Setup>();
  readonly picture = new Picture();
  player: Player | undefined;
  /** Of play, which slows with the range. */
  timeS = 0;
  readonly #controls = new Controls(this);
  #drill: Drill | undefined;
  #owedS = TICK_S;
  #followed: Setup | Error | undefined;

  static #only: Range | undefined;

  /** There is one, so hits and ammunition outlast a visit to another view. */
  static get only(): Range {
    return (Range.#only ??= new Range());
  }

  private constructor() {
    effect(() => {
      const drills = drilling.value;
      untracked(() => this.#handOver(drills));
    });
    addEventListener("pagehide", () => this.#stopTake());
  }

  /** Runs in `stage` until `signal` aborts. */
  run(stage: Element, signal: AbortSignal): void {
    const { canvas } = this.picture;
    stage.prepend(canvas);
    this.#controls.listen(canvas, signal);
    let lastMs: number | undefined;
    const onFrame = (nowMs: number): void => {
      if (signal.aborted) return;
      this.#frame(Math.min((nowMs - (lastMs ?? nowMs)) / 1000, LONGEST_FRAME_S));
      lastMs = nowMs;
      requestAnimationFrame(onFrame);
    };
    requestAnimationFrame(onFrame);
  }

  clearHits(): void {
    this.picture.hits.clear();
  }

  toggleTake(): void {
    if (this.player?.recorder) this.#stopTake();
    else this.#startTake();
  }

  #startTake(): void {
    drilling.value = false;
    this.#followSetup();
    if (!this.player) return;
    this.player.rearm();
    this.clearHits();
    this.player.recorder = new Recorder(this.player.setup.weapons);
    this.recording.value = true;
  }

  #stopTake(): void {
    const { player } = this;
    if (player?.recorder?.durationS) addTake(player.recorder);
    if (player) player.recorder = undefined;
    this.recording.value = false;
  }

  /** The drill and the user each start on the mark, before a clean wall. */
  #handOver(toDrill: boolean): void {
    this.#stopTake();
    this.#drill = toDrill ? new Drill(() => this.clearHits()) : undefined;
    this.player?.returnToMark();
    this.clearHits();
  }

  #cutTakeShort(): void {
    if (this.player?.recorder)
      notify("done", "The take ended there, since a replay can't change its weapons or character.");
    this.#stopTake();
  }

  #dismissPlayer(): void {
    this.#cutTakeShort();
    this.player?.dispose();
    this.player = this.playing.value = this.readout.value = undefined;
  }

  /** What was playing goes on while a new model loads. */
  #followSetup(): void {
    const wanted = setup.value;
    if (!wanted || wanted === this.#followed) return;
    this.#followed = wanted;
    this.failure.value = undefined;
    this.#owedS = Math.max(this.#owedS, TICK_S); // The pose on the model is still the old rig's.
    try {
      if (wanted instanceof Error) throw wanted;
      const { player } = this;
      if (!isSame(player?.recorder?.weapons, wanted.weapons)) this.#cutTakeShort();
      if (player?.setup.kit.body !== wanted.kit.body) this.#dismissPlayer();
      if (this.player) this.player.configure(wanted);
      else this.player = new Player(wanted);
      this.playing.value = wanted;
    } catch (error) {
      this.#dismissPlayer();
      this.failure.value = messageOf(error);
    }
  }

  #frame(dtS: number): void {
    this.#controls.pollGamepad(dtS);
    this.#followSetup();
    const { player, picture } = this;
    if (!player) return;
    // The project may have a weapon whose gun is still loading.
    const weapon = Math.max(player.setup.ids.indexOf(project.value.weaponSlots[weaponIndex.value]?.id ?? ""), 0);
    for (this.#owedS += dtS * timeScale.value; this.#owedS >= TICK_S; this.#owedS -= TICK_S) {
      const intent = this.#controls.read();
      this.timeS += TICK_S;
      player.tick(this.#drill?.read(player) ?? intent, weapon, (each) => picture.addPellet(each, player, this.timeS));
    }
    if (player.recorder && player.recorder.durationS >= LONGEST_TAKE_S) this.#stopTake();
    picture.draw(player, this.timeS);
    this.readout.value = readoutOf(player, picture);
  }
}
