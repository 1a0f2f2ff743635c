// Skeletons, and poses of them.
import { Resource, withArena } from "./arena.js";
import * as C from "./generated/structs.js";
import { core, direct, heapBytes } from "./memory.js";
import { checkOptions } from "./options.js";
import { checkIndex, integersOf } from "./struct.js";

/** A joint's numbers in a pose: translation x, y, z; rotation x, y, z, w; scale x, y, z. */
export const JOINT_FLOATS = C.Transform.size / Float32Array.BYTES_PER_ELEMENT;

export interface SkeletonOptions {
  /** -1 for a root. Joints come in any order. */
  parents: ArrayLike<number>;
  names?: readonly string[];
  /** Laid out as a pose's values are. */
  restPose: ArrayLike<number>;
}

/** The core trusts its caller's array lengths, so they are checked here. */
export function checkLength(what: string, length: number, expected: number): void {
  if (length !== expected) throw new RangeError(`${what} has ${length} entries, but needs ${expected}.`);
}

/** Takes the `joints` of two poses, or of what poses them. */
export function areSameJoints(a: readonly number[] | undefined, b: readonly number[] | undefined): boolean {
  if (!a || !b) return a === b;
  for (let place = 0; place < a.length; place++) if (a[place] !== b[place]) return false;
  return a.length === b.length;
}

/** For what takes a transform for every joint of a skeleton. */
export function checkWholePose(what: string, pose: Pose, jointCount: number): void {
  if (pose.joints) throw new RangeError(`${what} is compact, but needs to hold every joint.`);
  checkLength(what, pose.jointCount, jointCount);
}

/** `ask` is one of the core's functions for the joints that a solver reads or writes. */
export function readJointList(ask: (list: number, solver: number) => void, solver: Resource): number[] {
  return withArena((arena) => {
    const { joints, count } = arena.struct(C.JointList, (list) => ask(list, solver.address));
    return Array.from(new Int32Array(heapBytes.buffer, joints, count));
  });
}

export class Skeleton extends Resource {
  readonly jointCount: number;

  constructor(options: SkeletonOptions) {
    super();
    checkOptions(options, { parents: true, names: true, restPose: true });
    const { parents, names, restPose } = options;
    this.jointCount = parents.length;
    checkLength("restPose", restPose.length, parents.length * JOINT_FLOATS);
    checkLength("names", (names ?? parents).length, parents.length);
    const rest = Float32Array.from(restPose); // It may be a pose's values, which allocating can detach.
    this.create((work) => {
      const def = work.struct(C.SkeletonDef, core.bore_default_skeleton_def);
      def.jointCount = parents.length;
      def.parents = work.copy(integersOf(Int32Array, "parents", parents));
      def.names = names ? work.strings(names) : 0;
      def.restPose = work.copy(rest);
      return work.attempt((error) => core.bore_skeleton_create(def.address, error));
    }, core.bore_skeleton_destroy);
  }

  /** The index of a joint as settings name it: a name, a path or "#12". Throws where there is none, or several. */
  find(name: string): number {
    return withArena((arena) =>
      arena.attempt((error) => core.bore_skeleton_find(this.address, arena.string(name), error)),
    );
  }

  /** The shortest name that finds the joint again. */
  reference(joint: number): string {
    checkIndex(joint, this.jointCount);
    return withArena(
      (arena) => arena.struct(C.Joint, (found) => core.bore_skeleton_reference(found, this.address, joint)).name,
    );
  }
}

/** A local transform for each joint, which solvers change in place. It starts at rest. */
export class Pose extends Resource {
  readonly jointCount: number;
  /** Of a compact pose, which holds only some of the skeleton's joints: the one at each place. */
  readonly joints: readonly number[] | undefined;
  readonly #rest: number;
  #values: Float32Array = new Float32Array();

  constructor(skeleton: Skeleton, joints?: readonly number[]) {
    super();
    this.joints = joints && Object.freeze(joints.map((joint) => checkIndex(joint, skeleton.jointCount)));
    this.jointCount = joints?.length ?? skeleton.jointCount;
    this.#rest = core.bore_skeleton_rest_pose(this.hold(skeleton));
    this.create(() => this.arena.allocate(this.jointCount * C.Transform.size));
    this.reset();
  }

  /** JOINT_FLOATS numbers a joint. Ask again after creating any Boresight object, which may move the memory. */
  get values(): Float32Array {
    const { address } = this;
    if (this.#values.length === 0)
      this.#values = new Float32Array(heapBytes.buffer, address, this.jointCount * JOINT_FLOATS);
    return this.#values;
  }

  /** Goes back to the rest pose. */
  reset(): void {
    if (this.joints) for (let place = 0; place < this.jointCount; place++) this.resetJoint(place);
    else heapBytes.copyWithin(this.address, this.#rest, this.#rest + this.jointCount * C.Transform.size);
  }

  /** Moves each joint toward `other`'s by `weight`, as for a cross-fade. */
  blend(other: Pose, weight: number): void {
    checkLength("The other pose", other.jointCount, this.jointCount);
    if (!areSameJoints(other.joints, this.joints)) throw new RangeError("The other pose holds other joints.");
    direct.bore_pose_blend(this.address, other.address, weight, this.jointCount);
  }

  /** In a compact pose, it takes the joint's place. */
  resetJoint(joint: number): void {
    const offset = checkIndex(joint, this.jointCount) * C.Transform.size;
    const rest = this.#rest + (this.joints?.[joint] ?? joint) * C.Transform.size;
    heapBytes.copyWithin(this.address + offset, rest, rest + C.Transform.size);
  }
}
