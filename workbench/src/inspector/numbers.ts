// Reads a number as people type it: with either decimal mark, with its thousands grouped, or with a unit after it.

/** What a field holds. */
export interface Quantity {
  /** As the field shows it. */
  unit?: string;
  whole?: boolean;
  minimum?: number;
  maximum?: number;
}

/** For a unit that a field shows, the others that may be typed in it, and how much of the field's unit each makes. */
const UNITS: Record<string, Record<string, number> | undefined> = {
  "": { "x|×": 1, "%": 0.01 },
  s: { "secs?|seconds?": 1, ms: 0.001, min: 60 },
  m: { "met(re|er)s?": 1, cm: 0.01, mm: 0.001, 'in|inch(es)?|"': 0.0254, "ft|feet": 0.3048 },
  "°": { "º|˚|deg|degrees?": 1, "rad|radians?": 180 / Math.PI },
  "°/s": { "deg/s": 1, "rad/s": 180 / Math.PI },
  "m/s": { mps: 1, "cm/s": 0.01, "km/h": 1 / 3.6 },
  "/min": { "rpm|(rounds|shots)(/min|(a|per)minute)": 1, "hz|rps|(rounds|shots)?/s": 60 },
  "/s": { hz: 1, "/min": 1 / 60 },
  "shots/s": { "hz|rps|/s": 1, "rpm|/min": 1 / 60 },
};
const COUNTS = { "rounds?|shots?|pellets?": 1 };

const PARTS = /^([-+]?)\s*([.,]?\d(?:[\d.,'’\s]*[\d.,])?)(e[-+]?\d+)?\s*(.*)$/;
const UNGROUPED = /^(\d*)(?:([.,])(\d*))?$/;
/** Threes with one mark between them, then any decimals after another. */
const GROUPED = /^([1-9]\d{0,2}([.,'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/;

const LOCAL_DECIMAL_MARK = (0.5).toLocaleString(navigator.language, { numberingSystem: "latn" }).charAt(1);

const PLAIN = new Intl.NumberFormat("en", { useGrouping: false, maximumSignificantDigits: 21 });

/** With every digit that it has, and no exponent. */
export function showNumber(value: number): string {
  return PLAIN.format(value || 0);
}

export function isInRange(value: number, { minimum = -Infinity, maximum = Infinity }: Quantity): boolean {
  // The core's limits are floats, so 0.1 must pass a minimum of 0.10000000149.
  return Math.fround(value) >= Math.fround(minimum) && Math.fround(value) <= Math.fround(maximum);
}

/** Takes off the noise that arithmetic in binary leaves on a decimal. */
export function tidyDecimal(value: number): number {
  return Number(value.toPrecision(12));
}

function factorOf(typed: string, { unit = "", whole }: Quantity): number | undefined {
  if (typed === "" || typed === unit) return 1;
  const units = Object.entries((whole ? COUNTS : UNITS[unit]) ?? {});
  return units.find(([names]) => new RegExp(`^(${names})$`).test(typed))?.[1];
}

/** Whether the mark in a number such as 1.250 can be taken for a decimal one without asking. */
function isPlainlyDecimal(mark: string, { maximum = Infinity }: Quantity, current: number): boolean {
  const isLocal = mark === LOCAL_DECIMAL_MARK;
  return maximum <= 1000 ? isLocal || mark === "." : isLocal && Math.abs(current) < 10;
}

/**
 * What the text may mean, in the field's unit: one number, or two where only the user can tell, as with 1,200. `current`
 * is the field's value. Throws where the text is no number, or has a unit that doesn't suit.
 */
export function readNumber(text: string, quantity: Quantity, current: number): number[] {
  const plain = text
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−‐-—]/g, "-")
    .trim()
    .toLowerCase();
  const [, sign = "", digits = "", exponent = "", unit = ""] = PARTS.exec(plain) ?? [];
  const [ungrouped, grouped] = [digits ? UNGROUPED.exec(digits) : null, GROUPED.exec(digits)];
  const factor = factorOf(unit.replace(/\s/g, ""), quantity);
  if ((!ungrouped && !grouped) || factor === undefined) {
    throw new Error(`"${text}" isn't a number${quantity.unit ? ` in ${quantity.unit}` : ""}.`);
  }
  const valueOf = (whole = "", decimals = ""): number => {
    const value = Number(`${sign}0${whole.replace(/\D/g, "")}.${decimals}0${exponent}`);
    if (!Number.isFinite(value * factor)) throw new Error(`"${text}" is too large.`);
    return factor === 1 ? value : tidyDecimal(value * factor);
  };
  if (!grouped) return [valueOf(ungrouped?.[1], ungrouped?.[3])];
  const thousands = valueOf(grouped[1], grouped[3]);
  if (!ungrouped || quantity.whole) return [thousands];
  const decimal = valueOf(ungrouped[1], ungrouped[3]);
  if (!isInRange(decimal, quantity) && isInRange(thousands, quantity)) return [thousands];
  // A field's limit doesn't bound a number that is typed in a smaller unit, as in 1.200 ms.
  const maximum = (quantity.maximum ?? Infinity) / factor;
  return isPlainlyDecimal(ungrouped[2] ?? "", { maximum }, current / factor) ? [decimal] : [thousands, decimal];
}
