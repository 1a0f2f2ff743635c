// Questions about a model's tree of objects.
import type { Object3D } from "three";

/** Whether `object` is `above`, or hangs from it. */
export function holds(above: Object3D, object: Object3D | null): boolean {
  return object !== null && (object === above || holds(above, object.parent));
}

/** Neither the model nor the stage hides it. */
export function isShown(object: Object3D | null): boolean {
  return object === null || (object.visible && object.layers.isEnabled(0) && isShown(object.parent));
}
