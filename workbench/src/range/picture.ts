// Draws the range: the world, then in first person the viewmodel over it, with a projection of its own.
import type { Slot } from "boresight";
import { CircleGeometry, PerspectiveCamera, Scene, Vector2, Vector3, WebGLRenderer, type Object3D } from "three";
import { RANGE_RADIUS_M, traceToward } from "./course";
import { Flash, Hits, Tracers } from "./effects";
import type { Pellet, Player } from "./player";
import { createLights, createScenery, createShadow } from "./scenery";
import { UP } from "./walker";

/** While these clips take the muzzle lower than at the hip, the viewmodel's camera follows it by this share. */
const GLANCE_SHARES: Partial<Record<Slot, number>> = { reload: 0.9, reload_empty: 0.9, inspect: 0.9, sprint: 0.5 };
const HIP_DEPRESSION_RAD = 0.17;

/** A wall behind the player can push the third-person camera into the head. */
const NEAREST_TO_HEAD_M = 0.45;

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
    const muzzle = this.#muzzleOf(shot.weapon)?.getWorldPosition(new Vector3());
    if (!muzzle) return;
    handler.seenAt(handler.character.root.worldToLocal(muzzle), muzzle);
    this.tracers.add(muzzle, impact?.point ?? ray.at(RANGE_RADIUS_M, new Vector3()), nowS);
  }

  draw(nowS: number): void {
    const { handler, setup } = this.player;
    this.#fitCanvas();
    this.#showFigure();
    this.tracers.show(nowS);
    handler.driveCamera(this.camera);
    handler.driveViewmodelCamera(this.viewmodelCamera);
    this.viewmodelCamera.rotateX(-this.#glanceDown());
    this.#renderer.clear();
    this.#renderer.render(this.#world, this.camera);
    if (!setup.firstPerson || handler.result.zoom.scoped) return;
    this.#renderer.clearDepth();
    this.#renderer.render(this.#viewmodel, this.viewmodelCamera);
  }

  /** The mannequin's clips were made for a body, which looks down at a gun that it lowers. In radians. */
  #glanceDown(): number {
    const { result, rig } = this.player.handler;
    const { fades, fadeCount } = result.animation;
    const share = fades
      .slice(0, fadeCount)
      .reduce((sum, fade) => sum + fade.weight * (GLANCE_SHARES[fade.slot] ?? 0), 0);
    const { y, z } = new Vector3().copy(result.aim.aimedMuzzle.position).sub(new Vector3(...rig.eye.position));
    return share * Math.max(Math.atan2(-y, z) - HIP_DEPRESSION_RAD, 0);
  }

  #fitCanvas(): void {
    const { clientWidth, clientHeight } = this.canvas;
    const size = new Vector2(clientWidth, clientHeight).multiplyScalar(Math.min(devicePixelRatio, 2)).floor();
    if (size.equals(this.#size) || size.x * size.y === 0) return;
    this.#size.copy(size);
    this.#renderer.setSize(size.x, size.y, false);
    for (const camera of [this.camera, this.viewmodelCamera]) {
      camera.aspect = size.x / size.y;
      camera.updateProjectionMatrix();
    }
  }

  #showFigure(): void {
    const { figure, handler, setup, walker } = this.player;
    const { root } = figure.character;
    const scene = setup.firstPerson ? this.#viewmodel : this.#world;
    if (root.parent !== scene) scene.add(root);
    root.visible = setup.firstPerson || handler.eye.distanceTo(this.player.head) > NEAREST_TO_HEAD_M;
    const ground = traceToward(walker.position.clone().add(UP), walker.position);
    this.#shadow.position.copy(ground?.point ?? walker.position).y += 0.002;
    this.#shadow.visible = !setup.firstPerson;

    const { gun } = handler.result;
    const muzzle = this.#muzzleOf(gun.weapon);
    if (muzzle) this.#flash.show(muzzle, gun.sinceShotS, this.#lastShot);
  }

  #muzzleOf(place: number): Object3D | undefined {
    const { figure, setup } = this.player;
    const weapon = setup.weapons[place];
    return weapon && figure.muzzleOf(figure.gunFor(weapon, place));
  }
}
