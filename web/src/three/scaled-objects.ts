// The separate guns that have been scaled since the last update. No pose sets them afresh, as it does a joint.
import { Vector3, type Object3D } from "three";

interface Unscaled {
  position: Vector3;
  scale: Vector3;
}

export class ScaledObjects {
  /** Kept from frame to frame, so that none allocates. */
  readonly #unscaled = new WeakMap<Object3D, Unscaled>();
  readonly #scaled: Object3D[] = [];

  /** Call it before the object changes. */
  note(object: Object3D): void {
    if (this.#scaled.includes(object)) return;
    const unscaled = this.#unscaled.get(object) ?? { position: new Vector3(), scale: new Vector3() };
    unscaled.position.copy(object.position);
    unscaled.scale.copy(object.scale);
    this.#unscaled.set(object, unscaled);
    this.#scaled.push(object);
  }

  restore(): void {
    for (let object; (object = this.#scaled.pop()); ) {
      const { position, scale } = this.#unscaled.get(object) ?? object;
      object.position.copy(position);
      object.scale.copy(scale);
    }
  }
}
