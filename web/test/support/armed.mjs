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
