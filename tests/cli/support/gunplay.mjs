// Weapons, patterns and directions for the tests of the gunplay commands.

export const weaponFile = (settings) => ({ boresight: 1, kind: "weapon", ...settings });
export const patternFile = (points_deg, more) => ({ boresight: 1, kind: "pattern", points_deg, ...more });

export const radians = (degrees) => (degrees * Math.PI) / 180;

/** The forward, right and up parts of straight ahead, once it is turned by a yaw and a pitch. */
export function direction([yaw, pitch]) {
  const level = Math.cos(radians(pitch));
  return [level * Math.cos(radians(yaw)), level * Math.sin(radians(yaw)), Math.sin(radians(pitch))];
}

/** From the chord, which keeps small angles. */
export const degreesBetween = (a, b) => (Math.asin(Math.hypot(...a.map((part, i) => part - b[i])) / 2) * 360) / Math.PI;
