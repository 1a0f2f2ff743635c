// Updates allocate nothing in JavaScript, once the engine has compiled them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GCProfiler, getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { AimBatch, Aimer, frameToModel, RemoteShooter, Shooter } from "boresight";
import { Character, LookAt, WeaponAim, WeaponHandler } from "boresight/three";
import { Group, PerspectiveCamera, Vector3 } from "three";
import { loadout, solver, weapons } from "./support/armed.mjs";
import { builtIn, load } from "./support/models.mjs";
import { makeParts } from "./support/parts.mjs";
import { mixerFor } from "./support/scene.mjs";
import { mannequinVrm, parseVrm } from "./support/vrm.mjs";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

const FRAME_S = 1 / 60;
const CALLS = 5000;
const MAX_ROUNDS = 40;

const youngBytes = () => getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space").space_used_size;

function repeat(update) {
  for (let frame = 0; frame < CALLS; frame++) update(frame);
}

/** Rounds go on until one is clean. The smallest object is 12 bytes, and measuring costs under one a call. */
function bytesPerCall(update, rounds = MAX_ROUNDS) {
  let least = Infinity;
  for (let round = 0; round < rounds && least >= 1; round++) {
    collectGarbage({ type: "minor" });
    const profiler = new GCProfiler();
    profiler.start();
    const before = youngBytes();
    repeat(update);
    const after = youngBytes();
    if (profiler.stop().statistics.length === 0) least = Math.min(least, (after - before) / CALLS);
  }
  return least;
}

function assertAllocatesNothing(update) {
  const bytes = bytesPerCall(update);
  assert.ok(bytes < 1, `${bytes} bytes a call`);
}

test("the measure sees one small object a call", () => {
  const kept = [];
  assert.ok(bytesPerCall((frame) => (kept[0] = { frame }), 5) >= 12);
});

test("Aimer", () => {
  const aimer = new Aimer(solver);
  assertAllocatesNothing((frame) => {
    aimer.pose.reset();
    aimer.input.target.set((frame % 100) / 30, 1.5, 6.5);
    aimer.update(FRAME_S);
  });
});

test("AimBatch", () => {
  const batch = new AimBatch([new Aimer(solver), new Aimer(solver)]);
  assertAllocatesNothing(() => batch.update(FRAME_S));
});

test("Shooter, with its events and pellets", () => {
  const shooter = new Shooter(loadout);
  const sum = new Float64Array(1);
  assertAllocatesNothing((frame) => {
    shooter.input.gun.trigger = frame % 20 < 10;
    shooter.state.gun.weapons[0].ammo = 5;
    shooter.input.camera.lookRight = (frame % 7) / 4;
    shooter.update(FRAME_S);
    for (let event; (event = shooter.nextEvent()); ) sum[0] += loadout.pellet(event.shot, 0).forward;
  });
  assert.ok(sum[0] > 100);
});

test("Chain, ChainBatch, Limb and Mask", () => {
  const { chain, chainBatch, limb, mask } = makeParts();
  assertAllocatesNothing((frame) => {
    chain.pose.reset();
    chain.input.target.set((frame % 100) / 30, 1.5, 6.5);
    chain.update(FRAME_S);
    chainBatch.update(FRAME_S);
    limb.pose.blend(chain.pose, 0.5);
    mask.layer(limb.pose, chain.pose, 0.5);
    limb.input.goal.set(-0.2, 1.2, (frame % 100) / 300);
    limb.update();
  });
});

test("LookAt", async () => {
  const look = new LookAt(await load(builtIn("mannequin")));
  const target = new Vector3(0.5, 1.5, 6.5);
  assertAllocatesNothing((frame) => {
    target.x = (frame % 100) / 30;
    look.update(target, FRAME_S);
  });
});

test("WeaponAim, with a point to look at and a wall's normal", async () => {
  const aim = new WeaponAim(await load(builtIn("mannequin")));
  const target = new Vector3(0.5, 1.5, 6.5);
  Object.assign(aim, { lookAt: new Vector3(2.5, 1.5, 3.5), wallNormal: new Vector3(0.5, 0, -0.5) });
  assertAllocatesNothing((frame) => {
    target.x = (frame % 100) / 30;
    aim.update(target, FRAME_S);
  });
});

test("Gun, Ads, Zoom, Camera and AnimationStates", () => {
  const { gun, ads, zoom, camera, states } = makeParts();
  const sum = new Float64Array(1);
  assertAllocatesNothing((frame) => {
    gun.input.trigger = frame % 20 < 10;
    gun.state.weapons[0].ammo = 5;
    gun.update(FRAME_S);
    while (gun.nextEvent()) states.input.shots++;
    zoom.update(ads.update(0, frame % 40 < 20, FRAME_S));
    camera.input.sprayDeg.copy(gun.result.sprayDeg);
    camera.update(FRAME_S);
    sum[0] += states.clipOf(states.update(FRAME_S).fades[0]) ? 1 : 0;
  });
  assert.ok(sum[0] > 100);
});

test("Spray and Spread", () => {
  const { spray, spread } = makeParts();
  const aim = { position: new Vector3(0.5, 1.5, 0), forward: new Vector3(0.6, 0, 0.8), up: new Vector3(0, 1, 0) };
  assertAllocatesNothing((frame) => {
    spread.input.earlierShots = frame % 30;
    spray.offset(frame % 30);
    spray.target(frame % 30, aim, spray.direction(frame % 30, aim));
    frameToModel(spray.camera(frame % 30, aim), spread.pellet(7n, frame, 0));
  });
});

test("Reticle", () => {
  const { reticle } = makeParts();
  const sum = new Float64Array(1);
  assertAllocatesNothing(() => {
    reticle.addShot();
    reticle.update(FRAME_S);
    sum[0] += reticle.size(2);
  });
  assert.ok(sum[0] > 100);
});

test("RemoteShooter", () => {
  const [source, remote] = [new Shooter(loadout), new RemoteShooter(loadout)];
  source.update(FRAME_S);
  remote.receive(source.snapshot());
  assertAllocatesNothing(() => remote.update(FRAME_S));
});

for (const holding of [false, true]) {
  test(`WeaponAim, with ${holding ? "a separate gun and a stance" : "its own gun"}`, async () => {
    const options = holding ? { gun: await load(builtIn("pistol")), clip: null } : {};
    const aim = new WeaponAim(await load(builtIn("mannequin")), options);
    const target = new Vector3(0.5, 1.5, 6.5);
    mixerFor(aim.character).update(0.1);
    assertAllocatesNothing((frame) => {
      target.x = (frame % 100) / 30;
      aim.update(target, FRAME_S);
    });
    assert.ok(aim.onTarget);
  });
}

for (const enabled of [false, true]) {
  test(`WeaponHandler and its camera, with a ${enabled ? "viewmodel" : "body"}`, async () => {
    const character = new Character(await load(builtIn("mannequin")));
    const rig = { ...character.proposeRigFor(weapons), viewmodel: { enabled } };
    const [handler, camera] = [new WeaponHandler(character, { weapons, rig }), new PerspectiveCamera()];
    handler.eye.set(0.3, 1.6, -2.5);
    assertAllocatesNothing((frame) => {
      handler.input.camera.lookRight = (frame % 7) - 2; // A fraction would be boxed by this call itself.
      handler.input.gun.trigger = frame % 20 < 10;
      handler.update(FRAME_S);
      handler.driveCamera(camera);
    });
  });
}

test("WeaponAim, with joints that the game has regrouped, frozen or taken away", async () => {
  const aim = new WeaponAim(await load(builtIn("mannequin")));
  const [forearm, gun, hand] = ["forearm_r", "rifle", "hand_l"].map((name) => aim.character.joint(name));
  for (const object of [forearm, gun]) object.parent.add(new Group().add(object));
  aim.character.joint("spine_02").matrixAutoUpdate = false;
  hand.removeFromParent();
  const target = new Vector3(0.5, 1.5, 6.5);
  assertAllocatesNothing((frame) => {
    target.x = (frame % 100) / 30;
    aim.update(target, FRAME_S);
  });
  assert.equal(aim.detached, "hand_l");
});

test("WeaponAim, with a VRM whose normalized bones move", async () => {
  const gltf = await parseVrm(mannequinVrm());
  const aim = new WeaponAim(gltf);
  const hips = gltf.userData.vrm.humanoid.getNormalizedBoneNode("hips");
  const target = new Vector3(0.5, 1.5, 6.5);
  assertAllocatesNothing((frame) => {
    hips.position.x = (frame % 100) / 1000;
    aim.update(target, FRAME_S);
  });
  assert.ok(aim.onTarget);
});
