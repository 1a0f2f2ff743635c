// The stages that can be switched off to compare, and how each is.
import type { Rig, ShooterInput, Weapon } from "boresight";

/** Each switches its stage off in a copy of the settings, or in the input. */
interface Stage {
  label: string;
  help: string;
  weapon?: (weapon: Weapon) => void;
  rig?: (rig: Rig) => void;
  input?: (input: ShooterInput, weight: number) => void;
}

function motionLayer(layer: "kick" | "bob" | "sway" | "dip" | "lag", label: string, help: string): Stage {
  return { label, help, input: (input, weight) => (input.comfort[layer] = weight) };
}

export const STAGE_GROUPS: Readonly<Record<string, readonly Stage[]>> = {
  Shots: [
    { label: "Spray", help: "The recoil of a burst", weapon: ({ spray }) => (spray.mode = "none") },
    {
      label: "Spread",
      help: "The random cone. Without it, hits draw the pattern exactly.",
      weapon: ({ fire_modes }) => fire_modes.forEach(({ spread }) => (spread.cone_deg = spread.moving_cone_deg = 0)),
    },
    {
      label: "View kick",
      help: "The view follows the spray. It never changes where shots go.",
      input: (input, weight) => (input.camera.kickWeight = weight),
    },
  ],
  Pose: [
    { label: "Aim", help: "All of the solver's corrections", input: (input, weight) => (input.aimWeight = weight) },
    {
      label: "Body turn",
      help: "In third person, the hips, spine and head share the turn",
      rig: ({ body, ranges, gaze }) => {
        body.spine_share = body.look_share = 0;
        ranges.enabled = gaze.enabled = false; // Each would turn the body in the shares' place.
      },
    },
    {
      label: "Tracking",
      help: "In third person, limits on where the weapon points and how fast it turns",
      rig: ({ tracking }) => (tracking.enabled = false),
    },
    {
      label: "Sights",
      help: "Brings the sights to the eye while aiming",
      rig: ({ mounts }) => mounts.forEach(({ sights }) => (sights.enabled = false)),
    },
    {
      label: "Draw back",
      help: "The weapon retreats from a wall, or goes to a ready",
      rig: ({ mounts }) => mounts.forEach(({ distance }) => (distance.enabled = false)),
    },
    {
      label: "Reach",
      help: "The weapon moves toward an arm that can't follow it",
      rig: ({ reach }) => (reach.enabled = false),
    },
  ],
  Motion: [
    motionLayer("kick", "Kick", "The weapon jumps with each shot"),
    motionLayer("bob", "Bob", "A figure of eight while walking"),
    motionLayer("sway", "Sway", "Breathing and drift at rest"),
    motionLayer("dip", "Dip", "A drop on landing"),
    motionLayer("lag", "Lag", "The weapon trails a turn"),
    {
      label: "Clips",
      help: "Every weapon clip but the idle",
      weapon: ({ animation }) => {
        for (const [name, slot] of Object.entries(animation.slots)) if (name !== "idle") slot.clip = "";
      },
    },
  ],
};

const STAGES = Object.values(STAGE_GROUPS).flat();

/** The labels of the stages that are off. */
export type StagesOff = ReadonlySet<string>;

export function stagedWeapon(weapon: Weapon, off: StagesOff): Weapon {
  const copy = structuredClone(weapon);
  for (const stage of STAGES) if (off.has(stage.label)) stage.weapon?.(copy);
  return copy;
}

export function stagedRig(rig: Rig, off: StagesOff): Rig {
  const copy = structuredClone(rig);
  for (const stage of STAGES) if (off.has(stage.label)) stage.rig?.(copy);
  return copy;
}

export function stageInput(input: ShooterInput, off: StagesOff): void {
  for (const stage of STAGES) stage.input?.(input, off.has(stage.label) ? 0 : 1);
}
