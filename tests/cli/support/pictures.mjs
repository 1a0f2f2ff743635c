// Draws pictures, and reads their words.
import assert from "node:assert/strict";

const MAX_BYTES = 1.5e6;

export const textsOf = (svg) => [...svg.matchAll(/<text[^>]*>([^<]*)</g)].map((match) => match[1]);

/** Runs a command with --picture, and returns the SVG once it is seen to be whole, finite and small. */
export function picture(folder, ...line) {
  folder.text(...line, "--picture out.svg");
  const svg = folder.read("out.svg").toString();
  assert.match(svg, /^<svg [^]*<\/svg>\n$/);
  assert.doesNotMatch(svg, /\b(nan|inf)\b/);
  assert.ok(svg.length < MAX_BYTES, `the picture has ${svg.length} bytes`);
  return svg;
}
