// The figures that the display shows, copied from one update's result.
import { AimFlag, coneRadiusPx } from "boresight";
import { Vector3, type Vector3Like } from "three";
import type { Picture } from "./picture";
import type { Player } from "./player";

/** Why the weapon isn't simply on its target, the most telling first. */
const AIM_NOTES: readonly (readonly [flag: number, note: string])[] = [
  [AimFlag.blocked, "blocked"],
  [AimFlag.drawnBack, "drawn back"],
  [AimFlag.angleLimited, "at its limit"],
  [AimFlag.rateLimited, "turning"],
  [AimFlag.locked, "clip playing"],
  [AimFlag.tooClose, "too close"],
  [AimFlag.outOfReach, "out of reach"],
  [AimFlag.strained, "strained"],
  [AimFlag.settling, "settling"],
  [AimFlag.onTarget, "on target"],
  [AimFlag.inMotion, "plus motion"],
];

export type Readout = ReturnType<typeof readoutOf>;

export function readoutOf({ handler, setup, recorder, isScoped }: Player, { camera, canvas }: Picture) {
  const { gun, zoom, aim, animation, sights } = handler.result;
  const weapon = setup.weapons[gun.weapon];
  const fromCentrePx = (direction: Vector3Like): [right: number, down: number] => {
    const { x, y } = new Vector3().copy(direction).add(camera.position).project(camera);
    return [(x * canvas.clientWidth) / 2, (-y * canvas.clientHeight) / 2];
  };
  return {
    weapon,
    trigger: weapon?.fire_modes[gun.fireMode]?.trigger,
    ammo: gun.ammo,
    reserve: gun.reserve,
    progress: gun.action === "ready" ? undefined : gun.actionProgress,
    breath: weapon?.scope.sway_deg.some(Boolean) && (gun.aiming || gun.breath < 1) ? gun.breath : undefined,
    winded: gun.winded,
    state: animation.state,
    coneDeg: gun.coneDeg,
    fovDeg: zoom.fovDeg,
    magnification: zoom.magnification,
    errorDeg: aim.errorDeg,
    aimNote: AIM_NOTES.find(([flag]) => aim.flags & flag)?.[1],
    recordedS: recorder?.durationS,
    reticle: {
      size: gun.reticle,
      opacity: setup.firstPerson ? 1 - sights : 1,
      scoped: isScoped,
      conePx: coneRadiusPx(gun.coneDeg, zoom.fovDeg, canvas.clientHeight),
      coneAtPx: fromCentrePx(handler.result.camera.direction),
      atPx: setup.freeAim ? fromCentrePx(handler.result.camera.poseDirection) : [0, 0],
    },
  };
}
