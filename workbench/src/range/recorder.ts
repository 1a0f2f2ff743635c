// Writes the input of each tick as a take, with all else that the command line needs to replay it.
import { Take, Weapon, type ShooterInput } from "boresight";

export const TICKS_PER_S = 240;
export const SEED = 1;

type Key = NonNullable<Take["keys"]>[number];

export interface TakeFile {
  stem: string;
  ending: string;
  text: string;
}

export interface FinishedTake {
  /** The stem of its files' names. */
  name: string;
  durationS: number;
  shots: number;
  files: readonly TakeFile[];
  command: string;
}

export class Recorder {
  readonly #keys: Key[] = [];
  #held: Key = {};
  #ticks = 0;
  shots = 0;

  /** The shooter must be in a new state, as the command's is. */
  constructor(readonly weapons: readonly Weapon[]) {}

  get durationS(): number {
    return this.#ticks / TICKS_PER_S;
  }

  /** Before each update. */
  note({ gun, inspect, landingSpeedMps, lean, sight }: ShooterInput, pickUp: boolean): void {
    const { trigger, ads, sprint, airborne, crouched, weapon } = gun;
    const held: Key = {
      trigger,
      ads,
      sprint,
      airborne,
      crouched,
      weapon,
      lean,
      sight,
      hold_breath: gun.holdBreath,
      zoom_level: gun.zoomLevel,
      fire_mode: gun.fireMode,
      speed_mps: gun.speedMps,
    };
    const changes = Object.entries(held).filter(([name, value]) => this.#held[name as keyof Key] !== value);
    const events = Object.entries({ reload: gun.reload, inspect, pick_up: pickUp, landing_speed_mps: landingSpeedMps });
    const entries = [...changes, ...events.filter(([, value]) => value)];
    if (entries.length > 0) this.#keys.push({ at_s: this.durationS, ...Object.fromEntries(entries) });
    this.#held = held;
    this.#ticks++;
  }

  /** A weapon that is still as it was built in needs no file. */
  finish(name: string): FinishedTake {
    const { durationS, shots } = this;
    const files = [{ stem: name, ending: ".take.json", text: Take.write({ duration_s: durationS, keys: this.#keys }) }];
    const operands = this.weapons.map((weapon, index) => {
      const text = Weapon.write(weapon);
      const builtIn = Weapon.builtInNames().find((each) => Weapon.write(Weapon.builtIn(each)) === text);
      if (!builtIn) files.push({ stem: `${name}-${index + 1}`, ending: ".weapon.json", text });
      return builtIn ?? `${name}-${index + 1}.weapon.json`;
    });
    const command = `boresight fire ${operands.join(" ")} --take ${name}.take.json --fps ${TICKS_PER_S} --seed ${SEED}`;
    return { name, durationS, shots, files, command };
  }
}
