// The figures that the display shows, copied from one update's result.
import { AimFlag, coneRadiusPx } from "boresight";
import { Vector3 } from "three";
import type { Picture } from "./picture";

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

export function readoutOf({ player, camera, canvas }: Picture) {
  const { handler, setup, recorder } = player;
  const { gun, zoom, aim, animation, sights } = handler.result;
  const weapon = setup.weapons[gun.weapon];
  const shotsAt = new Vector3().copy(handler.result.camera.direction).add(camera.position).project(camera);
  return {
    weapon,
    trigger: weapon?.fire_modes[gun.fireMode]?.trigger,
    ammo: gun.ammo,
    reserve: gun.reserve,
    progress: gun.action === "ready" ? undefined : gun.actionProgress,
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
      scoped: zoom.scoped,
      conePx: coneRadiusPx(gun.coneDeg, zoom.fovDeg, canvas.clientHeight),
      coneRightPx: (shotsAt.x * canvas.clientWidth) / 2,
      coneDownPx: (-shotsAt.y * canvas.clientHeight) / 2,
    },
  };
}
