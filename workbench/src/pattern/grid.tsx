// Draws the grid in degrees, and the pattern's points on it.
import type { JSX } from "preact";
import { weapon } from "../state/project";
import { limits, points, selected } from "./edits";
import { takerOf } from "./shots";
import { tidy, type Pixel, type Viewport } from "./viewport";

export const LINES_PER_LABEL = 5;

/** From a point to the middle of its number, in the order that they are tried. */
const LABEL_PLACES: readonly Pixel[] = [
  [16, 0],
  [0, -14],
  [0, 14],
  [-16, 0],
];

/** How near the middle of a number may come to another's, and to a point. */
const ROOM_FROM_LABEL: Pixel = [18, 11];
const ROOM_FROM_POINT: Pixel = [12, 10];

function multiplesBetween(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.max(Math.floor(high / step + 1e-9) - first + 1, 0) }, (_, i) =>
    tidy((first + i) * step),
  );
}

export function Grid({ view }: { view: Viewport }): JSX.Element {
  const [mostYaw, mostPitch] = limits();
  const [[left, top], [right, bottom]] = [view.toPoint([0, 0]), view.toPoint(view.size)];
  const [[x0, y0], [x1, y1]] = [view.toPixel([-mostYaw, mostPitch]), view.toPixel([mostYaw, -mostPitch])];
  const [width, height] = view.size;
  const yaws = (step: number): number[] => multiplesBetween(Math.max(left, -mostYaw), Math.min(right, mostYaw), step);
  const pitches = (step: number): number[] =>
    multiplesBetween(Math.max(bottom, -mostPitch), Math.min(top, mostPitch), step);
  const xOf = (yaw: number): number => Math.round(view.toPixel([yaw, 0])[0]) + 0.5;
  const yOf = (pitch: number): number => Math.round(view.toPixel([0, pitch])[1]) + 0.5;
  const lines = (step: number): string =>
    yaws(step)
      .map((yaw) => `M${xOf(yaw)} ${Math.max(y0, 0)}V${Math.min(y1, height)}`)
      .join("") +
    pitches(step)
      .map((pitch) => `M${Math.max(x0, 0)} ${yOf(pitch)}H${Math.min(x1, width)}`)
      .join("");
  return (
    <g>
      <path class="minor" d={lines(view.gridStep / LINES_PER_LABEL)} />
      <path class="major" d={lines(view.gridStep)} />
      <path class="axes" d={lines(2 * mostYaw)} />
      {yaws(view.gridStep).map((yaw) => (
        <text key={`yaw ${yaw}`} class="tick" x={xOf(yaw) + 4} y={height - 8}>
          {yaw}°
        </text>
      ))}
      {pitches(view.gridStep).map(
        (pitch) =>
          yOf(pitch) < height - 24 && (
            <text key={`pitch ${pitch}`} class="tick" x={8} y={yOf(pitch) - 4}>
              {pitch}°
            </text>
          ),
      )}
      <text class="axis-name" x={width - 10} y={height - 28} text-anchor="end">
        Yaw, to the right
      </text>
      <text class="axis-name" x={52} y={20}>
        Pitch, up
      </text>
    </g>
  );
}

/** A number with no room waits for a closer zoom, unless it is the selected point's. */
function placeLabels(view: Viewport, pixels: readonly Pixel[], first: number | undefined): Map<number, Pixel> {
  const places = new Map<number, Pixel>();
  const taken: Pixel[] = [];
  const isClear = ([x, y]: Pixel, others: readonly Pixel[], room: Pixel): boolean =>
    others.every((other) => Math.abs(other[0] - x) > room[0] || Math.abs(other[1] - y) > room[1]);
  for (const index of new Set([first ?? 0, ...pixels.keys()])) {
    const pixel = pixels[index];
    if (!pixel || !view.shows(view.toPoint(pixel))) continue;
    const at = ([x, y]: Pixel): Pixel => [pixel[0] + x, pixel[1] + y];
    const free = LABEL_PLACES.find(
      (each) => isClear(at(each), taken, ROOM_FROM_LABEL) && isClear(at(each), pixels, ROOM_FROM_POINT),
    );
    const place = free ?? (index === first ? LABEL_PLACES[0] : undefined);
    if (!place) continue;
    places.set(index, place);
    taken.push(at(place));
  }
  return places;
}

/** The shot that leaves before the pattern begins. */
function FirstShot({ view }: { view: Viewport }): JSX.Element {
  const [first] = points.value;
  return (
    <g class="first-shot" transform={`translate(${view.toPixel([0, 0]).join(" ")})`}>
      {first && <path d={`M0 0L${first[0] * view.scale} ${-first[1] * view.scale}`} />}
      <circle r={4.5} />
      <text x={-12} y={16}>
        {takerOf(weapon.value)} 1
      </text>
    </g>
  );
}

export function Points({ view }: { view: Viewport }): JSX.Element {
  const { mode, loop, first_shot_on_aim } = weapon.value.spray;
  const pixels = points.value.map((point) => view.toPixel(point));
  const labels = placeLabels(view, pixels, selected.value);
  return (
    <g class={mode === "none" ? "points unused" : "points"}>
      {first_shot_on_aim && <FirstShot view={view} />}
      {loop && mode !== "cumulative" && <polyline class="return" points={[pixels.at(-1), pixels[0]].join(" ")} />}
      <polyline points={pixels.join(" ")} />
      {pixels.map(([x, y], index) => {
        const [isSelected, label] = [index === selected.value, labels.get(index)];
        return (
          <g key={index} class={isSelected ? "point selected" : "point"} transform={`translate(${x} ${y})`}>
            <circle r={isSelected ? 6.5 : 4.5} />
            {label && (
              <text x={label[0]} y={label[1] + 4}>
                {index + 1}
              </text>
            )}
          </g>
        );
      })}
    </g>
  );
}
