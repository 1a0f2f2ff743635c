// A player's input, frame by frame.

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
