// One of each part that works alone, and ways of making them that must fail.
import { Ads, AnimationStates, Camera, Chain, ChainBatch, ChainSolver, Gun, Limb, LimbSolver, Mask } from "boresight";
import { Pose, Reticle, Skeleton, Spray, Spread, Zoom } from "boresight";
import { body, loadout, rig, weapons } from "./armed.mjs";

const { skeleton, clips } = body;
const [rifle] = weapons;
const NECK = { links: rig.body.look.map(({ joint }) => ({ joint })) };

export function makeParts() {
  const [chainSolver, limbSolver] = [new ChainSolver(skeleton, NECK), new LimbSolver(skeleton, rig.arms[0])];
  const chain = new Chain(chainSolver);
  return {
    chainSolver,
    limbSolver,
    chain,
    chainBatch: new ChainBatch([chain]),
    limb: new Limb(limbSolver),
    mask: new Mask(skeleton, rig.mask),
    gun: new Gun(loadout),
    camera: new Camera(),
    ads: new Ads(weapons),
    zoom: new Zoom(),
    spray: new Spray(rifle),
    spread: new Spread(rifle),
    reticle: new Reticle(rifle),
    states: new AnimationStates(weapons, { clips }),
  };
}

const otherPose = new Pose(new Skeleton({ parents: [-1], restPose: [0, 0, 0, 0, 0, 0, 1, 1, 1, 1] }));
const kept = makeParts();
const twin = new Chain(kept.chainSolver, kept.chain.pose);

/** Each with what its message must say. */
export const REFUSED_PARTS = [
  [() => new ChainSolver(skeleton, { links: [{ joint: "tail" }] }), /tail/],
  [() => new ChainSolver(skeleton, { links: [{ ...NECK.links[0], max_deg: 5 }] }), /no property "max_deg"/],
  [() => new ChainSolver(skeleton, { links: Array(17).fill(NECK.links[0]) }), /16/],
  [() => new Chain(kept.chainSolver, otherPose), /The pose has 1 entries/],
  [() => new ChainBatch([kept.chain, twin]), /share a pose/],
  [() => new LimbSolver(skeleton, { upper: "wing" }), /wing/],
  [() => new Limb(kept.limbSolver, otherPose), /The pose has 1 entries/],
  [() => new Mask(skeleton, { joints: [{ joint: "tail" }] }), /tail/],
  [() => new Camera({ maxPitchUpDeg: 100 }), /max_pitch_up_deg/],
  [() => new Ads([rifle, { ads: { in_s: -1 } }]), /in_s/],
  [() => new Spray({ spray: { file: "smg.csv" } }), /Pattern\.read/],
  [() => new Spray(rifle, { space: { up: "positive_z" } }), /space/],
  [() => new Spread({}, { fireMode: 1 }), /no index 1/],
  [() => new Reticle(rifle, { bloom: 1 }), /no option "bloom"/],
  [() => new AnimationStates([{}], { clips: [{ name: "WeaponIdle", duration: 1 }] }), /durationS/],
];
