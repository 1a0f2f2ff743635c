// The common case: aims a model's weapon at a point in the world, after the mixer has animated it.
import { Matrix4, Vector3, type Vector3Like } from "three";
import { Aimer, AimSolver, SOLVER_OPTIONS, type SolverOptions } from "../aim.js";
import { Clip } from "../clip.js";
import type * as C from "../generated/structs.js";
import { checkOptions, type OptionKeys } from "../options.js";
import { Rig, type Draft } from "../settings.js";
import { mountFor } from "../setup.js";
import { entryOf } from "../struct.js";
import { Character, type HoldOptions, type ProposalOptions } from "./character.js";
import { MountWatch } from "./mount-watch.js";
import { PoseLink } from "./pose-link.js";
import { nameOf, rootOf, type ModelSource } from "./source.js";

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
const point = new Vector3();

function chooseRig(character: Character, { rig, gun, attach, clip, muzzle, onWarning }: WeaponAimOptions): Rig {
  if (gun && muzzle && !rig)
    throw new TypeError("Give gun for a separate gun or muzzle for the model's own, not both.");
  if (attach && !gun && !rig) throw new TypeError("attach describes a separate gun. Give that as gun.");
  if (attach && rig)
    (onWarning ?? console.warn)("attach does nothing with a rig, whose mount says where the gun goes.");
  if (rig) return Rig.from(rig, { onWarning });
  if (gun) return character.proposeHolding(gun, { attach, clip, onWarning }).rig;
  return character.proposeRigs({ clip, muzzle, onWarning })[0].rig;
}

/** Of a rig's mounts, the first that is for the given muzzle or separate gun. */
function chooseMount(
  { skeleton }: Character,
  { mounts }: Rig,
  { rig, gun, muzzle, weapon = {} }: WeaponAimOptions,
): number {
  if (rig && muzzle) {
    const index = mounts.findIndex((mount) => skeleton.find(mount.muzzle.joint) === skeleton.find(muzzle));
    if (index < 0) throw new RangeError(`None of the rig's mounts has its muzzle on "${muzzle}".`);
    return index;
  }
  const separate = mounts.filter(({ attachment }) => attachment.joint);
  if (!gun || separate.length === 0) return 0;
  const names = new Set<string>();
  rootOf(gun).traverse((object) => names.add(nameOf(object)));
  const named = separate.filter((mount) => mount.gun.name && names.has(mount.gun.name));
  const candidates = named.length > 0 ? named : separate;
  return mounts.indexOf(entryOf(candidates, mountFor(candidates, weapon)));
}

export class WeaponAim {
  readonly character: Character;
  readonly rig: Rig;
  /** The index of the rig's mount that it aims. */
  readonly mount: number;
  readonly #aimer: Aimer;
  readonly #stance: Clip | undefined;
  readonly #link: PoseLink;
  readonly #watch: MountWatch;
  readonly #owned: { dispose(): void }[] = [];
  #detached: string | undefined;

  /** Make it before animating the model, or give it a Character that was. */
  constructor(model: ModelSource | Character, options: WeaponAimOptions = {}) {
    checkOptions(options, OPTIONS);
    const character = (this.character = model instanceof Character ? model : this.#own(new Character(model)));
    const { skeleton } = character;
    try {
      this.rig = chooseRig(character, options);
      const { gun, weapon, onWarning } = options;
      this.mount = options.mount ?? chooseMount(character, this.rig, options);
      const solver = this.#own(new AimSolver(skeleton, this.rig, { mount: this.mount, weapon, onWarning }));
      const mount = entryOf(this.rig.mounts, this.mount);
      if (options.rig) character.warnOfMisfit(this.rig, { mount: this.mount, gun }, { onWarning });
      this.#watch = new MountWatch(character, mount, solver);
      const posed = mount.stance.joints.map(({ joint }) => skeleton.find(joint));
      this.#aimer = this.#own(new Aimer(solver));
      this.#stance = posed.length > 0 ? this.#own(new Clip(skeleton, { stance: mount.stance })) : undefined;
      this.#link = new PoseLink(character.joints, [...solver.reads, ...posed], [...solver.writes, ...posed]);
      if (gun) {
        const [holder, socket] = [character.attach(gun, mount), character.socket(mount)];
        this.#own({ dispose: () => socket.release(holder, rootOf(gun)) });
      }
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

  /** Where the result has the flag `detached`, the name of the joint or gun that has left its place. */
  get detached(): string | undefined {
    return this.#detached;
  }

  /** Call it after the mixer, with a target in world space. */
  update(target: Vector3Like, dtS: number): C.AimResult {
    this.#prepare(target);
    this.#aimer.update(dtS);
    this.#link.write(this.#aimer.pose);
    this.#detached = this.#watch.check(this.#link, this.#aimer.result);
    return this.#aimer.result;
  }

  /** What `update` would do with these arguments, in model space. The shapes last until the next call. */
  debugShapes(target: Vector3Like, dtS: number, scale?: number): readonly C.DebugShape[] {
    this.#prepare(target);
    return this.#aimer.debugShapes(dtS, scale);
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

  /** The target comes into model space in doubles, so distance from the world's origin costs no precision. */
  #prepare(target: Vector3Like): void {
    const { root } = this.character;
    root.updateWorldMatrix(true, false);
    this.#aimer.input.target.copy(point.copy(target).applyMatrix4(toModel.copy(root.matrixWorld).invert()));
    this.#link.read(this.#aimer.pose);
    this.#stance?.sample(0, this.#aimer.pose);
  }
}
