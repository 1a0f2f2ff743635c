// The module's memory: who keeps what alive, what is given back, and what happens when it grows.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  AimBatch,
  Aimer,
  AimSolver,
  Clip,
  Loadout,
  memorySize,
  Pattern,
  RemoteShooter,
  Shooter,
  Take,
  Weapon,
} from "boresight";
import { Character, WeaponAim } from "boresight/three";
import { Vector3 } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { core, heapBytes } from "../dist/memory.js";
import { character, loadout, mannequin, rig, solver, weapons } from "./support/armed.mjs";
import { builtIn, load } from "./support/models.mjs";
import { transformsOf } from "./support/scene.mjs";
import { play } from "./support/script.mjs";
import { makeParts, REFUSED_PARTS } from "./support/parts.mjs";

const pistol = await load(builtIn("pistol"));
const quiet = { onWarning() {} };
const copyOfMannequin = () => ({ ...mannequin, scene: clone(mannequin.scene) });

/** Counts what can't be allocated, by filling the memory with the smallest blocks until it grows. */
function bytesInUse() {
  const blockSize = 16;
  const size = memorySize();
  const blocks = [];
  while (memorySize() === size) blocks.push(core.bore_web_allocate(1));
  for (const address of blocks) core.bore_web_release(address);
  return size - blockSize * blocks.length;
}

function scribbleOnFreeMemory() {
  const blocks = Array.from({ length: 4000 }, (_, i) => [8 << i % 9, core.bore_web_allocate(8 << i % 9)]);
  for (const [size, address] of blocks) heapBytes.fill(0xff, address, address + size);
  for (const [, address] of blocks) core.bore_web_release(address);
}

function grow() {
  const before = memorySize();
  core.bore_web_release(core.bore_web_allocate(before));
  assert.ok(memorySize() > before);
}

function makeEverything() {
  const figure = new Character(copyOfMannequin());
  const clips = figure.animations.map((each) => figure.clip(each));
  const ownSolver = new AimSolver(figure.skeleton, rig);
  const aimer = new Aimer(ownSolver);
  const ownLoadout = new Loadout({ weapons, body: { skeleton: figure.skeleton, rig, clips } });
  const [batch, shooter, remote] = [new AimBatch([aimer]), new Shooter(ownLoadout), new RemoteShooter(ownLoadout)];
  return { figure, ownSolver, aimer, ownLoadout, batch, shooter, remote };
}

test("nothing leaks, whether a call succeeds or fails", () => {
  const round = () => {
    const made = makeEverything();
    made.aimer.debugShapes(0);
    play(made.shooter, 0);
    made.remote.receive(made.shooter.snapshot());
    made.shooter.loadState(made.shooter.saveState());
    made.shooter.judge({ shot: {} });
    for (const each of Object.values(made)) each.dispose();
    new WeaponAim(copyOfMannequin(), { gun: clone(pistol.scene), clip: null, ...quiet }).dispose();
    Take.from({ keys: [{ at_s: 1, trigger: true }] });
    Pattern.readCsv(Pattern.writeCsv(Pattern.preset("smg")));
    for (const attempt of [
      () => new Aimer(made.ownSolver),
      () => new Shooter(made.ownLoadout),
      () => new WeaponAim(copyOfMannequin(), { rig: { mounts: [{ muzzle: { joint: "none" } }] } }),
      () => new Loadout({ weapons: [weapons[0], { magazine: { size: -1 } }] }),
      () => Take.from({ keys: [{ at_s: 1 }, { at_s: "x" }] }),
      () => Weapon.read("{"),
    ]) {
      assert.throws(attempt);
    }
  };
  const before = bytesInUse();
  round();
  assert.equal(bytesInUse(), before);
  new Aimer(solver);
  assert.ok(bytesInUse() > before, "the measure sees what isn't disposed");
});

test("no part leaks, whether it is made or refused, nor works once it is disposed", () => {
  const before = bytesInUse();
  const parts = makeParts();
  const [fade] = parts.states.result.fades;
  for (const part of Object.values(parts)) part.dispose();
  for (const [make, message] of REFUSED_PARTS) assert.throws(make, message);
  assert.equal(bytesInUse(), before);
  for (const [name, part] of Object.entries(parts)) assert.throws(() => part.address, /disposed/, name);
  for (const attempt of [() => fade.weight, () => parts.states.update(0), () => parts.spray.offset(1)]) {
    assert.throws(attempt, /disposed/);
  }
});

test("objects may be disposed in any order, and twice", () => {
  const run = ({ shooter, batch, aimer }) => {
    aimer.input.target.set(2, 2, 5);
    batch.update(0.1);
    for (let frame = 0; frame < 40; frame++) play(shooter, frame);
    return [aimer.pose.values.slice(), shooter.pose.values.slice()];
  };
  const made = makeEverything();
  for (const name of ["figure", "ownSolver", "ownLoadout", "aimer", "remote", "figure", "aimer"]) made[name].dispose();
  scribbleOnFreeMemory();
  assert.deepEqual(run(made), run(makeEverything()));
});

test("use after dispose throws, even through a struct that was kept", () => {
  const [aimer, shooter, remote] = [new Aimer(solver), new Shooter(loadout), new RemoteShooter(loadout)];
  const aim = new WeaponAim(copyOfMannequin(), { rig });
  const clip = new Clip(character.skeleton, { name: "", tracks: [] });
  const [{ target }, { gun }, [event], [shape]] = [
    aimer.input,
    shooter.input,
    remote.result.events,
    aimer.debugShapes(0),
  ];
  for (const each of [aimer, shooter, remote, aim, clip]) each.dispose();
  for (const attempt of [
    () => aimer.update(0),
    () => aimer.reset(),
    () => aimer.debugShapes(0),
    () => aimer.pose.values,
    () => target.set(1, 2, 3),
    () => shape.role,
    () => new AimBatch([aimer]),
    () => shooter.update(0),
    () => shooter.nextEvent(),
    () => shooter.saveState(),
    () => shooter.judge({ shot: {} }),
    () => new Shooter(loadout).copyState(shooter),
    () => (gun.trigger = true),
    () => remote.update(0),
    () => remote.receive(new Uint8Array(4)),
    () => event.shot.index,
    () => aim.update(new Vector3(), 0),
    () => clip.sample(0, new Aimer(solver).pose),
  ]) {
    assert.throws(attempt, /disposed/, String(attempt));
  }
});

test("memory may grow between any two calls", () => {
  const run = (interrupt) => {
    const model = copyOfMannequin();
    const [aim, shooter] = [new WeaponAim(model, { rig }), new Shooter(loadout)];
    const { gun } = shooter.result;
    for (let frame = 0; frame < 60; frame++) {
      if (frame % 25 === 20) interrupt();
      play(shooter, frame);
      aim.update(new Vector3(frame / 10, 2, 6), 1 / 60);
    }
    return [transformsOf(model.scene), shooter.pose.values.slice(), gun.toJSON()];
  };
  assert.deepEqual(
    run(grow),
    run(() => {}),
  );
});

test("memory may grow in the middle of a call, even one that was given a view of it", () => {
  const { pose } = new Aimer(solver);
  pose.values.set([4, 5, 6]);
  const before = memorySize();
  const timesS = Float32Array.from({ length: before / 12 }, (_, key) => key);
  const tracks = [
    { joint: 1, channel: "translation", timesS, values: new Float32Array(3 * timesS.length).fill(7) },
    { joint: 2, channel: "translation", timesS: [0], values: pose.values.subarray(0, 3) },
  ];
  const clip = new Clip(character.skeleton, { name: "long", tracks });
  assert.ok(memorySize() > before);
  clip.sample(3, pose);
  assert.deepEqual([...pose.values.subarray(10, 13), ...pose.values.subarray(20, 23)], [7, 7, 7, 4, 5, 6]);
});
