// A shooter bound to a three.js model: it poses a body or a viewmodel, and drives the cameras.
import {
  Group,
  Matrix4,
  Ray,
  Vector3,
  type Object3D,
  type PerspectiveCamera,
  type Plane,
  type Vector3Like,
} from "three";
import { AimFlag, AimSolver } from "../aim.js";
import type { Clip } from "../clip.js";
import * as C from "../generated/structs.js";
import { Loadout, type Body, type LoadoutOptions } from "../loadout.js";
import { core, heapBytes } from "../memory.js";
import { checkOptions, type OptionKeys } from "../options.js";
import type { Outfit } from "../outfit.js";
import type { Rig } from "../settings.js";
import type { AttachOptions } from "../setup.js";
import { Shooter } from "../shooter.js";
import { JOINT_FLOATS, type Pose } from "../skeleton.js";
import { entryOf, indexOfWord } from "../struct.js";
import { fovVertical, frameToModel, viewmodelMatrix, viewmodelScaleWeapon, viewmodelToWorld } from "../view.js";
import type { Character } from "./character.js";
import { HeldGuns } from "./held-guns.js";
import { flagMiss, MountWatch } from "./mount-watch.js";
import { PoseLink } from "./pose-link.js";
import { ScaledObjects } from "./scaled-objects.js";
import type { ModelSource } from "./source.js";
import { handednessOf, isEven, matrixWithin } from "./transforms.js";
import { readVector, scaleCamera, writeVector } from "./vectors.js";

export interface WeaponHandlerOptions extends Omit<LoadoutOptions, "body" | "camera">, Partial<Omit<Body, "skeleton">> {
  /** For each weapon, a separate gun to put in the character's hands, or undefined. Only the one in hand is shown. */
  guns?: readonly (ModelSource | undefined)[];
  /** For each of those guns, hints to set-up on its axes and size. */
  attach?: readonly (AttachOptions | undefined)[];
  /** The world is three.js's, in metres. */
  camera?: Omit<NonNullable<LoadoutOptions["camera"]>, "space">;
  /** How a viewmodel is drawn: by default with the world, or else in a second pass with `driveViewmodelCamera`. */
  pass?: C.ViewmodelPass;
}

/** The distance to the first thing that a ray hits within `farM`, if any. The ray lasts for the call. */
export type Cast = (ray: Ray, farM: number) => number | undefined;

const OPTIONS: OptionKeys<WeaponHandlerOptions> = {
  weapons: true,
  guns: true,
  attach: true,
  rig: true,
  mounts: true,
  clips: true,
  camera: true,
  pass: true,
  swapFadeS: true,
  onWarning: true,
};

/** The separate guns, and what a rig says that it was made for. */
interface Fit {
  guns: readonly (ModelSource | undefined)[];
  madeFor: string;
}

/** All that is made from the options. */
interface Compiled {
  rig: Rig;
  shooter: Shooter;
  pose: Pose;
  link: PoseLink;
  /** For each weapon. */
  watches: MountWatch[];
  guns: HeldGuns;
  fit: Fit | undefined;
  pass: C.ViewmodelPass;
  /** The rig's axes in model space. */
  forward: Vector3;
  up: Vector3;
  /** From model space to a camera's own, in metres. Placing a viewmodel moves it to the rig's eye. */
  modelToCamera: Matrix4;
  eyeJoint: Object3D | undefined;
}

/** What the solver promises of a pose that is on target: 0.001 degrees. */
const ON_TARGET_RADIANS = (0.001 * Math.PI) / 180;
/** A body that is smaller than this, in the world's metres to one of its own, is past what floats can place. */
const SMALLEST_SIZE = 1e-12;
const ORIGIN = new Vector3();
const [first, second, third] = [new Vector3(), new Vector3(), new Vector3()];
const traced = new Ray();
const [matrix, other] = [new Matrix4(), new Matrix4()];

function axisOf(name: string): Vector3 {
  return new Vector3().setComponent("xyz".indexOf(name.charAt(1)), name.startsWith("-") ? -1 : 1);
}

function setColumn({ elements }: Matrix4, column: number, from: Vector3): void {
  elements[4 * column] = from.x;
  elements[4 * column + 1] = from.y;
  elements[4 * column + 2] = from.z;
}

/** three-vrm moves a VRM's hair and eyes, so there the handler keeps to the joints that it has a pose for. */
function linkPosedJoints(character: Character, pose: Pose, clips: readonly Clip[], watches: MountWatch[]): PoseLink {
  const { joints } = character;
  if (!character.hasNormalizedBones) return new PoseLink(joints);
  const values = pose.values.fill(NaN);
  for (const clip of clips) clip.sample(0, pose);
  const animated = [...joints.keys()].filter((joint) =>
    values.subarray(joint * JOINT_FLOATS, (joint + 1) * JOINT_FLOATS).some(Number.isFinite),
  );
  pose.reset();
  const posed = watches.flatMap(({ reads, stanceJoints }) => [...reads, ...stanceJoints]);
  return new PoseLink(joints, joints.keys(), [...animated, ...posed]);
}

function watchMount(character: Character, rig: Rig, mount: number): MountWatch {
  const solver = new AimSolver(character.skeleton, rig, { mount });
  solver.dispose();
  return new MountWatch(character, rig, entryOf(rig.mounts, mount), solver);
}

function checkGuns({
  weapons,
  guns = [],
  attach = [],
  rig,
  mounts,
  onWarning = console.warn,
}: WeaponHandlerOptions): void {
  if (![guns, attach].every((list) => Array.isArray(list) && list.length <= weapons.length)) {
    throw new TypeError("guns and attach are lists, with an entry for each weapon at most.");
  }
  if (guns.some(Boolean) && mounts && !rig)
    throw new TypeError("Each of guns gets a mount of its own. Give mounts only with a rig.");
  if (attach.some((hints, index) => hints && !guns[index]))
    throw new TypeError("attach describes a separate gun. Give that in guns.");
  if (attach.some(Boolean) && rig) onWarning("attach does nothing with a rig, whose mounts say where the guns go.");
}

function outfitFor(character: Character, options: WeaponHandlerOptions): Outfit {
  const { weapons, guns = [], attach = [], rig, mounts, clips, onWarning } = options;
  // A game that leaves out some of the model's clips plays them itself, and only they show where the model's own gun is.
  const needsAllClips = clips && !guns.some(Boolean);
  const proposed = !rig && (needsAllClips || mounts) ? character.proposeRigFor(weapons, { onWarning }) : undefined;
  const carried = weapons.map((weapon, index) => ({
    weapon,
    gun: guns[index],
    attach: attach[index],
    preset: mounts?.[index] ?? (proposed && index),
  }));
  return character.outfit({ carried, clips, rig: rig ?? proposed, onWarning });
}

/** Undefined where a gun's shape may choose its mount. */
function fitOf({ weapons, guns = [], rig, mounts }: WeaponHandlerOptions): Fit | undefined {
  if (!rig || !guns.some(Boolean) || weapons.some((_, index) => mounts?.[index] === undefined)) return undefined;
  const held = mounts?.map((mount) => rig.mounts?.[mount]?.gun);
  return { guns: [...guns], madeFor: JSON.stringify([rig.space, rig.made_for, held]) };
}

function isSameFit(a: Fit | undefined, b: Fit | undefined): boolean {
  if (!a || a.madeFor !== b?.madeFor) return false;
  return a.guns.length === b.guns.length && a.guns.every((gun, index) => gun === b.guns[index]);
}

/** For guns that have been compared with their mounts. That reads every vertex, so empty ones stand for them. */
function outfitAgain(character: Character, options: WeaponHandlerOptions): Outfit {
  const { guns, onWarning = console.warn } = options;
  const [empty, warnings] = [new Group(), new Array<string>()];
  const made = outfitFor(character, {
    ...options,
    guns: guns?.map((gun) => gun && empty),
    onWarning: (message) => warnings.push(message),
  });
  for (const message of warnings) if (message !== made.misfit) onWarning(message);
  return made;
}

function compile(character: Character, options: WeaponHandlerOptions, compared?: Fit): Compiled {
  checkOptions(options, OPTIONS);
  const { skeleton, animations } = character;
  const { guns: models = [], camera, swapFadeS, onWarning, pass = "world_projection" } = options;
  const { clips = animations.map((clip) => character.clip(clip)) } = options;
  indexOfWord(C.ViewmodelPass, pass);
  if (camera && "space" in camera) throw new TypeError("The camera's space is three.js's, and can't be set.");
  checkGuns(options);
  const fit = fitOf(options);
  const { rig, mounts, weapons } = (isSameFit(fit, compared) ? outfitAgain : outfitFor)(character, options);
  const watches = mounts.map((mount) => watchMount(character, rig, mount));
  const held = mounts.map((mount) => entryOf(rig.mounts, mount));
  held.forEach((mount, index) => models[index] && character.socket(mount)); // Throws before anything is made.
  const loadout = new Loadout({ weapons, camera, swapFadeS, onWarning, body: { skeleton, rig, mounts, clips } });
  const shooter = new Shooter(loadout);
  loadout.dispose(); // The shooter keeps it alive.
  const pose = shooter.pose as Pose;
  const link = linkPosedJoints(character, pose, clips, watches);
  const [forward, up] = [axisOf(rig.space.forward), axisOf(rig.space.up)];
  const modelToCamera = new Matrix4()
    .makeBasis(axisOf(rig.space.right), up, forward.clone().negate())
    .scale(new Vector3().setScalar(rig.space.units_per_metre))
    .invert();
  const eyeJoint = character.joints[rig.eye.joint ? skeleton.find(rig.eye.joint) : -1];
  const guns = new HeldGuns(character, models, held);
  return { rig, shooter, pose, link, watches, guns, fit, pass, forward, up, modelToCamera, eyeJoint };
}

/**
 * The game places a body's root, which may be mirrored, or scaled evenly. The handler places a viewmodel's. Where the
 * model can't be aimed, as at a scale of 0, the gun and camera go on, and the flags of `result.aim` say so.
 *
 * The core's camera is kept at its origin, so distance from the world's costs no precision: positions in
 * `result.camera` are measured from `eye`. Those in `result.aim` are in model space.
 */
export class WeaponHandler {
  /** Where the eye is in the world, before it leans. A boom swings about it. Set it before each update. */
  readonly eye = new Vector3();
  /** Out of the wall at `input.wallDistanceM`, in the world. Zero is a wall that faces the aim. */
  readonly wallNormal = new Vector3();
  /** A point in the world for the head and eyes to look at, in place of the target. */
  lookAt: Vector3Like | undefined;
  /** The root as the game had it, while the handler places it. */
  #ownRoot: { matrixAutoUpdate: boolean; matrix: Matrix4 } | undefined;
  /** How many of the world's metres one of the body's is. In an array, it is never boxed. */
  readonly #size = Float64Array.of(1);
  /** The game's values of the input that `#prepare` changes. */
  readonly #given = new Float64Array(4);
  #detached: string | undefined;
  /** A weapon in several parts is scaled once for each, and fitted by the first. */
  #awaitsFit = false;
  readonly #scaledObjects = new ScaledObjects();
  #compiled: Compiled;

  constructor(
    readonly character: Character,
    options: WeaponHandlerOptions,
  ) {
    this.#compiled = compile(character, options);
    this.#compiled.link.read(this.#compiled.pose);
    this.#compiled.guns.show(this.result.posedWeapon);
  }

  /** `configure` replaces it, with its input and result. */
  get shooter(): Shooter {
    return this.#compiled.shooter;
  }

  get rig(): Rig {
    return this.#compiled.rig;
  }

  /**
   * `update` sets `wallNormal`, `lookAt` and `replaceLook` from the handler's own, and a body's `body` and `mirrored`.
   * With `hasLocomotion`, run the mixer before each update.
   */
  get input(): C.ShooterInput {
    return this.shooter.input;
  }

  get result(): C.ShooterResult {
    return this.shooter.result;
  }

  /** Where `result.aim` has the flag `detached`, the name of the joint or gun that has left its place. */
  get detached(): string | undefined {
    return this.#detached;
  }

  /** Takes other weapons or another rig in mid-play, and keeps the state. Where it throws, nothing has changed. */
  configure(options: WeaponHandlerOptions): void {
    const { shooter: old, link, guns, fit } = this.#compiled;
    this.#scaledObjects.restore();
    this.#compiled = compile(this.character, options, fit);
    this.#compiled.link.takeOver(link);
    this.shooter.copyState(old);
    heapBytes.copyWithin(this.input.address, old.input.address, old.input.address + C.ShooterInput.size);
    heapBytes.copyWithin(this.result.address, old.result.address, old.result.address + C.ShooterResult.size);
    old.dispose();
    guns.dispose();
    this.#compiled.guns.show(this.result.posedWeapon);
    this.#awaitsFit = false;
    this.#releaseRoot();
  }

  /** Starts again at time 0, with full magazines, as after a respawn. */
  reset(): void {
    core.bore_shooter_new_state(this.shooter.state.address, this.shooter.loadout.address);
  }

  /** Runs the shooter and poses the model. Read the shots with `shooter.nextEvent`. */
  update(dtS: number): C.ShooterResult {
    const { shooter, pose, link, watches, guns, rig } = this.#compiled;
    const isViewmodel = rig.viewmodel.enabled;
    const isPlaced = this.#prepare();
    const result = shooter.update(dtS);
    this.#restoreInput();
    this.#toWorldMetres(result.camera);
    this.#awaitsFit = isViewmodel && !result.badInput;
    this.#scaledObjects.restore();
    if (result.badInput) return result;
    link.write(pose);
    guns.show(result.posedWeapon);
    if (!isPlaced || (isViewmodel && !this.#placeViewmodel())) flagMiss(result.aim, AimFlag.badInput);
    else if (!isViewmodel) this.#checkStretch();
    this.#detached = result.posedWeapon < 0 ? undefined : watches[result.posedWeapon]?.check(link, result.aim);
    return result;
  }

  /** The `camera` that `update` would return, as for facing the body first. It lasts until the next call. */
  preview(dtS: number): C.CameraResult {
    this.#placeInput();
    const camera = this.shooter.preview(dtS);
    this.#restoreInput();
    this.#toWorldMetres(camera);
    return camera;
  }

  /**
   * Just before `update`, traces this frame's boom and then its aim, and puts both distances in the input. Give
   * `castBoom` to sweep a sphere along the boom, which keeps the camera out of a wall at its side.
   */
  traceCamera(dtS: number, cast: Cast, castBoom = cast): void {
    const { camera } = this.input;
    const { boomRay } = this.preview(dtS);
    camera.boomDistanceM = (boomRay.endM > 0 ? this.#trace(boomRay, castBoom) : undefined) ?? -1;
    camera.traceDistanceM = this.#trace(this.preview(dtS).aimRay, cast) ?? 0;
  }

  /**
   * Just before `update`, and after any `traceCamera`, looks for a wall along this frame's aim, from the point that the
   * weapon turns about, and gives its plane to the solver. `find` may sweep a sphere, and so return a wall that the ray would miss.
   */
  traceWall(dtS: number, find: (ray: Ray) => Plane | undefined): void {
    const { rig } = this.#compiled;
    const camera = this.preview(dtS);
    if (rig.viewmodel.enabled) readVector(traced.origin, camera.view.position).add(this.eye);
    else this.seenAt(this.result.aim.pivot, traced.origin);
    readVector(traced.direction, camera.poseTarget).add(this.eye).sub(traced.origin).normalize();
    const wall = traced.direction.lengthSq() > 0 ? find(traced) : undefined;
    this.input.wallContact = wall !== undefined && wall.distanceToPoint(traced.origin) <= 0;
    const point = wall && !this.input.wallContact ? traced.intersectPlane(wall, first) : null;
    this.input.wallDistanceM = point?.distanceTo(traced.origin) ?? 0;
    this.wallNormal.copy(wall?.normal ?? ORIGIN);
  }

  /** What `update` would do, in model space. The shapes last until the next call. */
  debugShapes(dtS: number, scale?: number): readonly C.DebugShape[] {
    this.#prepare();
    const shapes = this.shooter.debugShapes(dtS, scale);
    this.#restoreInput();
    return shapes;
  }

  /** Gives a camera the last update's view and angle. */
  driveCamera(camera: PerspectiveCamera): void {
    this.#drive(camera, false);
  }

  /** The same for the second pass that draws a viewmodel, where `pass` is "own_projection". */
  driveViewmodelCamera(camera: PerspectiveCamera): void {
    this.#drive(camera, true);
  }

  /** A pellet's path through the world, from the leaning eye, or from level with a third-person character. */
  pelletRay(shot: C.Shot, index: number, into: Ray): Ray {
    const { aim, aimRay } = this.result.camera;
    readVector(into.origin, aim.position).add(this.eye);
    into.direction.copy(frameToModel(aim, this.shooter.loadout.pellet(shot, index)));
    return into.recast(aimRay.startM);
  }

  /** Where the world's camera sees a point of model space. Start tracers from that of `result.aim.muzzle.position`. */
  seenAt(point: Vector3Like, into: Vector3): Vector3 {
    const { rig, modelToCamera } = this.#compiled;
    if (!rig.viewmodel.enabled) return this.character.root.localToWorld(into.copy(point));
    into.copy(point).applyMatrix4(modelToCamera).applyMatrix4(this.#viewRotation(matrix));
    const { zoom, camera } = this.result;
    into.add(readVector(third, camera.view.position));
    return into.copy(viewmodelToWorld(zoom, camera.view, into)).add(this.eye);
  }

  /**
   * After each update, applies a weapon's `viewmodel_scale` to its object, about `grip`, in that object's coordinates.
   * A viewmodel moves to keep the sights in line and the hands on the weapon.
   */
  scaleWeapon(weapon: Object3D, grip: Vector3Like, viewmodelScale: number): void {
    const joint = this.character.joints.indexOf(weapon);
    if (joint < 0) this.#scaledObjects.note(weapon);
    if (this.#awaitsFit) this.#fitViewmodel(weapon, joint, grip, viewmodelScale);
    const { position, quaternion, scale } = weapon;
    const scaled = viewmodelScaleWeapon(position, quaternion, scale, grip, viewmodelScale);
    position.copy(scaled.translation);
    scale.copy(scaled.scale);
    this.#compiled.link.adopt(weapon);
  }

  /** Leaves the model as it was animated, without the separate guns. The character stays the caller's. */
  dispose(): void {
    this.#scaledObjects.restore();
    this.#compiled.guns.dispose();
    this.#compiled.link.restore();
    this.#releaseRoot();
    this.shooter.dispose();
  }

  #fitViewmodel(weapon: Object3D, joint: number, grip: Vector3Like, viewmodelScale: number): void {
    const { shooter, pose, link } = this.#compiled;
    first.copy(grip);
    if (joint < 0) first.applyMatrix4(matrixWithin(weapon, this.character.root, matrix));
    if (shooter.fitScaledWeapon(joint, first, viewmodelScale)) link.write(pose);
    this.#awaitsFit = false;
  }

  /** Gives the shooter the scene as it is now. Returns false for a body that can't be placed. */
  #prepare(): boolean {
    const isPlaced = this.#placeInput();
    this.#placeWallAndLook(isPlaced);
    if (this.input.hasLocomotion) this.#compiled.link.read(this.#compiled.pose);
    return isPlaced;
  }

  /** The part of that which the camera needs. `#restoreInput` undoes it. */
  #placeInput(): boolean {
    const { shooter, rig } = this.#compiled;
    const { input } = shooter;
    if (rig.viewmodel.enabled) this.#size[0] = 1;
    const isPlaced = rig.viewmodel.enabled || this.#placeBody();
    this.#given[0] = input.camera.traceDistanceM;
    this.#given[1] = input.wallDistanceM;
    this.#given[2] = input.aimWeight;
    this.#given[3] = input.camera.boomDistanceM;
    // The core's body has no scale, so the world is measured in the body's own metres.
    const size = this.#size[0] ?? 1;
    input.camera.traceDistanceM /= size;
    input.camera.boomDistanceM /= size;
    input.wallDistanceM /= size;
    if (!isPlaced) input.aimWeight = 0;
    return isPlaced;
  }

  /** A viewmodel's space goes by the last update's view, as the game's trace did. */
  #placeWallAndLook(isPlaced: boolean): void {
    const { input, lookAt, wallNormal } = this;
    const { rig, modelToCamera } = this.#compiled;
    input.replaceLook = isPlaced && lookAt !== undefined;
    writeVector(input.wallNormal, ORIGIN);
    if (!isPlaced || (!lookAt && wallNormal.equals(ORIGIN))) return;
    if (rig.viewmodel.enabled) this.#viewRotation(matrix).setPosition(this.#leaningEye(first)).multiply(modelToCamera);
    else matrix.copy(this.character.root.matrixWorld);
    if (lookAt) writeVector(input.lookAt, first.copy(lookAt).applyMatrix4(other.copy(matrix).invert()));
    // A normal comes back through the transpose, which keeps it square to a stretched plane.
    writeVector(input.wallNormal, first.copy(wallNormal).transformDirection(matrix.transpose()));
  }

  #toWorldMetres(camera: C.CameraResult): void {
    if (this.#size[0] !== 1) scaleCamera(camera, this.#size[0] ?? 1);
  }

  /** From the ray's origin. */
  #trace({ origin, direction, startM, endM }: C.CameraRay, cast: Cast): number | undefined {
    readVector(traced.origin, origin).add(this.eye);
    readVector(traced.direction, direction);
    const distanceM = cast(traced.recast(startM), endM - startM);
    return distanceM === undefined || distanceM > endM - startM ? undefined : startM + distanceM;
  }

  #leaningEye(into: Vector3): Vector3 {
    return readVector(into, this.result.camera.view.position).add(this.eye);
  }

  #restoreInput(): void {
    const { input } = this;
    input.camera.traceDistanceM = this.#given[0] ?? 0;
    input.wallDistanceM = this.#given[1] ?? 0;
    input.aimWeight = this.#given[2] ?? 0;
    input.camera.boomDistanceM = this.#given[3] ?? -1;
  }

  #releaseRoot(): void {
    const { root } = this.character;
    if (!this.#ownRoot) return;
    root.matrixAutoUpdate = this.#ownRoot.matrixAutoUpdate;
    root.matrix.copy(this.#ownRoot.matrix);
    root.matrixWorldNeedsUpdate = true;
    this.#ownRoot = undefined;
  }

  #viewRotation(into: Matrix4): Matrix4 {
    const { view } = this.result.camera;
    return into.identity().lookAt(ORIGIN, readVector(first, view.forward), readVector(second, view.up));
  }

  #drive(camera: PerspectiveCamera, forViewmodel: boolean): void {
    const { zoom } = this.result;
    const verticalDeg = fovVertical(forViewmodel ? zoom.viewmodelFovDeg : zoom.fovDeg);
    if (camera.fov !== verticalDeg) {
      camera.fov = verticalDeg;
      camera.updateProjectionMatrix();
    }
    this.#leaningEye(camera.position);
    this.#viewRotation(matrix);
    if (camera.parent) {
      camera.parent.updateWorldMatrix(true, false);
      camera.position.applyMatrix4(other.copy(camera.parent.matrixWorld).invert());
      matrix.premultiply(other.extractRotation(camera.parent.matrixWorld).transpose());
    }
    camera.quaternion.setFromRotationMatrix(matrix);
    if (!camera.matrixAutoUpdate) camera.updateMatrix();
    camera.updateMatrixWorld(true);
  }

  /** Returns false for a root that is flattened or isn't finite, and puts the body at the eye. */
  #placeBody(): boolean {
    const { root } = this.character;
    const { rig, forward, up } = this.#compiled;
    const { body } = this.input;
    root.updateWorldMatrix(true, false);
    const handedness = handednessOf(root.matrixWorld);
    const size = root.matrixWorld.getMaxScaleOnAxis() * rig.space.units_per_metre;
    if (handedness === 0 || size < SMALLEST_SIZE) {
      writeVector(body.position, ORIGIN);
      return false;
    }
    this.#size[0] = size;
    this.input.mirrored = handedness < 0;
    writeVector(body.position, first.setFromMatrixPosition(root.matrixWorld).sub(this.eye).divideScalar(size));
    writeVector(body.forward, first.copy(forward).transformDirection(root.matrixWorld));
    writeVector(body.up, first.copy(up).transformDirection(root.matrixWorld));
    return true;
  }

  /** The core's body can't be stretched, so under an uneven scale it aims beside the camera's target. */
  #checkStretch(): void {
    const { matrixWorld } = this.character.root;
    const { aim, camera, target } = this.result;
    if (this.input.replaceTarget || isEven(matrixWorld)) return;
    readVector(third, aim.aimedMuzzle.position).applyMatrix4(matrixWorld);
    readVector(first, target).applyMatrix4(matrixWorld).sub(third).normalize();
    readVector(second, camera.poseTarget).add(this.eye).sub(third).normalize();
    if (first.sub(second).lengthSq() > ON_TARGET_RADIANS ** 2) flagMiss(aim, AimFlag.unevenScale);
  }

  /** Returns false where its parent is flattened, or the eye isn't finite. */
  #placeViewmodel(): boolean {
    const { root } = this.character;
    this.#ownRoot ??= { matrixAutoUpdate: root.matrixAutoUpdate, matrix: root.matrix.clone() };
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
    setColumn(matrix, 3, this.#leaningEye(first));
    root.matrixAutoUpdate = false; // A stretch across the view is no scale along the root's own axes.
    root.matrix.copy(matrix).multiply(this.#viewRotation(other)).multiply(modelToCamera);
    if (root.parent) {
      root.parent.updateWorldMatrix(true, false);
      root.matrix.premultiply(other.copy(root.parent.matrixWorld).invert());
    }
    root.matrixWorldNeedsUpdate = true;
    return handednessOf(root.matrix) !== 0;
  }
}
