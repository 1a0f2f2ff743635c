// Changes to the chosen weapon's pattern. Each is one step of the history.
import { computed, signal } from "@preact/signals";
import { Pattern, Weapon, type Schema } from "boresight";
import { tidyDecimal } from "../inspector/numbers";
import { isSame } from "../state/merge";
import { report } from "../state/notices";
import { editWeapon, weapon } from "../state/project";
import { pointsAlongArc } from "./burst";

/** Yaw to the right and pitch up, in degrees. */
export type Point = [yaw: number, pitch: number];

/** A cumulative spray is shown, saved and edited as the points that it passes through. */
export const points = computed(() => {
  const { spray } = weapon.value;
  return spray.mode === "cumulative" ? pointsAlongArc(spray) : spray.points_deg;
});

/** Whether each row of a CSV is a step from the row before. */
export const csvDeltas = signal(false);

/** Changes whenever the whole pattern is replaced, so that the grid can show the new one. */
export const replacements = signal(0);

const wanted = signal<number>();
export const selected = computed(() =>
  wanted.value !== undefined && wanted.value < points.value.length ? wanted.value : undefined,
);

export function select(index: number | undefined): void {
  wanted.value = index;
}

const ranges = computed(() => (Pattern.schema().properties?.points_deg?.items as Schema).items as Schema[]);

/** The furthest that the core lets a point lie, on each axis. */
export function limits(): Point {
  return ranges.value.map((range) => range.maximum ?? 0) as Point;
}

export function held(point: Point): Point {
  return limits().map((most, axis) => Math.min(Math.max(point[axis] ?? 0, -most), most)) as Point;
}

/** Whatever kind of spray the weapon had, it now follows the pattern. */
export function setPattern(
  label: string,
  pattern: Partial<Pick<Pattern, "points_deg" | "loop">>,
  gesture?: object,
): void {
  try {
    const spray = { mode: "pattern", points_deg: points.peek(), ...pattern };
    const changed = Weapon.set(weapon.peek(), "spray", spray);
    if (!isSame(changed, weapon.peek())) editWeapon(label, changed, gesture);
  } catch (error) {
    report(error);
  }
}

/** Selects it. */
export function addPoint(point: Point, index = points.peek().length, gesture?: object): void {
  const points_deg = [...points.peek()];
  points_deg.splice(index, 0, held(point));
  setPattern("Add point", { points_deg }, gesture);
  select(index);
}

/** Goes after the selected point, or the last: half-way to the next, or else on along the line that led there. */
export function continuePattern(): void {
  const all = points.peek();
  const index = selected.peek() ?? all.length - 1;
  const [before = [0, -0.5], at, next] = [all[index - 1], all[index], all[index + 1]];
  const along = (axis: 0 | 1): number =>
    !at ? 0 : tidyDecimal(next ? (at[axis] + next[axis]) / 2 : 2 * at[axis] - before[axis]);
  addPoint([along(0), along(1)], index + 1);
}

export function movePoint(index: number, point: Point, gesture?: object): void {
  const points_deg = points.peek().map((each, at) => (at === index ? held(point) : each));
  setPattern("Move point", { points_deg }, gesture);
}

export function removePoint(index: number): void {
  setPattern("Remove point", { points_deg: points.peek().filter((_, at) => at !== index) });
  select(Math.max(index - 1, 0));
}
