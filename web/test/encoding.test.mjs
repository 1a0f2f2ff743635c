// Files read whatever a spreadsheet or an editor saved them as, and nothing is guessed.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { test } from "node:test";
import { init, Pattern, Weapon } from "boresight";

await init();

const utf16 = (text) => Buffer.from(text, "utf16le");
const CSV = "yaw [°]\tpitch [°]\tnote\r\n0,5°\t1,25\tcafé\r\n-2\t3\r\n";
const WEAPON = '{"name": "é銃😀"}';

test("a spreadsheet's CSV reads as UTF-8, UTF-16 and Windows-1252", () => {
  const marked = `\ufeff${CSV}`;
  for (const bytes of [Buffer.from(marked), utf16(marked), utf16(marked).swap16(), Buffer.from(CSV, "latin1")]) {
    assert.deepEqual(Pattern.readCsv(bytes).points_deg.flat(), [0.5, 1.25, -2, 3]);
  }
});

test("a name survives UTF-16", () => assert.equal(Weapon.read(utf16(`\ufeff${WEAPON}`)).name, "é銃😀"));

test("what would take a guess is refused", () => {
  const refuses = (bytes, message) =>
    assert.throws(() => Weapon.read(bytes, { fileName: "a.json" }), { name: "BoresightError", message });
  refuses(utf16(WEAPON), /a\.json:1:2: this zero byte/);
  refuses(utf16(`\ufeff${WEAPON}`).subarray(0, -1), /a\.json: its UTF-16 breaks off/);
  refuses(Buffer.from('{"name": "é"}', "latin1"), /aren't UTF-8/);
});
