// A shooter bound to the mannequin, judged by three.js's own matrices and projection.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { URL } from "node:url";
import { AimFlag, coneRadiusPx, fovVertical, init, Weapon } from "boresight";
import { Character, WeaponHandler } from "boresight/three";
import { Group, MathUtils, PerspectiveCamera, Plane, Ray, Vector3 } from "three";
import { GLTFLoader } from "three/examples/jsm/loaders/GLTFLoader.js";
import { assertNear } from "../../tests/cli/support/command.mjs";

await init();
const bytes = Uint8Array.from(readFileSync(new URL("../../build/mannequin/mannequin.glb", import.meta.url)));
const load = async () => new Character(await new GLTFLoader().parseAsync(bytes.buffer, ""));
const steady = { ...Weapon.builtIn("rifle"), sway: {} };
const rig = (await load()).proposeRigFor([steady]);
const viewmodel = { ...rig, viewmodel: { enabled: true, roots: ["clavicle_l", "clavicle_r"] } };

const placeOf = (character, name) => character.joint(name).getWorldPosition(new Vector3());
const tanHalf = (degrees) => Math.tan(MathUtils.degToRad(degrees / 2));

function run(handler, seconds) {
  for (let frame = 0; frame < seconds * 60; frame++) handler.update(1 / 60);
}

test("angles of view and cones follow from the geometry of a 16:9 screen", () => {
  assertNear(tanHalf(fovVertical(90)), 9 / 16, 1e-6);
  assertNear(coneRadiusPx(2, 90, 1080), 960 * tanHalf(4), 1e-3);
});

for (const [kind, width] of Object.entries({ scaled: 1.5, mirrored: -1.5 })) {
  test(`a turned and ${kind} body 100 km out aims at what the camera looks at`, async () => {
    const character = await load();
    const parent = new Group().add(character.root);
    parent.position.set(1e5, 0, -1e5);
    parent.rotation.y = 0.5;
    parent.scale.set(width, 1.5, 1.5);
    const handler = new WeaponHandler(character, { weapons: [steady], rig });
    handler.eye.set(-1, 2.5, -2).add(parent.position);
    Object.assign(handler.input.camera, { lookRight: 10, lookUp: 15, traceDistanceM: 12 });
    run(handler, 1);
    const camera = new PerspectiveCamera();
    handler.driveCamera(camera);
    const muzzle = character.joint("muzzle");
    const toTarget = camera.localToWorld(new Vector3(0, 0, -12)).sub(placeOf(character, "muzzle"));
    const bore = new Vector3(0, 0, 1).transformDirection(muzzle.matrixWorld);
    assertNear(MathUtils.radToDeg(bore.angleTo(toTarget)), 0, 1e-3);
    const seen = handler.seenAt(handler.result.aim.muzzle.position, new Vector3());
    assertNear(seen.distanceTo(placeOf(character, "muzzle")), 0, 1e-5);
  });
}

test("a distant body stops swaying, and its barrel stays on the target", async () => {
  const character = await load();
  const handler = new WeaponHandler(character, { weapons: [Weapon.builtIn("rifle")], rig });
  handler.eye.set(0, 1.6, 0);
  run(handler, 1);
  assert.ok(handler.result.aim.flags & AimFlag.inMotion);
  handler.input.distant = true;
  run(handler, 1.5);
  assert.equal(handler.result.aim.flags & AimFlag.inMotion, 0);
  const toTarget = handler.seenAt(handler.result.target, new Vector3()).sub(placeOf(character, "muzzle"));
  const bore = new Vector3(0, 0, 1).transformDirection(character.joint("muzzle").matrixWorld);
  assertNear(MathUtils.radToDeg(bore.angleTo(toTarget)), 0, 1e-3);
});

test("a scaled body's boom and aim are traced in the frame that they turn, and shots start level with it", async () => {
  const character = await load();
  character.root.position.set(100, 0, 0);
  character.root.scale.setScalar(2);
  character.root.rotation.y = -Math.PI / 2;
  const boom = { offsetM: { forward: -2.4, right: 1, up: 0 }, marginM: 0 };
  const handler = new WeaponHandler(character, { weapons: [steady], rig, camera: { boom } });
  handler.eye.set(100, 3, 0);
  // The look turns right, to face -X. One wall is half way along the boom, and another is 10 m ahead.
  const walls = [102.4, 90].map((x) => new Plane(new Vector3(-1, 0, 0), x));
  const cast = (ray) => Math.min(...walls.map((wall) => ray.distanceToPlane(wall) ?? Infinity));
  handler.input.camera.lookRight = 90;
  handler.input.gun.trigger = true;
  assertNear(handler.preview(1 / 60).lookDeg.yaw, 90, 0);
  handler.traceCamera(1 / 60, cast);
  const { camera: result } = handler.update(1 / 60);
  const camera = new PerspectiveCamera();
  handler.driveCamera(camera);
  assertNear(camera.position.distanceTo(new Vector3(102.4, 3, -1)), 0, 1e-5);
  assertNear(handler.eye.x + result.target.x, 90, 1e-5);
  assertNear(result.aimRay.startM, 2.4, 1e-5);
  let event;
  while ((event = handler.shooter.nextEvent()).type !== "shot");
  assertNear(handler.pelletRay(event.shot, 0, new Ray()).origin.x, 100, 0.01); // The cone takes it a little aside.
});

test("a swept boom stops at its own hit, and a wall's plane keeps the gun out of it", async () => {
  const character = await load();
  character.root.position.set(100, 0, 0);
  const boom = { offsetM: { forward: -2, right: 0, up: 0 }, sideM: 0.4, marginM: 0 };
  const handler = new WeaponHandler(character, { weapons: [steady], rig, camera: { boom } });
  handler.eye.set(100, 1.6, 0);
  const wall = new Plane().setFromNormalAndCoplanarPoint(new Vector3(0.6, 0, -0.8), new Vector3(100, 0, 0.7));
  for (let frame = 0; frame < 60; frame++) {
    handler.traceCamera(
      1 / 60,
      () => undefined,
      () => 0.5,
    );
    handler.traceWall(1 / 60, () => wall);
    handler.update(1 / 60);
  }
  const camera = new PerspectiveCamera();
  handler.driveCamera(camera);
  assertNear(camera.position.distanceTo(new Vector3(99.6, 1.6, -0.5)), 0, 1e-5);
  assert.ok(wall.distanceToPoint(placeOf(character, "muzzle")) > 0);
  handler.traceWall(1 / 60, () => undefined);
  run(handler, 1);
  assert.ok(wall.distanceToPoint(placeOf(character, "muzzle")) < -0.2);
});

test("a bot's pellets go to its target, and a flinch lasts for one update", async () => {
  const character = await load();
  character.root.position.set(5, 0, 0);
  const exact = { ...steady, spray: {}, fire_modes: [{ trigger: "auto" }] };
  const handler = new WeaponHandler(character, { weapons: [exact], rig });
  handler.input.replaceTarget = handler.input.gun.trigger = true;
  handler.input.target.copy(new Vector3(4, 1, 4));
  handler.update(1 / 60);
  let event;
  while ((event = handler.shooter.nextEvent()).type !== "shot");
  const ray = handler.pelletRay(event.shot, 0, new Ray());
  assertNear(ray.distanceToPoint(new Vector3(9, 1, 4)), 0, 1e-5);
  assertNear(ray.origin.distanceTo(placeOf(character, "head")), 0, 0.25);

  handler.input.camera.flinchDeg.pitch = 3;
  handler.update(0.03);
  assertNear(MathUtils.radToDeg(Math.asin(handler.update(0.03).camera.view.forward.y)), 3, 1e-4);
});

test("both passes draw a viewmodel alike, with its sights on the centre and tracers from its barrel", async () => {
  const pictures = [];
  for (const pass of ["own_projection", "world_projection"]) {
    const character = await load();
    new Group().add(character.root).position.set(3, 4, 5);
    const handler = new WeaponHandler(character, { weapons: [steady], rig: viewmodel, pass });
    handler.eye.set(20, 2, -7);
    Object.assign(handler.input.camera, { lookRight: 130, lookUp: -25 });
    handler.input.gun.ads = true;
    handler.input.camera.traceDistanceM = 5;
    run(handler, 1);
    const [world, own] = [new PerspectiveCamera(), new PerspectiveCamera()];
    handler.driveCamera(world);
    handler.driveViewmodelCamera(own);
    const drawn = (name) =>
      placeOf(character, name)
        .project(pass === "own_projection" ? own : world)
        .setZ(0);
    for (const sight of ["sight_front", "sight_rear"]) assertNear(drawn(sight).length(), 0, 1e-4, sight);
    const tracer = handler.seenAt(handler.result.aim.muzzle.position, new Vector3()).project(world).setZ(0);
    assertNear(tracer.distanceTo(drawn("muzzle")), 0, 1e-4);
    pictures.push(drawn("hand_l"));
  }
  assertNear(pictures[0].distanceTo(pictures[1]), 0, 1e-4);
});

test("a scaled weapon keeps its grip where it was", async () => {
  const character = await load();
  const handler = new WeaponHandler(character, { weapons: [steady], rig: viewmodel });
  run(handler, 0.1);
  const [gun, grip] = [character.joint("rifle"), new Vector3(0, -0.09, -0.02)];
  const held = gun.localToWorld(grip.clone());
  const reach = placeOf(character, "muzzle").distanceTo(held);
  handler.scaleWeapon(gun, grip, 0.5);
  assertNear(gun.localToWorld(grip.clone()).distanceTo(held), 0, 1e-6);
  assertNear(placeOf(character, "muzzle").distanceTo(held), reach / 2, 1e-6);
});

test("a scaled viewmodel has its sights on the centre, whether the gun is a joint or a separate object", async () => {
  const gunBytes = Uint8Array.from(readFileSync(new URL("../../build/mannequin/rifle.glb", import.meta.url)));
  for (const [scale, isSeparate] of [
    [0.8, false],
    [1.2, true],
  ]) {
    const character = await load();
    const model = isSeparate ? await new GLTFLoader().parseAsync(gunBytes.buffer, "") : undefined;
    const gun = model?.scene ?? character.joint("rifle");
    const handler = new WeaponHandler(character, { weapons: [steady], guns: [model] });
    handler.configure({ weapons: [steady], guns: [model], rig: { ...handler.rig, viewmodel: viewmodel.viewmodel } });
    handler.input.gun.ads = true;
    const camera = new PerspectiveCamera();
    for (let frame = 0; frame < 60; frame++) {
      handler.update(1 / 60);
      handler.scaleWeapon(gun, new Vector3(0, -0.09, -0.02), scale);
    }
    assert.equal(handler.detached, undefined);
    handler.driveCamera(camera);
    const [front, rear] = ["sight_front", "sight_rear"].map((name) =>
      gun.getObjectByName(name).getWorldPosition(new Vector3()),
    );
    assertNear(front.clone().sub(rear).applyQuaternion(camera.quaternion.clone().invert()).z, -0.435 * scale, 1e-5);
    for (const sight of [front, rear]) assertNear(sight.project(camera).setZ(0).length(), 0, 1e-4);
  }
});

test("new settings keep the state and the input, and refused ones change nothing", async () => {
  const handler = new WeaponHandler(await load(), { weapons: [steady], rig });
  handler.input.camera.lookRight = 90;
  handler.input.gun.trigger = true;
  handler.update(0.25);
  assert.throws(() => handler.configure({ weapons: [{ magazine: { size: -1 } }], rig }), /magazine\.size/);
  handler.configure({
    weapons: [{ ...steady, spray: { points_deg: [[0, 30]] }, fire_modes: [{ spread: { cone_deg: 0 } }] }],
    rig,
  });
  assert.equal(handler.update(0.1).gun.ammo, 26);
  const { direction } = handler.pelletRay(handler.shooter.nextEvent().shot, 0, new Ray());
  assertNear(direction.distanceTo(new Vector3(-Math.sqrt(3) / 2, 0.5, 0)), 0, 1e-6);
  handler.reset();
  assert.equal(handler.update(0.01).gun.ammo, 29);
});

const SPOILERS = {
  "a root at scale 0": ({ root }) => root.scale.setScalar(0),
  "a parent at scale 0": ({ root }) => root.parent.scale.setScalar(0),
  "a flattened parent": ({ root }) => root.parent.scale.setY(0),
  "a parent too small for floats": ({ root }) => root.parent.scale.setScalar(1e-40),
  "a parent that is nowhere": ({ root }) => root.parent.position.setX(NaN),
  "a joint that isn't finite": (character) => character.joint("hips").scale.setScalar(NaN),
};

for (const [what, spoil] of Object.entries(SPOILERS)) {
  test(`with ${what}, the gun fires as ever, the aim is flagged, and it recovers`, async () => {
    const handlers = [];
    for (const character of [await load(), await load()]) {
      new Group().add(character.root);
      handlers.push(new WeaponHandler(character, { weapons: [steady], rig, clips: [], onWarning() {} }));
    }
    const [{ character, result }] = handlers;
    spoil(character);
    const [spoilt, sound] = handlers.map((handler) => {
      Object.assign(handler.input, { hasLocomotion: true }).gun.trigger = true;
      handler.input.camera.lookRight = 20;
      run(handler, 1);
      const { gun, camera } = handler.result.toJSON();
      return { gun, camera, hash: handler.shooter.gunHash };
    });
    assert.ok(sound.gun.ammo < steady.magazine.size - 3);
    assert.deepEqual(spoilt, sound);
    assert.ok(result.aim.flags & AimFlag.limits && !(result.aim.flags & AimFlag.onTarget));
    for (const object of [character.root.parent, character.root, character.joint("hips")]) object.scale.setScalar(1);
    character.root.parent.position.setX(0);
    handlers[0].input.gun.trigger = false;
    run(handlers[0], 3);
    assert.ok(result.aim.flags & AimFlag.onTarget);
  });
}

test("a stretched body, or a viewmodel of no size, isn't on target", async () => {
  for (const [given, height, flag] of [
    [rig, 1.3, AimFlag.unevenScale],
    [viewmodel, 0, AimFlag.badInput],
  ]) {
    const character = await load();
    new Group().add(character.root).scale.setY(height);
    const handler = new WeaponHandler(character, { weapons: [steady], rig: given });
    handler.input.camera.lookUp = 20;
    run(handler, 2);
    assert.equal(handler.result.aim.flags & (flag | AimFlag.onTarget), flag);
  }
});

test("a scaled body's target is in the world's metres, and a camera may have a parent", async () => {
  const character = await load();
  character.root.scale.setScalar(2);
  const handler = new WeaponHandler(character, { weapons: [steady], rig });
  handler.eye.set(1, 3, -4);
  Object.assign(handler.input.camera, { lookRight: 30, lookUp: 10, traceDistanceM: 12 });
  run(handler, 0.1);
  const camera = new PerspectiveCamera();
  const boom = new Group().add(camera);
  boom.position.set(5, 6, 7);
  boom.rotation.set(1, 2, 3);
  handler.driveCamera(camera);
  const target = handler.eye.clone().add(handler.result.camera.target);
  assertNear(camera.localToWorld(new Vector3(0, 0, -12)).distanceTo(target), 0, 1e-5);
});

test("debug shapes are those of the next update, for a scaled body that has just moved", async () => {
  const character = await load();
  const handler = new WeaponHandler(character, { weapons: [steady], rig });
  character.root.scale.setScalar(2);
  handler.eye.set(0, 3, -2);
  handler.input.camera.traceDistanceM = 12;
  run(handler, 1);
  character.root.position.x = 0.3;
  const bore = handler.debugShapes(1 / 60).find(({ role }) => role === "forward");
  assert.equal(handler.input.camera.traceDistanceM, 12);
  assert.deepEqual(bore.start.toJSON(), handler.update(1 / 60).aim.muzzle.position.toJSON());
});

test("the up vector, and the states' blend and speed, change in play", async () => {
  const handler = new WeaponHandler(await load(), { weapons: [steady], rig: { ...rig, straighten: 1 } });
  handler.eye.set(0, 1.6, 0);
  run(handler, 2);
  handler.input.up.copy(new Vector3(0.6, 0.8, 0));
  assertNear(handler.update(1 / 60).aim.muzzle.up.x, 0.6, 0.01);
  Object.assign(handler.input, { blendInS: 1, animationSpeed: 0.5 });
  handler.input.gun.trigger = true;
  const { weight, timeS } = handler.update(0.05).animation.fades[1];
  assertNear(weight, 0.05, 1e-6);
  assertNear(timeS, 0.025, 1e-6);
});

test("a reload with no clip is made: the support hand leaves the gun for the belt, and comes back", async () => {
  const character = await load();
  const handler = new WeaponHandler(character, {
    weapons: [{ ...steady, animation: { slots: { reload: { clip: "" } } } }],
    rig,
  });
  handler.eye.set(0, 1.6, 0);
  run(handler, 0.1);
  const grip = placeOf(character, "hand_l");
  handler.shooter.state.gun.weapons[0].ammo = 5;
  handler.input.gun.reload = true;
  run(handler, 0.9);
  assertNear(handler.result.letGo, 1, 1e-6);
  assert.ok(grip.y - placeOf(character, "hand_l").y > 0.2);
  const muzzle = handler.seenAt(handler.result.aim.muzzle.position, new Vector3());
  assertNear(muzzle.distanceTo(placeOf(character, "muzzle")), 0, 1e-5);
  run(handler, 1.3);
  assertNear(placeOf(character, "hand_l").distanceTo(grip), 0, 0.01);
});
