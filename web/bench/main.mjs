// Sets the three.js adapter beside CCDIKSolver on the mannequin's two arms, for time and for error.
import { table } from "node:console";
import { cpuUsage } from "node:process";
import { init, Rig } from "boresight";
import { Character, WeaponAim } from "boresight/three";
import { Quaternion, Vector3 } from "three";
import { builtIn, load } from "../test/support/models.mjs";
import { missDeg, mixerFor, targetAt } from "../test/support/scene.mjs";
import { CcdArm } from "./ccd.mjs";

const ROUNDS = 41;
const PASSES_A_ROUND = 4;
const CCD_ITERATIONS = [1, 4, 16, 64, 256];

/** Long enough for the weapon to finish turning. */
const STEP_S = 1;

/** CCD moves nothing else, so the goals that it is given must need nothing else. */
const ARMS_ONLY = {
  "body.spine_share": 0,
  "body.look_share": 0,
  "hips.joint": "",
  "ranges.enabled": false,
  "gaze.enabled": false,
  "clearance.weight": 0,
  "arms.0.clavicle": "",
  "arms.1.clavicle": "",
  "mounts.0.shoulder.enabled": false,
  "mounts.0.cheek.weight": 0,
  "mounts.0.grips.1.slide_m": 0,
};

await init();
const character = new Character(await load(builtIn("mannequin")));
const proposed = character.proposeRigs()[0].rig;
const pared = Object.entries(ARMS_ONLY).reduce((rig, [key, value]) => Rig.set(rig, key, value), proposed);
const armsOnly = new WeaponAim(character, { rig: pared });
const whole = new WeaponAim(character, { rig: proposed });
const arms = proposed.arms.map(({ upper, lower, hand }) => [upper, lower, hand].map((name) => character.joint(name)));
const weapon = character.joint(proposed.mounts[0].muzzle.joint);

mixerFor(character).update(0.3);
character.root.updateMatrixWorld();
const animated = character.joints.map(({ position, quaternion }) => [position.clone(), quaternion.clone()]);
const animate = () =>
  character.joints.forEach(({ position, quaternion }, i) => {
    position.copy(animated[i][0]);
    quaternion.copy(animated[i][1]);
  });
const positionOf = (object) => object.getWorldPosition(new Vector3());
const handsOnWeapon = () => arms.map(([, , hand]) => weapon.worldToLocal(positionOf(hand)));
const grips = handsOnWeapon();

/** Where a hand must go, which CCD can't work out. It gets Boresight's answer, free of charge. */
function goalOf([upper, lower, hand]) {
  const rotation = new Quaternion().copy(upper.quaternion).multiply(lower.quaternion).multiply(hand.quaternion);
  return { position: positionOf(hand), rotation };
}

function ccd(iterations) {
  const solvers = arms.map((joints) => new CcdArm(joints, iterations));
  return ({ goals }) => solvers.forEach((solver, i) => solver.reach(goals[i]));
}

const contenders = [
  { name: "Boresight, arms only", solve: ({ target }) => armsOnly.update(target, STEP_S) },
  { name: "Boresight, as set up", solve: ({ target }) => whole.update(target, STEP_S) },
  ...CCD_ITERATIONS.map((iterations) => ({ name: `CCD, iteration: ${iterations}`, solve: ccd(iterations) })),
];

const cases = Array.from({ length: 11 * 9 }, (_, i) => {
  const target = targetAt(armsOnly, 6 * (i % 11) - 30, 5 * Math.floor(i / 11) - 20, 10);
  armsOnly.update(target, STEP_S);
  return { target, goals: arms.map(goalOf) };
});
armsOnly.restore();

function worstErrors({ solve }) {
  const errors = cases.map((each) => {
    animate();
    solve(each);
    const drifts = handsOnWeapon().map((hand, i) => hand.distanceTo(grips[i]));
    return { aimDeg: missDeg(whole, each.target), driftMm: 1000 * Math.max(...drifts) };
  });
  return {
    aimDeg: Math.max(...errors.map(({ aimDeg }) => aimDeg)),
    driftMm: Math.max(...errors.map(({ driftMm }) => driftMm)),
  };
}

/** In processor time, which other programs disturb less than they do the clock. */
function microsecondsEach({ solve }) {
  animate();
  const start = cpuUsage();
  for (let pass = 0; pass < PASSES_A_ROUND; pass++) cases.forEach(solve);
  const { user, system } = cpuUsage(start);
  return (user + system) / (PASSES_A_ROUND * cases.length);
}

const errors = contenders.map(worstErrors);
const rounds = Array.from({ length: ROUNDS }, () => contenders.map(microsecondsEach));
const times = contenders.map((_, i) => Math.min(...rounds.map((round) => round[i])));
const rounded = (value) => Number(value.toPrecision(2));
table(
  contenders.map(({ name }, i) => ({
    contender: name,
    "µs an update": rounded(times[i]),
    "times the first": rounded(times[i] / times[0]),
    "worst aim, deg": rounded(errors[i].aimDeg),
    "worst hand, mm": rounded(errors[i].driftMm),
  })),
);
