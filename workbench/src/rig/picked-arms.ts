// Gives a rig the arms that were picked by hand.
import { Rig, type Draft, type Mount } from "boresight";

type Arm = Pick<Rig["arms"][number], "name" | "upper" | "lower" | "hand">;

function sharesJoint(a: Arm, b: Arm): boolean {
  return [a.upper, a.lower, a.hand].some((joint) => joint !== "" && [b.upper, b.lower, b.hand].includes(joint));
}

/**
 * They hold the mount at `index`. A grip stays as it is where its hand does, and so does an arm that wasn't picked but
 * holds another mount.
 */
export function withPickedArms(rig: Rig, index: number, picked: readonly Arm[]): Rig {
  const armOf = (grip: Mount["grips"][number]) => rig.arms.find(({ name }) => name === grip.arm);
  const inUse = rig.mounts.flatMap(({ grips }, at) => (at === index ? [] : grips.map(armOf)));
  const kept = rig.arms
    .filter((arm) => inUse.includes(arm) && !picked.some((each) => sharesJoint(each, arm)))
    .map((arm) => (picked.some(({ name }) => name === arm.name) ? { ...arm, name: `${arm.name} 2` } : arm));
  const arms = [...picked, ...kept];

  const gripsOf = ({ grips }: Mount, at: number): Draft<Mount["grips"][number]>[] => {
    const gripFor = ({ name, hand }: Arm) => ({ ...grips.find((grip) => armOf(grip)?.hand === hand), arm: name });
    if (at === index) return picked.map(gripFor);
    const holders = grips.flatMap((grip) => armOf(grip) ?? []);
    return holders.flatMap((old) => arms.find((arm) => sharesJoint(arm, old)) ?? []).map(gripFor);
  };
  return Rig.from({ ...rig, arms, mounts: rig.mounts.map((mount, at) => ({ ...mount, grips: gripsOf(mount, at) })) });
}
