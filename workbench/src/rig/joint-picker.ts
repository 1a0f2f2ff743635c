// Shows the skeleton, and lets the pointer pick one of its joints.
import { signal } from "@preact/signals";
import { Mesh, SkinnedMesh, Vector3, type Object3D } from "three";
import { holds, isShown } from "../models/branches";
import type { Figure } from "./figure";
import { Sketch } from "./sketch";
import { picking } from "./state";
import type { Viewport } from "./viewport";

const REACH_PIXELS = 14;
/** A press that moves farther than this is turning the camera. */
const CLICK_PIXELS = 4;
const JOINT_COLOUR = 0x6cb6ff;

interface Dot {
  joint: Object3D;
  position: Vector3;
  name: () => string;
}

/** Of the nearest joint at or above an object. */
function dotHolding(dots: readonly Dot[], object: Object3D | null | undefined): Dot | undefined {
  return object ? (dots.find(({ joint }) => joint === object) ?? dotHolding(dots, object.parent)) : undefined;
}

export class JointPicker {
  /** The name of the joint under the pointer. */
  readonly hovered = signal<string>();
  readonly #viewport: Viewport;
  readonly #sketch = new Sketch(9, 0.9);
  #dots: Dot[] = [];
  /** The meshes that stand for their joints. */
  #props: Object3D[] = [];

  constructor(viewport: Viewport) {
    const { canvas, scene } = (this.#viewport = viewport);
    let pressed: PointerEvent | undefined;
    scene.add(this.#sketch);
    canvas.addEventListener("pointerdown", (event) => (pressed = event));
    canvas.addEventListener("pointermove", (event) => (this.hovered.value = this.#under(event)));
    canvas.addEventListener("click", (event) => {
      const joint = this.#under(event);
      const moved = pressed ? Math.hypot(event.clientX - pressed.clientX, event.clientY - pressed.clientY) : 0;
      if (joint !== undefined && moved <= CLICK_PIXELS) picking.peek()?.take(joint);
    });
  }

  /** Many joints share a place, so only those that can be seen, and could be the one wanted, are offered. */
  show(figure: Figure | undefined): void {
    const { what, below } = picking.value ?? {};
    const character = figure?.body.character;
    const above = below === undefined ? undefined : character?.joint(below);
    const isWeapon = what === "Weapon";
    const isOffered = (joint: Object3D): boolean =>
      isShown(joint) &&
      (!above || holds(above, joint.parent)) &&
      (isWeapon || !figure?.weapons.some((weapon) => holds(weapon, joint)));
    const placeOf = (joint: Object3D): Vector3 => joint.getWorldPosition(new Vector3());
    this.#dots = (character?.joints ?? []).flatMap((joint, index) =>
      character && joint && isOffered(joint)
        ? { joint, position: placeOf(joint), name: () => character.skeleton.reference(index) }
        : [],
    );
    const meshes = isWeapon ? (character?.root.getObjectsByProperty("isMesh", true) ?? []) : [];
    this.#props = meshes.filter((mesh) => mesh instanceof Mesh && !(mesh instanceof SkinnedMesh) && isShown(mesh));
    this.#sketch.redraw((sketch) => {
      for (const { joint, position } of this.#dots) {
        sketch.dot(position, JOINT_COLOUR);
        if (joint.parent && joint.parent !== character?.root)
          sketch.line(placeOf(joint.parent), position, JOINT_COLOUR);
      }
    });
  }

  /** Over a prop, only its own dots come before it. Where a prop's dot and a bone's coincide, the prop is meant. */
  #under(event: MouseEvent): string | undefined {
    const nearest = (dots: Dot[]): Dot | undefined => this.#viewport.under(event, dots, REACH_PIXELS);
    const prop = dotHolding(this.#dots, this.#viewport.hit(event, this.#props));
    if (prop) return (nearest(this.#dots.filter(({ joint }) => holds(prop.joint, joint))) ?? prop).name();
    const ofProps = this.#props.flatMap((mesh) => dotHolding(this.#dots, mesh) ?? []);
    return nearest([...ofProps, ...this.#dots])?.name();
  }
}
