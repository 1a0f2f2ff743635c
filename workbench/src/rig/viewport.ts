// The canvas, its lights, its floor and an orbiting camera. It draws only when asked to.
import { signal } from "@preact/signals";
import {
  Box3,
  Color,
  DirectionalLight,
  GridHelper,
  HemisphereLight,
  MathUtils,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
  type Object3D,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

const FIELD_OF_VIEW_DEG = 35;
const EYE_FIELD_OF_VIEW_DEG = 65;
/** From the character's right, a little ahead and above. */
const VIEW_FROM = new Vector3(-1, 0.28, 0.5).normalize();
/** Leaves room for the gizmo, and for the gun to swing. */
const MARGIN = 1.25;
/** In metres: more than the orbit's rounding moves the camera. */
const SAME_PLACE = 1e-4;
const FLOOR_SQUARES = 16;

export class Viewport {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW_DEG);
  readonly orbit: OrbitControls;
  /** Until the camera is moved away. */
  readonly isAtEye = signal(false);
  /** Is given each drawing to run, so that it can leave things out. */
  drawWith = (draw: () => void): void => draw();
  readonly #eye = new Vector3();
  readonly #floor = new GridHelper(FLOOR_SQUARES, FLOOR_SQUARES, 0x4a5464, 0x353d4a);
  readonly #renderer: WebGLRenderer;
  readonly #resizes = new ResizeObserver(() => this.#resize());
  #frame: number | undefined;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    const lamp = new DirectionalLight(0xffffff, 1.8);
    lamp.position.set(0.5, 0.8, 1);
    this.camera.add(lamp, lamp.target);
    this.scene.background = new Color(0x262c36);
    this.scene.add(new HemisphereLight(0xdfe8ff, 0x4a4540, 1.6), this.camera, this.#floor);
    this.orbit = Object.assign(new OrbitControls(this.camera, canvas), { zoomToCursor: true });
    this.orbit.addEventListener("change", () => {
      if (this.camera.position.distanceTo(this.#eye) > SAME_PLACE) this.isAtEye.value = false;
      this.redraw();
    });
    this.#resize();
    this.#resizes.observe(canvas);
  }

  readonly redraw = (): void => {
    // Picking needs these at once, however late the picture comes.
    this.scene.updateMatrixWorld();
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      this.drawWith(() => this.#renderer.render(this.scene, this.camera));
    });
  };

  /** Puts the floor under a model, and suits the depth range to its size. */
  suit(bounds: Box3): void {
    const size = bounds.max.distanceTo(bounds.min) || 1;
    this.#floor.position.y = bounds.min.y;
    this.#floor.scale.setScalar(10 ** Math.round(Math.log10(size)) / 2);
    Object.assign(this.camera, { near: size / 200, far: size * 200 }).updateProjectionMatrix();
  }

  frame(points: Vector3[]): void {
    const centre = new Box3().setFromPoints(points).getCenter(new Vector3());
    const right = this.camera.up.clone().cross(VIEW_FROM).normalize();
    const up = VIEW_FROM.clone().cross(right);
    const slope = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW_DEG / 2)) / MARGIN;
    const distances = points.map((point) => {
      const offset = point.clone().sub(centre);
      const spread = Math.max(Math.abs(offset.dot(right)) / this.camera.aspect, Math.abs(offset.dot(up)));
      return offset.dot(VIEW_FROM) + spread / slope;
    });
    this.#look(centre.clone().addScaledVector(VIEW_FROM, Math.max(...distances)), centre, FIELD_OF_VIEW_DEG);
  }

  lookFromEye(eye: Vector3, at: Vector3): void {
    this.#eye.copy(eye);
    this.#look(eye, at, EYE_FIELD_OF_VIEW_DEG);
    this.isAtEye.value = true;
  }

  /** In the window's pixels; undefined behind the camera. */
  onScreen(point: Vector3): Vector2 | undefined {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const { x, y, z } = point.clone().project(this.camera);
    return Math.abs(z) > 1 ? undefined : new Vector2(left + ((1 + x) * width) / 2, top + ((1 - y) * height) / 2);
  }

  /** The nearest of `objects` that the pointer is over. */
  hit({ clientX, clientY }: MouseEvent, objects: Object3D[]): Object3D | undefined {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const caster = new Raycaster();
    const pointer = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    caster.setFromCamera(pointer, this.camera);
    return caster.intersectObjects(objects, false)[0]?.object;
  }

  /** Which of `things` the pointer is nearest, within a reach in pixels. */
  under<T extends { position: Vector3 }>(event: MouseEvent, things: readonly T[], reach: number): T | undefined {
    const pointer = new Vector2(event.clientX, event.clientY);
    return things
      .map((thing) => ({ thing, distance: this.onScreen(thing.position)?.distanceTo(pointer) ?? Infinity }))
      .filter(({ distance }) => distance <= reach)
      .sort((a, b) => a.distance - b.distance)[0]?.thing;
  }

  dispose(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#resizes.disconnect();
    this.orbit.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #look(from: Vector3, at: Vector3, fov: number): void {
    Object.assign(this.camera, { fov }).updateProjectionMatrix();
    this.camera.position.copy(from);
    this.orbit.target.copy(at);
    this.orbit.update();
    this.redraw();
  }

  #resize(): void {
    const [width, height] = [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
    this.#renderer.setPixelRatio(devicePixelRatio);
    this.#renderer.setSize(width, height, false);
    Object.assign(this.camera, { aspect: width / height }).updateProjectionMatrix();
    this.redraw();
  }
}
