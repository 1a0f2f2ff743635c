// Boresight for browsers and Node. The three.js adapter is "boresight/three".
export { AimBatch, Aimer, AimFlag, AimSolver, debugRoleName, type SolverOptions } from "./aim.js";
export { Clip, matchClip, pickAimingClip, type ClipOptions, type StanceOptions, type Track } from "./clip.js";
export { toUtf8, type FileContent } from "./encoding.js";
export { BoresightError, type WarningOptions } from "./errors.js";
export { DebugRole, MAX_MOUNTS, MAX_SPRAY_POINTS, MAX_WEAPONS, NO_WEAPON, Slot } from "./generated/structs.js";
export type {
  AimInput,
  AimResult,
  Angles,
  CameraDef,
  CameraResult,
  DebugShape,
  Frame,
  GunEvent,
  GunInput,
  GunResult,
  Matrix,
  Offset,
  ProxyInput,
  ProxyResult,
  ShooterInput,
  ShooterResult,
  ShooterState,
  Shot,
  Space,
  Status,
  Transform,
  Vec3,
  Verdict,
  ViewmodelPass,
  ZoomResult,
} from "./generated/structs.js";
export { init, memorySize, version, type ModuleSource } from "./init.js";
export { Loadout, type Body, type LoadoutOptions } from "./loadout.js";
export { RemoteShooter } from "./remote.js";
export type { Schema } from "./schema.js";
export { Pattern, Rig, Take, Weapon } from "./settings.js";
export type { CsvOptions, Draft, EditableKind, FileKind, Mount, ReadOptions } from "./settings.js";
export { holdGun, misfitOf, mountFor, proposeRigs } from "./setup.js";
export type { AttachOptions, Mesh, Preset, SetupInput, Skin } from "./setup.js";
export { Shooter, type Allowances, type Claim, type Judgement } from "./shooter.js";
export { JOINT_FLOATS, Pose, Skeleton, type SkeletonOptions } from "./skeleton.js";
export type { Plain, Values } from "./struct.js";
export {
  coneRadiusPx,
  fovVertical,
  frameToModel,
  viewmodelMatrix,
  viewmodelScaleWeapon,
  viewmodelToWorld,
} from "./view.js";
