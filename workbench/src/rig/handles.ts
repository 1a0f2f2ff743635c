// The points of a mount that a gizmo can move, and how a move changes the mount.
import type { Frame, Mount, Rig } from "boresight";
import type { Character } from "boresight/three";
import { Quaternion, Vector3 } from "three";
import { hasButt } from "../scene/corrections";
import { tidy, type Triple } from "../models/geometry";
import { MuzzleSpace, plus } from "./muzzle-space";

/** On the stage. */
export interface Placement {
  position: Vector3;
  quaternion: Quaternion;
}

/** A dot that moves, or a line along its +Z that turns. A dot keeps to a plane of its own axes, unless it is free. */
export type Handle = Placement & { name: string; help: string; colour: number } & (
    | { mode: "translate"; isFree?: boolean }
    | { mode: "rotate"; lineM: number }
  );

export type MountHandle = Handle & {
  /** The mount as it was when the handle was made, with the handle moved. */
  moved: (to: Placement) => Mount;
  /** The character is posed again at each step of its drag. */
  isHand?: boolean;
};

export type EyeHandle = Handle & { movedEye: (to: Placement) => Rig["eye"] };

const MUZZLE_COLOUR = 0xffffff;
/** These are the debug shapes' colours. */
const SIGHT_COLOUR = 0x2f6fed;
const CONTACT_COLOUR = 0x9a3cc0;
const BUTT_COLOUR = 0xff8f70;
const EYE_COLOUR = 0x8fe0f0;

/** These are measured from the muzzle, but belong to the gun, so they stay behind when the muzzle moves. */
function leftBehind({ sights, contacts_m, solids, shoulder, grips }: Mount, shift: Vector3): Partial<Mount> {
  const stay = (offset: Triple): Triple => plus(offset, shift, -1);
  return {
    sights: {
      ...sights,
      front_m: stay(sights.front_m),
      others: sights.others.map((other) => ({ ...other, front_m: stay(other.front_m) })),
    },
    contacts_m: contacts_m.map(stay),
    solids: solids.map(({ min_m, max_m }) => ({ min_m: stay(min_m), max_m: stay(max_m) })),
    shoulder: hasButt(shoulder) ? { ...shoulder, butt_m: stay(shoulder.butt_m) } : shoulder,
    grips: grips.map(({ support, ...grip }) => ({
      ...grip,
      position_m: stay(grip.position_m),
      support: support.weight > 0 ? { ...support, position_m: stay(support.position_m) } : support,
    })),
  };
}

/** `aimed` is the muzzle of the pose that the character is in. */
export function handlesOf(
  character: Character,
  space: Rig["space"],
  mount: Mount,
  aimed: Frame,
  target: Vector3,
): MountHandle[] {
  const { muzzle, sights, contacts_m, shoulder } = mount;
  const frame = new MuzzleSpace(aimed, character.root, space);
  const toJoint = character.joint(muzzle.joint).matrixWorld.clone().invert();
  const point = (offset: Triple, change: (shift: Vector3, to: Vector3) => Partial<Mount>) => ({
    mode: "translate" as const,
    position: frame.toStage(offset),
    quaternion: frame.quaternion,
    moved: ({ position }: Placement) => ({
      ...mount,
      ...change(frame.fromStage(position).sub(new Vector3(...offset)), position),
    }),
  });
  const turned = (axis: Vector3, { quaternion }: Placement): Triple =>
    tidy(axis.applyQuaternion(quaternion).transformDirection(toJoint));
  const sightsHelp = sights.enabled ? "" : " This mount's sights are off: see sights.enabled.";
  type Line = Pick<Mount["sights"], "front_m" | "rear_m">;
  const sightHandles = ({ front_m, rear_m }: Line, suffix: string, withLine: (line: Line) => Mount["sights"]) => [
    {
      name: `Front sight${suffix}`,
      help: `The tip of the front post, or an optic's front end.${sightsHelp}`,
      colour: SIGHT_COLOUR,
      ...point(front_m, (shift) => ({
        sights: withLine({ front_m: plus(front_m, shift), rear_m: plus(rear_m, shift, -1) }),
      })),
    },
    {
      name: `Rear sight${suffix}`,
      help: `The notch or eyepiece that the eye looks through.${sightsHelp}`,
      colour: SIGHT_COLOUR,
      ...point(plus(front_m, new Vector3(...rear_m)), (shift) => ({
        sights: withLine({ front_m, rear_m: plus(rear_m, shift) }),
      })),
    },
  ];
  const butt = {
    name: "Butt",
    help: "The point that rests on the shoulder, which the gun turns about.",
    colour: BUTT_COLOUR,
    ...point(shoulder.butt_m, (shift) => ({ shoulder: { ...shoulder, butt_m: plus(shoulder.butt_m, shift) } })),
  };
  return [
    {
      name: "Muzzle",
      help: "Where shots leave. The sights, butt, solids and hands stay where they are on the gun.",
      colour: MUZZLE_COLOUR,
      ...point([0, 0, 0], (shift, to) => ({
        ...leftBehind(mount, shift),
        muzzle: { ...muzzle, position: tidy(to.clone().applyMatrix4(toJoint)) },
      })),
    },
    {
      name: "Bore",
      help: "Turn the rings until the line runs along the barrel. The sights, butt and solids turn with it.",
      colour: MUZZLE_COLOUR,
      mode: "rotate",
      lineM: frame.fromStage(target).length(),
      position: frame.toStage([0, 0, 0]),
      quaternion: frame.quaternion,
      moved: (to) => ({
        ...mount,
        muzzle: { ...muzzle, forward: turned(new Vector3(0, 0, 1), to), up: turned(new Vector3(0, 1, 0), to) },
      }),
    },
    ...sightHandles(sights, "", (line) => ({ ...sights, ...line })),
    ...sights.others.flatMap((other, index) =>
      sightHandles(other, ` ${index + 2}`, (line) => ({
        ...sights,
        others: sights.others.map((each, at) => (at === index ? { ...each, ...line } : each)),
      })),
    ),
    ...(shoulder.enabled ? [butt] : []),
    ...contacts_m.map((contact, index) => ({
      name: `Contact ${index + 1}`,
      help: "A point of the gun that stays out of the body, while clearance.weight is above 0.",
      colour: CONTACT_COLOUR,
      ...point(contact, (shift) => ({
        contacts_m: contacts_m.map((each, at) => (at === index ? plus(each, shift) : each)),
      })),
    })),
  ];
}

export function eyeHandle(character: Character, { eye }: Rig): EyeHandle {
  const toStage = (eye.joint ? character.joint(eye.joint) : character.root).matrixWorld.clone();
  return {
    name: "Eye",
    help: "The eye that looks down the sights.",
    colour: EYE_COLOUR,
    mode: "translate",
    position: new Vector3(...eye.position).applyMatrix4(toStage),
    quaternion: new Quaternion(),
    movedEye: ({ position }) => ({ ...eye, position: tidy(position.clone().applyMatrix4(toStage.clone().invert())) }),
  };
}
