// Steps a number with the arrow keys, so that a step back always undoes a step.
import { tidyDecimal, type Quantity } from "./numbers";

/** The core keeps floats, so a number may come back from it changed by this share. */
const FLOAT_NOISE = 1e-6;

/** From a hundredth to a tenth of the value. */
export function stepFor(value: number, { whole, unit = "" }: Quantity): number {
  const finest = whole ? 1 : unit.startsWith("°") ? 0.01 : 0.001;
  if (value === 0) return whole ? 1 : 10 * finest;
  return Math.max(Number(`1e${Math.ceil(Math.log10(Math.abs(value))) - 2}`), finest);
}

/** Steps in a row. They are remembered, since neither rounding nor a stop at a limit can be worked backward. */
export class Steps {
  #taken: { from: number; by: number }[] = [];
  #reached = NaN;

  /** False once anything else has changed the number. */
  ledTo(value: number): boolean {
    return Math.abs(value - this.#reached) <= FLOAT_NOISE * Math.abs(value);
  }

  /** `commit` isn't called at a limit, and may throw to refuse the step. */
  take(from: number, by: number, limits: Quantity, commit: (value: number) => void): void {
    const { minimum = -Infinity, maximum = Infinity } = limits;
    if (!this.ledTo(from)) this.#taken = [];
    const last = this.#taken.at(-1);
    const isBack = last?.by === -by;
    const to = isBack ? last.from : Math.min(Math.max(tidyDecimal(from + by), minimum), maximum);
    if (Math.fround(to) === Math.fround(from)) return;
    commit(to);
    if (isBack) this.#taken.pop();
    else this.#taken.push({ from, by });
    this.#reached = to;
  }
}
