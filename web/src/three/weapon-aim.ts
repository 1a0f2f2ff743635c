// The common case: aims a model's weapon at a point in the world, after the mixer has animated it.
import { Matrix4, Vector3, type Vector3Like } from "three";
import { Aimer, AimSolver, SOLVER_OPTIONS, type SolverOptions } from "../aim.js";
import type * as C from "../generated/structs.js";
import { checkOptions, type OptionKeys } from "../options.js";
import type { Outfit } from "../outfit.js";
import type { Draft, Rig } from "../settings.js";
import { Stance } from "../stance.js";
import { entryOf } from "../struct.js";
import { Character, type HoldOptions, type ProposalOptions } from "./character.js";
import { HeldGuns } from "./held-guns.js";
import { MountWatch } from "./mount-watch.js";
import { PoseLink } from "./pose-link.js";
import type { ModelSource } from "./source.js";

export interface WeaponAimOptions extends SolverOptions, ProposalOptions, HoldOptions {
  /** By default, set-up proposes one. */
  rig?: Draft<Rig>;
  /** A separate gun, which is put in the character's hands. */
  gun?: ModelSource;
}

const OPTIONS: OptionKeys<WeaponAimOptions> = {
  rig: true,
  gun: true,
  attach: true,
  clip: true,
  muzzle: true,
  ...SOLVER_OPTIONS,
};

const toModel = new Matrix4();
const transposed = new Matrix4();
const point = new Vector3();

/** The game plays the clip, so set-up looks at the one that it is told of, and not at the weapon's idle. */
function outfitFor(character: Character, options: WeaponAimOptions): Outfit {
  const { rig, mount, gun, attach, muzzle, weapon, onWarning } = options;
  const { clip = rig ? null : gun ? character.holdingClip : character.aimingClip } = options;
  if (gun && muzzle && !rig)
    throw new TypeError("Give gun for a separate gun or muzzle for the model's own, not both.");
  if (attach && !gun && !rig) throw new TypeError("attach describes a separate gun. Give that as gun.");
  if (attach && rig)
    (onWarning ?? console.warn)("attach does nothing with a rig, whose mount says where the gun goes.");
  const preview = clip && !rig ? character.clip(clip) : null;
  const saved = rig && { preset: mount, weapon: { name: weapon?.name } };
  const carried = [{ gun, attach, muzzle, clip: preview, ...saved }];
  const made = character.outfit({ carried, clips: preview ? [preview] : [], rig, onWarning });
  if (!rig) character.recordClip(made.rig, clip ?? null);
  return made;
}

export class WeaponAim {
  readonly character: Character;
  readonly rig: Rig;
  /** The index of the rig's mount that it aims. */
  readonly mount: number;
  /** Drops a made stance to its low ready, as for a sprint, and fades the aim out meanwhile. */
  lowered = false;
  /** A point in the world for the head and eyes to look at, in place of the target, until the sights come up. */
  lookAt: Vector3Like | undefined;
  /** Out of the wall at `input.wallDistanceM`, in world space. Without one, the wall faces the aim. */
  wallNormal: Vector3Like | undefined;
  readonly #aimer: Aimer;
  readonly #stance: Stance | undefined;
  readonly #link: PoseLink;
  readonly #watch: MountWatch;
  readonly #owned: { dispose(): void }[] = [];
  #detached: string | undefined;
  /** Whether the input's own fields hold what `lookAt` and `wallNormal` gave, and not what the game put there. */
  #gaveLookAt = false;
  #gaveWallNormal = false;

  /** Make it before animating the model, or give it a Character that was. */
  constructor(model: ModelSource | Character, options: WeaponAimOptions = {}) {
    checkOptions(options, OPTIONS);
    const character = (this.character = model instanceof Character ? model : this.#own(new Character(model)));
    const { skeleton } = character;
    try {
      const { rig, mounts } = outfitFor(character, options);
      this.rig = rig;
      const { gun, weapon, onWarning } = options;
      this.mount = options.mount ?? entryOf(mounts, 0);
      const solver = this.#own(
        new AimSolver(skeleton, this.rig, { mount: this.mount, weapon, onWarning, compact: true }),
      );
      const mount = entryOf(this.rig.mounts, this.mount);
      this.#watch = new MountWatch(character, this.rig, mount, solver);
      const posed = this.#watch.stanceJoints;
      this.#stance = posed.length > 0 ? this.#own(new Stance(skeleton, rig, this.mount, solver)) : undefined;
      this.#aimer = this.#own(new Aimer(solver, this.#stance));
      this.#link = new PoseLink(character.joints, [...solver.reads, ...posed], [...solver.writes, ...posed]);
      this.#own(new HeldGuns(character, [gun], [mount]));
    } catch (error) {
      for (const each of this.#owned) each.dispose();
      throw error;
    }
  }

  /** Weights, `sights` and which `sight`, lean, a wall and motion. Its vectors are in model space, and `update` sets its target. */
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

  /** Where the result has the flag `detached`, the name of the joint or gun that has left its place. */
  get detached(): string | undefined {
    return this.#detached;
  }

  /** Call it after the mixer, with a target in world space. */
  update(target: Vector3Like, dtS: number): C.AimResult {
    const { weight } = this.input;
    this.#prepare(target, dtS);
    this.#aimer.update(dtS);
    this.input.weight = weight;
    this.#link.write(this.#aimer.pose);
    this.#detached = this.#watch.check(this.#link, this.#aimer.result);
    return this.#aimer.result;
  }

  /** What `update` would do with these arguments, in model space. The shapes last until the next call. */
  debugShapes(target: Vector3Like, dtS: number, scale?: number): readonly C.DebugShape[] {
    const [weight, progress] = [this.input.weight, this.#stance?.state.progress ?? 0];
    this.#prepare(target, dtS);
    const shapes = this.#aimer.debugShapes(dtS, scale);
    this.input.weight = weight;
    if (this.#stance) this.#stance.state.progress = progress;
    return shapes;
  }

  /** Takes the last update's corrections off the model. Code that builds on a joint's value needs that. */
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
    for (const each of this.#owned.splice(0)) each.dispose();
  }

  #own<T extends { dispose(): void }>(made: T): T {
    this.#owned.push(made);
    return made;
  }

  /** In doubles, so distance from the world's origin costs no precision. */
  #bringIntoModel(target: Vector3Like): void {
    const { input, lookAt, wallNormal } = this;
    const { root } = this.character;
    root.updateWorldMatrix(true, false);
    input.target.copy(point.copy(target).applyMatrix4(toModel.copy(root.matrixWorld).invert()));

    if (lookAt) input.lookAt.copy(point.copy(lookAt).applyMatrix4(toModel));
    if (lookAt || this.#gaveLookAt) input.replaceLook = this.#gaveLookAt = Boolean(lookAt);

    // A normal goes by the transpose, which keeps it square to the wall under any scale.
    if (wallNormal)
      point.copy(wallNormal).applyMatrix4(transposed.copy(root.matrixWorld).setPosition(0, 0, 0).transpose());
    else point.set(0, 0, 0);
    if (wallNormal || this.#gaveWallNormal) input.wallNormal.copy(point);
    this.#gaveWallNormal = Boolean(wallNormal);
  }

  /** A lowered gun fades the input's weight, which the caller puts back. */
  #prepare(target: Vector3Like, dtS: number): void {
    this.#bringIntoModel(target);
    this.#link.read(this.#aimer.pose);
    if (this.#stance) this.input.weight *= 1 - this.#stance.update(this.lowered, dtS, this.#aimer.pose);
  }
}
