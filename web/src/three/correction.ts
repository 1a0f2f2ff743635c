// Keeps an object's animation apart from the pose that Boresight shows on it.
import { Euler, Matrix4, PropertyMixer, Quaternion, type Object3D } from "three";
import { JOINT_FLOATS } from "../skeleton.js";
import { decompose, storeRotation, storeVector } from "./transforms.js";

/** Where each part starts among an object's numbers: those of a pose's joint, then its Euler angles. */
export const [POSITION, ROTATION, SCALE] = [0, 3, 7];
const ANGLES = JOINT_FLOATS;
const NUMBERS = ANGLES + 3;

/** Another object from which something else copies this one's transform, and which must therefore be corrected too. */
export interface Driver {
  /** Brings its animation to the object. */
  pull(): void;
  /** Takes on what the object shows. */
  push(): void;
  remove(): void;
}

/** What the clone of a corrected object finds in its userData. */
interface Inherited {
  animated: number[];
  shown: number[];
}

const corrections = new WeakMap<object, Correction>();
const found = new Float64Array(NUMBERS);
const [euler, turn, composed] = [new Euler(), new Quaternion(), new Matrix4()];

function readObject({ position, quaternion, scale, rotation }: Object3D, into: Float64Array): void {
  storeVector(position, into, POSITION);
  storeRotation(quaternion, into, ROTATION);
  storeVector(scale, into, SCALE);
  into[ANGLES] = rotation.x;
  into[ANGLES + 1] = rotation.y;
  into[ANGLES + 2] = rotation.z;
}

function differ(a: Float64Array, b: Float64Array, start: number, end: number): boolean {
  for (let i = start; i < end; i++) if (a[i] !== b[i]) return true;
  return false;
}

/**
 * A mixer leaves alone a joint that no clip animates, or whose value hasn't changed, so that joint still holds the last
 * frame's correction. A number that is exactly as it was last shown is therefore not taken for animation.
 *
 * An object has one, which all links share.
 */
export class Correction {
  /** What the object would hold without Boresight. */
  readonly animated = new Float64Array(NUMBERS);
  /** What it held after the last call. */
  readonly shown = new Float64Array(NUMBERS);
  /** Changes whenever the object goes back to its animation. A link that wrote in this round still has its part in it. */
  round = 0;
  /** Changes whenever the animation does. */
  revision = 0;
  driver: Driver | undefined;
  readonly #matrix = new Matrix4();
  #userData: object | undefined;

  static of(object: Object3D): Correction {
    const correction = corrections.get(object) ?? new Correction(object);
    corrections.set(object, correction);
    return correction;
  }

  private constructor(readonly object: Object3D) {
    if (!object.matrixAutoUpdate) this.#takeMatrix();
    this.#matrix.copy(object.matrix);
    readObject(object, this.shown);
    this.animated.set(this.shown);
    const inherited = object.userData.boresightCorrection as Inherited | undefined;
    if (!inherited) return;
    delete object.userData.boresightCorrection;
    this.animated.set(inherited.animated);
    this.shown.set(inherited.shown);
    this.sync();
    this.remove();
  }

  /** Takes in whatever a mixer or the game has changed. */
  sync(): void {
    this.driver?.pull();
    const { object, animated, shown } = this;
    readObject(object, found);
    if (!object.matrixAutoUpdate) this.#syncMatrix();
    if (!differ(found, shown, 0, JOINT_FLOATS)) return;
    for (let i = 0; i < JOINT_FLOATS; i++) {
      if ((i < ROTATION || i >= SCALE) && found[i] !== shown[i]) animated[i] = found[i] ?? 0;
    }
    if (differ(found, shown, ROTATION, SCALE)) this.#takeRotation();
    for (let i = 0; i < NUMBERS; i++) shown[i] = found[i] ?? 0;
    this.revision = next(this.revision);
    if (!differ(animated, shown, 0, JOINT_FLOATS)) this.startRound();
  }

  /** Takes what the object holds for part of the correction, where Boresight itself has changed it. */
  adopt(): void {
    if (!this.object.matrixAutoUpdate) this.#updateMatrix();
    readObject(this.object, this.shown);
  }

  startRound(): void {
    this.round = next(this.round);
  }

  /** Gives the object a joint's numbers. Like `remove`, it follows a `sync`. */
  show(values: Float64Array): void {
    if (this.#userData !== this.object.userData) this.#tellClones();
    this.#put(values);
    this.driver?.push();
  }

  /** Puts the animation back. */
  remove(): void {
    const { object, animated } = this;
    const wasTurned = differ(animated, this.shown, ROTATION, SCALE);
    this.#put(animated);
    // A rotation has two sets of Euler angles. One that the game gave as angles gets its own back.
    if (wasTurned && this.#animatedAngles().equals(object.quaternion)) {
      object.rotation.copy(euler);
      this.adopt();
    }
    this.startRound();
    this.driver?.remove();
  }

  /** Runs something that must see the animation alone. */
  withAnimation(look: () => void): void {
    this.sync();
    const shown = this.shown.slice();
    this.#put(this.animated);
    look();
    this.#put(shown);
  }

  #put(values: Float64Array): void {
    const { object, shown } = this;
    if (differ(values, shown, POSITION, ROTATION)) object.position.fromArray(values, POSITION);
    if (differ(values, shown, ROTATION, SCALE)) object.quaternion.fromArray(values, ROTATION);
    if (differ(values, shown, SCALE, JOINT_FLOATS)) object.scale.fromArray(values, SCALE);
    this.adopt();
  }

  /** After `rotation.y = 1`, the other two angles are still the correction's, and the animation keeps its own. */
  #takeRotation(): void {
    const { animated, shown } = this;
    let isPartial = false;
    for (let i = ANGLES; i < NUMBERS; i++) {
      const angle = found[i] ?? 0;
      // Rotations that have nothing to do with each other may share a right angle, but no other.
      if (angle === shown[i] && angle !== animated[i] && angle % (Math.PI / 2) !== 0) isPartial = true;
      else animated[i] = angle;
    }
    if (isPartial) storeRotation(this.#animatedAngles(), animated, ROTATION);
    else for (let i = ROTATION; i < SCALE; i++) animated[i] = found[i] ?? 0;
  }

  /** Leaves the angles in `euler`, and returns their rotation. */
  #animatedAngles(): Quaternion {
    euler.x = this.animated[ANGLES] ?? 0;
    euler.y = this.animated[ANGLES + 1] ?? 0;
    euler.z = this.animated[ANGLES + 2] ?? 0;
    euler.order = this.object.rotation.order;
    return turn.setFromEuler(euler);
  }

  /** Without matrixAutoUpdate, the game sets either the matrix or its parts. The one that changed is followed. */
  #syncMatrix(): void {
    if (differ(found, this.shown, 0, JOINT_FLOATS)) {
      this.#updateMatrix();
    } else if (!this.#matrix.equals(this.object.matrix)) {
      this.#takeMatrix();
      this.#matrix.copy(this.object.matrix);
      readObject(this.object, found);
    }
  }

  #takeMatrix(): void {
    const { matrix, position, quaternion, scale } = this.object;
    if (!composed.compose(position, quaternion, scale).equals(matrix)) decompose(matrix, position, quaternion, scale);
  }

  #updateMatrix(): void {
    this.object.updateMatrix();
    this.#matrix.copy(this.object.matrix);
  }

  /** A clone copies the corrected transform, and userData as JSON. That tells it what the animation was. */
  #tellClones(): void {
    const userData = (this.#userData = this.object.userData);
    if ("toJSON" in userData) return;
    const toJSON = (): object => {
      if (!differ(this.animated, this.shown, 0, JOINT_FLOATS)) return { ...userData };
      const boresightCorrection: Inherited = { animated: [...this.animated], shown: [...this.shown] };
      return { ...userData, boresightCorrection };
    };
    Object.defineProperty(userData, "toJSON", { value: toJSON, configurable: true, writable: true });
  }
}

/** Wraps before an engine would have to box the count. */
function next(count: number): number {
  return (count + 1) & 0xfffffff;
}

let mixersSeeAnimation = false;

function correctionFor({ binding }: PropertyMixer): Correction | undefined {
  const { targetObject } = binding as { targetObject?: object | null };
  return targetObject ? corrections.get(targetObject) : undefined;
}

/**
 * When an action starts, its mixer saves each property that it animates. It blends with that value at weights under 1,
 * and puts it back at the end. three.js has no event for either, so the two methods are wrapped.
 */
export function hideCorrectionsFromMixers(): void {
  if (mixersSeeAnimation) return;
  mixersSeeAnimation = true;
  const { prototype } = PropertyMixer;
  // eslint-disable-next-line @typescript-eslint/unbound-method -- Each is called on its own mixer.
  const { saveOriginalState, restoreOriginalState } = prototype;
  prototype.saveOriginalState = function (this: PropertyMixer): void {
    saveOriginalState.call(this); // This finds the binding's object.
    correctionFor(this)?.withAnimation(() => saveOriginalState.call(this));
  };
  // The saved value may be just what the object shows, and would then pass for no change.
  prototype.restoreOriginalState = function (this: PropertyMixer): void {
    const correction = correctionFor(this);
    correction?.sync();
    correction?.remove();
    restoreOriginalState.call(this);
  };
}
