// The settings of the library's third-person camera, for a character of any size.
import type { WeaponHandlerOptions } from "boresight/three";
import { PERSON, type Build } from "./build";
import { RANGE_RADIUS_M } from "./course";

export const NEAR_PLANE_M = 0.04;
/** Of the sweep that stands for the camera. It holds the near plane's corners on a screen of up to 32:9. */
export const CAMERA_RADIUS_M = 0.11;

/** Up to this magnification the character stays in the picture. Past it, the camera backs off to keep it there. */
export const MOST_MAGNIFIED = 1.7;

/** For a person. The sights bring the camera in behind the shoulder. */
const BOOM_M = { pastTheHead: 0.25, back: 2.1, aside: 0.3, aimedBack: 1.7, aimedAside: 0.05 };
const FREE_AIM_DEG = { freeYawDeg: 12, freePitchDeg: 7 };

/** How far beside the eye the boom starts. */
export function sideOf({ headHalfWidthM, eyeM }: Build): number {
  return headHalfWidthM + (BOOM_M.pastTheHead * eyeM) / PERSON.eyeM;
}

/** The body is as wide as the start of the boom, so no wall comes between them. */
export function halfWidthOf(build: Build): number {
  return sideOf(build) + CAMERA_RADIUS_M + NEAR_PLANE_M / 4;
}

export function cameraFor(build: Build, firstPerson: boolean): WeaponHandlerOptions["camera"] {
  const { pastTheHead, back, aside, aimedBack, aimedAside } = BOOM_M;
  const sideM = sideOf(build);
  const scale = sideM / (PERSON.headHalfWidthM + pastTheHead);
  const boom = {
    sideM,
    offsetM: { forward: -scale * back, right: scale * aside, up: 0 },
    aimedShiftM: { forward: scale * (back - aimedBack), right: scale * (aimedAside - aside), up: 0 },
    marginM: 0,
  };
  return { ...FREE_AIM_DEG, defaultDistanceM: RANGE_RADIUS_M, ...(!firstPerson && { boom }) };
}
