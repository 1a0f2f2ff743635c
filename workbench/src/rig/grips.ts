// The handles of the hands, and how moving one along the gun changes the mount.
import { Rig, type Frame, type Mount } from "boresight";
import type { Character } from "boresight/three";
import { Matrix3, Matrix4, Quaternion, Vector3, type Object3D } from "three";
import { holds } from "../models/branches";
import { tidy, tidyNumber } from "../models/geometry";
import type { MountHandle, Placement } from "./handles";
import { MuzzleSpace, plus } from "./muzzle-space";

type Grip = Mount["grips"][number];

const HAND_COLOUR = 0x6fd19a;
/** Of the way from the wrist to the knuckles. */
const PALM_SHARE = 0.7;

/** Whether a mount aims a joint of an arm, for want of a gun. */
export function isBareHanded({ arms }: Rig, { muzzle, attachment }: Mount): boolean {
  return !attachment.joint && arms.some(({ upper, lower, hand }) => [upper, lower, hand].includes(muzzle.joint));
}

/** A mount without grips has every arm on the gun. */
function gripsOf(rig: Rig, mount: Mount): Grip[] {
  if (mount.grips.length > 0) return mount.grips;
  const grips = rig.arms.map(({ name }) => ({ arm: name }));
  return Rig.from({ ...rig, mounts: [{ ...mount, grips }] }).mounts[0]?.grips ?? [];
}

/** On the stage. Fingers are the hand's children that have joints of their own and carry no prop. */
function wristToPalm(hand: Object3D): Vector3 {
  const placeOf = (joint: Object3D): Vector3 => joint.getWorldPosition(new Vector3());
  const fingers = hand.children.filter((each) => each.children.length > 0 && !each.getObjectByProperty("isMesh", true));
  const sum = fingers.reduce((total, finger) => total.add(placeOf(finger).sub(placeOf(hand))), new Vector3());
  return sum.multiplyScalar(PALM_SHARE / Math.max(fingers.length, 1));
}

/** As `support.rotation` has it: in axes with X along the bore and Z up. */
function turnOnGun(hand: Object3D, root: Object3D, muzzle: Frame): Grip["support"]["rotation"] {
  const turn = new Quaternion();
  for (let at: Object3D | null = hand; at && at !== root; at = at.parent) turn.premultiply(at.quaternion);
  const [forward, up] = [new Vector3().copy(muzzle.forward), new Vector3().copy(muzzle.up)];
  const axes = new Matrix4().makeBasis(forward, up.clone().cross(forward), up);
  const { x, y, z, w } = turn.premultiply(new Quaternion().setFromRotationMatrix(axes).invert()).normalize();
  return [tidyNumber(x), tidyNumber(y), tidyNumber(z), tidyNumber(w)];
}

/** `aimed` is the muzzle of the pose that the character is in. */
export function gripHandles(character: Character, rig: Rig, mount: Mount, aimed: Frame): MountHandle[] {
  const { root } = character;
  const { muzzle, attachment } = mount;
  const frame = new MuzzleSpace(aimed, root, rig.space);
  const muzzleJoint = character.joint(muzzle.joint);
  const hands = gripsOf(rig, mount).map((grip) => {
    const arm = rig.arms.find(({ name }) => name === grip.arm);
    const carriesGun = Boolean(arm?.upper && holds(character.joint(arm.upper), muzzleJoint));
    return { grip, carriesGun, hand: arm?.hand ? character.joint(arm.hand) : undefined };
  });

  /** The same hold, given by `support`. That acts only near `position_m`, which must be where the clip has the hand. */
  const supported = (grip: Grip, hand: Object3D): Grip => {
    if (grip.support.weight > 0) return grip;
    const wrist = frame.fromStage(hand.getWorldPosition(new Vector3()));
    const isUsual = wrist.distanceTo(new Vector3(...grip.position_m)) <= grip.hold_radius_m;
    const support = { weight: 1, position_m: tidy(wrist), rotation: turnOnGun(hand, root, aimed) };
    return { ...grip, position_m: isUsual ? grip.position_m : support.position_m, support };
  };
  const held = hands.map(({ grip, hand, carriesGun }) => (hand && !carriesGun ? supported(grip, hand) : grip));

  const withHandMoved = (index: number, shift: Vector3): Mount => ({
    ...mount,
    grips: held.map((grip, at) => {
      if (at !== index) return hands[at]?.grip ?? grip;
      return { ...grip, support: { ...grip.support, weight: 1, position_m: plus(grip.support.position_m, shift) } };
    }),
  });

  // The gun goes the other way in the hand. The clip's hands don't go with it, so `support` keeps the others on it.
  const toHand = new Matrix3().setFromMatrix4(muzzleJoint.matrixWorld.clone().invert().multiply(frame.matrix));
  const withGunMoved = (shift: Vector3): Mount => {
    const inHand = shift.clone().applyMatrix3(toHand);
    return {
      ...mount,
      attachment: { ...attachment, translation: plus(attachment.translation, inHand, -1) },
      muzzle: { ...muzzle, position: plus(muzzle.position, inHand, -1) },
      grips: held.map((grip) => ({ ...grip, position_m: plus(grip.position_m, shift) })),
    };
  };

  const isSeparate = attachment.joint !== "" && character.joint(attachment.joint) === muzzleJoint;
  const first = Math.max(
    hands.findIndex(({ carriesGun }) => carriesGun),
    0,
  );
  return hands.flatMap(({ hand, carriesGun }, index): MountHandle[] => {
    // No setting moves a hand on a gun that the model itself hangs from it.
    if (!hand || (carriesGun && !isSeparate)) return [];
    const support = carriesGun ? undefined : held[index]?.support;
    const wrist = support ? frame.toStage(support.position_m) : hand.getWorldPosition(new Vector3());
    const position = wrist.add(wristToPalm(hand));
    const moved = (to: Placement): Mount => {
      const shift = frame.fromStage(to.position).sub(frame.fromStage(position));
      return carriesGun ? withGunMoved(shift) : withHandMoved(index, shift);
    };
    const number = hands.length > 2 ? ` ${index + Number(index < first)}` : "";
    const name = index === first ? "Trigger hand" : `Support hand${number}`;
    const help = carriesGun
      ? "Drag it to where the hand should hold the gun. The gun moves in the hand to suit."
      : "Drag it to where the hand should hold the gun. It still leaves when a clip takes it away.";
    const { quaternion } = frame;
    return [{ name, help, colour: HAND_COLOUR, mode: "translate", position, quaternion, isHand: true, moved }];
  });
}
