// The three.js adapter.
export {
  Character,
  type CharacterCheckOptions,
  type ClipFileOptions,
  type FitOptions,
  type HoldOptions,
  type ProposalOptions,
} from "./character.js";
export { WeaponHandler, type Cast, type WeaponHandlerOptions } from "./handler.js";
export { LookAt, type LookAtOptions } from "./look-at.js";
export { PoseLink } from "./pose-link.js";
export type { LoadedModel, ModelSource } from "./source.js";
export { WeaponAim, type WeaponAimOptions } from "./weapon-aim.js";
