// Carries the user's corrections over when set-up makes a rig again. A correction is whatever differs from the preset that
// the rig began as.
import { Rig, type Mount } from "boresight";
import { Box3, Matrix4, Vector3 } from "three";
import { isSame, merge } from "../state/merge";
import { rightOf } from "../models/axes";
import { attachmentMatrix, attachmentWith, direction, point, tidy, type Triple } from "../models/geometry";
import type { Model } from "../models/models";

/** Above what rounding leaves between two readings of one model, and below any correction: 0.02 mm, or 0.001 degrees. */
export const NOISE = 2e-5;

/** The settings of a mount that belong to one hand, and mean nothing for the other. */
const ONE_HANDED = ["stance", "low_ready", "standing", "standing_shift", "pose_override", "cheek"] as const;
const ONE_SHOULDERED = ["sighted_position", "blade_deg"] as const;

type Grip = Mount["grips"][number];
type Solid = Mount["solids"][number];
type OtherSight = Mount["sights"]["others"][number];

/** A butt that was placed stays on the gun through a hold that doesn't shoulder it. */
export function hasButt({ enabled, butt_m }: Mount["shoulder"]): boolean {
  return enabled || butt_m.some(Boolean);
}

function cornersOf({ min_m, max_m }: Solid): Triple[] {
  const ends = [min_m, max_m];
  return ends.flatMap(([x]) => ends.flatMap(([, y]) => ends.map(([, , z]): Triple => [x, y, z])));
}

function solidAround(corners: Triple[]): Solid {
  const { min, max } = new Box3().setFromArray(corners.flat());
  return { min_m: tidy(min), max_m: tidy(max) };
}

interface SightPoints {
  front: Triple;
  rear: Triple;
}

/** Where a mount's points lie on its gun: in the gun's own coordinates, with its length for their unit. */
interface GunPoints extends SightPoints {
  muzzle: Triple;
  bore: { forward: Triple; up: Triple };
  otherSights: (SightPoints & Omit<OtherSight, "front_m" | "rear_m">)[];
  contacts: { at: Triple }[];
  butt: Triple | undefined;
  /** The corners of each. */
  solids: Triple[][];
}

/** The muzzle is given in the hand's coordinates and the rest from the muzzle, so all change with the hold. */
class GunSpace {
  readonly #toHand: Matrix4;
  readonly #metres: number;
  readonly #handedness: number;

  constructor(
    { character }: Model,
    space: Rig["space"],
    readonly mount: Mount,
    length: number,
  ) {
    const scaleOf = (object: typeof character.root): number => Math.abs(object.getWorldScale(new Vector3()).x);
    const handScale = scaleOf(character.joint(mount.attachment.joint)) / scaleOf(character.root);
    this.#toHand = attachmentMatrix(mount.attachment).scale(new Vector3().setScalar(length));
    this.#metres = (this.#toHand.getMaxScaleOnAxis() * handScale) / space.units_per_metre;
    this.#handedness = rightOf(space.forward, space.up) === space.right ? 1 : -1;
  }

  /** From muzzle space: forward, right and up, in metres. */
  fromMuzzle({ muzzle, bore }: Pick<GunPoints, "muzzle" | "bore">): Matrix4 {
    const forward = new Vector3(...bore.forward);
    const right = forward
      .clone()
      .cross(new Vector3(...bore.up))
      .normalize();
    const up = right.clone().cross(forward);
    const axes = new Matrix4().makeBasis(forward, right.multiplyScalar(this.#handedness), up);
    return axes.scale(new Vector3().setScalar(1 / this.#metres)).setPosition(...muzzle);
  }

  /** Takes a move in muzzle space to the hand's coordinates. */
  axesInHand(): Matrix4 {
    return this.#toHand.clone().multiply(this.fromMuzzle(this.read())).setPosition(0, 0, 0);
  }

  read(): GunPoints {
    const { muzzle, sights, contacts_m, shoulder, solids } = this.mount;
    const toGun = this.#toHand.clone().invert();
    const bore = { forward: direction(muzzle.forward, toGun), up: direction(muzzle.up, toGun) };
    const frame = { muzzle: point(muzzle.position, toGun), bore };
    const matrix = this.fromMuzzle(frame);
    return {
      ...frame,
      ...sightOnGun(sights.front_m, sights.rear_m, matrix),
      otherSights: sights.others.map(({ front_m, rear_m, ...rest }) => ({
        ...rest,
        ...sightOnGun(front_m, rear_m, matrix),
      })),
      contacts: contacts_m.map((contact) => ({ at: point(contact, matrix) })),
      butt: hasButt(shoulder) ? point(shoulder.butt_m, matrix) : undefined,
      solids: solids.map((solid) => cornersOf(solid).map((corner) => point(corner, matrix))),
    };
  }

  /** The mount, with its points there. Its hands stay where they are on the gun. */
  write(points: GunPoints): Mount {
    const { muzzle, sights, shoulder, grips } = this.mount;
    const { bore } = points;
    const toMuzzle = this.fromMuzzle(points).invert();
    const stay = toMuzzle.clone().multiply(this.fromMuzzle(this.read()));
    const others = points.otherSights.map(({ front, rear, ...rest }) => ({
      ...rest,
      ...sightFromMuzzle({ front, rear }, toMuzzle),
    }));
    return {
      ...this.mount,
      muzzle: {
        joint: muzzle.joint,
        position: point(points.muzzle, this.#toHand),
        forward: direction(bore.forward, this.#toHand),
        up: direction(bore.up, this.#toHand),
      },
      sights: { ...sights, ...sightFromMuzzle(points, toMuzzle), others },
      contacts_m: points.contacts.map(({ at }) => point(at, toMuzzle)),
      shoulder: points.butt ? { ...shoulder, butt_m: point(points.butt, toMuzzle) } : shoulder,
      solids: points.solids.map((corners) => solidAround(corners.map((corner) => point(corner, toMuzzle)))),
      grips: grips.map(({ support, ...grip }) => ({
        ...grip,
        position_m: point(grip.position_m, stay),
        support: support.weight > 0 ? { ...support, position_m: point(support.position_m, stay) } : support,
      })),
    };
  }
}

function sum(a: Triple, b: Triple, times = 1): Triple {
  return point(a, new Matrix4().setPosition(new Vector3(...b).multiplyScalar(times)));
}

function sightOnGun(front_m: Triple, rear_m: Triple, fromMuzzle: Matrix4): SightPoints {
  return { front: point(front_m, fromMuzzle), rear: point(sum(front_m, rear_m), fromMuzzle) };
}

function sightFromMuzzle({ front, rear }: SightPoints, toMuzzle: Matrix4): Pick<OtherSight, "front_m" | "rear_m"> {
  const front_m = point(front, toMuzzle);
  return { front_m, rear_m: sum(point(rear, toMuzzle), front_m, -1) };
}

function withSightsOf({ sights }: Mount, { sights: { front_m, rear_m, others } }: Mount): Mount["sights"] {
  return { ...sights, front_m, rear_m, others };
}

/** The solids of two fits don't answer to one another, so they are taken together from one or the other. */
function mergePoints(began: GunPoints, corrected: GunPoints, made: GunPoints): GunPoints {
  const { solids } = isSame(began.solids, corrected.solids, NOISE) ? made : corrected;
  return { ...merge(began, corrected, made, NOISE), solids };
}

/** Those of `keys` that were corrected, each with the value that was made in its place. */
function remade<T>(keys: readonly (keyof T)[], began: T, corrected: T, made: T): Partial<T> {
  const changed = keys.filter((key) => !isSame(began[key], corrected[key], NOISE));
  return Object.fromEntries(changed.map((key) => [key, made[key]])) as Partial<T>;
}

/** A hand that was moved on the gun is moved as far in the new hold, and to the other side if the hands have swapped. */
function mergeGrips(began: Mount, corrected: Mount, made: Mount, swapsHands: boolean): Mount["grips"] {
  const moved = (from: Triple, to: Triple, onto: Triple): Triple => {
    const [forward, right, up] = sum(to, from, -1);
    return isSame(from, to, NOISE) ? onto : sum(onto, [forward, swapsHands ? -right : right, up]);
  };
  // A hand without a support is where the clip or the stance has it.
  const placeOf = (grip: Grip): Triple => (grip.support.weight > 0 ? grip.support : grip).position_m;
  const supportOf = (from: Grip, { support }: Grip, onto: Grip): Grip["support"] => {
    if (isSame(from.support, support, NOISE)) return onto.support;
    if (support.weight === 0) return { ...onto.support, weight: 0 };
    const position_m = moved(placeOf(from), support.position_m, placeOf(onto));
    if (onto.support.weight === 0) return swapsHands ? onto.support : { ...support, position_m };
    const merged = merge(from.support, support, onto.support, NOISE);
    return { ...merged, position_m, ...(swapsHands && { rotation: onto.support.rotation }) };
  };
  const grips = corrected.grips.map((grip, at) => {
    const [from, onto] = [began.grips[at], made.grips[at]];
    if (!from || !onto) return grip;
    const merged = merge(from, grip, onto, NOISE);
    const support = supportOf(from, grip, onto);
    const arm = swapsHands ? onto.arm : merged.arm;
    return { ...merged, arm, position_m: moved(from.position_m, grip.position_m, onto.position_m), support };
  });
  return [...grips, ...made.grips.slice(Math.max(grips.length, began.grips.length))];
}

/** A gun that was moved in the hand is moved as its grips are: as far along, across and above the new bore. */
function mergeAttachment(began: GunSpace, corrected: Mount, made: GunSpace, swapsHands: boolean): Mount["attachment"] {
  const [from, to, onto] = [began.mount.attachment, corrected.attachment, made.mount.attachment];
  if (isSame(from, to, NOISE)) return onto;
  const change = attachmentMatrix(from).invert().multiply(attachmentMatrix(to));
  const [forward, right, up] = point(sum(to.translation, from.translation, -1), began.axesInHand().invert());
  const move = point([forward, swapsHands ? -right : right, up], made.axesInHand());
  return { ...attachmentWith(onto, attachmentMatrix(onto).multiply(change)), translation: sum(onto.translation, move) };
}

/**
 * The mount `made` for a new hold of the same gun, with the corrections that turned `began` into `corrected`. Each point
 * that was moved keeps its place on the gun. Also names the settings whose corrections can't be carried over.
 */
export function carryToHold(
  body: Model,
  space: Rig["space"],
  [began, corrected, made]: [Mount, Mount, Mount],
): { mount: Mount; lost: string[] } {
  if (isSame(began, corrected, NOISE)) return { mount: made, lost: [] };
  const swapsHands = began.attachment.joint !== made.attachment.joint;
  const forHand = remade(swapsHands ? ONE_HANDED : [], began, corrected, made);
  const forShoulder = remade(swapsHands ? ONE_SHOULDERED : [], began.shoulder, corrected.shoulder, made.shoulder);
  const lost = [...Object.keys(forHand), ...Object.keys(forShoulder).map((key) => `shoulder.${key}`)];
  // Only set-up can tell how the other hand is to be turned.
  corrected.grips.forEach(({ support }, at) => {
    const isOwn = support.weight > 0 && !isSame(support, began.grips[at]?.support, NOISE);
    if (swapsHands && isOwn && made.grips[at]?.support.weight === 0) lost.push(`grips[${at}].support`);
  });
  const spaceOf = (mount: Mount): GunSpace => new GunSpace(body, space, mount, began.gun.length);
  const attachment = mergeAttachment(spaceOf(began), corrected, spaceOf(made), swapsHands);
  const merged = {
    ...merge(began, corrected, made, NOISE),
    ...forHand,
    shoulder: { ...merge(began.shoulder, corrected.shoulder, made.shoulder, NOISE), ...forShoulder },
    attachment,
  };
  if (corrected.muzzle.joint !== corrected.attachment.joint) {
    const grips = mergeGrips(began, corrected, made, swapsHands);
    return { mount: { ...merged, muzzle: corrected.muzzle, grips }, lost };
  }

  const points = mergePoints(spaceOf(began).read(), spaceOf(corrected).read(), spaceOf(made).read());
  // Hands are measured from the muzzle, so they are compared with each muzzle where the corrected one is.
  const from = spaceOf(began).write(spaceOf(corrected).read());
  // The corrected grips already have any move of the gun in the hand, so the new ones are read without it.
  const onto = { ...spaceOf({ ...made, attachment }).write(points), grips: spaceOf(made).write(points).grips };
  const { muzzle, contacts_m, solids } = onto;
  const shoulder = { ...merged.shoulder, butt_m: onto.shoulder.butt_m };
  const sights = withSightsOf(merged, onto);
  const grips = mergeGrips(from, corrected, onto, swapsHands);
  return { mount: { ...merged, muzzle, sights, contacts_m, solids, shoulder, grips }, lost };
}

/**
 * The same for a mount that aims only a ray, as release 0.1.0 made them. Set-up can't repeat its hold, so that is made
 * afresh rather than taken for a correction. The mount keeps its points on the gun, and still aims only a ray.
 */
export function carryRayToHold(
  body: Model,
  space: Rig["space"],
  [began, old, made]: [Mount, Mount, Mount],
): ReturnType<typeof carryToHold> {
  const spaceOf = (mount: Mount): GunSpace => new GunSpace(body, space, mount, began.gun.length);
  const placed = spaceOf(began).write(spaceOf(old).read());
  const { attachment, muzzle, stance, low_ready, pose_override, contacts_m, grips } = placed;
  const sights = withSightsOf(old, placed);
  const corrected = { ...old, attachment, muzzle, stance, low_ready, pose_override, contacts_m, sights, grips };
  const { shoulder, cheek, standing, standing_shift } = old;
  const asRay = (mount: Mount): Mount => ({ ...mount, shoulder, cheek, standing, standing_shift });
  return carryToHold(body, space, [asRay(began), corrected, asRay(made)]);
}

/** The rig `made`, with the corrections that are the character's. `mount` goes at `index` among the corrected mounts. */
export function carryToRig([began, corrected, made]: [Rig, Rig, Rig], mount: Mount, index: number): Rig {
  const mounts = corrected.mounts.map((each, at) => (at === index ? mount : each));
  // Bones are listed in the order of the arms, so two lists can't be blended entry by entry.
  const { made_for } = isSame(began.made_for, corrected.made_for, NOISE) ? made : corrected;
  return Rig.from({ ...merge(began, corrected, made, NOISE), made_for, mounts });
}
