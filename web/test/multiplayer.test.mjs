// Copies of structs, rollback, the server's judgement and remote players.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AimBatch, Aimer, BoresightError, Loadout, RemoteShooter, Shooter, Weapon } from "boresight";
import { body, character, eventsOf, loadout, solver, weapons } from "./support/armed.mjs";
import { play } from "./support/script.mjs";

const sent = (value) => JSON.parse(JSON.stringify(value));

function record(shooter, from, to) {
  return Array.from({ length: to - from }, (_, i) => ({
    result: play(shooter, from + i).toJSON(),
    events: eventsOf(shooter),
    pose: shooter.pose.values.slice(),
    hash: shooter.gunHash,
  }));
}

/** A client and a server that have both just fired their first shot. */
function firstShot() {
  const [client, server] = [new Shooter(loadout), new Shooter(new Loadout({ weapons }))];
  for (let frame = 0; ; frame++) {
    for (const each of [client, server]) {
      each.input.gun.seed = 2n ** 63n + 5n;
      play(each, frame);
    }
    for (let event; (event = client.nextEvent()); ) if (event.type === "shot") return { server, shot: event.shot };
  }
}

test("a copy of a struct is plain, whole, and outlasts the next update", () => {
  const aimer = new Aimer(solver);
  aimer.input.target.set(1, 2, 8);
  aimer.input.setArmWeights(1, 0.5);
  const { target, armWeights } = aimer.input.toJSON();
  assert.deepEqual([target, armWeights.slice(0, 2)], [{ x: 1, y: 2, z: 8 }, [1, 0.5]]);
  const kept = aimer.update(0).toJSON();
  const { x } = aimer.result.muzzle.forward;
  aimer.input.target.x = -5;
  aimer.update(1);
  assert.equal(kept.muzzle.forward.x, x);
  assert.notEqual(aimer.result.muzzle.forward.x, x);
});

test("rolling back replays the same bits, in the same shooter or another", () => {
  const shooter = new Shooter(loadout);
  record(shooter, 0, 110);
  const saved = shooter.saveState();
  const copy = new Shooter(loadout);
  copy.copyState(shooter);
  const expected = record(shooter, 110, 500);
  assert.ok(expected.some(({ events }) => events.some(({ type }) => type === "swap")));
  shooter.loadState(saved);
  assert.deepEqual(record(shooter, 110, 500), expected);
  assert.deepEqual(record(copy, 110, 500), expected);
});

test("state that is damaged, or from other weapons, is refused and changes nothing", () => {
  const shooter = new Shooter(loadout);
  record(shooter, 0, 60);
  const saved = shooter.saveState();
  const other = new Shooter(new Loadout({ weapons: weapons.slice(1) }));
  assert.notEqual(other.loadout.hash, loadout.hash);
  for (const bytes of [saved.slice(1), saved.map((byte, i) => (i === 99 ? ~byte : byte)), other.saveState()]) {
    assert.throws(() => shooter.loadState(bytes), BoresightError);
  }
  assert.deepEqual(shooter.saveState(), saved);
});

test("state carries over to a loadout with fewer weapons", () => {
  const shooter = new Shooter(loadout);
  record(shooter, 0, 500);
  const next = new Shooter(new Loadout({ weapons: weapons.slice(0, 1), body }));
  next.copyState(shooter);
  for (let frame = 0; frame < 200; frame++) assert.equal(play(next, frame).badInput, false);
  assert.equal(next.result.posedWeapon, 0);
  assert.ok(next.pose.values.every(Number.isFinite));
});

test("an aimer rolls back, and gets the same bits in a batch", () => {
  const aimers = Array.from({ length: 7 }, () => new Aimer(solver));
  const clip = character.clip(character.aimingClip);
  const run = (update) => {
    for (let frame = 0; frame < 20; frame++) {
      aimers.forEach(({ pose, input }, i) => {
        pose.reset();
        clip.sample(frame / 60 + i / 7, pose);
        input.target.set(i - 3 + frame / 4, 2, 6);
      });
      update();
    }
    return aimers.map(({ pose, result }) => [pose.values.slice(), result.toJSON()]);
  };
  const singly = () => aimers.forEach((aimer) => aimer.update(1 / 60));
  const fresh = run(singly);
  const saved = aimers.map((aimer) => aimer.saveState());
  const expected = run(singly);
  assert.notDeepEqual(expected, fresh);
  aimers.forEach((aimer, i) => aimer.loadState(saved[i]));
  const batch = new AimBatch(aimers);
  assert.deepEqual(
    run(() => batch.update(1 / 60)),
    expected,
  );
});

test("a server accepts a shot once, whether live or sent as JSON", () => {
  for (const carry of [(claim) => claim, sent]) {
    const { server, shot } = firstShot();
    const claim = carry({ shot, pellets: [loadout.pellet(shot, 0)] });
    assert.deepEqual(loadout.pellet(sent(shot), 0).toJSON(), loadout.pellet(shot, 0).toJSON());
    assert.deepEqual(server.judge(claim), { verdict: "accepted", why: "" });
    assert.notEqual(server.judge(claim).verdict, "accepted");
  }
});

test("a server accepts some of a shotgun's pellets, in one claim or several, and a speed that differs slightly", () => {
  const guns = new Loadout({ weapons: [Weapon.builtIn("shotgun"), Weapon.builtIn("pistol")] });
  const fire = (weapon, speedMps) => {
    const shooter = new Shooter(guns);
    Object.assign(shooter.input.gun, { trigger: true, weapon, speedMps });
    shooter.update(1 / 60);
    return { shooter, shot: eventsOf(shooter)[0].shot };
  };
  const claimOf = (shot, pelletIndices) => ({
    shot,
    pelletIndices,
    pellets: pelletIndices.map((index) => guns.pellet(shot, index).toJSON()),
  });
  const { shooter, shot } = fire(0, 0);
  assert.deepEqual(
    [[6, 0], [3], [0]].map((indices) => shooter.judge(claimOf(shot, indices)).verdict),
    ["accepted", "accepted", "out_of_order"],
  );
  for (const pelletIndices of [[], [1, 2], [1.5], [2 ** 32 + 1]]) {
    assert.throws(() => shooter.judge({ ...claimOf(shot, [1]), pelletIndices }), TypeError);
  }
  const walking = claimOf(fire(1, 3).shot, [0]);
  assert.equal(fire(1, 3.0001).shooter.judge(walking).verdict, "accepted");
  assert.equal(fire(1, 3.1).shooter.judge(walking).verdict, "wrong_spread");
  assert.equal(fire(1, 3.1).shooter.judge(walking, { speedToleranceMps: 0.2 }).verdict, "accepted");
  const indulgent = { ...walking, speedToleranceMps: 9, toleranceDeg: 90 }; // As a cheating client would send it.
  assert.equal(fire(1, 3.1).shooter.judge(indulgent).verdict, "wrong_spread");
});

test("a server says what is wrong with a claim", () => {
  const verdictOf = (change) => {
    const { server, shot } = firstShot();
    const { verdict, why } = server.judge(change(shot.toJSON()));
    assert.match(why, /\w/);
    return verdict;
  };
  assert.equal(
    verdictOf((shot) => ({ shot: { ...shot, seed: 1n } })),
    "wrong_seed",
  );
  assert.equal(
    verdictOf((shot) => ({ shot, pellets: [{ forward: 0, right: 1, up: 0 }] })),
    "wrong_pellet",
  );
  assert.notEqual(new Shooter(loadout).judge({ shot: {} }).verdict, "accepted");
  const { server } = firstShot();
  for (const shot of [
    { address: 8 },
    { toJSON: 1 },
    { index: "1" },
    { sprayDeg: null },
    JSON.parse('{"__proto__":{}}'),
  ]) {
    assert.throws(() => server.judge({ shot }), TypeError);
  }
});

test("a remote player raises each shot once, from snapshots that come late or never", () => {
  const [source, remote] = [new Shooter(loadout), new RemoteShooter(loadout)];
  assert.equal(remote.update(0).waiting, true);
  const [fired, shown] = [[], []];
  const shotsIn = (events) => events.filter(({ type }) => type === "shot").map(({ shot }) => shot.index);
  let late;
  for (let frame = 0; frame < 300; frame++) {
    if (frame > 0 && frame < 240) play(source, frame);
    else {
      source.input.gun.trigger = false;
      source.update(1 / 60);
    }
    fired.push(...shotsIn(eventsOf(source)));
    if (frame % 12 === 3) late = source.snapshot();
    if (frame % 6 === 0) for (const each of [source.snapshot(), late]) if (each) remote.receive(each);
    const { events, eventCount } = remote.update(1 / 60);
    shown.push(...shotsIn(events.slice(0, eventCount)));
  }
  assert.ok(fired.length > 5);
  assert.deepEqual(shown, fired);
  const [ours, theirs] = [source.result.aim, remote.result.shown.aim].map(({ aimedMuzzle }) => aimedMuzzle.forward);
  assert.ok(Math.hypot(ours.x - theirs.x, ours.y - theirs.y, ours.z - theirs.z) < 0.01);
  assert.throws(() => remote.receive(late.slice(1)), BoresightError);
});
