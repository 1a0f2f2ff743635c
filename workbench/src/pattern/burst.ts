// What the core fires through a weapon's spray, for the preview.
import { Loadout, MAX_SPRAY_POINTS, Pattern, Shooter, Weapon, type Offset, type Shot } from "boresight";
import type { Point } from "./edits";

export interface BurstShot {
  /** Where the spray points it. */
  centre: Point;
  coneDeg: number;
  pellets: Point[];
}

/** Shots past a pattern's end, to show that it stays on its last point. */
const TRAILING_SHOTS = 3;

function toPoint({ forward, right, up }: Offset): Point {
  return [Math.atan2(right, forward), Math.atan2(up, Math.hypot(forward, right))].map(
    (angle) => (angle * 180) / Math.PI,
  ) as Point;
}

function lengthOf({ spray, fire_modes }: Weapon): number {
  const pointsPerShot = spray.per_pellet ? (fire_modes[0]?.pellets ?? 1) : 1;
  const lap =
    spray.mode === "cumulative" ? Math.min(spray.max_shots, 100) : Math.ceil(spray.points_deg.length / pointsPerShot);
  return spray.mode === "pattern" && spray.loop
    ? Math.max(2 * lap + Number(spray.first_shot_on_aim), 1)
    : lap + TRAILING_SHOTS;
}

/** Holds the trigger in the first fire mode, whatever the weapon's trigger and magazine, and reads each shot. */
function holdTrigger<T>(weapon: Weapon, aimed: boolean, heldS: number, read: (shot: Shot, from: Loadout) => T): T[] {
  const fire_modes = [{ ...weapon.fire_modes[0], trigger: "auto" as const }];
  const loadout = new Loadout({ weapons: [{ ...weapon, fire_modes, magazine: {}, equip_s: 0 }] });
  const shooter = new Shooter(loadout);
  shooter.input.gun.ads = aimed;
  shooter.update(weapon.ads.in_s);
  shooter.input.gun.trigger = true;
  shooter.update(heldS);

  const shots: T[] = [];
  for (let event; (event = shooter.nextEvent()); ) {
    if (event.type === "shot") shots.push(read(event.shot, loadout));
  }
  shooter.dispose();
  loadout.dispose();
  return shots;
}

/** One unbroken burst. It leaves out a pump or bolt, during which the spray would recover. */
export function fireBurst(weapon: Weapon, aimed: boolean, length = lengthOf(weapon)): BurstShot[] {
  const fire_modes = weapon.fire_modes.map((mode) => ({ ...mode, rounds_per_minute: 60, cycle_s: 0 }));
  return holdTrigger({ ...weapon, fire_modes }, aimed, length, (shot, loadout) => ({
    centre: [shot.sprayDeg.yaw, shot.sprayDeg.pitch],
    coneDeg: shot.coneDeg,
    pellets: Array.from({ length: shot.pellets }, (_, index) => toPoint(loadout.pellet(shot, index))),
  }));
}

/** Whether each shot begins a new burst, however fast the weapon is fired. */
export function recoversBetweenShots(weapon: Weapon): boolean {
  const { rounds_per_minute = 60, cycle_s = 0 } = weapon.fire_modes[0] ?? {};
  const [, second] = holdTrigger(weapon, false, 2 * (60 / rounds_per_minute + cycle_s), (shot) => shot.burstCount);
  return second === 1;
}

/** The points with which a pattern climbs as this cumulative spray does. There are none where they would be too many. */
export function pointsAlongArc({ max_deg, max_shots, easing }: Weapon["spray"]): Point[] {
  if (max_shots > MAX_SPRAY_POINTS) return [];
  const plain = Weapon.from({ spray: { mode: "cumulative", max_deg, max_shots, easing } });
  const centres = fireBurst(plain, false, Math.max(max_shots, 1)).map(({ centre }) => centre);
  return Pattern.from({ points_deg: centres }).points_deg;
}
