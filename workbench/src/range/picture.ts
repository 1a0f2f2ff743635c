// Draws the range: the world, then in first person the viewmodel over it, with a projection of its own.
import { CircleGeometry, PerspectiveCamera, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import { RANGE_RADIUS_M, traceToward } from "./course";
import { Flash, Hits, Tracers } from "./effects";
import type { Pellet, Player } from "./player";
import { createLights, createScenery, createShadow } from "./scenery";
import { UP } from "./walker";

export class Picture {
  readonly camera = new PerspectiveCamera(undefined, 1, 0.1, 8 * RANGE_RADIUS_M);
  readonly viewmodelCamera = new PerspectiveCamera(undefined, 1, 0.02, 5);
  readonly hits = new Hits();
  readonly tracers = new Tracers();
  readonly #flash = new Flash();
  readonly #shadow = createShadow(new CircleGeometry(0.38, 24));
  readonly #world = createScenery().add(this.hits.mesh, this.tracers.mesh, this.#shadow);
  readonly #viewmodel = new Scene().add(createLights());
  readonly #renderer = Object.assign(new WebGLRenderer({ antialias: true }), { autoClear: false });
  readonly #size = new Vector2();
  #lastShot = -1;

  constructor(readonly player: Player) {}

  get canvas(): HTMLCanvasElement {
    return this.#renderer.domElement;
  }

  addPellet({ shot, ray, impact }: Pellet, nowS: number): void {
    const { handler } = this.player;
    if (shot.burstCount === 1 && shot.index !== this.#lastShot) this.hits.startBurst();
    this.#lastShot = shot.index;
    if (impact) this.hits.add(impact);
    const muzzle = handler.seenAt(handler.result.aim.muzzle.position, new Vector3());
    this.tracers.add(muzzle, impact?.point ?? ray.at(RANGE_RADIUS_M, new Vector3()), nowS);
  }

  draw(nowS: number): void {
    const { handler, setup } = this.player;
    this.#fitCanvas();
    this.#showFigure();
    this.tracers.show(nowS);
    handler.driveCamera(this.camera);
    handler.driveViewmodelCamera(this.viewmodelCamera);
    this.#renderer.clear();
    this.#renderer.render(this.#world, this.camera);
    if (!setup.firstPerson || handler.result.zoom.scoped) return;
    this.#renderer.clearDepth();
    this.#renderer.render(this.#viewmodel, this.viewmodelCamera);
  }

  #fitCanvas(): void {
    const { clientWidth, clientHeight } = this.canvas;
    const size = new Vector2(clientWidth, clientHeight).multiplyScalar(Math.min(devicePixelRatio, 2)).floor();
    if (size.equals(this.#size) || size.x * size.y === 0) return;
    this.#size.copy(size);
    this.#renderer.setSize(size.x, size.y, false);
    this.camera.aspect = this.viewmodelCamera.aspect = size.x / size.y;
  }

  #showFigure(): void {
    const { figure, handler, setup, walker } = this.player;
    const { root } = figure.character;
    const scene = setup.firstPerson ? this.#viewmodel : this.#world;
    if (root.parent !== scene) scene.add(root);
    const ground = traceToward(walker.position.clone().add(UP), walker.position);
    this.#shadow.position.copy(ground?.point ?? walker.position).y += 0.002;
    this.#shadow.visible = !setup.firstPerson;

    const { gun } = handler.result;
    const weapon = setup.weapons[gun.weapon];
    if (!weapon) return;
    const muzzle = figure.muzzleOf(figure.gunFor(weapon, gun.weapon));
    this.#flash.show(muzzle, gun.sinceShotS, this.#lastShot);
  }
}
