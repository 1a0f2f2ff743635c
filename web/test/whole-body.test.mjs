// Leaning, the layer's weight, walls, looks and planted feet, judged by three.js's own matrices.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AimFlag, Camera, RemoteShooter, Shooter } from "boresight";
import { Character, WeaponHandler } from "boresight/three";
import { MathUtils, PerspectiveCamera, Ray, Vector3 } from "three";
import { assertNear } from "../../tests/cli/support/command.mjs";
import { loadout, rig, weapons } from "./support/armed.mjs";
import { builtIn, load } from "./support/models.mjs";

const steady = { ...weapons[0], sway: {} };
const viewmodel = { ...rig, viewmodel: { enabled: true, roots: ["clavicle_l", "clavicle_r"] } };

const placeOf = ({ character }, name) => character.joint(name).getWorldPosition(new Vector3());
const assertAt = (point, expected, within) => assertNear(new Vector3().copy(point).distanceTo(expected), 0, within);

async function handlerOf(given) {
  return new WeaponHandler(new Character(await load(builtIn("mannequin"))), { weapons: [steady], rig: given });
}

function run(updated, seconds) {
  for (let frame = 0; frame < seconds * 60; frame++) updated.update(1 / 60);
}

test("a camera by itself leans as its settings say", () => {
  const camera = new Camera({ leanM: 0.5, leanDeg: 30 });
  camera.input.lean = 1;
  const { aim, view } = camera.update(0.01);
  assertAt(aim.position, new Vector3(-0.5, -0.1, 0), 1e-6);
  assertAt(aim.up, new Vector3(0, 1, 0), 0);
  assertAt(view.up, new Vector3(-0.5, Math.sqrt(3) / 2, 0), 1e-6);
});

for (const width of [2, -2]) {
  test(`a body of width ${width} leans its camera and pellets, and aims at what that sees`, async () => {
    const handler = await handlerOf(rig);
    handler.character.root.scale.set(width, 2, 2);
    handler.eye.set(0, 3.2, 0);
    handler.input.lean = 1;
    handler.input.camera.traceDistanceM = 12;
    run(handler, 1);
    const camera = new PerspectiveCamera();
    handler.driveCamera(camera);
    const eye = new Vector3(-0.5, 3.1, 0);
    assertAt(camera.position, eye, 1e-6);
    const toTarget = new Vector3(-0.5, 3.1, 12).sub(placeOf(handler, "muzzle"));
    const bore = new Vector3(0, 0, 1).transformDirection(handler.character.joint("muzzle").matrixWorld);
    assertNear(MathUtils.radToDeg(bore.angleTo(toTarget)), 0, 1e-3);
    handler.input.gun.trigger = true;
    handler.update(0.01);
    assertAt(handler.pelletRay(handler.shooter.nextEvent().shot, 0, new Ray()).origin, eye, 1e-6);
  });
}

test("a viewmodel and its tracers keep their places on the screen through a lean", async () => {
  const handler = await handlerOf(viewmodel);
  const camera = new PerspectiveCamera();
  handler.eye.set(20, 2, -7);
  handler.input.gun.ads = true;
  handler.input.camera.lookRight = 70;
  for (const lean of [0, -1]) {
    handler.input.lean = lean;
    run(handler, 2);
    handler.driveCamera(camera);
    const drawn = (name) => placeOf(handler, name).project(camera).setZ(0);
    for (const sight of ["sight_front", "sight_rear"]) assertNear(drawn(sight).length(), 0, 1e-4, sight);
    const tracer = handler.seenAt(handler.result.aim.muzzle.position, new Vector3());
    assertAt(tracer.project(camera).setZ(0), drawn("muzzle"), 1e-4);
  }
});

test("a wall's normal and a look are given in the world", async () => {
  const body = await handlerOf(rig);
  const { root } = body.character;
  root.position.set(10, 0, 0);
  root.rotation.y = Math.PI / 2; // It faces +X, and its own +X is the world's +Z.
  root.scale.set(-2, 2, 2);
  body.wallNormal.set(-3, 0, 4);
  body.lookAt = new Vector3(14, 2, 6);
  body.update(0.01);
  assertAt(body.input.wallNormal, new Vector3(0.8, 0, -0.6), 1e-6);
  assertAt(body.input.lookAt, new Vector3(3, 1, 2), 1e-6);
  assert.ok(body.input.replaceLook);
  body.lookAt = undefined;
  body.update(0.01);
  assert.ok(!body.input.replaceLook);

  const arms = await handlerOf(viewmodel);
  arms.input.camera.lookRight = 90; // It faces -X.
  arms.wallNormal.set(1, 0, 0);
  run(arms, 0.1);
  assertAt(arms.input.wallNormal, new Vector3(0, 0, -1), 1e-6);
});

test("a trace of no length is a wall only with wallContact", async () => {
  const handler = await handlerOf(rig);
  run(handler, 1);
  const free = placeOf(handler, "muzzle");
  assert.ok(!(handler.result.aim.flags & AimFlag.blocked));
  handler.input.wallContact = true;
  run(handler, 1);
  assert.ok(handler.result.aim.flags & AimFlag.blocked);
  assert.ok(placeOf(handler, "muzzle").z < free.z - 0.3);
});

test("a support hand that runs short slides back along the bore by slideM", async () => {
  const handler = await handlerOf(rig);
  const onGun = () => handler.character.joint("muzzle").worldToLocal(placeOf(handler, "hand_l"));
  handler.input.aimWeight = 0;
  run(handler, 1);
  const animated = onGun();
  handler.input.aimWeight = handler.input.lean = 1;
  handler.input.camera.lookUp = -70;
  handler.update(1 / 60);
  handler.input.camera.lookUp = 0;
  run(handler, 2);
  const { slideM, flags } = handler.result.aim;
  assert.ok(slideM > 0.02 && flags & AimFlag.handSlid);
  assertAt(onGun(), animated.setZ(animated.z - slideM), 1e-4);
});

for (const plantFeet of [true, false]) {
  test(`with plantFeet ${plantFeet}, a foot ${plantFeet ? "stays" : "goes round"} as the game turns the body`, async () => {
    const handler = await handlerOf(rig);
    handler.input.plantFeet = plantFeet;
    run(handler, 1);
    const before = placeOf(handler, "foot_l");
    const turn = MathUtils.degToRad(20); // Too little for a step, until the body has been still for a while.
    handler.character.root.rotation.y = turn;
    run(handler, 0.1);
    assertAt(placeOf(handler, "foot_l"), before.applyAxisAngle(new Vector3(0, 1, 0), plantFeet ? 0 : turn), 1e-3);
  });
}

test("at a layer weight of 0 the model is as the game has it", async () => {
  const handler = await handlerOf(rig);
  const rotations = () => handler.character.joints.map((joint) => joint?.quaternion.toArray());
  const before = rotations();
  handler.input.hasLocomotion = true;
  run(handler, 0.5);
  assert.notDeepEqual(rotations(), before);
  handler.input.layerWeight = 0;
  handler.update(0.01);
  assert.deepEqual(rotations(), before);
});

test("a remote player leans as its source does, and so has its target", () => {
  const [source, remote] = [new Shooter(loadout), new RemoteShooter(loadout)];
  source.input.camera.position.y = 1.6;
  source.input.camera.traceDistanceM = 5;
  source.input.lean = 1;
  for (let frame = 0; frame < 60; frame++) {
    source.update(1 / 60);
    remote.receive(source.snapshot());
    remote.update(1 / 60);
  }
  assertNear(remote.result.shown.target.x, -0.25, 0.005);
});

test("a handler changes to another sight, and brings it to the camera", async () => {
  const others = [{ kind: "reflex", front_m: [-0.38, 0, 0.12], rear_m: [-0.08, 0, 0] }];
  const mounts = rig.mounts.map((mount) => ({ ...mount, sights: { ...mount.sights, others } }));
  const handler = await handlerOf({ ...viewmodel, mounts });
  handler.input.gun.ads = true;
  run(handler, 2);
  handler.input.sight = 1;
  handler.update(0.125);
  assertNear(handler.result.aim.sightWeights(1), 0.5, 1e-6);
  run(handler, 1);
  const camera = new PerspectiveCamera();
  handler.driveCamera(camera);
  const onScreen = handler.character.joint(mounts[0].muzzle.joint).localToWorld(new Vector3(0, 0.12, -0.38));
  camera.updateMatrixWorld();
  assertAt(onScreen.project(camera).setZ(0), new Vector3(), 1e-3);
});
