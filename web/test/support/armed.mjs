// The mannequin with the built-in weapons.
import { AimSolver, init, Loadout, Weapon } from "boresight";
import { Character } from "boresight/three";
import { builtIn, load } from "./models.mjs";

await init();

export const mannequin = await load(builtIn("mannequin"));
export const character = new Character(mannequin);
export const weapons = Weapon.builtInNames().map(Weapon.builtIn);
export const rig = character.proposeRigFor(weapons);
export const body = {
  skeleton: character.skeleton,
  rig,
  clips: character.animations.map((each) => character.clip(each)),
};
export const loadout = new Loadout({ weapons, body });
export const solver = new AimSolver(character.skeleton, rig, { weapon: weapons[0] });

/** Copies of the last update's events. */
export function eventsOf(shooter) {
  const events = [];
  for (let event; (event = shooter.nextEvent()); ) events.push(event.toJSON());
  return events;
}

/** Looks about, fires in bursts, sights, reloads and swaps. The input depends on the frame alone. */
export function play(shooter, frame) {
  const { gun, camera } = shooter.input;
  gun.trigger = frame % 50 < 30;
  gun.ads = frame % 200 > 120;
  gun.reload = frame % 400 === 140;
  gun.weapon = frame % 600 < 400 ? 0 : 1;
  gun.speedMps = frame % 3;
  camera.lookRight = (frame % 7) - 3;
  return shooter.update(1 / 60);
}
