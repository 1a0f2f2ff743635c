// Boresight for browsers and Node. The three.js adapter is "boresight/three".
export { AimBatch, Aimer, AimFlag, AimSolver, type AimSolverOptions, type SolverOptions } from "./aim.js";
export { debugRoleName } from "./debug.js";
export { Camera } from "./camera.js";
export { Chain, ChainBatch, ChainSolver, type ChainOptions, type Link } from "./chain.js";
export { checkRig, explainFlags } from "./check.js";
export type { CheckCell, CheckOptions, CheckRange, CheckReport, CheckSweep, CheckTrial } from "./check.js";
export type { Finding, FlagWords } from "./check.js";
export { CHECK_CELL_DEG, FaultFlag } from "./generated/structs.js";
export { Clip, matchClip, pickAimingClip, type ClipOptions, type StanceOptions, type Track } from "./clip.js";
export { toUtf8, type FileContent } from "./encoding.js";
export { BoresightError, type WarningOptions } from "./errors.js";
export { DebugRole, MAX_MOUNTS, MAX_SPRAY_POINTS, MAX_WEAPONS, NO_WEAPON, Slot } from "./generated/structs.js";
export type {
  AdsState,
  AimInput,
  AimResult,
  Angles,
  BloomTimes,
  CameraDef,
  CameraInput,
  CameraRay,
  CameraResult,
  CameraState,
  Certainty,
  ChainInput,
  ChainResult,
  DebugShape,
  Easing,
  Fade,
  Frame,
  GazeInput,
  GazeResult,
  GunEvent,
  GunInput,
  GunResult,
  GunState,
  LimbInput,
  LimbResult,
  Matrix,
  Offset,
  ProxyInput,
  ProxyResult,
  ShooterInput,
  ShooterResult,
  ShooterState,
  Shot,
  Space,
  SpreadInput,
  StatesInput,
  StatesResult,
  Status,
  Topic,
  Transform,
  Vec3,
  Verdict,
  ViewmodelPass,
  ZoomInput,
  ZoomResult,
} from "./generated/structs.js";
export { Gaze, GazeSolver } from "./gaze.js";
export { Gun } from "./gun.js";
export { init, memorySize, version, type ModuleSource } from "./init.js";
export { Limb, LimbSolver, type LimbOptions } from "./limb.js";
export { Loadout, type Body, type LoadoutOptions } from "./loadout.js";
export { Mask } from "./mask.js";
export { holdGun, outfit, proposeHoldings, type Carried, type Outfit, type OutfitOptions } from "./outfit.js";
export type { Allowances, Claim, Judgement } from "./referee.js";
export { RemoteShooter } from "./remote.js";
export { retargetClips, type RetargetOptions } from "./retarget.js";
export { Reticle } from "./reticle.js";
export type { Schema } from "./schema.js";
export { Pattern, Rig, Take, Weapon } from "./settings.js";
export type { CsvOptions, Draft, EditableKind, FileKind, Mount, ReadOptions } from "./settings.js";
export { chooseClip, misfitOf, proposeGaze, proposeRigs } from "./setup.js";
export type { AttachOptions, Conclusion, Mesh, Preset, SetupInput, Skin } from "./setup.js";
export { canUpgradeRig, upgradeRig } from "./upgrade.js";
export type { UpgradeChange, UpgradedRig } from "./upgrade.js";
export { Shooter } from "./shooter.js";
export { JOINT_FLOATS, Pose, Skeleton, type SkeletonOptions } from "./skeleton.js";
export { Spray, type SprayOptions } from "./spray.js";
export { Spread, type SpreadOptions } from "./spread.js";
export { Stance } from "./stance.js";
export { AnimationStates, type StatesOptions, type TimedClip } from "./states.js";
export type { Plain, Values } from "./struct.js";
export {
  coneRadiusPx,
  ease,
  fovAtAspect,
  fovFromAspect,
  fovFromVertical,
  fovMagnification,
  fovVertical,
  frameFromModel,
  frameToModel,
  frameTurn,
  viewmodelMatrix,
  viewmodelScaleWeapon,
  viewmodelToWorld,
  type FrameLike,
  type Point,
} from "./view.js";
export { Ads, Zoom } from "./zoom.js";
