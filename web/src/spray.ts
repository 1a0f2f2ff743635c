// Spray, the recoil of a burst, as pure functions of the burst count: the shots fired so far.
import { Resource } from "./arena.js";
import type { WarningOptions } from "./errors.js";
import * as C from "./generated/structs.js";
import { core, direct } from "./memory.js";
import { checkOptions } from "./options.js";
import { checkedWeapon, type Draft, type Weapon } from "./settings.js";
import { assign, type Values } from "./struct.js";
import { copyFrame, type FrameLike, type Point } from "./view.js";

export interface SprayOptions extends WarningOptions {
  /** Of the frames and points; default glTF's. */
  space?: Values<C.Space>;
}

/** One weapon's, which any number of characters may share. What a method returns lasts until its next call. */
export class Spray extends Resource {
  readonly #camera = this.arena.struct(C.CameraDef, core.bore_default_camera_def);
  readonly #aim = this.arena.struct(C.Frame);
  readonly #point = this.arena.struct(C.Vec3);
  readonly #offset = this.arena.struct(C.Angles);
  readonly #direction = this.arena.struct(C.Vec3);
  readonly #target = this.arena.struct(C.Vec3);
  readonly #view = this.arena.struct(C.Frame);

  constructor(weapon: Draft<Weapon>, options: SprayOptions = {}) {
    super();
    this.create((work) => {
      checkOptions(options, { space: true, onWarning: true });
      // The core checks a space as part of a camera.
      assign(this.#camera, { space: options.space });
      work.attempt((error) => core.bore_camera_check(this.#camera.address, error));
      const { spray } = checkedWeapon(work, weapon, options);
      if (spray.file) {
        throw new RangeError(`spray.file is "${spray.file}". Read it with Pattern.read, and give its points instead.`);
      }
      return this.arena.duplicate(C.SprayDef, spray).address;
    });
  }

  /** In degrees, as a Camera's `input.sprayDeg` takes it. */
  offset(burstCount: number): C.Angles {
    direct.bore_spray_offset(this.#offset.address, this.address, burstCount);
    return this.#offset;
  }

  /** The unit direction in which `aim` points once it is sprayed. */
  direction(burstCount: number, aim: FrameLike): C.Vec3 {
    const { address } = copyFrame(this.#aim, aim);
    direct.bore_spray_direction(this.#direction.address, this.address, burstCount, this.#camera.space.address, address);
    return this.#direction;
  }

  /** `target` turned about `aim`, at the same distance from it. */
  target(burstCount: number, aim: FrameLike, target: Point): C.Vec3 {
    const { address } = copyFrame(this.#aim, aim);
    const { space } = this.#camera;
    this.#point.copy(target);
    direct.bore_spray_target(
      this.#target.address,
      this.address,
      burstCount,
      space.address,
      address,
      this.#point.address,
    );
    return this.#target;
  }

  /** `camera` turned, at the same position. */
  camera(burstCount: number, camera: FrameLike): C.Frame {
    const { address } = copyFrame(this.#aim, camera);
    direct.bore_spray_camera(this.#view.address, this.address, burstCount, this.#camera.space.address, address);
    return this.#view;
  }
}
