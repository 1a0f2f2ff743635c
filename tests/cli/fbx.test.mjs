// FBX input, judged from the glTF that `aim` writes against what the FBX was made to say.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { Vector3 } from "three";
import { Folder, assertNear } from "./support/command.mjs";
import { int } from "./support/fbx-file.mjs";
import { TARGET, aim, assertAt, assertCorners, localMatrix, metres, posed, turn } from "./support/fbx-poses.mjs";
import { BODY, FbxScene, fbxStickFigure, overASecond } from "./support/fbx-scene.mjs";
import { Judge, MAX_AIM_ERROR_DEG, MAX_DRIFT_M } from "./support/judge.mjs";

const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP4z8DwHwAFAAH/VscvDQAAAABJRU5ErkJggg==",
  "base64",
);

for (const form of ["text", "binary"]) {
  test(`a skinned, animated figure in ${form} FBX aims true`, async (t) => {
    const { bytes, report } = await aim(new Folder(t), fbxStickFigure()[form]());
    assert.deepEqual([report.clip, report.frames, report.units_per_metre], ["Aim", 31, 1]);
    const worst = new Judge(bytes, report).worst(() => TARGET);
    assertNear(worst.aim_error_deg, 0, MAX_AIM_ERROR_DEG);
    assertNear(worst.grip_drift_m, 0, MAX_DRIFT_M);
  });

  test(`the skin of ${form} FBX follows its four largest weights, renormalised`, async (t) => {
    const { bytes } = await aim(new Folder(t), fbxStickFigure()[form]());
    const corners = BODY.map(metres).map((corner, i) => (i < 2 ? corner : corner.applyMatrix4(turn([0, 20, 0]))));
    assertCorners((await posed(bytes, "Aim", 0.5)).getObjectByProperty("isSkinnedMesh", true), corners);
  });

  test(`a material in ${form} FBX is as transparent as its exporter meant`, async (t) => {
    const grey = (level) => [level, level, level];
    const cases = [
      [1, { TransparencyFactor: 1, Opacity: 1 }], // Maya.
      [1, { TransparencyFactor: 1 }],
      [0.25, { TransparencyFactor: 1, TransparentColor: grey(0.75), Opacity: 0.25 }],
      [0.25, { TransparencyFactor: 1, TransparentColor: grey(0.75) }],
      [1, { TransparentColor: grey(1) }], // 3ds Max.
      [0.25, { TransparencyFactor: 0.75, TransparentColor: grey(1), Opacity: 0.25 }],
      [0.25, { TransparencyFactor: 0.75, Opacity: 1 }],
      [0.25, { TransparencyFactor: 0.75, TransparentColor: [0.1, 0.2, 0.8], Opacity: 0.25 }], // Blender.
      [1, { TransparencyFactor: 1, TransparentColor: grey(1), Opacity: 0 }],
      [1, { TransparencyFactor: 0.5, TransparentColor: grey(0), Opacity: 1 }],
    ];
    const scene = fbxStickFigure();
    cases.forEach(([, values], i) => {
      scene.polygon(`Pane${i}`, null, [grey(0), [1, 0, 0], [0, 1, 0]]);
      scene.material(`Pane${i}`, grey(1), undefined, undefined, values);
    });
    const { json } = (await aim(new Folder(t), scene[form]())).model;
    cases.forEach(([opacity], i) => {
      const { mesh } = json.nodes.find(({ name }) => name === `Pane${i}`);
      const { name, alphaMode, pbrMetallicRoughness } = json.materials[json.meshes[mesh].primitives[0].material];
      assert.deepEqual(
        [i, name, alphaMode, pbrMetallicRoughness.baseColorFactor[3]],
        [i, "Paint", opacity < 1 ? "BLEND" : undefined, opacity],
      );
    });
  });

  test(`a texture in ${form} FBX stays embedded`, async (t) => {
    const scene = fbxStickFigure();
    scene.material("Body", [0.5, 0.5, 0.5], "C:/art/skin.png", PNG);
    const { model, stderr } = await aim(new Folder(t), scene[form]());
    assert.equal(stderr, "");
    assert.deepEqual(imageOf(model), PNG);
  });
}

test("a gun attaches to an FBX character, and may be FBX itself", async (t) => {
  const folder = new Folder(t);
  const gun = new FbxScene();
  const side = (x) => [
    [x, -12, 0],
    [x, -12, 5],
    [x, 0, 8],
    [x, 0, 22],
    [x, 4, 22],
    [x, 4, 0],
  ];
  for (const x of [-1, 1]) gun.polygon(`Side${x}`, null, side(x));
  folder.write("gun.fbx", gun.binary());
  for (const name of ["rifle", "gun.fbx"]) {
    const { bytes, report } = await aim(folder, fbxStickFigure().binary(), `--attach ${name}`);
    assertNear(new Judge(bytes, report).worst(() => TARGET).aim_error_deg, 0, MAX_AIM_ERROR_DEG);
    if (name === "gun.fbx") assertNear(report.attachment.length_m, 0.22, 1e-5);
  }
});

test("inches with Z up become metres with Y up", async (t) => {
  const scene = fbxStickFigure();
  Object.assign(scene.settings, { UpAxis: int(2), FrontAxis: int(1), FrontAxisSign: int(-1), UnitScaleFactor: 2.54 });
  scene.node("Mark", null, { "Lcl Translation": [10, 20, 30] });
  const mark = (await posed((await aim(new Folder(t), scene.text())).bytes)).getObjectByName("Mark");
  assertAt(mark.getWorldPosition(new Vector3()), new Vector3(0.254, 0.762, -0.508));
});

const TURNS = { PreRotation: [10, 20, 30], PostRotation: [-40, 15, 25] };
const PIVOTS = {
  RotationOffset: [1, 2, 3],
  RotationPivot: [9, -5, 6],
  ScalingOffset: [-2, 1, 4],
  ScalingPivot: [7, 8, -3],
};

for (const [name, parts] of Object.entries({ "pre- and post-rotations": TURNS, pivots: { ...TURNS, ...PIVOTS } })) {
  test(`${name} fold into their node, at rest and in motion`, async (t) => {
    const scene = fbxStickFigure();
    scene.node("Lever", null, {
      ...parts,
      "Lcl Translation": [5, 6, 7],
      "Lcl Rotation": [3, 4, 5],
      "Lcl Scaling": [1, 2, 3],
    });
    scene.take("Pull", [
      ["Lever", "Lcl Rotation", overASecond([0, 0, 0], [0, 0, 80])],
      ["Lever", "Lcl Translation", overASecond([0, 0, 0], [20, 0, 0])],
    ]);
    const { bytes, model } = await aim(new Folder(t), scene.binary());
    assert.equal(model.json.nodes.length, 14); // The root, eleven joints, the body and the lever.
    for (const [clip, translation, rotation] of [
      [null, [5, 6, 7], [3, 4, 5]],
      ["Pull", [10, 0, 0], [0, 0, 40]],
    ]) {
      const lever = (await posed(bytes, clip, 0.5)).getObjectByName("Lever");
      const expected = new Vector3(10, 20, 30).applyMatrix4(localMatrix(parts, translation, rotation, [1, 2, 3]));
      assertAt(lever.localToWorld(new Vector3(10, 20, 30)), metres(expected), `in ${clip}`);
    }
  });
}

test("a geometric transform moves a node's mesh, and not its children", async (t) => {
  const scene = fbxStickFigure();
  scene.polygon("Shield", null, BODY, { GeometricTranslation: [0, 0, 30], GeometricRotation: [0, 90, 0] });
  scene.node("Boss", "Shield", { "Lcl Translation": [5, 0, 0] });
  const shield = (await posed((await aim(new Folder(t), scene.text())).bytes)).getObjectByName("Shield");
  assertCorners(
    shield,
    BODY.map(([x, y]) => metres([0, y, 30 - x])),
  );
  assertAt(new Vector3().fromBufferAttribute(shield.geometry.attributes.normal, 0), new Vector3(1, 0, 0));
  assert.deepEqual(
    [...shield.geometry.attributes.uv.array],
    BODY.flatMap(([u, v]) => [u, 1 - v]),
  );
  assertAt(shield.getObjectByName("Boss").getWorldPosition(new Vector3()), metres([5, 0, 0]));
});

test("morph targets keep their names, and each follows its own keys", async (t) => {
  const scene = fbxStickFigure();
  scene.shapes(scene.polygon("Face", null, BODY), { Smile: [8, 0, 0], Blink: [0, 0, 4] });
  scene.take("Talk", [
    ["Smile", "DeformPercent", overASecond([0], [100])],
    [
      "Blink",
      "DeformPercent",
      [
        [0, 0],
        [0.5, 100],
        [1, 0],
      ],
    ],
    ["Head", "Lcl Rotation", overASecond([0, 0, 0], [5, 0, 0])],
  ]);
  const face = (await posed((await aim(new Folder(t), scene.binary())).bytes, "Talk", 0.5)).getObjectByName("Face");
  assert.deepEqual(face.morphTargetDictionary, { Smile: 0, Blink: 1 });
  assertCorners(face, [[4, 100, 4], ...BODY.slice(1)].map(metres));
});

test("a byte-order mark names the encoding, and none is guessed for a name", async (t) => {
  const scene = fbxStickFigure();
  scene.node("Épée", "Hips");
  const text = scene.text().replaceAll("\n", "\r\n");
  const has = async (name, bytes) => (await aim(new Folder(t), bytes)).model.json.nodes.some((n) => n.name === name);
  assert.ok(await has("Épée", Buffer.from(`\ufeff${text}`)));
  assert.ok(await has("Épée", Buffer.from(`\ufeff${text}`, "utf16le")));
  const folder = new Folder(t);
  folder.write("old.fbx", Buffer.from(text, "latin1"));
  assert.match(folder.run("aim old.fbx --target 3,2,8 -o out.gltf").stderr, /old.fbx: names such as .* aren't UTF-8/);
  assert.ok(folder.readJson("out.gltf").nodes.some(({ name }) => name === "\ufffdp\ufffde"));
});

/** The bytes of the body's texture. */
function imageOf({ json, binary }) {
  const { baseColorTexture } = json.materials[json.meshes[0].primitives[0].material].pbrMetallicRoughness;
  const { byteOffset, byteLength } =
    json.bufferViews[json.images[json.textures[baseColorTexture.index].source].bufferView];
  return binary.subarray(byteOffset, byteOffset + byteLength);
}

test("a texture's file opens under the rules for URIs, and otherwise the colour shows", async (t) => {
  const folder = new Folder(t);
  mkdirSync(folder.path("hero/maps"), { recursive: true });
  for (const path of ["hero/maps/a b.png", "hero/beside.png", "outside.png"]) folder.write(path, PNG);
  folder.write("hero/skin.tga", "not a PNG");
  const withTexture = (path, choices) => {
    const scene = fbxStickFigure();
    scene.material("Body", [0.25, 0.5, 1], path);
    return aim(folder, scene.binary(), choices, "hero/in.fbx");
  };
  for (const [path, choices] of [["maps\\a b.png"], ["D:\\art\\beside.png"], ["../outside.png", "--allow-outside"]]) {
    assert.deepEqual(imageOf((await withTexture(path, choices)).model), PNG);
  }
  for (const [path, warning, choices] of [
    ["lost.png", /"lost.png" is missing/],
    ["../outside.png", /outside the model's folder/],
    [folder.path("outside.png"), /never opened/, "--allow-outside"],
    ["skin.tga", /PNG or JPEG/],
  ]) {
    const { model, stderr } = await withTexture(path, choices);
    assert.match(stderr, warning);
    assert.equal(model.json.images, undefined);
    assert.deepEqual(model.json.materials[0].pbrMetallicRoughness.baseColorFactor, [0.25, 0.5, 1, 1]);
  }
});
