// The running range: it follows the project and the options, and turns frames into ticks of a fixed length.
import { computed, effect, signal, untracked } from "@preact/signals";
import { notify, report } from "../state/notices";
import { project, weaponIndex } from "../state/project";
import { Controls } from "./controls";
import { Drill } from "./drill";
import { Figure } from "./figure";
import { drilling, firstPerson, stagesOff, timeScale } from "./options";
import { Picture } from "./picture";
import { Player, TICK_S, type Setup } from "./player";
import { readoutOf, type Readout } from "./readout";
import { Recorder, type FinishedTake } from "./recorder";
import { stagedWeapon } from "./stages";

/** After a longer frame, the range falls behind the clock and doesn't catch up. */
const LONGEST_FRAME_S = 0.25;
const LONGEST_TAKE_S = 600;

const projectWeapons = computed(() => project.value.weapons);
const setup = computed(
  (): Setup => ({
    weapons: projectWeapons.value.map((weapon) => stagedWeapon(weapon, stagesOff.value)),
    firstPerson: firstPerson.value,
    stagesOff: stagesOff.value,
  }),
);

export class Range {
  readonly readout = signal<Readout>();
  readonly recording = signal(false);
  readonly take = signal<FinishedTake>();
  readonly player: Player;
  readonly picture: Picture;
  /** Of play, which slows with the range. */
  timeS = 0;
  readonly #controls = new Controls(this);
  #drill: Drill | undefined;
  #owedS = TICK_S;
  /** The last that was given to the player, so that one it refuses is reported once. */
  #offered = setup.value;

  static #loading: Promise<Range> | undefined;

  /** There is one, so hits, ammunition and the take outlast a visit to another view. */
  static load(): Promise<Range> {
    return (Range.#loading ??= Figure.load().then((figure) => new Range(figure)));
  }

  private constructor(figure: Figure) {
    this.player = new Player(figure, setup.value);
    this.picture = new Picture(this.player);
    effect(() => {
      const drills = drilling.value;
      untracked(() => this.#handOver(drills));
    });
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
    if (this.player.recorder) this.#stopTake();
    else this.#startTake();
  }

  #startTake(): void {
    drilling.value = false;
    this.#followSetup();
    this.player.rearm();
    this.clearHits();
    this.player.recorder = new Recorder(this.player.setup.weapons);
    this.recording.value = true;
  }

  #stopTake(): void {
    const { recorder } = this.player;
    if (recorder?.durationS) this.take.value = recorder.finish();
    this.player.recorder = undefined;
    this.recording.value = false;
  }

  /** The drill and the user each start on the mark, before a clean wall. */
  #handOver(toDrill: boolean): void {
    this.#stopTake();
    this.#drill = toDrill ? new Drill(() => this.clearHits()) : undefined;
    this.player.returnToMark();
    this.clearHits();
  }

  #followSetup(): void {
    const wanted = setup.value;
    if (wanted === this.#offered) return;
    this.#offered = wanted;
    const { recorder } = this.player;
    if (recorder && JSON.stringify(recorder.weapons) !== JSON.stringify(wanted.weapons)) {
      this.#stopTake();
      notify("done", "The take ended there, since a replay can't change its weapons.");
    }
    try {
      this.player.configure(wanted);
      this.#owedS = Math.max(this.#owedS, TICK_S); // The pose on the model is still the old rig's.
    } catch (error) {
      report(error);
    }
  }

  #frame(dtS: number): void {
    const { player, picture } = this;
    this.#controls.pollGamepad(dtS);
    this.#followSetup();
    for (this.#owedS += dtS * timeScale.value; this.#owedS >= TICK_S; this.#owedS -= TICK_S) {
      const intent = this.#controls.read();
      this.timeS += TICK_S;
      player.tick(this.#drill?.read(player) ?? intent, weaponIndex.value, (each) =>
        picture.addPellet(each, this.timeS),
      );
    }
    if (player.recorder && player.recorder.durationS >= LONGEST_TAKE_S) this.#stopTake();
    picture.draw(this.timeS);
    this.readout.value = readoutOf(picture);
  }
}
