// Draws the range: the world, then in first person the viewmodel over it, with a projection of its own.
import type { Slot } from "boresight";
import { CircleGeometry, PerspectiveCamera, Ray, Scene, Vector2, Vector3, WebGLRenderer } from "three";
import { NEAR_PLANE_M } from "./boom";
import { RANGE_RADIUS_M, trace } from "./course";
import { Flash, Hits, Tracers } from "./effects";
import type { Pellet, Player } from "./player";
import { createLights, createScenery, createShadow, createWallFace } from "./scenery";
import { UP } from "./walker";

/** While these take the muzzle lower than at the hip, the viewmodel's camera follows it by this share. */
const GLANCE_SHARES: Partial<Record<Slot, number>> = { reload: 0.9, reload_empty: 0.9, inspect: 0.9 };
const HIP_DEPRESSION_RAD = 0.17;
const KICK_OVER_S = 0.3;

export class Picture {
  readonly camera = new PerspectiveCamera(undefined, 1, NEAR_PLANE_M, 8 * RANGE_RADIUS_M);
  readonly viewmodelCamera = new PerspectiveCamera(undefined, 1, 0.02, 20);
  readonly hits = new Hits();
  readonly tracers = new Tracers();
  readonly #flash = new Flash();
  readonly #shadow = createShadow(new CircleGeometry(0.38, 24));
  readonly #world = createScenery().add(this.hits.mesh, this.tracers.mesh, this.#shadow);
  readonly #viewmodel = new Scene().add(createLights());
  readonly #renderer = Object.assign(new WebGLRenderer({ antialias: true }), { autoClear: false });
  readonly #size = new Vector2();
  #wall: { eyeM: number; face: ReturnType<typeof createWallFace> } | undefined;
  #lastShot = -1;

  get canvas(): HTMLCanvasElement {
    return this.#renderer.domElement;
  }

  addPellet({ shot, ray, impact }: Pellet, { handler }: Player, nowS: number): void {
    if (shot.burstCount === 1 && shot.index !== this.#lastShot) this.hits.startBurst();
    this.#lastShot = shot.index;
    if (impact) this.hits.add(impact);
    const muzzle = handler.seenAt(handler.result.aim.muzzle.position, new Vector3());
    this.tracers.add(muzzle, impact?.point ?? ray.at(RANGE_RADIUS_M, new Vector3()), nowS);
  }

  draw(player: Player, nowS: number): void {
    const { handler, setup, figure } = player;
    this.#fitCanvas();
    this.#ruleWall(figure.build.eyeM);
    this.#showFigure(player);
    this.tracers.show(nowS);
    handler.driveCamera(this.camera);
    handler.driveViewmodelCamera(this.viewmodelCamera);
    if (setup.firstPerson && figure.bodyRig) {
      this.#glanceAtGun(player);
      this.#clearSights(player);
    }
    this.#renderer.clear();
    this.#renderer.render(this.#world, this.camera);
    if (!setup.firstPerson) return;
    this.#renderer.clearDepth();
    this.#renderer.render(this.#viewmodel, this.viewmodelCamera);
  }

  /** A body's clips were made for a head that looks down at a gun that it lowers. */
  #glanceAtGun({ handler }: Player): void {
    const { animation, aim, gun } = handler.result;
    const share = animation.fades
      .slice(0, animation.fadeCount)
      .filter(({ slot }) => handler.shooter.loadout.clipName(gun.weapon, slot) !== undefined)
      .reduce((sum, fade) => sum + fade.weight * (GLANCE_SHARES[fade.slot] ?? 0), 0);
    const muzzle = handler.character.root.localToWorld(new Vector3().copy(aim.aimedMuzzle.position));
    const { y, z } = this.viewmodelCamera.worldToLocal(muzzle);
    this.viewmodelCamera.rotateX(-share * Math.max(Math.atan2(-y, -z) - HIP_DEPRESSION_RAD, 0));
  }

  #clearSights({ handler: { result, input }, figure }: Player): void {
    const { sights, posedWeapon, gun } = result;
    const camera = this.viewmodelCamera;
    const isAtRest = sights === 1 && gun.action === "ready" && (gun.sinceShotS < 0 || gun.sinceShotS > KICK_OVER_S);
    const line = isAtRest ? new Ray(camera.position, camera.getWorldDirection(new Vector3())) : undefined;
    figure.clearSights(`${posedWeapon} ${input.sight}`, sights, line);
  }

  #ruleWall(eyeM: number): void {
    if (this.#wall?.eyeM === eyeM) return;
    this.#wall?.face.removeFromParent().material.map?.dispose();
    this.#wall = { eyeM, face: createWallFace(eyeM) };
    this.#world.add(this.#wall.face);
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

  #showFigure({ figure: { stand, character }, handler, setup, walker, isScoped }: Player): void {
    const { gun, aim } = handler.result;
    const scene = setup.firstPerson ? this.#viewmodel : this.#world;
    if (stand.parent !== scene) scene.add(stand);
    stand.visible = !isScoped;
    const ground = trace(new Ray(walker.position.clone().add(UP), UP.clone().negate()));
    this.#shadow.position.copy(ground?.point ?? walker.position).y += 0.002;
    this.#shadow.visible = !setup.firstPerson && !isScoped;

    character.root.updateWorldMatrix(true, false);
    const muzzle = new Ray(new Vector3().copy(aim.muzzle.position), new Vector3().copy(aim.muzzle.forward));
    this.#flash.show(
      scene,
      muzzle.applyMatrix4(character.root.matrixWorld),
      isScoped ? -1 : gun.sinceShotS,
      this.#lastShot,
    );
  }
}
