// A loaded three.js model as Boresight sees it: a skeleton, clips and meshes.
import { Group, Matrix4, PropertyBinding, Quaternion, Vector3, type AnimationClip, type Object3D } from "three";
import { checkRig, type CheckOptions, type CheckReport } from "../check.js";
import { Clip, pickAimingClip } from "../clip.js";
import type { WarningOptions } from "../errors.js";
import { clipReference, findMountsClip } from "../mounts.js";
import { checkOptions } from "../options.js";
import { outfit, proposeHoldings, type Outfit, type OutfitOptions } from "../outfit.js";
import { retargetKeys, type RetargetOptions } from "../retarget.js";
import type { Draft, Mount, Rig, Weapon } from "../settings.js";
import { chooseClip, hasSetup, misfitOf, proposeGaze, proposeRigs } from "../setup.js";
import type { AttachOptions, Preset, SetupInput } from "../setup.js";
import { JOINT_FLOATS, Skeleton } from "../skeleton.js";
import { entryOf } from "../struct.js";
import { animationOf } from "./animations.js";
import { clipOptionsOf, type TargetOf } from "./clips.js";
import { Correction } from "./correction.js";
import { meshesUnder } from "./meshes.js";
import { tieNormalizedBones, type NormalizedBone } from "./normalized-bones.js";
import { rebindSkins } from "./skins.js";
import { fittedMatrix, keyOf, Socket } from "./socket.js";
import {
  nameOf,
  originalOf,
  parentsOf,
  readHierarchy,
  rootOf,
  type Hierarchy,
  type Joints,
  type ModelSource,
} from "./source.js";
import { isWithin } from "./transforms.js";
import { loadedVrmOf, readVrm } from "./vrm.js";

export interface ProposalOptions extends WarningOptions {
  /** A clip in which the character aims, or null for the rest pose. By default, its `aimingClip` or `holdingClip`. */
  clip?: AnimationClip | null;
  /** Propose this muzzle joint alone. */
  muzzle?: string;
}

export interface HoldOptions extends Omit<ProposalOptions, "muzzle"> {
  attach?: AttachOptions;
}

export interface CharacterCheckOptions extends Omit<CheckOptions, "gun" | "gunJoint">, WarningOptions {
  /** By default, the mount's own: see `clipFor`. Null is the rest pose. */
  clip?: AnimationClip | null;
  /** The mount's separate gun. */
  gun?: ModelSource;
}

export type ClipFileOptions = Omit<RetargetOptions, "takenNames">;

export interface FitOptions {
  /** The index of the rig's mount; default 0. */
  mount?: number;
  /** That mount's separate gun. */
  gun?: ModelSource;
}

/** Make it before animating the model: the pose that it finds is the rest pose. */
export class Character {
  /** Model space is that of its children. It may be moved, scaled or mirrored, as may its parents. */
  readonly root: Object3D;
  /** By their indices in the skeleton. */
  readonly joints: Joints;
  readonly skeleton: Skeleton;
  readonly #hierarchy: Hierarchy;
  readonly #indices: Map<Object3D | null | undefined, number>;
  readonly #parents: number[];
  readonly #restPose: Float32Array;
  readonly #vrm: Pick<SetupInput, "humanoid" | "space">;
  /** Joints by what tracks call them. */
  readonly #trackNames: Map<string, number>;
  readonly #normalizedBones: Map<number, NormalizedBone>;
  #animations: readonly AnimationClip[];
  /** Those that were the only clips of their files. */
  #aiming?: { among: readonly AnimationClip[]; clip: AnimationClip | undefined };
  readonly #onlyClips = new Set<AnimationClip>();
  readonly #clips = new Map<AnimationClip, Clip>();
  readonly #sockets = new Map<string, Socket>();
  /** The different guns that set-up has given each name. */
  readonly #gunsByName = new Map<string, string[]>();

  constructor(model: ModelSource) {
    const hierarchy = (this.#hierarchy = readHierarchy(model));
    const { root, joints, names, animations, file } = hierarchy;
    this.root = root;
    this.joints = joints;
    this.#animations = animations;
    const [only, ...others] = animations.filter(({ tracks }) => tracks.length > 0); // FBXLoader keeps empty takes.
    if (only && others.length === 0) this.#onlyClips.add(only);
    this.#indices = new Map(joints.flatMap((joint, index) => (joint ? [[joint, index]] : [])));
    this.#parents = joints.map(
      (joint, index) => (joint ? this.#indices.get(joint.parent) : file?.parents[index]) ?? -1,
    );
    this.#restPose = restPoseOf(hierarchy);
    this.#trackNames = trackNamesOf(hierarchy);
    rebindSkins(hierarchy);
    const vrm = loadedVrmOf(model);
    this.#vrm = readVrm(hierarchy, vrm);
    this.#normalizedBones = tieNormalizedBones(hierarchy, vrm, (name) => this.#trackNames.get(name));
    this.skeleton = new Skeleton({ parents: this.#parents, names, restPose: this.#restPose });
  }

  /** The model's own, then those of `addClips`. */
  get animations(): readonly AnimationClip[] {
    return this.#animations;
  }

  /** The clip that set-up looks at by default: one that aims by its name or its pose, or holds the model's gun ready. */
  get aimingClip(): AnimationClip | undefined {
    const { animations } = this;
    if (!hasSetup() || animations.length === 0) return animations[pickAimingClip(animations.map(({ name }) => name))];
    if (this.#aiming?.among !== animations) {
      const clips = animations.map((clip) => this.clip(clip));
      const chosen = this.#setUp(null, (input) => chooseClip(input, clips));
      this.#aiming = { among: animations, clip: chosen && animations[clips.indexOf(chosen)] };
    }
    return this.#aiming.clip;
  }

  /** The same for a separate gun. Set-up isn't shown the meshes, so that the model's own gun has no say. */
  get holdingClip(): AnimationClip | undefined {
    const clips = this.animations.map((clip) => this.clip(clip));
    const chosen = chooseClip({ skeleton: this.skeleton, ...this.#vrm }, clips);
    return chosen && this.animations[clips.indexOf(chosen)];
  }

  /**
   * The clip to play under one of a rig's mounts, or undefined for the rest pose: the one that the mount was made for.
   * Where it doesn't say, or names one that the model lacks, which gets a warning, it is the one that set-up would take.
   */
  clipFor(rig: Draft<Rig>, options: Pick<FitOptions, "mount"> & WarningOptions = {}): AnimationClip | undefined {
    checkOptions(options, { mount: true, onWarning: true });
    const { mount = 0, onWarning } = options;
    const index = findMountsClip(rig, mount, this.#clipNames, { onWarning });
    if (index !== undefined) return this.animations[index];
    const held = rig.mounts?.[mount];
    if (held?.low_ready?.joints?.length) return undefined; // Only a made stance has one.
    return held?.attachment?.joint ? this.holdingClip : this.aimingClip;
  }

  /**
   * Adds the clips of another file, as its loader gave it, whose joints have this model's names. Returns them, for a
   * mixer too. Throws where they are for another skeleton, and names the joints that differ.
   */
  addClips(file: ModelSource, options: ClipFileOptions = {}): AnimationClip[] {
    checkOptions(options, { fileName: true, onWarning: true });
    // FBXLoader gives a file's one top node in place of a scene, and a clip may move that.
    const source = new Character(
      "isObject3D" in file ? { scene: withRootAsJoint(file), animations: file.animations } : file,
    );
    try {
      const clips = source.animations.map((clip) => source.clip(clip));
      const takenNames = this.animations.map(({ name }) => name);
      const { root, joints, skeleton } = this;
      const added = retargetKeys(skeleton, source.skeleton, clips, { ...options, takenNames }).map((keys) => {
        const animation = animationOf(keys, { root, joints, skeleton, normalizedBones: this.#normalizedBones });
        if (keys.isOnlyClip) this.#onlyClips.add(animation);
        return animation;
      });
      this.#animations = [...this.animations, ...added];
      return added;
    } finally {
      source.dispose();
    }
  }

  /** Whether three-vrm loaded it. */
  get hasNormalizedBones(): boolean {
    return this.#normalizedBones.size > 0;
  }

  /** The object that settings mean by a name, a path or "#12". Throws where there is none, or several. */
  joint(name: string): Object3D {
    const joint = this.joints[this.skeleton.find(name)];
    if (!joint) throw new RangeError(`The joint "${name}" is in the file, but wasn't in the scene when it was read.`);
    return joint;
  }

  /** The core's copy of a clip, which the character owns. */
  clip(animation: AnimationClip): Clip {
    const isOnlyClip = this.#onlyClips.has(animation);
    const clip =
      this.#clips.get(animation) ??
      new Clip(this.skeleton, { ...clipOptionsOf(animation, this.#targetOf), isOnlyClip });
    this.#clips.set(animation, clip);
    return clip;
  }

  /** Best first. Where there is none, throws an error that says what is missing. */
  proposeRigs(options: ProposalOptions = {}): [Preset, ...Preset[]] {
    checkOptions(options, { clip: true, muzzle: true, onWarning: true });
    const { clip = this.aimingClip ?? null, muzzle, onWarning } = options;
    if (muzzle) this.joint(muzzle);
    const presets = this.#setUp(clip, (input) => proposeRigs({ ...input, muzzle }, { onWarning }));
    for (const { rig } of presets) this.recordClip(rig, clip);
    return presets;
  }

  /** @internal Set-up is given one clip, and can't tell it from others of the model's that have its name. */
  recordClip({ mounts }: Rig, clip: AnimationClip | null): void {
    const index = clip ? this.animations.indexOf(clip) : -1;
    for (const mount of index < 0 ? [] : mounts) {
      if (mount.low_ready.joints.length === 0) mount.clip = clipReference(this.#clipNames, index);
    }
  }

  /** A rig for gaze alone, with no mount. */
  proposeGaze(options: WarningOptions = {}): Rig {
    return this.#setUp(null, (input) => proposeGaze(input, options));
  }

  /** A rig with a mount for each weapon, which is found in that weapon's idle clip. */
  proposeRigFor(weapons: readonly Draft<Weapon>[], options: WarningOptions = {}): Rig {
    checkOptions(options, { onWarning: true });
    return this.outfit({ ...options, carried: weapons.map((weapon) => ({ weapon })) }).rig;
  }

  /**
   * @internal `clips` are by default all of the model's. A given rig that doesn't fit gets a warning, judged without the
   * character's meshes, which take time in a crowd and which a game may have changed.
   */
  outfit(options: OutfitOptions<ModelSource>): Outfit {
    const { carried, rig, clips = this.animations.map((clip) => this.clip(clip)), onWarning = console.warn } = options;
    if (!rig) for (const { muzzle } of carried) if (muzzle) this.joint(muzzle);
    const needsClip = carried.some(({ clip }) => clip === undefined);
    const used = rig && options.clips && needsClip ? this.#withoutClipsLeftOut(rig, clips) : rig;
    const roots = carried.map(({ gun }) => gun && rootOf(gun));
    const guns = [...new Set(roots)].flatMap((root) => root ?? []);
    const made = Character.#withGuns(guns, (inputs) => {
      const withInputs = carried.map((each, index) => ({
        ...each,
        gun: inputs.find((_, gun) => guns[gun] === roots[index]),
      }));
      const run = (input: SetupInput): Outfit => outfit(input, { carried: withInputs, clips, rig: used, onWarning });
      return rig ? run({ skeleton: this.skeleton }) : this.#setUp(null, run);
    });
    rig?.mounts?.forEach((mount, index) => (entryOf(made.rig.mounts, index).clip = mount.clip ?? ""));
    if (made.misfit) onWarning(made.misfit);
    roots.forEach((root, index) => {
      if (root && !rig) fittedMatrix(root, entryOf(made.rig.mounts, entryOf(made.mounts, index)).attachment);
    });
    return made;
  }

  /** The best preset in which this character holds a separate gun. Show the gun with `attach`. */
  proposeHolding(gun: ModelSource, options: HoldOptions = {}): Preset {
    return entryOf(this.proposeHoldings(gun, options), 0);
  }

  /** That preset, and then a second where the gun could be read another way round. */
  proposeHoldings(gun: ModelSource, options: HoldOptions = {}): Preset[] {
    checkOptions(options, { clip: true, attach: true, onWarning: true });
    const { clip = this.holdingClip ?? null, attach, onWarning } = options;
    const presets = Character.#withGuns([gun], (guns) =>
      this.#setUp(clip, (holder) => proposeHoldings(holder, entryOf(guns, 0), { attach, onWarning })),
    );
    for (const { rig } of presets) {
      const mount = entryOf(rig.mounts, 0);
      this.#numberNamesake(mount);
      this.recordClip(rig, clip);
      fittedMatrix(rootOf(gun), mount.attachment);
    }
    return presets;
  }

  /** Why a rig wasn't made for this character or its gun, though the joint names may match; or undefined. */
  misfitOf(rig: Draft<Rig>, options: FitOptions = {}): string | undefined {
    checkOptions(options, { mount: true, gun: true });
    const { mount, gun } = options;
    return Character.#withGuns(gun ? [gun] : [], ([held]) =>
      this.#setUp(null, (holder) => misfitOf(rig, holder, { mount, gun: held })),
    );
  }

  /** Checks a rig against this character's meshes, and a separate gun's, as `boresight check` does. */
  checkRig(rig: Draft<Rig>, options: CharacterCheckOptions = {}): CheckReport {
    const {
      gun,
      onWarning,
      clip = this.clipFor(rig, { mount: options.mount, onWarning }) ?? null,
      ...others
    } = options;
    return Character.#withGuns(gun ? [gun] : [], ([held]) =>
      this.#setUp(clip, (holder) => checkRig(rig, holder, { ...others, gun: held })),
    );
  }

  /** Reads separate guns as set-up takes them, for the length of a call. */
  static #withGuns<T>([first, ...others]: readonly ModelSource[], work: (guns: SetupInput[]) => T): T {
    if (!first) return work([]);
    const file = new Character(withRootAsJoint(first));
    try {
      return file.#setUp(null, (gun) => Character.#withGuns(others, (rest) => work([gun, ...rest])));
    } finally {
      file.dispose();
    }
  }

  /** Puts a separate gun where the mount says. Returns the object that holds it; remove that to take it away. */
  attach(gun: ModelSource, mount: Pick<Mount, "attachment">): Object3D {
    return this.socket(mount).hold(rootOf(gun));
  }

  /** @internal Where a mount's separate gun goes. */
  socket({ attachment }: Pick<Mount, "attachment">): Socket {
    if (!attachment.joint) {
      throw new RangeError("The mount has no attachment.joint for a separate gun. proposeHolding makes one that has.");
    }
    const socket = this.#sockets.get(keyOf(attachment)) ?? new Socket(this.joint(attachment.joint), attachment);
    this.#sockets.set(keyOf(attachment), socket);
    return socket;
  }

  dispose(): void {
    for (const clip of this.#clips.values()) clip.dispose();
    this.skeleton.dispose();
  }

  get #clipNames(): string[] {
    return this.animations.map(({ name }) => name);
  }

  /** A game that leaves a mount's clip out of `clips` plays it itself, so it isn't missing. */
  #withoutClipsLeftOut(rig: Draft<Rig>, clips: readonly Clip[]): Draft<Rig> {
    const mounts = rig.mounts?.map((mount, index) => {
      const own = this.animations[findMountsClip(rig, index, this.#clipNames, { onWarning: () => undefined }) ?? -1];
      return own && !clips.some(({ name }) => name === own.name) ? { ...mount, clip: "" } : mount;
    });
    return { ...rig, mounts };
  }

  readonly #targetOf: TargetOf = (name) => {
    const known = this.#trackNames.get(name);
    if (known !== undefined) return { joint: known };
    const object = PropertyBinding.findNode(this.root, name) as Object3D | null;
    for (const [joint, through] of this.#normalizedBones) if (through.normalized === object) return { joint, through };
    const joint = object ? this.#indices.get(originalOf(object)) : undefined;
    return joint === undefined ? undefined : { joint };
  };

  /** Two guns' nodes may have one name, such as "Cube". The second's mount gets a number, as in one outfit. */
  #numberNamesake(mount: Mount): void {
    const gun = JSON.stringify([mount.gun.length, mount.gun.muzzle.position].flat().map((each) => each.toFixed(3)));
    const guns = [...new Set(this.#gunsByName.get(mount.name)).add(gun)];
    this.#gunsByName.set(mount.name, guns);
    if (guns.indexOf(gun) > 0) mount.name = `${mount.name} ${guns.indexOf(gun) + 1}`;
  }

  /** Set-up sees only the joints that are still where the skeleton has them. The others lose their names and parents. */
  #setUp<T>(clip: ProposalOptions["clip"] = this.aimingClip, propose: (input: SetupInput) => T): T {
    const holders = parentsOf(this.joints);
    const isPresent = (index: number): boolean => {
      const [joint, holder, parent = -1] = [this.joints[index], holders[index], this.#parents[index]];
      if (!joint) return false;
      return (!holder || isWithin(joint, holder)) && (parent < 0 || isPresent(parent));
    };
    const present = this.joints.map((_, index) => isPresent(index));
    const jointOf = (object: Object3D): number | undefined => {
      const joint = this.#indices.get(originalOf(object));
      return present[joint ?? -1] ? joint : undefined;
    };
    const { humanoid = {}, space } = this.#vrm;
    const skeleton = new Skeleton({
      parents: this.#parents.map((parent, index) => (present[index] ? parent : -1)),
      names: this.#hierarchy.names.map((name, index) => (present[index] ? name : "")),
      restPose: this.#restPose,
    });
    try {
      return propose({
        skeleton,
        clip: clip ? this.clip(clip) : undefined,
        ...meshesUnder(this.root, jointOf),
        humanoid: Object.fromEntries(Object.entries(humanoid).filter(([, joint]) => present[joint])),
        space,
      });
    } finally {
      skeleton.dispose();
    }
  }
}

/** Without any correction that the model shows, or was cloned with. A node that isn't in the scene rests as in the file. */
function restPoseOf({ joints, file }: Hierarchy): Float32Array {
  const values = joints.flatMap((joint, index) => {
    if (joint) {
      const correction = Correction.of(joint);
      correction.sync();
      return [...correction.animated.subarray(0, JOINT_FLOATS)];
    }
    const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
    const matrix = file?.matrices[index];
    (matrix?.determinant() ? matrix : new Matrix4()).decompose(position, rotation, scale);
    return [...position, ...rotation.normalize(), ...scale];
  });
  return Float32Array.from(values);
}

/** The loader's names outrank those that objects have now, since the game may have renamed or copied them. */
function trackNamesOf({ joints, file }: Hierarchy): Map<string, number> {
  const loaded = joints.flatMap((_, index) => (file?.loaderNames(index) ?? []).map((name) => [name, index] as const));
  const current = joints.flatMap((joint, index) => (joint?.name ? [[joint.name, index] as const] : []));
  const inFile = joints.flatMap((joint, index) =>
    joint ? [[PropertyBinding.sanitizeNodeName(nameOf(joint)), index] as const] : [],
  );
  return new Map([...loaded, ...current, ...inFile].reverse());
}

/** A gun may be a single mesh, or have a transform on its root, so it is read from a stand-in for its parent. */
function withRootAsJoint(model: ModelSource): Object3D {
  return Object.assign(new Group(), { children: [rootOf(model)] });
}
