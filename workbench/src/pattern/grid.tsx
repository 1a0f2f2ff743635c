// Draws the grid in degrees, and the pattern's points on it.
import type { JSX } from "preact";
import { weapon } from "../state/project";
import { limits, points, selected } from "./edits";
import { tidy, type Pixel, type Viewport } from "./viewport";

export const LINES_PER_LABEL = 5;

/** Numbers closer than this would overlap, so the later one waits for a closer zoom. */
const LABEL_ROOM: Pixel = [17, 11];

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

export function Points({ view }: { view: Viewport }): JSX.Element {
  const { mode, loop } = weapon.value.spray;
  const pixels = points.value.map((point) => view.toPixel(point));
  const labelled = pixels.filter((_, index) => index === selected.value);
  const hasRoom = (pixel: Pixel): boolean => {
    const isClear = labelled.every(
      (other) => Math.abs(other[0] - pixel[0]) > LABEL_ROOM[0] || Math.abs(other[1] - pixel[1]) > LABEL_ROOM[1],
    );
    return isClear && labelled.push(pixel) > 0;
  };
  return (
    <g class={mode === "pattern" ? "points" : "points unused"}>
      {loop && <polyline class="return" points={[pixels.at(-1), pixels[0]].join(" ")} />}
      <polyline points={pixels.join(" ")} />
      {pixels.map(([x, y], index) => (
        <g key={index} class={index === selected.value ? "point selected" : "point"} transform={`translate(${x} ${y})`}>
          <circle r={index === selected.value ? 6.5 : 4.5} />
          {(index === selected.value || hasRoom(pixels[index] ?? [x, y])) && (
            <text x={10} y={4}>
              {index + 1}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}
