// The common case: aims a model's weapon at a point in the world, after the mixer has animated it.
import { Matrix4, Vector3, type Object3D, type Vector3Like } from "three";
import { Aimer, AimSolver, type SolverOptions } from "../aim.js";
import { Clip } from "../clip.js";
import type * as C from "../generated/structs.js";
import { Rig, type Draft } from "../settings.js";
import { entryOf } from "../struct.js";
import { Character, type HoldOptions, type ProposalOptions } from "./character.js";
import { PoseLink } from "./pose-link.js";
import type { ModelSource } from "./source.js";

export interface WeaponAimOptions extends SolverOptions, ProposalOptions, HoldOptions {
  /** By default, set-up proposes one. */
  rig?: Draft<Rig>;
  /** A separate gun, which is put in the character's hands. */
  gun?: ModelSource;
}

const toModel = new Matrix4();
const point = new Vector3();

function chooseRig(character: Character, options: WeaponAimOptions): Rig {
  if (options.rig) return Rig.from(options.rig, options);
  return (options.gun ? character.proposeHolding(options.gun, options) : character.proposeRigs(options)[0]).rig;
}

export class WeaponAim {
  readonly character: Character;
  readonly rig: Rig;
  readonly #aimer: Aimer;
  readonly #stance: Clip | undefined;
  readonly #link: PoseLink;
  readonly #holder: Object3D | undefined;
  readonly #owned: { dispose(): void }[] = [];

  /** Make it before animating the model, or give it a Character that was. */
  constructor(model: ModelSource | Character, options: WeaponAimOptions = {}) {
    const character = (this.character = model instanceof Character ? model : this.#own(new Character(model)));
    const { skeleton } = character;
    try {
      this.rig = chooseRig(character, options);
      const solver = this.#own(new AimSolver(skeleton, this.rig, options));
      const mount = entryOf(this.rig.mounts, options.mount ?? 0);
      const posed = mount.stance.joints.map(({ joint }) => skeleton.find(joint));
      this.#aimer = this.#own(new Aimer(solver));
      this.#stance = posed.length > 0 ? this.#own(new Clip(skeleton, mount)) : undefined;
      this.#link = new PoseLink(character.joints, [...solver.reads, ...posed], [...solver.writes, ...posed]);
      this.#holder = options.gun && character.attach(options.gun, mount);
    } catch (error) {
      for (const each of this.#owned) each.dispose();
      throw error;
    }
  }

  /** Weights, sights, a wall and motion. Its vectors are in model space, and `update` sets its target. */
  get input(): C.AimInput {
    return this.#aimer.input;
  }

  /** Of the last update, in model space: `character.root.localToWorld` takes its points into the world. */
  get result(): C.AimResult {
    return this.#aimer.result;
  }

  /** Whether the last update aimed within 0.001 degrees. Where it didn't, the result's flags say why. */
  get onTarget(): boolean {
    return this.#aimer.onTarget;
  }

  /** Call it after the mixer, with a target in world space. */
  update(target: Vector3Like, dtS: number): C.AimResult {
    this.#prepare(target);
    this.#aimer.update(dtS);
    this.#link.write(this.#aimer.pose);
    return this.#aimer.result;
  }

  /** What `update` would do with these arguments, in model space. The shapes last until the next call. */
  debugShapes(target: Vector3Like, dtS: number, scale?: number): readonly C.DebugShape[] {
    this.#prepare(target);
    return this.#aimer.debugShapes(dtS, scale);
  }

  /** Takes the last update's corrections off the model. A mixer remembers the pose that it finds when a clip starts. */
  restore(): void {
    this.#link.restore();
  }

  /** Forgets springs and turning, as after a teleport. */
  reset(): void {
    this.#aimer.reset();
  }

  /** Leaves the model as it was animated, without the separate gun. */
  dispose(): void {
    this.restore();
    this.#holder?.removeFromParent();
    for (const each of this.#owned) each.dispose();
  }

  #own<T extends { dispose(): void }>(made: T): T {
    this.#owned.push(made);
    return made;
  }

  /** The target comes into model space in doubles, so distance from the world's origin costs no precision. */
  #prepare(target: Vector3Like): void {
    const { root } = this.character;
    root.updateWorldMatrix(true, false);
    this.#aimer.input.target.copy(point.copy(target).applyMatrix4(toModel.copy(root.matrixWorld).invert()));
    this.#link.read(this.#aimer.pose);
    this.#stance?.sample(0, this.#aimer.pose);
  }
}
