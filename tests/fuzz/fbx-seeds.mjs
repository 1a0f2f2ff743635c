// Usage: node fbx-seeds.mjs FOLDER
// Writes the FBX and OBJ files that fuzzing starts from. Each is small and has one subject, so that edits hit it.
import { Buffer } from "node:buffer";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { int, record } from "../cli/support/fbx-file.mjs";
import { BODY, FbxScene, KEY, overASecond } from "../cli/support/fbx-scene.mjs";

const [T, R, S] = ["Lcl Translation", "Lcl Rotation", "Lcl Scaling"];
const SWING = ["B", R, overASecond([0, 0, 0], [10, 200, 30])];

const SCENES = {
  skin(scene) {
    scene.skin(scene.polygon("Body", null, BODY, { GeometricRotation: [0, 90, 0], GeometricScaling: [1, -1, 2] }), [
      ["A", [0, 10, 0], [0, 0.5, 1, 0.1]],
      ["B", [20, 15, 0], [0, 0.5, 0, 2]],
    ]);
    scene.material("Body", [1, 0.5, 0], "maps\\paint.png", Buffer.from("\x89PNG\r\n\x1A\n....", "latin1"));
  },
  morphs(scene) {
    scene.shapes(scene.polygon("Face", "B", BODY), { Smile: [1, 0, 0], Blink: { 40: [0, 1, 0], 100: [0, 0, 2] } }, 10);
    scene.take("Wink", [["Blink", "DeformPercent", overASecond([0], [100])]]);
  },
  spaces(scene) {
    Object.assign(scene.settings, { UpAxis: int(2), FrontAxis: int(1), FrontAxisSign: int(-1), UnitScaleFactor: 2.5 });
    scene.nodeDefaults = { RotationActive: int(1) };
    const turns = ["PreRotation", "PostRotation", "RotationPivot", "RotationOffset", "ScalingPivot", "ScalingOffset"];
    const values = Object.fromEntries(turns.map((name) => [name, [9, -5, 6]]));
    scene.node("C", "B", { ...values, RotationOrder: int(4), InheritType: int(2), [S]: [1, 2, 3] });
    scene.node("D", "C", { InheritType: int(0), [R]: [0, 30, 0] });
    scene.take("Grow", [SWING, ["B", S, overASecond([1, 1, 1], [2, 0.5, 1])]], [0, 0.5]);
  },
  curves(scene) {
    scene.version = 7700;
    scene.ticksPerSecond = 141120000;
    scene.header = [
      record("FBXHeaderVersion", [int(1004)]),
      record("OtherFlags", [], [record("TCDefinition", [int(0)])]),
    ];
    const keys = Object.values(KEY).map((flags, i) => [i / 16, i % 3, flags, 0.5, -0.5, 0.25, 0.5]);
    const axes = { X: { keys, before: ["R", 2], after: ["M"] }, Y: { keys, before: ["K"], after: ["A", 1] }, Z: 3 };
    scene.take("Curves", [["B", T, axes]], [-0.5, 1]);
  },
  layers(scene) {
    const stack = scene.take("Layers", [SWING]);
    const modes = { RotationAccumulationMode: int(0), ScaleAccumulationMode: int(0), Mute: int(0), Solo: int(0) };
    scene.layer(stack, [SWING, ["B", S, { X: 2 }]], { ...modes, BlendMode: int(0), Weight: 50 });
    scene.layer(stack, [["A", T, { Y: 5 }]], { BlendMode: int(2), Weight: 100 });
  },
  constraints(scene) {
    scene.node("Prop", null);
    scene.constraint("Follow", "Position From Positions", { "Constrained Object": "Prop", Source: "B" }, { Weight: 9 });
    scene.constraint("Reach", "Single Chain IK", { "First Joint": "A", Effector: "Prop" }, { Active: int(1) });
    scene.constraint("Hero", "Character", { HipsLink: "A" });
    scene.node("Wrist", null, {}, "IKEffector");
    scene.link(scene.ids.Prop, scene.ids.B, "LookAtProperty");
    scene.take("Led", [["A", T, overASecond([0, 0, 0], [5, 0, 0])]]);
  },
};

const OBJ = `mtllib "data:,newmtl%20a%0AKd%20.5%0Ad%20.5%0Amap_Kd%20b.png"\r
o A b
v 0 0 0 1 0 0
v .5 0 0 0 1 0 # c
v 0 1 \\
0 0 0 1
v 1 1 1e-1 1 1 1
vt 0 0
vn 0 0 1
g c
usemtl a
s 1
f 1/1/1 2/1/1 -1/1/1 3/1/1
o d
usemtl e
f 1//1 2//1 3//1
l 1 2
`;

const folder = process.argv[2];
mkdirSync(folder, { recursive: true });
writeFileSync(join(folder, "parts.obj"), OBJ);
for (const [name, fill] of Object.entries(SCENES)) {
  const scene = new FbxScene();
  scene.node("A", null, { [T]: [0, 10, 0], [S]: [1, 1.5, 1] });
  scene.node("B", "A", { [T]: [20, 5, 0], [R]: [10, 40, 20] });
  fill(scene);
  writeFileSync(join(folder, `${name}-text.fbx`), scene.text());
  writeFileSync(join(folder, `${name}-binary.fbx`), scene.binary());
}
