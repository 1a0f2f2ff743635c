// Copies joints between three.js's objects and a pose.
import { Matrix4, Quaternion, Vector3, type Object3D } from "three";
import { checkLength, JOINT_FLOATS, type Pose } from "../skeleton.js";
import { checkIndex } from "../struct.js";
import { Correction, hideCorrectionsFromMixers, POSITION, ROTATION, SCALE } from "./correction.js";
import { parentsOf, type Joints } from "./source.js";
import { areAlike, decompose, matrixWithin, storeRotation, storeVector } from "./transforms.js";

const CHANNEL_STARTS = [POSITION, ROTATION, SCALE, JOINT_FLOATS] as const;

/** "rehung" is under other objects than the skeleton says, but still moves with the same written joint. */
type Placement = "in place" | "rehung" | "detached";

interface Link {
  readonly correction: Correction;
  readonly index: number;
  /** Where its numbers start in a pose. */
  at: number;
  readonly isWritten: boolean;
  /** The object that the skeleton has it under, and that object's link where it has one. */
  readonly parent: Object3D | null;
  readonly above: Link | undefined;
  /** The nearest written joint above it, or else the object that all the links above it hang from. */
  readonly anchor: Object3D | null;
  placement: Placement;
  /** The correction's round in which it last wrote. */
  round: number;
}

const joint = new Float64Array(JOINT_FLOATS);
const [position, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
const [inScene, inPose, local] = [new Matrix4(), new Matrix4(), new Matrix4()];

function matrixAt(values: Float32Array | Float64Array, at: number): Matrix4 {
  position.fromArray(values, at + POSITION);
  rotation.fromArray(values, at + ROTATION);
  return local.compose(position, rotation, scale.fromArray(values, at + SCALE));
}

/** Fills in `joint`. Returns false for a matrix with shear, which a joint can't hold. */
function toJoint(matrix: Matrix4): boolean {
  decompose(matrix, position, rotation, scale);
  storeVector(position, joint, POSITION);
  storeRotation(rotation, joint, ROTATION);
  storeVector(scale, joint, SCALE);
  return areAlike(matrix, matrixAt(joint, 0));
}

/** From the coordinates of a joint's parent to its anchor's, as a pose has them. */
function parentInPose(link: Link, values: Float32Array): Matrix4 {
  inPose.identity();
  for (let each = link.above; each && !each.isWritten; each = each.above) inPose.premultiply(matrixAt(values, each.at));
  return inPose;
}

function hasPartIn({ correction, round }: Link): boolean {
  return round === correction.round;
}

/** A link never builds on its own correction, but does on another's. */
function startOf(link: Link): Float64Array {
  return hasPartIn(link) ? link.correction.animated : link.correction.shown;
}

/**
 * Reads the objects' animation, whatever was last written over it. An object that the game has taken away from its place
 * in the skeleton is left alone until it comes back.
 */
export class PoseLink {
  readonly #jointCount: number;
  /** Parents first. */
  readonly #links: Link[] = [];
  readonly #byIndex: (Link | undefined)[];
  readonly #written = new Set<Object3D>();
  #isSynced = false;
  /** The `joints` of the pose that the links are laid out for. */
  #layout: readonly number[] | undefined;

  /** Both default to every joint. A joint that is written is read too. A compact pose must hold them all. */
  constructor(joints: Joints, reads: Iterable<number> = joints.keys(), writes: Iterable<number> = joints.keys()) {
    const checked = (indices: Iterable<number>): number[] => [...indices].map((at) => checkIndex(at, joints.length));
    const written = new Set(checked(writes));
    const linked = new Map([...checked(reads), ...written].map((index) => [joints[index], index]));
    const parents = parentsOf(joints);
    const linkOf = (object: Object3D | null | undefined): Link | undefined => {
      const index = object ? linked.get(object) : undefined;
      if (!object || index === undefined || this.#byIndex[index]) return this.#byIndex[index ?? -1];
      const parent = parents[index] ?? null;
      const above = linkOf(parent);
      const link: Link = {
        correction: Correction.of(object),
        index,
        at: index * JOINT_FLOATS,
        isWritten: written.has(index),
        parent,
        above,
        anchor: above && !above.isWritten ? above.anchor : parent,
        placement: "in place",
        round: -1,
      };
      if (link.isWritten) this.#written.add(object);
      this.#links.push(link);
      return (this.#byIndex[index] = link);
    };
    this.#jointCount = joints.length;
    this.#byIndex = joints.map(() => undefined);
    for (const object of linked.keys()) linkOf(object);
    hideCorrectionsFromMixers();
  }

  /** Puts the objects' animation in the pose. A detached joint keeps its last value, or rests if it is written. */
  read(pose: Pose): void {
    const values = this.#valuesOf(pose);
    this.#sync();
    this.#isSynced = true;
    for (const link of this.#links) {
      let from = startOf(link);
      if (link.above?.placement === "detached" && link.placement === "in place") link.placement = "detached";
      if (link.placement === "rehung") {
        matrixWithin(link.correction.object.parent, link.anchor, inScene).multiply(matrixAt(from, 0));
        if (!toJoint(inScene.premultiply(parentInPose(link, values).invert()))) link.placement = "detached";
        from = joint;
      }
      if (link.placement !== "detached") for (let i = 0; i < JOINT_FLOATS; i++) values[link.at + i] = from[i] ?? 0;
      else if (link.isWritten) pose.resetJoint(link.at / JOINT_FLOATS);
    }
  }

  write(pose: Pose): void {
    const values = this.#valuesOf(pose);
    if (!this.#isSynced) this.#sync();
    this.#isSynced = false;
    for (const link of this.#links) {
      if (link.above?.placement === "detached" && link.placement === "in place") link.placement = "detached";
      if (!link.isWritten || link.placement === "detached") continue;
      if (link.placement === "rehung") this.#writeRehung(link, values);
      else this.#writeInPlace(link, values);
    }
  }

  /** Takes the corrections off the objects. */
  restore(): void {
    this.#isSynced = false;
    for (const link of this.#links) {
      link.correction.sync();
      if (hasPartIn(link)) link.correction.remove();
    }
  }

  /** Whether, at the last read or write, a linked joint was missing or didn't move as the pose has it. */
  isDetached(index: number): boolean {
    return (this.#byIndex[index]?.placement ?? "detached") === "detached";
  }

  /** Counts a change that was made to an object since the write as part of the correction, and not as animation. */
  adopt(object: Object3D): void {
    for (const link of this.#links) {
      if (link.correction.object !== object || link.placement === "detached") continue;
      link.correction.adopt();
      link.round = link.correction.round;
    }
  }

  /** Answers for what another link wrote, which is then given up. What this one doesn't write goes back at once. */
  takeOver(old: PoseLink): void {
    for (const link of this.#links) {
      const before = old.#byIndex[link.index];
      if (link.isWritten && before) [link.round, before.round] = [before.round, -1];
    }
    old.restore();
  }

  #valuesOf(pose: Pose): Float32Array {
    if (!pose.joints) checkLength("The pose", pose.jointCount, this.#jointCount);
    if (pose.joints !== this.#layout) this.#layOut(pose.joints);
    return pose.values;
  }

  #layOut(joints: readonly number[] | undefined): void {
    const missing = joints && this.#links.find(({ index }) => !joints.includes(index));
    if (missing) throw new RangeError(`The compact pose lacks joint ${missing.index}, which is linked.`);
    for (const link of this.#links) link.at = (joints?.indexOf(link.index) ?? link.index) * JOINT_FLOATS;
    this.#layout = joints;
  }

  #sync(): void {
    for (const link of this.#links) {
      link.placement = this.#placementOf(link);
      if (link.placement !== "detached") link.correction.sync();
    }
  }

  #placementOf({ correction: { object }, parent, above, anchor }: Link): Placement {
    if (object.parent === parent && above?.placement !== "detached") return "in place";
    let holder = object.parent;
    while (holder && holder !== anchor && !this.#written.has(holder)) holder = holder.parent;
    let anchoring = above;
    while (anchoring && !anchoring.isWritten) anchoring = anchoring.above;
    return holder === anchor && anchoring?.placement !== "detached" ? "rehung" : "detached";
  }

  /** A channel that the pose didn't change keeps its doubles. */
  #writeInPlace(link: Link, values: Float32Array): void {
    const { correction, at } = link;
    const start = startOf(link);
    let isChanged = false;
    for (let channel = 0; channel < 3; channel++) {
      const first = CHANNEL_STARTS[channel] ?? 0;
      const end = CHANNEL_STARTS[channel + 1] ?? 0;
      let differs = false;
      for (let i = first; i < end; i++) differs ||= values[at + i] !== Math.fround(start[i] ?? 0);
      for (let i = first; i < end; i++) joint[i] = differs ? (values[at + i] ?? 0) : (start[i] ?? 0);
      isChanged ||= differs;
    }
    if (isChanged) this.#show(link);
    else if (hasPartIn(link)) correction.remove();
  }

  #writeRehung(link: Link, values: Float32Array): void {
    matrixWithin(link.correction.object.parent, link.anchor, inScene).invert();
    inScene.multiply(parentInPose(link, values)).multiply(matrixAt(values, link.at));
    if (toJoint(inScene)) this.#show(link);
    else link.placement = "detached";
  }

  #show(link: Link): void {
    const { correction } = link;
    if (hasPartIn(link)) correction.startRound();
    correction.show(joint);
    link.round = correction.round;
  }
}
