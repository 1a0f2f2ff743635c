// The place on a character where a mount's separate gun goes, and the guns that have been put there.
import { Group, Matrix4, type Object3D } from "three";
import type { Mount } from "../settings.js";
import { isAttached, markAttached } from "./source.js";
import { areAlike, isWithin, localMatrix, matrixWithin } from "./transforms.js";

type Attachment = Mount["attachment"];

/** An attachment is for a gun's root as set-up saw it. By root and attachment, this has the root's matrix of then. */
const fittedMatrices = new WeakMap<Object3D, Map<string, Matrix4>>();

/** Any other holder in a model came there by cloning. */
const ownHolders = new WeakSet<Object3D>();

const found = new Matrix4();

export function keyOf({ joint, translation, rotation, scale }: Attachment): string {
  return JSON.stringify([joint, translation, rotation, scale]);
}

/** Notes where a gun's root is for an attachment, unless that is known. Returns what is known. */
export function fittedMatrix(gun: Object3D, attachment: Attachment): Matrix4 {
  const matrices = fittedMatrices.get(gun) ?? new Map<string, Matrix4>();
  const matrix = matrices.get(keyOf(attachment)) ?? localMatrix(gun, new Matrix4());
  fittedMatrices.set(gun, matrices.set(keyOf(attachment), matrix));
  return matrix;
}

export class Socket {
  readonly #joint: Object3D;
  readonly #attachment: Attachment;
  /** Each with its matrix in the joint's coordinates. */
  #guns: { root: Object3D; matrix: Matrix4 }[] = [];
  /** The holders that the model was cloned with. */
  readonly #inherited: Object3D[];

  constructor(joint: Object3D, attachment: Attachment) {
    this.#joint = joint;
    this.#attachment = attachment;
    const place = localMatrix(this.#newHolder(), new Matrix4());
    this.#inherited = joint.children.filter(
      (child) => isAttached(child) && !ownHolders.has(child) && areAlike(place, localMatrix(child, found)),
    );
    for (const holder of this.#inherited) for (const gun of holder.children.slice(0, 1)) this.#watch(gun);
  }

  /** Whether every gun that was put here has been taken away or moved. Without any, the game shows the gun its own way. */
  get isVacated(): boolean {
    for (const { root, matrix } of this.#guns) {
      if (isWithin(root, this.#joint) && areAlike(matrix, matrixWithin(root, this.#joint, found))) return false;
    }
    return this.#guns.length > 0;
  }

  /** Returns the gun's holder. It takes the place of one that the model was cloned with. */
  hold(gun: Object3D): Object3D {
    const fitted = fittedMatrix(gun, this.#attachment);
    if (!fitted.equals(localMatrix(gun, found))) {
      fitted.decompose(gun.position, gun.quaternion, gun.scale);
      gun.updateMatrix();
    }
    for (const holder of this.#inherited.splice(0)) holder.removeFromParent();
    const holder = this.#newHolder().add(gun);
    markAttached(holder);
    ownHolders.add(holder);
    this.#guns = this.#guns.filter(({ root }) => root !== gun && isWithin(root, this.#joint));
    this.#joint.add(holder);
    this.#watch(gun);
    return holder;
  }

  /** Takes a holder away for good, so that its gun isn't missed. */
  release(holder: Object3D, gun: Object3D): void {
    holder.removeFromParent();
    this.#guns = this.#guns.filter(({ root }) => root !== gun || isWithin(root, this.#joint));
  }

  #newHolder(): Object3D {
    const { translation, rotation, scale } = this.#attachment;
    const holder = new Group();
    holder.position.fromArray(translation);
    holder.quaternion.fromArray(rotation);
    holder.scale.fromArray(scale);
    return holder;
  }

  #watch(root: Object3D): void {
    this.#guns.push({ root, matrix: matrixWithin(root, this.#joint, new Matrix4()) });
  }
}
