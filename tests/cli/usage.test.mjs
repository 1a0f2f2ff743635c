// Help, the forms that options take, and wrong usage.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Folder } from "./support/command.mjs";
import { stickFigure } from "./support/models.mjs";

const COMMANDS = ["demo", "setup", "aim", "weapon", "fire", "pattern"];

test("the overview lists every command, and the version is three numbers", (t) => {
  const folder = new Folder(t);
  for (const name of COMMANDS) assert.match(folder.text("--help"), new RegExp(`^  ${name} `, "m"));
  assert.match(folder.text("--version"), /^boresight \d+\.\d+\.\d+\n$/);
});

for (const name of COMMANDS) {
  test(`the example in the help of ${name} runs`, (t) => {
    const folder = new Folder(t);
    const help = folder.text(name, "--help");
    assert.equal(folder.text("help", name), help);
    assert.equal(folder.text(name, "-h"), help);
    assert.match(folder.text(help.match(/Example:\n {2}boresight (.*)/)[1]), /Wrote/);
  });
}

test("a value may follow a space or an equals sign, and may be negative", (t) => {
  const folder = new Folder(t);
  folder.text("aim mannequin --target -3,2,8 -o a.glb --fps 10");
  folder.text("aim --fps=10 --output=b.glb", ["--target=-3, 2, 8"], "mannequin");
  assert.ok(folder.read("a.glb").equals(folder.read("b.glb")));
});

test("after two dashes, a model's name may start with one", (t) => {
  const folder = new Folder(t);
  folder.write("-odd.gltf", stickFigure());
  assert.match(folder.text("setup -- -odd.gltf"), /RightUpperArm/);
});

const AIM = "aim mannequin -o out.glb";
const WRONG = [
  ["", /Name a command/],
  ["setpu mannequin", /Did you mean setup\?/],
  ["--verison", /Did you mean --version\?/],
  ["reticulate", /no command "reticulate".*--help/],
  ["help nothing", /no command "nothing"/],
  ["setup", /needs a MODEL/],
  ["setup a.glb b.glb", /"b.glb" is one argument too many/],
  ["demo mannequin", /one argument too many/],
  ["setup mannequin --pictrue a.svg", /Did you mean --picture\?/],
  ["setup mannequin -json", /Did you mean --json\?/],
  ["setup mannequin --fps 30", /setup has no option --fps/],
  ["setup mannequin --json=yes", /takes no value/],
  ["setup mannequin --clip", /--clip needs a value/],
  ["setup mannequin --clip --json", /--clip needs a value/],
  ["setup mannequin --clip=", /--clip needs a value/],
  ["setup mannequin --clip Aim --rest-pose", /not both/],
  ["setup mannequin --rig a.json --preset 1 --muzzle a", /not both/],
  ["setup mannequin --set weight", /KEY=VALUE/],
  ...["0", "1.5", "first"].map((number) => [`setup mannequin --preset ${number}`, /whole number from 1/]),
  [AIM, /--target X,Y,Z or --take/],
  ["aim mannequin --target 1,2,3", /-o OUT.glb/],
  [`${AIM} --target 1,2,3 --take a.json`, /not both/],
  ...["1,2", "1,2,3,4", "1,,3", "a,b,c", "nan,0,0", "1e39,0,0"].map((bad) => [`${AIM} --target ${bad}`, /three num/]),
  ...["0", "-30", "inf", "30fps"].map((bad) => [`${AIM} --target 1,2,3 --fps ${bad}`, /--fps takes a number from/]),
];

for (const [line, message] of WRONG) {
  test(`"${line}" is wrong usage`, (t) => new Folder(t).refuses(2, message, line));
}
