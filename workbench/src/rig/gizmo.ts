// Lets the pointer choose a handle and drag it.
import { MathUtils, Object3D, Vector3, type BufferGeometry, type Mesh, type MeshBasicMaterial } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import type { Handle, Placement } from "./handles";
import { Sketch } from "./sketch";
import type { Viewport } from "./viewport";

const REACH_PIXELS = 9;
const DOT_PIXELS = 11;
/** In place of three.js's pure red, green and blue, which glare or vanish on a dark stage. */
const AXIS_COLOURS = new Map([
  [0xff0000, 0xff8578],
  [0x00ff00, 0x6fd19a],
  [0x0000ff, 0x6cb6ff],
]);

function soften(part: Object3D): void {
  const { color } = (part as Partial<Mesh<BufferGeometry, MeshBasicMaterial>>).material ?? {};
  color?.set(AXIS_COLOURS.get(color.getHex()) ?? color);
}

/** A gun's points lie in its upright plane, so that is kept to until it is seen nearly edge on: within 20 degrees. */
const LEAST_SIDE_VIEW = Math.sin(MathUtils.degToRad(20));

/** A drag in the screen's own plane would also move a point in depth, where the user can't see it go. */
function planeFacing(camera: Object3D, { position, quaternion }: Placement): "YZ" | "XZ" | "XY" {
  const { x, y, z } = camera.position.clone().sub(position).normalize().applyQuaternion(quaternion.clone().invert());
  if (Math.abs(x) >= LEAST_SIDE_VIEW) return "YZ";
  return Math.abs(y) > Math.abs(z) ? "XZ" : "XY";
}

/** The dot itself can always be dragged, even where an arrow or a plane is seen end on in front of it. */
class Controls extends TransformControls {
  isOverDot = false;
  isFree = false;

  override pointerHover(pointer: PointerEvent | null): void {
    if (this.dragging) return;
    if (!this.isOverDot) super.pointerHover(pointer);
    if (this.isOverDot || this.axis === "XYZ") this.axis = this.isFree ? "XYZ" : planeFacing(this.camera, this.object);
  }
}

export interface GizmoListener<T> {
  onChoose: (handle: T) => void;
  /** `handle` is as it was when the drag began, and `gesture` is the same throughout. */
  onMove: (handle: T, to: Placement, gesture: object) => void;
  onRelease: () => void;
}

export class Gizmo<T extends Handle> {
  readonly controls: Controls;
  readonly #viewport: Viewport;
  readonly #proxy = new Object3D();
  readonly #dots = new Sketch(DOT_PIXELS, 0.8);
  #handles: readonly T[] = [];
  #chosen: T | undefined;
  #gesture = {};

  constructor(viewport: Viewport, { onChoose, onMove, onRelease }: GizmoListener<T>) {
    const { canvas, camera, orbit, scene } = (this.#viewport = viewport);
    const controls = (this.controls = new Controls(camera, canvas));
    controls.getHelper().traverse(soften);
    controls.setSpace("local");
    controls.setSize(0.7);
    // Over the gizmo, which would otherwise hide the dot that it moves.
    this.#dots.renderOrder = 1;
    scene.add(this.#proxy, this.#dots, controls.getHelper());
    controls.addEventListener("change", viewport.redraw);
    controls.addEventListener("objectChange", () => {
      if (this.#chosen) onMove(this.#chosen, this.#proxy, this.#gesture);
      this.#draw();
    });
    controls.addEventListener("dragging-changed", () => {
      orbit.enabled = !controls.dragging;
      this.#gesture = {};
      if (!controls.dragging) onRelease();
    });
    // This comes before the controls hear of an event, so that one press both chooses a dot and starts to drag it.
    const onPointer = (event: PointerEvent): void => {
      const dot = this.#dotUnder(event);
      if (dot && event.type === "pointerdown" && event.button === 0) onChoose(dot);
      controls.isOverDot = dot !== undefined && dot.name === this.#chosen?.name;
      canvas.style.cursor = dot || controls.axis ? "grab" : "";
    };
    canvas.addEventListener("pointerdown", onPointer, { capture: true });
    canvas.addEventListener("pointermove", onPointer, { capture: true });
  }

  /** The handle that is being dragged. */
  get held(): T | undefined {
    return this.controls.dragging ? this.#chosen : undefined;
  }

  show(handles: readonly T[], chosen: T | undefined): void {
    this.#handles = handles;
    if (!this.held) this.#attach(chosen);
    this.#draw();
  }

  dispose(): void {
    this.controls.disconnect();
  }

  #attach(handle: T | undefined): void {
    this.#chosen = handle;
    if (!handle) return void this.controls.detach();
    this.#proxy.position.copy(handle.position);
    this.#proxy.quaternion.copy(handle.quaternion);
    this.controls.isFree = handle.mode === "translate" && handle.isFree === true;
    this.controls.attach(this.#proxy).setMode(handle.mode);
  }

  /** The chosen dot comes first, then the gizmo's own parts, then the other dots. */
  #dotUnder(event: PointerEvent): T | undefined {
    const dots = this.#handles.filter(({ mode }) => mode === "translate");
    const chosen = dots.filter(({ name }) => name === this.#chosen?.name);
    const under = (among: T[]): T | undefined => this.#viewport.under(event, among, REACH_PIXELS);
    return under(chosen) ?? (this.controls.axis ? undefined : under(dots));
  }

  #draw(): void {
    const proxy = this.#proxy;
    const chosen = this.#chosen;
    const placeOf = (handle: T): Placement => (handle.name === chosen?.name ? proxy : handle);
    this.#dots.redraw((sketch) => {
      for (const handle of this.#handles) {
        const { position, quaternion } = placeOf(handle);
        const along = (metres: number): Vector3 => new Vector3(0, 0, metres).applyQuaternion(quaternion).add(position);
        if (handle.mode === "translate") sketch.dot(position, handle.colour);
        // While it is being turned, the line runs back through the barrel too.
        else sketch.line(along(handle.name === chosen?.name ? -handle.lineM : 0), along(handle.lineM), handle.colour);
      }
    });
    this.#viewport.redraw();
  }
}
