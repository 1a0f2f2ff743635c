// The gun, camera, zoom, spray, spread, reticle and states, each alone: against a shooter, or against their formulas.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Ads, AnimationStates, Camera, Gun, Loadout, NO_WEAPON, Reticle, Shooter, Spray, Spread } from "boresight";
import { ease, fovAtAspect, fovFromAspect, fovFromVertical, fovMagnification } from "boresight";
import { frameFromModel, frameToModel, frameTurn, Weapon, Zoom } from "boresight";
import { MathUtils } from "three";
import { eventsOf, loadout, weapons } from "./support/armed.mjs";
import { play } from "./support/script.mjs";

const { degToRad, radToDeg } = MathUtils;
const FRAME_S = 1 / 60;
const AHEAD = { position: { x: 1, y: 2, z: 3 }, forward: { x: 0, y: 0, z: 1 }, up: { x: 0, y: 1, z: 0 } };

/** To within the rounding of a float or two. */
function assertNear(actual, expected) {
  const numbers = typeof actual === "number" ? [actual] : Object.values(actual.toJSON());
  [expected].flat().forEach((value, i) => {
    assert.ok(Math.abs(numbers[i] - value) <= 1e-6 * Math.max(1, Math.abs(value)), `${numbers}, not ${expected}`);
  });
}

test("a gun, zoom, camera and states, wired by hand, give a shooter's results", () => {
  // Only the shooter stretches a clip to a reload or to each of its rounds, and only it makes motions.
  const plain = weapons.map((weapon) => ({
    ...weapon,
    magazine: { ...weapon.magazine, by_round: {} },
    animation: { ...weapon.animation, stretch_reload: false, make_motions: false },
  }));
  const carried = new Loadout({ weapons: plain });
  const shooter = new Shooter(carried);
  const [gun, zoom, camera, states] = [new Gun(carried), new Zoom(), new Camera(), new AnimationStates(plain)];
  const seen = new Set();
  for (let frame = 0; frame < 700; frame++) {
    const expected = play(shooter, frame).toJSON();
    const buttons = shooter.input.gun.toJSON();
    Object.assign(gun.input, buttons, { seed: 0n, reload: frame % 400 === 140 });
    const fired = gun.update(FRAME_S);
    assert.deepEqual(fired.toJSON(), expected.gun);
    assert.deepEqual(eventsOf(gun), eventsOf(shooter));
    assert.deepEqual(zoom.update(gun.state.ads).toJSON(), expected.zoom);

    Object.assign(camera.input, { zoomSensitivity: zoom.result.sensitivity, sprayAgeS: fired.sinceSprayS });
    camera.input.lookRight += (frame % 7) - 3;
    camera.input.sprayDeg.copy(fired.sprayDeg);
    camera.input.recoveredDeg.copy(fired.recoveredDeg);
    camera.input.sprayRestarted = fired.shotCount > 0 && fired.shotCount >= fired.burstCount;
    assert.deepEqual(camera.update(FRAME_S).toJSON(), expected.camera);

    states.input.shots += fired.sinceShotS >= 0 ? fired.shotCount : 0;
    Object.assign(states.input, {
      weapon: fired.weapon,
      holstering: fired.action === "holstering",
      reloading: fired.action.startsWith("reloading"),
      magazineEmpty: fired.action === "reloading_empty",
      cycling: fired.action === "cycling",
      cycleLeftS: fired.action === "cycling" ? (1 - fired.phaseProgress) * fired.phaseS + FRAME_S : 0,
      equipped: fired.action !== "equipping",
      sinceShotS: fired.sinceShotS,
      ads: fired.aiming,
      moving: buttons.speedMps > 0,
    });
    assert.deepEqual(states.update(FRAME_S).toJSON(), expected.animation);
    seen.add(states.result.state);
  }
  assert.equal(gun.gunHash, shooter.gunHash);
  for (const state of ["fire", "reload", "ads_enter"]) assert.ok(seen.has(state), state);
});

test("a server's gun judges a shooter's claims, and rolls back", () => {
  const [client, server] = [new Shooter(loadout), new Gun(loadout)];
  assert.notEqual(server.judge({ shot: {} }).verdict, "accepted");
  client.input.gun.trigger = server.input.trigger = true;
  const saved = server.saveState();
  client.update(2);
  server.update(2);
  const [first, second] = eventsOf(client).filter(({ type }) => type === "shot");
  assert.equal(server.judge({ shot: first.shot, pellets: [loadout.pellet(first.shot, 0)] }).verdict, "accepted");
  assert.equal(server.judge({ shot: { ...second.shot, coneDeg: 0 } }).verdict, "wrong_spread");
  server.loadState(saved);
  assert.equal(server.state.timeS, 0);
  assert.throws(() => server.loadState(client.saveState()), { name: "BoresightError" });
});

test("a shooter takes modifiers, and picks another weapon up into a slot", () => {
  const before = new Shooter(new Loadout({ weapons: [Weapon.builtIn("rifle")] }));
  before.input.modifiers.rate = 1;
  before.input.gun.trigger = true;
  assert.equal(before.update(0.5).gun.shotCount, 10);

  const after = new Shooter(new Loadout({ weapons: [Weapon.builtIn("shotgun")] }));
  after.copyState(before);
  assert.throws(() => after.pickUp(1), RangeError);
  after.pickUp(0);
  assert.equal(after.update(0.1).gun.action, "equipping");
  assert.equal(after.result.gun.ammo, 6);
  after.input.gun.trigger = true;
  after.update(0.5);
  assert.deepEqual(
    eventsOf(after).map(({ type }) => type),
    ["shot", "cycle_start"],
  );
});

test("a camera turns by its input once, up to its own limit of pitch", () => {
  const camera = new Camera({ maxPitchUpDeg: 30 });
  Object.assign(camera.input, { lookRight: 90, lookUp: 50 });
  camera.update(FRAME_S);
  const saved = camera.saveState();
  camera.input.lookRight = 20;
  assert.equal(camera.preview(FRAME_S).lookDeg.yaw, 110);
  camera.input.lookRight = 0;
  assertNear(camera.update(FRAME_S).view.forward, [-Math.cos(degToRad(30)), 0.5, 0]); // glTF's right is -X.
  camera.reset();
  assert.equal(camera.state.yawDeg, 0);
  camera.loadState(saved);
  assert.equal(camera.state.yawDeg, 90);
});

test("the ADS alpha takes its weapon's times, and zooms to its angle", () => {
  const ads = new Ads([{}, { ads: { fov_deg: 50, in_s: 0.25, out_s: 0.5 } }]);
  const zoom = new Zoom();
  zoom.input.baseFovDeg = 100;
  assert.equal(ads.update(0, true, 1).alpha, 0, "the first weapon has no sights");
  assertNear(ads.update(1, true, 0.125).alpha, 0.5);
  assertNear(zoom.update(ads.update(1, true, 0.125)).fovDeg, 50);
  assertNear(zoom.result.magnification, Math.tan(degToRad(50)) / Math.tan(degToRad(25)));
  assertNear(ads.update(NO_WEAPON, true, 0.125).alpha, 0.75);
  assert.throws(() => ads.update(2, true, 0), RangeError);
});

test("a spray turns an aim by its point, in any space", () => {
  const weapon = {
    spray: {
      points_deg: [
        [0, 0],
        [30, 0],
        [0, 60],
      ],
    },
  };
  const spray = new Spray(weapon);
  const cos30 = Math.sqrt(3) / 2;
  assertNear(spray.offset(2), [30, 0, 0]);
  assertNear(spray.direction(2, AHEAD), [-0.5, 0, cos30]);
  assertNear(spray.target(3, AHEAD, { x: 1, y: 2, z: 7 }), [1, 2 + 4 * cos30, 5]);
  assertNear(spray.camera(3, AHEAD).up, [0, 0.5, -cos30]);
  assertNear(new Spray(weapon, { space: { right: "positive_x" } }).direction(2, AHEAD), [0.5, 0, cos30]);
});

test("a spread blends its cone with speed, and gives a gun's pellets", () => {
  const spread = { cone_deg: 2, moving_cone_deg: 6, moving_speed_mps: 4, crouched_multiplier: 0.5 };
  const weapon = { fire_modes: [{}, { pellets: 8, spread }] };
  const alone = new Spread(weapon, { fireMode: 1 });
  Object.assign(alone.input, { speedMps: 2, crouched: true });
  assertNear(alone.coneDeg, 2);

  const gun = new Gun(new Loadout({ weapons: [weapon] }));
  const seed = 2n ** 63n + 5n;
  Object.assign(gun.input, { trigger: true, fireMode: 1, speedMps: 2, crouched: true, seed });
  gun.update(0.25);
  const shots = eventsOf(gun).filter(({ type }) => type === "shot");
  assert.equal(shots.length, 3);
  for (const { shot } of shots) {
    for (let pellet = 0; pellet < shot.pellets; pellet++) {
      assertNear(alone.pellet(seed, shot.index, pellet), Object.values(gun.loadout.pellet(shot, pellet).toJSON()));
    }
  }
});

test("a reticle blooms to its cap, and decays", () => {
  const reticle = new Reticle({ reticle: { bloom_per_shot: 30, bloom_max: 50, bloom_decay_per_s: 100 } });
  reticle.addShot();
  reticle.addShot();
  reticle.update(0.1);
  assertNear(reticle.size(2), 2 * 12.5 + 40);
  assertNear(reticle.bloomTimes(600), [50 / (300 - 100), 0.5]);
});

test("the states play a matched clip for its own length", () => {
  const clips = [
    { name: "Armature|WeaponIdle", durationS: 2 },
    { name: "Look", durationS: 0.5 },
  ];
  const states = new AnimationStates([{ animation: { slots: { inspect: { clip: "Look" } } } }], { clips });
  const playing = ({ fades, fadeCount }) => states.clipOf(fades[fadeCount - 1]);
  assert.equal(playing(states.update(0.25)), clips[0]);
  states.input.inspect = true;
  assert.equal(playing(states.update(0.4)), clips[1]);
  assert.equal(states.result.finished, false);
  assert.equal(states.update(0.2).finished, true);
  states.input.weapon = NO_WEAPON;
  assert.equal(playing(states.update(1)), undefined);
});

test("the plain functions follow their formulas", () => {
  const widened = (deg, ratio) => radToDeg(2 * Math.atan(Math.tan(degToRad(deg / 2)) * ratio));
  assertNear(fovFromVertical(60), widened(60, 16 / 9));
  assertNear(fovAtAspect(90, 4 / 3), widened(90, 0.75));
  assertNear(fovFromAspect(90, 4 / 3), widened(90, 1 / 0.75));
  assertNear(fovMagnification(90, 60), Math.sqrt(3));
  assertNear(ease("cubic_in", 0.5), 0.125);
  const turned = frameTurn(AHEAD, { yaw: 90, pitch: 0, roll: 0 });
  assertNear(frameToModel(turned, { forward: 1, right: 2, up: 3 }), [-1, 3, -2]);
  assertNear(frameFromModel(turned, { x: -1, y: 3, z: -2 }), [1, 2, 3]);
});

test("a setting is read by its key", () => {
  assert.equal(Weapon.get({ magazine: { size: 12 } }, "magazine.size"), 12);
  assert.deepEqual(Weapon.get(weapons[1], "fire_modes"), weapons[1].fire_modes);
  assert.throws(() => Weapon.get({}, "magazin"), { status: "not_found", message: /magazine/ });
});

test("a shooter's debug shapes start at the muzzle that its next update gives", () => {
  const shooter = new Shooter(loadout);
  for (let frame = 0; frame < 90; frame++) play(shooter, frame);
  const bore = shooter.debugShapes(FRAME_S).find(({ role }) => role === "forward");
  assert.deepEqual(bore.start.toJSON(), shooter.update(FRAME_S).aim.muzzle.position.toJSON());
  assert.deepEqual(new Shooter(new Loadout({ weapons })).debugShapes(FRAME_S), []);
});
