// A loaded three.js model as Boresight sees it: a skeleton, clips and meshes.
import { Group, type AnimationClip, type Object3D } from "three";
import { Clip, matchClip, pickAimingClip } from "../clip.js";
import type { WarningOptions } from "../errors.js";
import type { Draft, Mount, Rig, Weapon } from "../settings.js";
import {
  holdGun,
  mountFor,
  proposeRigs,
  type AttachOptions,
  type Mesh,
  type Preset,
  type SetupInput,
} from "../setup.js";
import { JOINT_FLOATS, Skeleton } from "../skeleton.js";
import { entryOf } from "../struct.js";
import { clipOptionsOf } from "./clips.js";
import { meshesUnder } from "./meshes.js";
import { readObject } from "./pose-link.js";
import { markAttached, originalOf, readHierarchy, type Hierarchy, type ModelSource } from "./source.js";

export interface ProposalOptions extends WarningOptions {
  /** A clip in which the character aims, or null for the rest pose. By default, one is picked by its name. */
  clip?: AnimationClip | null;
  /** Propose this muzzle joint alone. */
  muzzle?: string;
}

export interface HoldOptions extends Omit<ProposalOptions, "muzzle"> {
  attach?: AttachOptions;
}

/** Make it before animating the model: the pose that it finds is the rest pose. */
export class Character {
  /** Model space is that of its children. It may be moved, scaled or mirrored, as may its parents. */
  readonly root: Object3D;
  /** By their indices in the skeleton. */
  readonly joints: readonly (Object3D | undefined)[];
  readonly animations: readonly AnimationClip[];
  readonly skeleton: Skeleton;
  readonly #hierarchy: Hierarchy;
  readonly #indices: Map<Object3D | null | undefined, number>;
  readonly #clips = new Map<AnimationClip, Clip>();
  #meshes: Mesh[] | undefined;

  constructor(model: ModelSource) {
    const { root, joints, names, animations } = (this.#hierarchy = readHierarchy(model));
    this.root = root;
    this.joints = joints;
    this.animations = animations;
    this.#indices = new Map(joints.flatMap((joint, index) => (joint ? [[joint, index]] : [])));
    const restPose = new Float32Array(joints.length * JOINT_FLOATS);
    const absent = new Group();
    joints.forEach((joint, index) => readObject(joint ?? absent, restPose, index * JOINT_FLOATS));
    this.skeleton = new Skeleton({
      parents: joints.map((joint) => this.#indices.get(joint?.parent) ?? -1),
      names,
      restPose,
    });
  }

  /** The clip whose name most suggests aiming a weapon. */
  get aimingClip(): AnimationClip | undefined {
    return this.animations[pickAimingClip(this.animations.map((clip) => clip.name))];
  }

  /** The object that settings mean by a name, a path or "#12". Throws where there is none, or several. */
  joint(name: string): Object3D {
    const joint = this.joints[this.skeleton.find(name)];
    if (!joint) throw new RangeError(`The joint "${name}" isn't in the scene.`);
    return joint;
  }

  /** The core's copy of a clip, which the character owns. */
  clip(animation: AnimationClip): Clip {
    const clip =
      this.#clips.get(animation) ?? new Clip(this.skeleton, clipOptionsOf(animation, this.root, this.#jointOf));
    this.#clips.set(animation, clip);
    return clip;
  }

  /** Best first. Where there is none, throws an error that says what is missing. */
  proposeRigs(options: ProposalOptions = {}): [Preset, ...Preset[]] {
    return proposeRigs(this.#setupInput(options), options);
  }

  /** A rig with a mount for each weapon, which is found in that weapon's idle clip. */
  proposeRigFor(weapons: readonly Draft<Weapon>[], options: WarningOptions = {}): Rig {
    const names = this.animations.map((clip) => clip.name);
    const rigs = weapons.map((weapon) => {
      const presets = this.proposeRigs({ ...options, clip: this.animations[matchClip(names, weapon, "idle")] });
      return entryOf(
        presets,
        mountFor(
          presets.flatMap(({ rig }) => rig.mounts),
          weapon,
        ),
      ).rig;
    });
    return { ...entryOf(rigs, 0), mounts: rigs.flatMap((rig) => rig.mounts) };
  }

  /** A preset in which this character holds a separate gun. Show the gun with `attach`. */
  proposeHolding(gun: ModelSource, options: HoldOptions = {}): Preset {
    const file = new Character(withRootAsJoint(gun));
    try {
      return holdGun(this.#setupInput(options), file.#setupInput({ clip: null }), options);
    } finally {
      file.dispose();
    }
  }

  /** Puts a separate gun where the mount says. Returns the object that holds it; remove that to take it away. */
  attach(gun: ModelSource, { attachment }: Pick<Mount, "attachment">): Object3D {
    const joint = this.joint(attachment.joint);
    const holder = new Group().add(rootOf(gun));
    holder.position.fromArray(attachment.translation);
    holder.quaternion.fromArray(attachment.rotation);
    holder.scale.fromArray(attachment.scale);
    markAttached(holder);
    joint.add(holder);
    return holder;
  }

  dispose(): void {
    for (const clip of this.#clips.values()) clip.dispose();
    this.skeleton.dispose();
  }

  readonly #jointOf = (object: Object3D): number | undefined => this.#indices.get(originalOf(object));

  #setupInput({ clip = this.aimingClip, muzzle }: ProposalOptions): SetupInput {
    const { humanoid, space } = this.#hierarchy;
    this.#meshes ??= meshesUnder(this.root, this.#jointOf);
    return {
      skeleton: this.skeleton,
      clip: clip ? this.clip(clip) : undefined,
      meshes: this.#meshes,
      humanoid,
      space,
      muzzle,
    };
  }
}

function rootOf(model: ModelSource): Object3D {
  return "isObject3D" in model ? model : model.scene;
}

/** A gun may be a single mesh, or have a transform on its root, so it is read from a stand-in for its parent. */
function withRootAsJoint(gun: ModelSource): Object3D {
  return Object.assign(new Group(), { children: [rootOf(gun)] });
}
