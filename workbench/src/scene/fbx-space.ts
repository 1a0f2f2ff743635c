// Release 0.1.0's workbench, like FBXLoader alone, made rigs in an FBX file's own units and axes. This brings such a rig
// into the space that the command line and this page use. What a rig gives in a joint's coordinates is the same in both.
import { Rig, type AttachOptions, type Mount } from "boresight";
import { Box3, Matrix3, Vector3, type Matrix4 } from "three";
import type { Scene, SetupChoices } from "../state/project";
import { axisOf, HINTS, vectorOf, type Axis } from "../models/axes";
import { attachmentMatrix, attachmentWith, direction, point, tidy, tidyNumber, type Triple } from "../models/geometry";
import type { Model } from "../models/models";
import { GLTF_AXES, propose } from "../models/setup";

type Bounds = Mount["gun"]["bounds"];

function scaleOf(matrix: Matrix4): number {
  return matrix.getMaxScaleOnAxis();
}

function turned(axis: Axis, matrix: Matrix4): Axis {
  return axisOf(vectorOf(axis).transformDirection(matrix));
}

function frameIn<T extends Mount["gun"]["muzzle"]>(frame: T, matrix: Matrix4): T {
  const { position, forward, up } = frame;
  return {
    ...frame,
    position: point(position, matrix),
    forward: direction(forward, matrix),
    up: direction(up, matrix),
  };
}

function renumbered(rig: Rig, { character, fbx }: Model): Rig {
  const renumber = (key: string, value: unknown): unknown => {
    const isIndex = key !== "name" && typeof value === "string" && /^#\d+$/.test(value);
    const joint = isIndex ? fbx?.joints[Number(value.slice(1))] : undefined;
    return joint ? `#${character.joints.indexOf(joint)}` : value;
  };
  return JSON.parse(JSON.stringify(rig), renumber) as Rig;
}

function forCharacter(rig: Rig, body: Model): Rig {
  const matrix = body.fbx?.toModel;
  if (!matrix) return rig;
  const { space, eye, made_for, mounts } = rig;
  const resized = ({ low, high }: Bounds): Bounds => ({
    low: tidy(new Vector3(...low).multiplyScalar(scaleOf(matrix))),
    high: tidy(new Vector3(...high).multiplyScalar(scaleOf(matrix))),
  });
  const converted = {
    ...rig,
    space: {
      forward: turned(space.forward, matrix),
      right: turned(space.right, matrix),
      up: turned(space.up, matrix),
      units_per_metre: tidyNumber(space.units_per_metre * scaleOf(matrix)),
    },
    eye: eye.joint ? eye : { ...eye, position: point(eye.position, matrix) },
    made_for: made_for.map((bone) => ({
      ...bone,
      offset: tidy(new Vector3(...bone.offset).applyMatrix3(new Matrix3().setFromMatrix4(matrix))),
      bounds: resized(bone.bounds),
    })),
    mounts: mounts.map(({ pose_override, ...mount }) => ({
      ...mount,
      gun: mount.attachment.joint ? mount.gun : { ...mount.gun, bounds: resized(mount.gun.bounds) },
      pose_override: pose_override.reference ? pose_override : frameIn(pose_override, matrix),
    })),
  };
  return Rig.from(renumbered(converted, body));
}

function forGun(mount: Mount, matrix: Matrix4): Mount {
  const { gun, attachment } = mount;
  const box = new Box3(new Vector3(...gun.bounds.low), new Vector3(...gun.bounds.high)).applyMatrix4(matrix);
  const length = (value: number): number => tidyNumber(value * scaleOf(matrix));
  const resized = (offset: Triple): Triple => offset.map(length) as Triple;
  const grip = ({ position, axis, half_width, half_depth }: typeof gun.main_grip): typeof gun.main_grip => ({
    position: point(position, matrix),
    axis: direction(axis, matrix),
    half_width: length(half_width),
    half_depth: length(half_depth),
  });
  return {
    ...mount,
    attachment: attachmentWith(attachment, attachmentMatrix(attachment).multiply(matrix.clone().invert())),
    gun: {
      ...gun,
      length: length(gun.length),
      bounds: { low: tidy(box.min), high: tidy(box.max) },
      muzzle: frameIn(gun.muzzle, matrix),
      front_sight: point(gun.front_sight, matrix),
      rear_sight: point(gun.rear_sight, matrix),
      stock: point(gun.stock, matrix),
      main_grip: grip(gun.main_grip),
      support_grip: grip(gun.support_grip),
      solids: gun.solids.map(({ min_m, max_m }) => ({ min_m: resized(min_m), max_m: resized(max_m) })),
    },
  };
}

function spaceMisfit({ space }: Rig, found: Rig["space"]): number {
  const axes = Number(space.up !== found.up) + Number(space.forward !== found.forward);
  return axes + Math.abs(Math.log(space.units_per_metre / found.units_per_metre));
}

function gunMisfit({ gun }: Mount, found: Mount["gun"]): number {
  const places = ({ muzzle, stock, main_grip }: Mount["gun"]): number[] => [
    ...muzzle.position,
    ...stock,
    ...main_grip.position,
  ];
  return Math.hypot(...places(gun).map((value, at) => value - (places(found)[at] ?? 0)));
}

/**
 * A rig doesn't say which space it is in, so it is taken to be in the one that agrees better with what set-up finds.
 * `isLikely` decides where that can't tell. Returns the same rig where nothing changes.
 */
export function rigFromFbxSpace(rig: Rig, body: Model, gun: Model | undefined, isLikely: boolean): Rig {
  const choose = <T>(given: T, converted: T, misfit: (each: T) => number): T => {
    const gain = misfit(given) - misfit(converted);
    return gain > 0 || (gain === 0 && isLikely) ? converted : given;
  };
  const space = body.fbx && propose(body).presets[0]?.rig.space;
  const chosen = choose(rig, forCharacter(rig, body), (each) => (space ? spaceMisfit(each, space) : 0));
  const matrix = gun?.fbx?.toModel;
  if (!matrix) return chosen;
  const preset = propose(body, gun).presets[0] ?? propose(body, gun, { attach: GLTF_AXES }).presets[0];
  const found = preset?.rig.mounts[0]?.gun;
  // A rig may have mounts for other guns too, which are as far from this one either way.
  const misfit = (each: Mount): number => (found ? Math.min(gunMisfit(each, found), found.length) : 0);
  const mounts = chosen.mounts.map((mount) =>
    mount.attachment.joint ? choose(mount, forGun(mount, matrix), misfit) : mount,
  );
  return mounts.every((mount, at) => mount === chosen.mounts[at]) ? chosen : Rig.from({ ...chosen, mounts });
}

function hintsIn(attach: AttachOptions, matrix: Matrix4): AttachOptions {
  const hint = (given: AttachOptions["up"]): AttachOptions["up"] => {
    const axis = (Object.keys(HINTS) as Axis[]).find((each) => HINTS[each] === given);
    return axis ? HINTS[turned(axis, matrix)] : given;
  };
  return {
    ...attach,
    ...(attach.forward && { forward: hint(attach.forward) }),
    ...(attach.up && { up: hint(attach.up) }),
  };
}

type Stored = Pick<Scene, "rig" | "target"> & { setup?: SetupChoices };

/** Of what 0.1.0 stored in the browser. */
export function sceneFromFbxSpace({ rig, setup, target }: Stored, body: Model, gun: Model | undefined): Stored {
  return {
    rig: rig && rigFromFbxSpace(rig, body, gun, true),
    target: target && body.fbx ? point(target, body.fbx.toModel) : target,
    setup: setup?.attach && gun?.fbx ? { ...setup, attach: hintsIn(setup.attach, gun.fbx.toModel) } : setup,
  };
}
