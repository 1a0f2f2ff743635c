// What a player asks of one tick, whether that is the mouse and keys, a gamepad or the drill.

export const NO_INTENT = Object.freeze({
  forward: 0,
  right: 0,
  lean: 0,
  lookRightDeg: 0,
  lookUpDeg: 0,
  trigger: false,
  ads: false,
  /** While aiming, it holds the breath. */
  sprint: false,
  crouch: false,
  jump: false,
  reload: false,
  inspect: false,
  pickUp: false,
  nextFireMode: false,
  nextZoom: false,
  nextSight: false,
  otherShoulder: false,
});

export type Intent = {
  -readonly [K in keyof typeof NO_INTENT]: (typeof NO_INTENT)[K] extends number ? number : boolean;
};
