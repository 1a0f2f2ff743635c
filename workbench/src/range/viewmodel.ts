// Turns a whole body into first-person arms: a rig that turns about the eye, and meshes with the rest left out.
import type { Mount, Rig, Weapon } from "boresight";
import type { Character } from "boresight/three";
import { Mesh, SkinnedMesh, Vector3, type BufferGeometry, type Object3D, type Ray } from "three";
import { holds } from "../models/branches";
import { tidy } from "../models/geometry";
import { PERSON, type Build } from "./build";

/**
 * From the eye, for a person: the trigger hand at the hip, the line of the sights then, and the rear sight when aimed.
 * A scope's eyepiece comes nearer.
 */
const PLACES_M = {
  shouldered: { ahead: 0.3, aside: 0.17, down: 0.11, relief: 0.14 },
  heldOut: { ahead: 0.42, aside: 0.13, down: 0.09, relief: 0.22 },
  scopeRelief: 0.09,
};

/** A viewmodel tips about the eye, so a body's tip would fill the screen with its arm. */
const AT_A_WALL = { shareLeft: 0.62, mostTipDeg: 12 };

/** An arm that points away from the eye hardly shows this. */
const MOST_STRETCH = 1.6;
/** Of the upper arm. */
const SHOULDER_SHARE = 0.5;
/** Of an arm's length: how far over the trigger hand a clip has the other, where it holds the gun on its side. */
const ON_ITS_SIDE = 1;
/** Of an arm's length: the head bows over a gun. */
const EYE_LOWERED = 0.08;

export function isLeftHanded(mount: Mount | undefined): boolean {
  return /left/i.test(mount?.grips[0]?.arm ?? "");
}

function place(mount: Mount, eye: Vector3, { toStand, armM, headHalfWidthM }: Build): void {
  const { pose_override, sights, distance, shoulder, grips } = mount;
  const { ahead, aside, down, relief } = shoulder.enabled ? PLACES_M.shouldered : PLACES_M.heldOut;
  const scale = armM / PERSON.armM;
  // A cartoon with a large head has thick arms too, which need more room under the eye.
  const downM = down * Math.max(scale, Math.sqrt(headHalfWidthM / PERSON.headHalfWidthM));
  // A mount on picked joints has no grips, and the trigger hand is most often under the rear sight.
  const muzzleAheadM = scale * ahead - (grips[0]?.position_m[0] || sights.front_m[0] + sights.rear_m[0]);
  const muzzle = new Vector3(scale * (isLeftHanded(mount) ? aside : -aside), -downM - sights.front_m[2], muzzleAheadM);
  const toModel = toStand.clone().invert();
  Object.assign(pose_override, {
    weight: 1,
    reference: "",
    position: tidy(muzzle.add(eye).applyMatrix4(toModel)),
    forward: tidy(new Vector3(0, 0, 1).transformDirection(toModel)),
    up: tidy(new Vector3(0, 1, 0).transformDirection(toModel)),
  });
  for (const sight of [sights, ...sights.others]) {
    sight.eye_relief_m = scale * (sight.kind === "scope" ? PLACES_M.scopeRelief : relief);
  }
  // Whatever kept the sights from a body's eye, such as its head, is gone.
  Object.assign(sights, { enabled: true, cant_deg: 0 });
  Object.assign(distance, { floor_m: muzzleAheadM * AT_A_WALL.shareLeft, max_tip_deg: AT_A_WALL.mostTipDeg });
}

/**
 * The joints that move with the gun, or none for the whole body. Where a clip holds a gun on its side, levelling the
 * whole would swing the other shoulder over the sights, so that arm reaches from where it is.
 */
function rootsOf({ arms, mounts }: Rig, { armM }: Build): string[] {
  const isOnItsSide = ({ attachment, grips: [trigger, support] }: Mount): boolean =>
    Boolean(
      attachment.joint && trigger && support && support.position_m[2] - trigger.position_m[2] > ON_ITS_SIDE * armM,
    );
  if (!mounts.some(isOnItsSide) || mounts.some(({ carrier }) => carrier)) return [];
  return arms.filter(({ name }) => mounts.some(({ grips }) => grips[0]?.arm === name)).map(({ upper }) => upper);
}

export function viewmodelRig(body: Rig, build: Build): Rig {
  const rig = structuredClone(body);
  const eye = new Vector3(0, build.eyeM - EYE_LOWERED * build.armM, build.chest.z);
  rig.viewmodel = { enabled: true, roots: rootsOf(body, build) };
  // A body takes a long gun from a pistol clip's hands to its shoulder. Arms alone move whole, so one must reach farther.
  for (const arm of rig.arms) Object.assign(arm, { full_reach: "stretch", max_stretch: MOST_STRETCH });
  rig.clearance.weight = 0; // There is no body to keep out of.
  rig.eye = { joint: "", position: tidy(eye.clone().applyMatrix4(build.toStand.clone().invert())) };
  for (const mount of rig.mounts) place(mount, eye, build);
  return rig;
}

/** A body's walk and sprint swing the gun out of the view, so the shooter's own bob and sprint take their place. */
export function withoutBodyClips(weapon: Weapon): Weapon {
  const copy = structuredClone(weapon);
  copy.animation.slots.walk.clip = copy.animation.slots.sprint.clip = "";
  return copy;
}

function isUnder(object: Object3D, tops: readonly Object3D[]): boolean {
  return tops.some((top) => holds(top, object));
}

/** The joints that move what is kept, and those whose upper arms are cut short. */
interface Arms {
  tops: readonly Object3D[];
  elbows: readonly { upper: Object3D; lower: Object3D }[];
}

/** Tells the vertices of a shoulder, which would loom beside the eye. */
function shoulderTest(
  { skeleton, bindMatrix, geometry }: SkinnedMesh,
  arm: Arms["elbows"][number],
): (vertex: number) => boolean {
  const [shoulder, elbow] = [arm.upper, arm.lower].map((joint) => {
    const inverse = skeleton.boneInverses[skeleton.bones.findIndex((bone) => bone.name === joint.name)];
    return inverse && new Vector3().setFromMatrixPosition(inverse.clone().multiply(bindMatrix).invert());
  });
  if (!shoulder || !elbow) return () => false;
  const [reach, point] = [SHOULDER_SHARE * shoulder.distanceTo(elbow), new Vector3()];
  const along = elbow.clone().sub(shoulder).normalize();
  const isOnUpper = (vertex: number): boolean =>
    [0, 1, 2, 3].some(
      (slot) =>
        skeleton.bones[geometry.getAttribute("skinIndex").getComponent(vertex, slot)]?.name === arm.upper.name &&
        geometry.getAttribute("skinWeight").getComponent(vertex, slot) > 0.5,
    );
  return (vertex) => {
    point.fromBufferAttribute(geometry.getAttribute("position"), vertex).sub(shoulder);
    // A thick sleeve or a pauldron stands out farther than that, and would be left floating.
    return point.length() < reach || (point.dot(along) < reach && isOnUpper(vertex));
  };
}

/** Any other triangle is collapsed to a point, so that the groups of a mesh with several materials still hold. */
function trianglesOn(mesh: Mesh, { tops, elbows }: Arms): BufferGeometry {
  const { geometry } = mesh;
  const { position, skinIndex, skinWeight } = geometry.attributes;
  if (!(mesh instanceof SkinnedMesh) || !position || !skinIndex || !skinWeight) {
    return isUnder(mesh, tops) ? geometry : geometry.clone().setIndex([]);
  }
  const bonesKept = mesh.skeleton.bones.map((bone) => isUnder(bone, tops));
  const shareOf = (vertex: number, slot: number): number =>
    bonesKept[skinIndex.getComponent(vertex, slot)] ? skinWeight.getComponent(vertex, slot) : 0;
  const onShoulders = elbows.map((elbow) => shoulderTest(mesh as SkinnedMesh, elbow));
  const isKept = (vertex: number): boolean =>
    [0, 1, 2, 3].reduce((sum, slot) => sum + shareOf(vertex, slot), 0) > 0.5 &&
    !onShoulders.some((isOn) => isOn(vertex));
  const indices = Array.from(geometry.index?.array ?? Array(position.count).keys());
  for (let at = 0; at < indices.length; at += 3) {
    if (!indices.slice(at, at + 3).every(isKept)) indices.fill(0, at, at + 3);
  }
  return geometry.clone().setIndex(indices);
}

export class ArmsAlone {
  readonly #meshes: { mesh: Mesh; whole: BufferGeometry; arms?: BufferGeometry }[] = [];
  readonly #arms: Arms;
  /** The skinned meshes that are no part of a weapon. */
  readonly #skins: SkinnedMesh[];

  constructor(character: Character, { arms, mounts }: Rig, weapons: readonly Object3D[]) {
    const joints = [...arms.flatMap(({ upper, hand }) => [upper, hand]), ...mounts.map(({ carrier }) => carrier)];
    this.#arms = {
      tops: joints.filter(Boolean).map((name) => character.joint(name)),
      elbows: arms
        .filter(({ lower }) => lower)
        .map(({ upper, lower }) => ({ upper: character.joint(upper), lower: character.joint(lower) })),
    };
    const collect = (object: Object3D): void => {
      if (object.userData.boresightAttached) return;
      if (object instanceof Mesh) this.#meshes.push({ mesh: object as Mesh, whole: (object as Mesh).geometry });
      object.children.forEach(collect);
    };
    collect(character.root);
    const muzzles = mounts.filter(({ attachment }) => !attachment.joint).map(({ muzzle }) => muzzle.joint);
    this.#skins = this.#meshes
      .map(({ mesh }) => mesh)
      .filter((mesh): mesh is SkinnedMesh => mesh instanceof SkinnedMesh && !isUnder(mesh, weapons))
      .filter(({ skeleton }) => !skeleton.bones.some(({ name }) => muzzles.includes(name)));
  }

  show(alone: boolean): void {
    for (const each of this.#meshes) {
      each.mesh.geometry = each.whole;
      if (alone) each.mesh.geometry = each.arms ??= trianglesOn(each.mesh, this.#arms);
    }
  }

  /** Whether the arms, as they are posed and cut, are in a ray's way. It skins every triangle. */
  blocks(ray: Ray): boolean {
    const corners = [new Vector3(), new Vector3(), new Vector3()] as const;
    return this.#skins.some((mesh) => {
      const indices = mesh.geometry.index?.array ?? [];
      for (let at = 0; at < indices.length; at += 3) {
        if (indices[at] === indices[at + 1]) continue;
        corners.forEach((corner, k) => mesh.localToWorld(mesh.getVertexPosition(indices[at + k] ?? 0, corner)));
        if (ray.intersectTriangle(...corners, false, new Vector3())) return true;
      }
      return false;
    });
  }

  hide(hidden: boolean): void {
    for (const mesh of this.#skins) mesh.layers.set(Number(hidden));
  }

  dispose(): void {
    this.hide(false);
    this.show(false);
    for (const { whole, arms } of this.#meshes) if (arms !== whole) arms?.dispose();
  }
}
