// The character on the stage: animated by three.js's mixer and aimed by the package, as a game would have it.
import type { DebugShape, Mount, Rig } from "boresight";
import { WeaponAim } from "boresight/three";
import { AnimationMixer, LoopOnce, Mesh, Texture, type AnimationClip, type Object3D, type Vector3 } from "three";
import type { Model } from "../models/models";
import { showAllBut, sparesAmong, weaponJointsOf } from "../models/own-weapons";

export interface Moment {
  clip: AnimationClip | undefined;
  timeS: number;
  /** On the stage. */
  target: Vector3;
  weight: number;
  sights: number;
  /** Which one: 0 is the main one. */
  sight: number;
  /** Since the last moment, while a clip plays. Without it, springs are settled. */
  dtS?: number;
}

/** three.js uploads them again if the model comes back. */
function freeGraphics(object: Object3D): void {
  if (!(object instanceof Mesh)) return;
  const { geometry, material } = object as Mesh;
  geometry.dispose();
  for (const each of [material].flat()) {
    for (const value of Object.values(each)) if (value instanceof Texture) value.dispose();
    each.dispose();
  }
}

export class Figure {
  aim: WeaponAim | undefined;
  /** The props of the model itself that set-up could aim. */
  readonly weapons: readonly Object3D[];
  readonly #mixer: AnimationMixer;
  #clip: AnimationClip | undefined;
  #holder: Object3D | undefined;

  constructor(
    readonly body: Model,
    readonly gun: Model | undefined,
  ) {
    this.#mixer = new AnimationMixer(body.character.root);
    this.weapons = weaponJointsOf(body).map((joint) => body.character.joint(joint));
  }

  setRig(rig: Rig | undefined, mount: number): void {
    const { character } = this.body;
    const held = rig?.mounts[mount];
    this.aim?.dispose();
    this.aim = undefined;
    this.#holder?.removeFromParent();
    if (!held) return;
    this.aim = new WeaponAim(character, { rig, mount, onWarning: () => undefined });
    if (this.gun && held.attachment.joint) this.#holder = character.attach(this.gun.source, held);
  }

  /** The weapons that aren't the mount's. */
  sparesOf(mount: Mount | undefined): Object3D[] {
    return mount ? sparesAmong(this.weapons, this.body.character, mount) : [];
  }

  /** Returns how many are spare. */
  showWeapons(mount: Mount | undefined, all: boolean): number {
    const spares = this.sparesOf(mount);
    showAllBut(this.weapons, all ? [] : spares);
    return spares.length;
  }

  /** Returns the debug shapes of this pose. */
  pose({ clip, timeS, target, weight, sights, sight, dtS }: Moment): readonly DebugShape[] {
    const { aim } = this;
    aim?.restore();
    this.#animate(clip, timeS);
    if (!aim) return [];
    if (dtS === undefined) aim.reset();
    Object.assign(aim.input, { weight, sights, sight });
    const shapes = aim.debugShapes(target, dtS ?? 0);
    aim.update(target, dtS ?? 0);
    return shapes;
  }

  /** Leaves the models at rest. */
  dispose(): void {
    this.setRig(undefined, 0);
    this.#mixer.stopAllAction();
    for (const model of [this.body, this.gun]) model?.source.scene.removeFromParent().traverse(freeGraphics);
  }

  #animate(clip: AnimationClip | undefined, timeS: number): void {
    if (clip !== this.#clip) this.#mixer.stopAllAction();
    this.#clip = clip;
    if (!clip) return;
    this.#mixer.clipAction(clip).setLoop(LoopOnce, 1).play().time = timeS;
    this.#mixer.update(0);
  }
}
