// Files as people, editors and spreadsheets save them give the clean file's result, or a message that names the cause.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { Folder } from "./support/command.mjs";

const utf16 = (text) => Buffer.from(text, "utf16le");

const ENCODINGS = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  "UTF-16": (text) => utf16(`\ufeff${text.replaceAll("\n", "\r\n")}`),
  "big-endian UTF-16": (text) => utf16(`\ufeff${text}`).swap16(),
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
};

const NUMBER = /(?<=[ [])-?\d[\d.e-]*(?=[,\]}\n])/g;

const JSON_FORMS = {
  ...ENCODINGS,
  comments: (text) => `// Für "Level 2"\n/* {\n} */${text.replaceAll(",\n", ", // why\n")}// end`,
  "trailing commas": (text) => text.replace(/(?<=[^[{\s])(?=\s*[\]}])/g, ","),
  "keys in capitals": (text) => text.replace(/"\w+":/g, (key) => key.toUpperCase()),
  "names in capitals": (text) => text.replace(/(?<!"name": )"[\w+-]+"(?!:)/g, (name) => name.toUpperCase()),
  "numbers in quotes": (text) => text.replace(NUMBER, '"$&"'),
  "30.0 for 30": (text) => text.replace(NUMBER, (number) => (/^-?\d+$/.test(number) ? `${number}.0` : number)),
};

const written = (line) => (folder) => {
  folder.text(line, "-o written.json");
  return folder.read("written.json").toString();
};

const TAKE = `{
  "boresight": 1,
  "kind": "take",
  "duration_s": 1,
  "keys": [
    {"at_s": 0, "target": [0, 1.5, 10], "trigger": true, "fire_mode": 0},
    {"at_s": 0.5, "target": [4, 2, 8], "ads": true, "speed_mps": 3}
  ]
}
`;

// A result is all that the command printed, with the model if it wrote one.
const KINDS = {
  rig: { clean: written("setup mannequin"), use: "aim mannequin --target 3,2,8 --fps 2 -o out.glb --rig" },
  weapon: { clean: written("weapon rifle"), use: "aim mannequin --take take.json --fps 10 -o out.glb --weapon" },
  pattern: { clean: written("pattern smg"), use: "pattern" },
  take: { clean: () => TAKE, use: "fire rifle --fps 10 --take" },
};

function resultOf(folder, use, name, content) {
  folder.write(name, content);
  const { status, stdout, stderr } = folder.run(use, [name], "--json");
  assert.equal(status, 0, stderr);
  return { stdout, stderr, model: use.includes("out.glb") && folder.read("out.glb").toString("base64") };
}

for (const [kind, { clean, use }] of Object.entries(KINDS)) {
  test(`a ${kind} file reads the same`, async (t) => {
    const folder = new Folder(t);
    folder.write("take.json", TAKE);
    const text = clean(folder);
    const expected = resultOf(folder, use, "clean.json", text);
    for (const [form, save] of Object.entries(JSON_FORMS)) {
      await t.test(`with ${form}`, () => {
        assert.notEqual(save(text), text);
        assert.deepEqual(resultOf(folder, use, "saved.json", save(text)), expected);
      });
    }
    await t.test("from a path with spaces and other scripts", () => {
      mkdirSync(folder.path("Мои файлы"));
      assert.deepEqual(resultOf(folder, use, "Мои файлы/突撃 銃 (2) 100%.JSON", text), expected);
    });
  });
}

const POINTS = [
  [0, 0],
  [0.25, 1.5],
  [-1, 2.75],
];
const CSV = "yaw,pitch\n0,0\n0.25,1.5\n-1,2.75\n";
const withSemicolons = (text) => text.replaceAll(",", ";").replaceAll(".", ",");
const withoutHeader = (text) => text.slice(text.indexOf("\n") + 1);

const SEPARATORS = [
  (text) => text,
  withSemicolons,
  (text) => text.replaceAll(",", "\t"),
  (text) => withSemicolons(text).replaceAll(";", "\t"),
];

const CSV_FORMS = {
  ...ENCODINGS,
  "no header": withoutHeader,
  "a header in capitals": (text) => text.toUpperCase(),
  "the columns swapped": () => "pitch,yaw\n0,0\n1.5,0.25\n2.75,-1\n",
  "blank rows": (text) => `\n${text.replaceAll("\n", "\n\n,\n")}`,
  "a title": (text) => `Rifle, take 2\n\n${text}`,
  "a title and no header": (text) => `Rifle\n${withoutHeader(text)}`,
  "a title in braces": (text) => `{draft} rifle\n${text}`,
  "a title in another script": (text) => `反動/ライフル\n${text}`,
  "a comment": (text) => `// From the range\n${text}`,
};

for (const [form, save] of Object.entries(CSV_FORMS)) {
  test(`CSV reads the same with ${form}, whatever separates the cells`, (t) => {
    const folder = new Folder(t);
    for (const separate of SEPARATORS) {
      const saved = form in ENCODINGS ? save(separate(CSV)) : separate(save(CSV));
      const { stdout, stderr } = resultOf(folder, "pattern", "a.csv", saved);
      assert.deepEqual([JSON.parse(stdout).points_deg, stderr], [POINTS, ""]);
    }
  });
}

test("a weapon finds its pattern by a Windows path with spaces and other scripts", (t) => {
  const folder = new Folder(t);
  mkdirSync(folder.path("Мои файлы/反動 1"), { recursive: true });
  folder.write("Мои файлы/反動 1/größe 2.csv", CSV);
  folder.write("Мои файлы/a.json", { spray: { file: "反動 1\\größe 2.csv" } });
  folder.text("weapon", ["Мои файлы/a.json", "-o", "Мои файлы/копия 1.json"]);
  assert.deepEqual(folder.readJson("Мои файлы/копия 1.json").spray.points_deg, POINTS);
});

test("a preset's name may be in another letter case", (t) => {
  const folder = new Folder(t);
  folder.write("a.json", { spray: { preset: "Assault_Rifle" } });
  folder.text("weapon a.json -o b.json");
  assert.deepEqual(folder.readJson("b.json").spray.points_deg, folder.json("pattern assault_rifle").points_deg);
});

const SLIPS = [
  ['"equip_s": 1, "Equip_S": 2', /2:15: equip_s is given twice .*; keep one/],
  ['"equip_s": [1]', /2:12: equip_s is a list; use a number from 0 to 60/],
  ['"equip_s": 61', /2:12: equip_s is 61; use a number from 0 to 60/],
  ['"boresight": 2', /2:14: .*newer format version.*; update Boresight/],
  ['"equip_s": 1,5', /2:14: .*found 5; .*decimal point/],
  ['"name": null', /2:9: name is null; use text/],
  ["“name”: “Carbine”", /2:1: expected a key in double quotes, but found “name”; use straight quotes/],
  ['"name": “Heavy carbine”', /2:16: .*carbine”; use straight quotes/],
  ['"spray": {"file": "patterns\\rifle.csv"}', /spray\.file: .*backslash/],
];

for (const [line, message] of SLIPS) {
  test(`${line} is refused with the file, the cause and the remedy`, (t) => {
    const folder = new Folder(t);
    folder.write("Мой файл.json", `{\n${line}\n}`);
    folder.refuses(1, new RegExp(`Мой файл\\.json: ?${message.source}`), "weapon", ["Мой файл.json"]);
  });
}

test("a rewrite in place keeps a comment, whatever its encoding", (t) => {
  const folder = new Folder(t);
  const weapon = (seconds) => `{"boresight": 1, "kind": "weapon", // Über 5°\r\n"equip_s": ${seconds}}`;
  const rewritten = (bytes) => {
    folder.write("a.json", bytes);
    folder.text("weapon a.json --set equip_s=2 -o a.json");
    return folder.read("a.json");
  };
  assert.deepEqual(rewritten(Buffer.from(weapon(1), "latin1")), Buffer.from(weapon(2), "latin1"));
  assert.deepEqual(rewritten(utf16(`\ufeff${weapon(1)}`)), Buffer.from(`\ufeff${weapon(2)}`));
});

test("UTF-16 that is cut short, or has no byte-order mark, is refused", (t) => {
  const folder = new Folder(t);
  folder.write("cut.csv", utf16(`\ufeff${CSV}`).subarray(0, -1));
  folder.refuses(1, /cut\.csv: its UTF-16 breaks off/, "pattern cut.csv");
  folder.write("bare.csv", utf16(CSV));
  folder.refuses(1, /bare\.csv:1:2: this zero byte.*UTF-8/, "pattern bare.csv");
});
