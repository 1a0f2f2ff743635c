// Layers one pose over part of another, such as a weapon's clip over locomotion.
import { Resource } from "./arena.js";
import type { WarningOptions } from "./errors.js";
import { core, direct } from "./memory.js";
import { checkOptions } from "./options.js";
import { rigCodec, type Draft, type Rig } from "./settings.js";
import { checkWholePose, type Pose, type Skeleton } from "./skeleton.js";

/** A weight for each joint. Any number of characters may share it. */
export class Mask extends Resource {
  readonly jointCount: number;

  /** Set-up proposes a `mask` for the upper body, in its rig. */
  constructor(skeleton: Skeleton, mask: Draft<Rig["mask"]>, options: WarningOptions = {}) {
    super();
    checkOptions(options, { onWarning: true });
    this.jointCount = skeleton.jointCount;
    this.create((work) => {
      const { address } = rigCodec.toStruct(work, { mask }, options).rig.mask;
      return work.attempt((error) => core.bore_mask_create(skeleton.address, address, 0, error));
    }, core.bore_mask_destroy);
  }

  /** Changes `pose`, each joint by its weight in the mask times `weight`. */
  layer(pose: Pose, layer: Pose, weight = 1): void {
    checkWholePose("The pose", pose, this.jointCount);
    checkWholePose("The layer", layer, this.jointCount);
    direct.bore_mask_layer(this.address, pose.address, layer.address, weight);
  }
}
