// Asks the core for presets, and whether a rig suits a character.
import { BoresightError, type Preset, type Rig } from "boresight";
import { WeaponAim } from "boresight/three";
import mannequinSetup from "mannequin-setup";
import { messageOf } from "../state/notices";
import type { SetupChoices } from "../state/project";
import { MANNEQUIN, type Model } from "./models";

export const REST_POSE = -1;

/** With both of these given, the core takes any file for a gun. */
export const GLTF_AXES = { forward: "positive_z", up: "positive_y" } as const;

export interface Proposal {
  /** Best first. */
  presets: readonly Preset[];
  /** Those that the evidence doesn't already give. */
  warnings: readonly string[];
  /** Why there are none. */
  failure?: string;
  /** It failed only for want of a choice, such as which way a gun points. */
  isAmbiguous?: boolean;
}

function proposalOf(presets: readonly Preset[], warnings: readonly string[]): Proposal {
  const conclusions = presets.flatMap(({ evidence }) => evidence.map(({ text }) => text));
  return { presets, warnings: warnings.filter((warning) => !conclusions.includes(warning)) };
}

function runSetup({ character, files }: Model, gun: Model | undefined, choices: SetupChoices): Proposal {
  const { clip, muzzle, attach } = choices;
  const isPrepared = files === MANNEQUIN && !gun && !muzzle && (clip ?? mannequinSetup.clip) === mannequinSetup.clip;
  if (isPrepared) return proposalOf(mannequinSetup.presets, mannequinSetup.warnings);
  const warnings: string[] = [];
  const options = {
    clip: clip === undefined ? undefined : (character.animations[clip] ?? null),
    onWarning: (message: string) => warnings.push(message),
  };
  try {
    const presets = gun
      ? character.proposeHoldings(gun.source, { ...options, attach })
      : character.proposeRigs({ ...options, muzzle });
    return proposalOf(presets, warnings);
  } catch (error) {
    const isAmbiguous = error instanceof BoresightError && error.status === "ambiguous";
    return { presets: [], warnings, failure: messageOf(error), isAmbiguous };
  }
}

/** By the character, its gun or else itself, and the choices. Set-up takes a tenth of a second or more. */
const proposals = new WeakMap<Model, WeakMap<Model, Map<string, Proposal>>>();
/** Dragging a gun's length makes one at each step. */
const MOST_PROPOSALS = 16;

/** The same question gets the same object, so don't change it. */
export function propose(body: Model, gun?: Model, choices: SetupChoices = {}): Proposal {
  const byGun = proposals.get(body) ?? new WeakMap<Model, Map<string, Proposal>>();
  const known = byGun.get(gun ?? body) ?? new Map<string, Proposal>();
  proposals.set(body, byGun.set(gun ?? body, known));
  const hints = Object.entries(choices.attach ?? {}).filter(([, value]) => Boolean(value));
  const key = JSON.stringify([choices.clip, gun ? hints.sort() : choices.muzzle]);
  const proposal = known.get(key) ?? runSetup(body, gun, choices);
  known.delete(key); // The latest goes last.
  known.set(key, proposal);
  for (const old of [...known.keys()].slice(0, -MOST_PROPOSALS)) known.delete(old);
  return proposal;
}

/** Throws the core's error unless every mount compiles. */
export function checkRig({ character }: Model, rig: Rig): void {
  for (let mount = 0; mount < Math.max(rig.mounts.length, 1); mount++) {
    new WeaponAim(character, { rig, mount, onWarning: () => undefined }).dispose();
    const holder = rig.mounts[mount]?.attachment.joint;
    if (holder) character.joint(holder);
  }
}
