// Converts FBX with the command, and poses the result with three.js.
import assert from "node:assert/strict";
import { AnimationMixer, Euler, LoopOnce, MathUtils, Matrix4, Texture, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { assertNear } from "./command.mjs";
import { Glb, validatorErrors } from "./gltf.mjs";

export const TARGET = [3, 2, 8];
const ROUNDING_M = 2e-6; // A few floats' worth, at the size of a person.
/** Between keys a node may stray by 0.01 mm and 0.0001 rad, which is this at the end of a metre. */
export const SAMPLING_M = 1.2e-4;

export async function aim(folder, content, choices = "", path = "in.fbx") {
  folder.write(path, content);
  const { status, stdout, stderr } = folder.run(`aim ${path} --target ${TARGET} -o out.glb --json`, choices);
  assert.equal(status, 0, stderr);
  assert.deepEqual(await validatorErrors(folder.path("out.glb")), []);
  const bytes = folder.read("out.glb");
  return { bytes, model: new Glb(bytes), report: JSON.parse(stdout), stderr };
}

/** The scene as three.js has it, at a moment of a clip. */
export async function posed(bytes, clip, time) {
  const loader = new GLTFLoader().register(() => ({ name: "no_images", loadTexture: async () => new Texture() }));
  const { scene, animations } = await loader.parseAsync(new Uint8Array(bytes).buffer, "");
  const mixer = new AnimationMixer(scene);
  const action = clip && mixer.clipAction(animations.find(({ name }) => name === clip)).setLoop(LoopOnce);
  if (action) action.play().clampWhenFinished = true;
  mixer.setTime(time ?? 0);
  scene.updateMatrixWorld(true);
  return scene;
}

export const metres = (centimetres) => new Vector3(...centimetres).divideScalar(100);

export function assertAt(actual, expected, what, tolerance = ROUNDING_M) {
  assertNear(actual.distanceTo(expected), 0, tolerance, what);
}

export function assertCorners(mesh, expected, tolerance) {
  assert.equal(mesh.geometry.attributes.position.count, expected.length);
  expected.forEach((corner, i) =>
    assertAt(mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())), corner, `corner ${i}`, tolerance),
  );
}

export const move = (by) => new Matrix4().setPosition(...by);

/** FBX names an order from the first turn, and three.js from the last. */
export const turn = (degrees, order = "XYZ") =>
  new Matrix4().makeRotationFromEuler(new Euler(...degrees.map(MathUtils.degToRad), [...order].reverse().join("")));

export const product = (...matrices) => matrices.reduce((all, next) => all.multiply(next), new Matrix4());

/** FBX's own formula for a node's transform. */
export function localMatrix(parts, translation, rotation, scale) {
  const {
    RotationOffset = [0, 0, 0],
    RotationPivot = [0, 0, 0],
    ScalingOffset = [0, 0, 0],
    ScalingPivot = [0, 0, 0],
  } = parts;
  const about = (pivot, ...matrices) => product(move(pivot), ...matrices, move(pivot).invert());
  return product(
    move(translation),
    move(RotationOffset),
    about(RotationPivot, turn(parts.PreRotation), turn(rotation), turn(parts.PostRotation).invert()),
    move(ScalingOffset),
    about(ScalingPivot, new Matrix4().makeScale(...scale)),
  );
}
