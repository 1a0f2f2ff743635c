// Keeps the points that are being worked on in view.
import { signal } from "@preact/signals";
import { isSame } from "../state/merge";
import { points, type Point } from "./edits";
import { burst } from "./preview";
import { Viewport } from "./viewport";

/** A pattern that a change has left this many times too small for the view is no longer legible. */
const MOST_SHRINKING = 3;

/** The points of `after` between the beginning and the end that it shares with `before`. */
function differing(before: readonly Point[], after: readonly Point[]): Point[] {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && isSame(before[head], after[head])) head++;
  while (head + tail < most && isSame(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  return after.slice(head, after.length - tail);
}

export class Framing {
  readonly view = signal(new Viewport([0, 0]));

  readonly fit = (): void => {
    this.view.value = this.#fitted([...points.peek(), ...burst.peek().map((shot) => shot.centre)]);
  };

  /** Pans no farther than it must. */
  reveal(point: Point): void {
    this.view.value = this.view.peek().including(point);
  }

  /** After the points have changed, as by Undo. The view stays wherever the change can be seen in it. */
  follow(before: readonly Point[]): void {
    const [view, after] = [this.view.peek(), points.peek()];
    if (after.length === 0 || isSame(before, after)) return;
    const isShown = (point: Point): boolean => view.shows(point);
    const hasShrunk = this.#fitted(after).scale > MOST_SHRINKING * Math.max(view.scale, this.#fitted(before).scale);
    if (!differing(before, after).every(isShown) || !after.some(isShown) || (hasShrunk && before.length > 0))
      this.fit();
  }

  #fitted(shown: readonly Point[]): Viewport {
    return this.view.peek().fitted(shown, Math.max(...burst.peek().map((shot) => shot.coneDeg)) / 2);
  }
}
