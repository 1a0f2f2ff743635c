// Samples a clip with the aim over it, at the frames that `boresight aim` would.
import { AimFlag } from "boresight";
import type { Mesh, Object3D } from "three";
import { holds } from "../models/branches";
import type { Figure, Moment } from "./figure";

const FRAMES_PER_S = 30;
/** Of a frame. A clip's length is a float, so it can fall just short of its last frame or just past it. */
const FRAME_SLACK = 1e-3;

export const CHANNELS = ["position", "quaternion", "scale"] as const;

/** Each list has a value for each time. */
export interface Baked {
  timesS: number[];
  /** By their indices in the skeleton. */
  joints: Record<(typeof CHANNELS)[number], number[][]>[];
  /** In the order of `morphingMeshes`. */
  morphs: number[][][];
  /** The flags of each frame that is off target. */
  misses: number[];
}

/** Those of a character, without its separate gun's. */
export function morphingMeshes(root: Object3D, gun?: Object3D): Mesh[] {
  const meshes = root.getObjectsByProperty("isMesh", true) as Mesh[];
  return meshes.filter((mesh) => mesh.morphTargetInfluences?.length && !(gun && holds(gun, mesh)));
}

/** The last is the clip's very end, so that a loop still closes. */
function frameTimesS(durationS: number): number[] {
  const count = Math.max(Math.ceil(durationS * FRAMES_PER_S - FRAME_SLACK), 0);
  return [...Array.from({ length: count }, (_, frame) => frame / FRAMES_PER_S), durationS];
}

/** Leaves the figure in the last frame's pose. */
export function bake(figure: Figure, aim: Omit<Moment, "timeS" | "dtS">): Baked {
  const { joints, root } = figure.body.character;
  const meshes = morphingMeshes(root, figure.gun?.source.scene);
  const baked: Baked = {
    timesS: frameTimesS(aim.clip?.duration ?? 0),
    joints: joints.map(() => ({ position: [], quaternion: [], scale: [] })),
    morphs: meshes.map(() => []),
    misses: [],
  };
  let beforeS: number | undefined;
  for (const timeS of baked.timesS) {
    figure.pose({ ...aim, timeS, dtS: beforeS === undefined ? undefined : timeS - beforeS });
    beforeS = timeS;
    joints.forEach((joint, index) => {
      if (joint) for (const channel of CHANNELS) baked.joints[index]?.[channel].push(joint[channel].toArray());
    });
    meshes.forEach((mesh, index) => baked.morphs[index]?.push([...(mesh.morphTargetInfluences ?? [])]));
    const flags = figure.aim?.result.flags ?? 0;
    if (!(flags & AimFlag.onTarget)) baked.misses.push(flags);
  }
  return baked;
}
