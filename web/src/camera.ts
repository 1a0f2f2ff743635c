// The camera by itself: look input and a spray go in; the view, with its recoil, and the weapon's target come out.
import * as C from "./generated/structs.js";
import { core, direct } from "./memory.js";
import { Stateful } from "./stateful.js";
import { assign, type Values } from "./struct.js";

/** Clears the input that lasts for one update. */
export function clearCameraEvents(input: C.CameraInput): void {
  const { flinchDeg } = input;
  input.lookRight = input.lookUp = flinchDeg.yaw = flinchDeg.pitch = 0;
  input.teleported = false;
}

/** One player's. Its `state` has the look's yaw and pitch, which a game may set. */
export class Camera extends Stateful<C.CameraState> {
  readonly input = this.arena.struct(C.CameraInput, core.bore_default_camera_input);
  readonly result = this.arena.struct(C.CameraResult);
  readonly #preview = this.arena.struct(C.CameraResult);

  constructor(options: Values<C.CameraDef> = {}) {
    super(C.CameraState, core.bore_default_camera_state);
    this.create((work) => {
      const def = assign(this.arena.struct(C.CameraDef, core.bore_default_camera_def), options);
      work.attempt((error) => core.bore_camera_check(def.address, error));
      return def.address;
    });
  }

  /** Afterward it clears the input that lasts for one update: the look's movement, a flinch, a teleport and recovery. */
  update(dtS: number): C.CameraResult {
    const { result, state, input } = this;
    direct.bore_camera_update(result.address, this.address, state.address, input.address, dtS);
    clearCameraEvents(input);
    const { recoveredDeg: recovered, afterShotDeg: afterShot } = input;
    recovered.yaw = recovered.pitch = recovered.roll = afterShot.yaw = afterShot.pitch = afterShot.roll = 0;
    input.sprayRestarted = false;
    return result;
  }

  /** What `update` would return, with this frame's rays to trace. It lasts until the next call. */
  preview(dtS: number): C.CameraResult {
    direct.bore_camera_preview(this.#preview.address, this.address, this.state.address, this.input.address, dtS);
    return this.#preview;
  }
}
