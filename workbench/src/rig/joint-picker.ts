// Shows the skeleton, and lets the pointer pick one of its joints.
import { signal } from "@preact/signals";
import type { Character } from "boresight/three";
import { Vector3, type Object3D } from "three";
import { Sketch } from "./sketch";
import { picking } from "./state";
import type { Viewport } from "./viewport";

const REACH_PIXELS = 14;
/** A press that moves farther than this is turning the camera. */
const CLICK_PIXELS = 4;
const JOINT_COLOUR = 0x6cb6ff;

export class JointPicker {
  /** The name of the joint under the pointer. */
  readonly hovered = signal<string>();
  readonly #sketch = new Sketch(9, 0.9);
  #joints: { position: Vector3; name: () => string }[] = [];

  constructor(viewport: Viewport) {
    const { canvas, scene } = viewport;
    const under = (event: MouseEvent): string | undefined => viewport.under(event, this.#joints, REACH_PIXELS)?.name();
    let pressed: PointerEvent | undefined;
    scene.add(this.#sketch);
    canvas.addEventListener("pointerdown", (event) => (pressed = event));
    canvas.addEventListener("pointermove", (event) => (this.hovered.value = under(event)));
    canvas.addEventListener("click", (event) => {
      const joint = under(event);
      const moved = pressed ? Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) : 0;
      if (joint !== undefined && moved <= CLICK_PIXELS) picking.peek()?.take(joint);
    });
  }

  show(character: Character | undefined): void {
    const placeOf = (joint: Object3D): Vector3 => joint.getWorldPosition(new Vector3());
    this.#joints = [];
    this.#sketch.redraw((sketch) =>
      character?.joints.forEach((joint, index) => {
        if (!joint) return;
        const position = placeOf(joint);
        this.#joints.push({ position, name: () => character.skeleton.reference(index) });
        sketch.dot(position, JOINT_COLOUR);
        if (joint.parent && joint.parent !== character.root) sketch.line(placeOf(joint.parent), position, JOINT_COLOUR);
      }),
    );
  }
}
