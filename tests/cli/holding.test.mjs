// Each character holds each gun with nothing typed, judged from the written files.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { env } from "node:process";
import { test } from "node:test";
import { URL } from "node:url";
import { Euler, Quaternion, Vector3 } from "three";
import { Folder, assertNear, realRig } from "./support/command.mjs";
import { Glb, validatorErrors } from "./support/gltf.mjs";
import { ALONG_Z, Hold, slipM } from "./support/hold.mjs";
import { Judge, MAX_AIM_ERROR_DEG, MAX_DRIFT_M } from "./support/judge.mjs";
import { follow, sweep } from "./support/sweep.mjs";

const pairings = JSON.parse(readFileSync(new URL("../../tools/render/pairings.json", import.meta.url), "utf8"));
const locate = (entry) => ({ ...entry, ...(entry.file ? realRig(entry.file) : { path: entry.name, skip: false }) });
const [characters, guns] = [pairings.characters.map(locate), pairings.guns.map(locate)];

/** The bytes of each image of a model, wherever it keeps them. */
function imagesOf(path) {
  const bytes = readFileSync(path);
  const { json, binary } = path.endsWith(".gltf") ? { json: JSON.parse(bytes.toString()) } : new Glb(bytes);
  return (json.images ?? []).map(({ uri, bufferView }) => {
    if (uri) return readFileSync(resolve(dirname(path), decodeURIComponent(uri)));
    const { byteOffset = 0, byteLength } = json.bufferViews[bufferView];
    return binary.subarray(byteOffset, byteOffset + byteLength);
  });
}

const knownErrors = new Map();

async function errorsIn({ file, path }) {
  if (file && !knownErrors.has(path)) knownErrors.set(path, await validatorErrors(path));
  return knownErrors.get(path) ?? [];
}

function holdLevel(folder, facesZ, axes, ...line) {
  const report = folder.json("aim", ...line, `--target 0,1.5,${100 * facesZ} -o held.glb`);
  return new Hold(new Judge(folder.read("held.glb"), report), new Vector3(0, 0, facesZ), axes);
}

async function judgePairing(t, character, gun) {
  const folder = new Folder(t);
  const line = [character.path, ...character.options, "--attach", gun.path];
  const hold = holdLevel(folder, character.facesZ, ALONG_Z, line);
  folder.text("setup", line, "-o rig.json");
  const [mount] = folder.readJson("rig.json").mounts;
  await t.test("the barrel lies along the bore, away from the character", () => hold.assertBarrelOnBore());
  await t.test("the gun is upright", () => hold.assertUpright());
  await t.test("its size is believable", () => hold.assertBelievableSize());
  await t.test("no elbow is locked or above its shoulder", () => hold.assertElbowsEasy());

  await t.test("it aims within 0.001° over wide targets, and the hands stay on their grips", () => {
    const targets = sweep((yaw, pitch) => hold.targetAt(yaw, pitch));
    const judge = follow(folder, targets, 32, line, "--rig rig.json"); // It gives the same bytes: see below.
    const errorsDeg = targets.map((target, frame) => judge.aimErrorDeg(frame, target));
    assertNear(Math.max(...errorsDeg), 0, MAX_AIM_ERROR_DEG, "the aim error in degrees");
    // A viewmodel's clip was made for its gun, so its hands keep their own motion. Any other's keep to the grips.
    const strayM = character.onlyGun ? judge.worst((frame) => targets[frame]).grip_drift_m : slipM(judge, mount);
    assertNear(strayM, 0, MAX_DRIFT_M, "the hands' slip in metres");
    assertNear(judge.report.worst.grip_drift_m, 0, MAX_DRIFT_M, "the reported drift");
  });

  await t.test("the output holds the gun's textures, and gains no validator error", async () => {
    const held = imagesOf(folder.path("held.glb"));
    const wanted = [character, gun].flatMap(({ file, path }) => (file ? imagesOf(path) : []));
    assert.ok(Buffer.concat(held).equals(Buffer.concat(wanted)));
    const known = new Set(await errorsIn(character));
    const found = await validatorErrors(folder.path("held.glb"));
    assert.deepEqual(found.filter((error) => !known.has(error)), []);
  });

  await t.test("a saved rig file gives the same bytes", () => {
    folder.text("aim", line, `--rig rig.json --target 0,1.5,${100 * character.facesZ} -o again.glb`);
    assert.ok(folder.read("again.glb").equals(folder.read("held.glb")));
  });
}

/**
 * The sanitizers look for faults of memory, in code that reads a gun or that reads a character. A third of the pairings
 * still has every gun and every character.
 */
const STRIDE = env.BORE_TEST_SANITIZED ? 3 : 1;

for (const [row, character] of characters.entries()) {
  const takes = ({ name }, column) => (character.onlyGun ? character.onlyGun === name : (row + column) % STRIDE === 0);
  for (const gun of guns.filter(takes)) {
    test(`${character.name}+${gun.name}`, { skip: character.skip || gun.skip }, (t) => judgePairing(t, character, gun));
  }
}

/** Saves a gun with its scene turned, in another unit and moved off the origin. */
function writeTurned(folder, path, turn) {
  const gun = new Glb(readFileSync(path));
  const images = imagesOf(path);
  gun.json.images &&= images.map((bytes) => ({ uri: `data:image/png;base64,${bytes.toString("base64")}` }));
  const scene = gun.json.scenes[gun.json.scene ?? 0];
  const root = { children: scene.nodes, rotation: turn.toArray(), scale: [40, 40, 40], translation: [7, -3, 11] };
  scene.nodes = [gun.json.nodes.push(root) - 1];
  folder.write("turned.glb", gun.bytes());
}

const TURNS_DEG = { "+X": [0, 90, 0], "-Z": [0, 180, 0], "-Y with +Z up": [90, 0, 0], "-X with -Z up": [-90, -90, 0] };

for (const gun of guns.filter(({ file }) => file?.endsWith(".glb"))) {
  for (const [way, degrees] of Object.entries(TURNS_DEG)) {
    test(`${gun.name} is held the same way when it is modelled along ${way}`, { skip: gun.skip }, (t) => {
      const folder = new Folder(t);
      const turn = new Quaternion().setFromEuler(new Euler(...degrees.map((part) => (part * Math.PI) / 180)));
      writeTurned(folder, gun.path, turn);
      const [barrel, top] = [ALONG_Z.barrel, ALONG_Z.top].map((axis) => axis.clone().applyQuaternion(turn));
      const hold = holdLevel(folder, 1, { barrel, top }, "mannequin --attach turned.glb");
      hold.assertBarrelOnBore();
      hold.assertUpright();
      hold.assertBelievableSize();
    });
  }
}
