// An FBX take that can't be evaluated is refused by name, and the rest of the model stays usable.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Folder } from "./support/command.mjs";
import { int } from "./support/fbx-file.mjs";
import { TARGET, aim } from "./support/fbx-poses.mjs";
import { KEY, fbxStickFigure, overASecond } from "./support/fbx-scene.mjs";

const [T, R] = ["Lcl Translation", "Lcl Rotation"];
const NOD = ["Head", R, overASecond([0, 0, 0], [20, 0, 0])];
const SLIDE = ["Goal", T, overASecond([0, 0, 0], [20, 0, 0])];
const everyFrame = Array.from({ length: 31 }, (_, i) => [i / 30, i, 0, 0]);

function withProp() {
  const scene = fbxStickFigure();
  scene.node("Goal", null);
  scene.node("Prop", null);
  return scene;
}

function constrained(scene, values) {
  scene.constraint("Follow", "Position From Positions", { "Constrained Object": "Prop", Source: "Goal" }, values);
  return scene;
}

function assertFails(folder, pattern, choices) {
  const { status, stderr } = folder.run(`aim in.fbx --target ${TARGET} -o failed.glb`, choices);
  assert.equal(status, 1);
  assert.match(stderr.trimEnd().split("\n").at(-1), pattern);
  assert.ok(!("failed.glb" in folder.contents()));
}

/** For each cause, what adds a take named "Bad" that has it. */
const CAUSES = {
  'the constraint "Follow" moves "Prop". Bake': (scene) => constrained(scene).take("Bad", [SLIDE]),
  'the constraint "Reach" moves "Prop". Bake': (scene) => {
    scene.node("Handle", "Goal");
    scene.constraint("Reach", "Single Chain IK", { "First Joint": "Prop", Effector: "Handle" });
    scene.take("Bad", [SLIDE]);
  },
  'a control rig moves the character "Hero". Bake': (scene) => {
    scene.node("Wrist", null, {}, "IKEffector");
    scene.constraint("Hero", "Character", { HipsLink: "Hips" });
    scene.take("Bad", [["Wrist", T, everyFrame]]);
  },
  '"Prop" is constrained to "Goal". Bake': (scene) => {
    scene.link(scene.ids.Goal, scene.ids.Prop, "LookAtProperty");
    scene.take("Bad", [SLIDE]);
  },
  '"Turret" uses quaternion interpolation': (scene) => {
    scene.node("Turret", null, { QuaternionInterpolate: int(2) });
    scene.take("Bad", [["Turret", R, NOD[2]]]);
  },
  'its layer "Layer" overrides without passthrough, but its weight isn\'t 100': (scene) =>
    scene.layer(scene.take("Bad", [NOD]), [NOD], { BlendMode: int(1), Weight: 50 }),
  'its layer "Layer" is the base, but its weight isn\'t 100': (scene) =>
    scene.layer(scene.stack("Bad"), [NOD], { Weight: 50 }),
  'its layer "Layer" bypasses its blend mode': (scene) =>
    scene.layer(scene.take("Bad", [NOD]), [NOD], { BlendModeBypass: 1 << 14 }),
  'it animates the RotationOrder of "Head"': (scene) =>
    scene.take("Bad", [["Head", "RotationOrder", overASecond([0], [3])]]),
  "a key's automatic tangent has a bias": (scene) =>
    scene.take("Bad", [
      [
        "Prop",
        T,
        {
          X: {
            keys: [
              [0, 0, KEY.auto & 0xfff, 900],
              [1, 1],
            ],
          },
        },
      ],
    ]),
  "it needs more than the limit of 1,000,000 keys": (scene) =>
    scene.take("Bad", [NOD, ["Prop", T, { X: { keys: overASecond([0], [1]), after: ["R"] } }]], [0, 1e8]),
  "a curve's keys are out of order. Export it again": (scene) =>
    scene.take("Bad", [["Head", R, [...NOD[2]].reverse()]]),
  "a key isn't finite": (scene) => scene.take("Bad", [["Head", R, overASecond([0, 0, 0], [NaN, 0, 0])]]),
  "it ends before it starts": (scene) => scene.take("Bad", [NOD], [2, 1]),
};

for (const [cause, addTake] of Object.entries(CAUSES)) {
  test(`a take is refused where ${cause.split(". ")[0]}`, async (t) => {
    const [folder, scene] = [new Folder(t), withProp()];
    addTake(scene);
    scene.take("Nod", [NOD]);
    const { model, stderr, report } = await aim(folder, scene.binary());
    assert.equal(report.clip, "Aim");
    assert.ok(stderr.includes(`in.fbx: the clip "Bad" is left out, since ${cause}`), stderr);
    assert.deepEqual(
      model.json.animations.slice(0, -1).map(({ name }) => name),
      ["Aim", "Nod"],
    );
    assertFails(folder, new RegExp(`the clip "Bad" can't be played, since ${cause}`), "--clip bad");
  });
}

test("a constraint is no obstacle where it is baked, off or left at rest", async (t) => {
  for (const [values, rows] of [
    [{}, [SLIDE, ["Prop", T, everyFrame]]],
    [{ Active: int(0) }, [SLIDE]],
    [{ Weight: 0 }, [SLIDE]],
    [{}, [NOD]],
  ]) {
    const scene = constrained(withProp(), values);
    scene.take("Fine", rows);
    assert.equal((await aim(new Folder(t), scene.text(), "--clip Fine")).stderr, "");
  }
});

test("no other clip plays in the place of a refused one that would have been chosen", async (t) => {
  const folder = new Folder(t);
  for (const [name, pattern, choices] of [
    ["Rifle Aim Idle", /without --clip or --rest-pose: the clip "Rifle Aim Idle" can't be played/, ""],
    ["Reload", /animation.slots of the weapon "Rifle": the clip "Reload" can't be played/, "--weapon rifle"],
  ]) {
    const scene = constrained(withProp());
    scene.take(name, [SLIDE]);
    assert.equal((await aim(folder, scene.binary(), "--clip Aim")).report.clip, "Aim");
    assertFails(folder, pattern, choices);
  }
});

test("takes are numbered as the file has them, refused or not", async (t) => {
  const [folder, scene] = [new Folder(t), constrained(withProp())];
  scene.take("Wave", [SLIDE]);
  scene.take("Nod", [NOD]);
  assert.equal((await aim(folder, scene.binary(), "--clip #2")).report.clip, "Nod");
  assertFails(folder, /the clip "Wave" can't be played/, "--clip #1");
});

test("a written model says which clip it lacks, with a gun attached too", async (t) => {
  const [folder, scene] = [new Folder(t), constrained(withProp())];
  scene.take("Wave", [SLIDE]);
  const { model } = await aim(folder, scene.binary(), "--attach rifle");
  assert.deepEqual(
    model.json.extras.boresight_refused_clips.map(({ name }) => name),
    ["Wave"],
  );
  folder.refuses(1, /the clip "Wave" can't be played, since the constraint/, "setup out.glb --clip Wave");
});
