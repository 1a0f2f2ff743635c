// A shooter bound to a three.js model: it poses a body or a viewmodel, and drives the cameras.
import { Matrix4, Vector3, type Object3D, type PerspectiveCamera, type Ray, type Vector3Like } from "three";
import * as C from "../generated/structs.js";
import { Loadout, type Body, type LoadoutOptions } from "../loadout.js";
import { core, heap, heapBytes } from "../memory.js";
import { Rig } from "../settings.js";
import { Shooter } from "../shooter.js";
import type { Pose } from "../skeleton.js";
import { fovVertical, frameToModel, viewmodelMatrix, viewmodelScaleWeapon, viewmodelToWorld } from "../view.js";
import type { Character } from "./character.js";
import { PoseLink } from "./pose-link.js";

export interface WeaponHandlerOptions extends Omit<LoadoutOptions, "body" | "camera">, Partial<Omit<Body, "skeleton">> {
  /** The world is three.js's, in metres. */
  camera?: Omit<NonNullable<LoadoutOptions["camera"]>, "space">;
  /** How a viewmodel is drawn: by default with the world, or else in a second pass with `driveViewmodelCamera`. */
  pass?: C.ViewmodelPass;
}

/** All that is made from the options. */
interface Compiled {
  rig: Rig;
  shooter: Shooter;
  pose: Pose;
  pass: C.ViewmodelPass;
  /** The rig's axes in model space. */
  forward: Vector3;
  up: Vector3;
  /** From model space to a camera's own, in metres. Placing a viewmodel moves it to the rig's eye. */
  modelToCamera: Matrix4;
  eyeJoint: Object3D | undefined;
}

const FLOAT_BYTES = Float32Array.BYTES_PER_ELEMENT;
const ORIGIN = new Vector3();
const [first, second] = [new Vector3(), new Vector3()];
const [matrix, other] = [new Matrix4(), new Matrix4()];

function axisOf(name: string): Vector3 {
  return new Vector3().setComponent("xyz".indexOf(name.charAt(1)), name.startsWith("-") ? -1 : 1);
}

// An engine boxes a number that is passed to or from a function which it hasn't inlined, so these use no accessors.
function readVector(into: Vector3, { address }: C.Vec3): Vector3 {
  into.x = heap.getFloat32(address, true);
  into.y = heap.getFloat32(address + FLOAT_BYTES, true);
  into.z = heap.getFloat32(address + 2 * FLOAT_BYTES, true);
  return into;
}

function writeVector({ address }: C.Vec3, from: Vector3): void {
  heap.setFloat32(address, from.x, true);
  heap.setFloat32(address + FLOAT_BYTES, from.y, true);
  heap.setFloat32(address + 2 * FLOAT_BYTES, from.z, true);
}

function setColumn({ elements }: Matrix4, column: number, from: Vector3): void {
  elements[4 * column] = from.x;
  elements[4 * column + 1] = from.y;
  elements[4 * column + 2] = from.z;
}

function compile(character: Character, options: WeaponHandlerOptions): Compiled {
  const { skeleton, animations } = character;
  const { mounts, clips = animations.map((clip) => character.clip(clip)), pass = "world_projection" } = options;
  const rig = options.rig ? Rig.from(options.rig, options) : character.proposeRigFor(options.weapons, options);
  const loadout = new Loadout({ ...options, body: { skeleton, rig, mounts, clips } });
  const shooter = new Shooter(loadout);
  loadout.dispose(); // The shooter keeps it alive.
  const pose = shooter.pose as Pose;
  const [forward, up] = [axisOf(rig.space.forward), axisOf(rig.space.up)];
  const modelToCamera = new Matrix4()
    .makeBasis(axisOf(rig.space.right), up, forward.clone().negate())
    .scale(new Vector3().setScalar(rig.space.units_per_metre))
    .invert();
  const eyeJoint = character.joints[rig.eye.joint ? skeleton.find(rig.eye.joint) : -1];
  return { rig, shooter, pose, pass, forward, up, modelToCamera, eyeJoint };
}

/**
 * The game places a body's root, which may be mirrored, or scaled evenly. The handler places a viewmodel's.
 *
 * The core's camera is kept at its origin, so distance from the world's costs no precision: positions in
 * `result.camera` are measured from `eye`. Those in `result.aim` are in model space.
 */
export class WeaponHandler {
  /** Where the camera is in the world. Set it before each update. */
  readonly eye = new Vector3();
  readonly #link: PoseLink;
  readonly #rootUpdatedItself: boolean;
  // Each camera's last angle. It is converted only when it changes, since Node 18 boxes a number that the core returns.
  readonly #lens = { fovDeg: NaN, verticalDeg: NaN };
  readonly #viewmodelLens = { fovDeg: NaN, verticalDeg: NaN };
  #compiled: Compiled;

  constructor(
    readonly character: Character,
    options: WeaponHandlerOptions,
  ) {
    this.#compiled = compile(character, options);
    this.#rootUpdatedItself = character.root.matrixAutoUpdate;
    this.#link = new PoseLink(character.joints);
    this.#link.read(this.#compiled.pose);
  }

  /** `configure` replaces it, with its input and result. */
  get shooter(): Shooter {
    return this.#compiled.shooter;
  }

  get rig(): Rig {
    return this.#compiled.rig;
  }

  /** `update` sets a body's `body` and `mirrored`. With `hasLocomotion`, run the mixer before each update. */
  get input(): C.ShooterInput {
    return this.shooter.input;
  }

  get result(): C.ShooterResult {
    return this.shooter.result;
  }

  /** Takes other weapons or another rig in mid-play, and keeps the state. Where it throws, nothing has changed. */
  configure(options: WeaponHandlerOptions): void {
    const old = this.shooter;
    this.#compiled = compile(this.character, options);
    this.shooter.copyState(old);
    heapBytes.copyWithin(this.input.address, old.input.address, old.input.address + C.ShooterInput.size);
    heapBytes.copyWithin(this.result.address, old.result.address, old.result.address + C.ShooterResult.size);
    old.dispose();
    this.character.root.matrixAutoUpdate = this.#rootUpdatedItself;
  }

  /** Starts again at time 0, with full magazines, as after a respawn. */
  reset(): void {
    core.bore_shooter_new_state(this.shooter.state.address, this.shooter.loadout.address);
  }

  /** Runs the shooter and poses the model. Read the shots with `shooter.nextEvent`. */
  update(dtS: number): C.ShooterResult {
    const { shooter, pose, rig } = this.#compiled;
    const { input } = shooter;
    const { traceDistanceM } = input.camera;
    const { wallDistanceM } = input;
    // The core's body has no scale, so the world is measured in the body's own metres.
    const size = rig.viewmodel.enabled ? 1 : this.#placeBody();
    input.camera.traceDistanceM /= size;
    input.wallDistanceM /= size;
    if (input.hasLocomotion) this.#link.read(pose);
    const result = shooter.update(dtS);
    input.camera.traceDistanceM = traceDistanceM;
    input.wallDistanceM = wallDistanceM;
    if (result.badInput) return result;
    this.#link.write(pose);
    if (rig.viewmodel.enabled) this.#placeViewmodel();
    return result;
  }

  /** Gives a camera the last update's view and angle. Its parent must not be moved. */
  driveCamera(camera: PerspectiveCamera): void {
    this.#drive(camera, false);
  }

  /** The same for the second pass that draws a viewmodel, where `pass` is "own_projection". */
  driveViewmodelCamera(camera: PerspectiveCamera): void {
    this.#drive(camera, true);
  }

  /** A pellet's path through the world, from the eye. */
  pelletRay(shot: C.Shot, index: number, into: Ray): Ray {
    into.origin.copy(this.eye);
    into.direction.copy(frameToModel(this.result.camera.aim, this.shooter.loadout.pellet(shot, index)));
    return into;
  }

  /** Where the world's camera sees a point of model space. Start tracers from that of `result.aim.muzzle.position`. */
  seenAt(point: Vector3Like, into: Vector3): Vector3 {
    const { rig, modelToCamera } = this.#compiled;
    if (!rig.viewmodel.enabled) return this.character.root.localToWorld(into.copy(point));
    into.copy(point).applyMatrix4(modelToCamera).applyMatrix4(this.#viewRotation(matrix));
    return into.copy(viewmodelToWorld(this.result.zoom, this.result.camera.view, into)).add(this.eye);
  }

  /** After each update, applies a weapon's `viewmodel_scale` to its joint. `grip` is in that joint's coordinates. */
  scaleWeapon({ position, quaternion, scale }: Object3D, grip: Vector3Like, viewmodelScale: number): void {
    const scaled = viewmodelScaleWeapon(position, quaternion, scale, grip, viewmodelScale);
    position.copy(scaled.translation);
    scale.copy(scaled.scale);
  }

  /** Leaves the model as it was animated. The character stays the caller's. */
  dispose(): void {
    this.#link.restore();
    this.character.root.matrixAutoUpdate = this.#rootUpdatedItself;
    this.shooter.dispose();
  }

  #viewRotation(into: Matrix4): Matrix4 {
    const { view } = this.result.camera;
    return into.identity().lookAt(ORIGIN, readVector(first, view.forward), readVector(second, view.up));
  }

  #drive(camera: PerspectiveCamera, forViewmodel: boolean): void {
    const { zoom } = this.result;
    const lens = forViewmodel ? this.#viewmodelLens : this.#lens;
    const fovDeg = forViewmodel ? zoom.viewmodelFovDeg : zoom.fovDeg;
    if (lens.fovDeg !== fovDeg) {
      lens.fovDeg = fovDeg;
      lens.verticalDeg = fovVertical(fovDeg);
    }
    if (camera.fov !== lens.verticalDeg) {
      camera.fov = lens.verticalDeg;
      camera.updateProjectionMatrix();
    }
    camera.position.copy(this.eye);
    camera.quaternion.setFromRotationMatrix(this.#viewRotation(matrix));
    camera.updateMatrixWorld();
  }

  /** Returns how many of the world's metres one of the body's is. */
  #placeBody(): number {
    const { root } = this.character;
    const { rig, forward, up } = this.#compiled;
    const { body } = this.input;
    root.updateWorldMatrix(true, false);
    this.input.mirrored = root.matrixWorld.determinant() < 0;
    const size = root.matrixWorld.getMaxScaleOnAxis() * rig.space.units_per_metre;
    writeVector(body.position, first.setFromMatrixPosition(root.matrixWorld).sub(this.eye).divideScalar(size));
    writeVector(body.forward, first.copy(forward).transformDirection(root.matrixWorld));
    writeVector(body.up, first.copy(up).transformDirection(root.matrixWorld));
    return size;
  }

  #placeViewmodel(): void {
    const { root } = this.character;
    const { rig, pass, modelToCamera, eyeJoint } = this.#compiled;
    first.fromArray(rig.eye.position);
    for (let joint: Object3D | null | undefined = eyeJoint; joint && joint !== root; joint = joint.parent) {
      first.multiply(joint.scale).applyQuaternion(joint.quaternion).add(joint.position);
    }
    first.applyMatrix4(modelToCamera.setPosition(ORIGIN));
    modelToCamera.setPosition(first.negate());
    const { x, y, z } = viewmodelMatrix(this.result.zoom, this.result.camera.view, pass);
    setColumn(matrix.identity(), 0, readVector(first, x));
    setColumn(matrix, 1, readVector(first, y));
    setColumn(matrix, 2, readVector(first, z));
    setColumn(matrix, 3, this.eye);
    root.matrixAutoUpdate = false; // A stretch across the view is no scale along the root's own axes.
    root.matrix.copy(matrix).multiply(this.#viewRotation(other)).multiply(modelToCamera);
    if (root.parent) {
      root.parent.updateWorldMatrix(true, false);
      root.matrix.premultiply(other.copy(root.parent.matrixWorld).invert());
    }
    root.matrixWorldNeedsUpdate = true;
  }
}
