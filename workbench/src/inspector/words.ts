// Labels for keys and units.
import type { Schema } from "boresight";
import { showNumber } from "./numbers";

const UNIT_SIGNS: Record<string, string | undefined> = { deg: "°", "deg/s": "°/s", "1/min": "/min", "1/s": "/s" };
const UNIT_ENDING = /_(deg_per_s|m_per_mps|m_per_deg|per_s|mps|deg|m|s)$/;

export function sentenceCase(key: string): string {
  const words = key.replaceAll("_", " ").replace(/\b(ads|fov|smg|lmg)\b/g, (letters) => letters.toUpperCase());
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The field shows the unit, so the label leaves it out. */
export function labelOf(key: string): string {
  return sentenceCase(key.replace(UNIT_ENDING, ""));
}

export function unitOf(schema: Schema): string {
  const unit = schema["x-unit"] ?? "";
  return UNIT_SIGNS[unit] ?? unit;
}

/** As its control shows it. */
export function showValue(value: unknown, schema: Schema): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (typeof value === "string") return schema.enum ? sentenceCase(value) : value ? `“${value}”` : "none";
  return `${([value].flat() as number[]).map(showNumber).join(", ")} ${unitOf(schema)}`.trim();
}

export function rangeOf(schema: Schema): string {
  const ranges = (Array.isArray(schema.items) ? schema.items : [schema])
    .filter((each) => each.minimum !== undefined)
    .map(({ minimum = 0, maximum = 0 }) =>
      [minimum, maximum]
        .map((end) =>
          end.toLocaleString("en", {
            maximumSignificantDigits: 6,
            notation: Math.abs(end) < 1e7 ? "standard" : "scientific",
          }),
        )
        .join(" to "),
    );
  return [...new Set(ranges)].join("; ");
}
