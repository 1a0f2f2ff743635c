// Saves the shown clip, aimed at the target, as a GLB of the character with its gun in hand.
import { signal } from "@preact/signals";
import { AimFlag, explainFlags } from "boresight";
import { Character } from "boresight/three";
import {
  AnimationClip,
  NumberKeyframeTrack,
  Quaternion,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
  type KeyframeTrack,
  type Object3D,
} from "three";
import { saveFile } from "../shell/save";
import { isSame } from "../state/merge";
import { counted, listOf, warn } from "../state/notices";
import { CHANNELS, morphingMeshes, type Baked } from "./bake";
import { writeGlb } from "../models/glb";
import { loadModel } from "../models/load";
import type { Stage } from "./stage";
import * as state from "./state";

/** As the command line names it. */
const ANIMATION_NAME = "Boresight";

export const isExporting = signal(false);

/** Of unit length, and each on the side of the one before, for engines that blend the four numbers as they are. */
function unbroken(turns: number[][]): number[][] {
  const before = new Quaternion();
  return turns.map((values) => {
    const turn = new Quaternion().fromArray(values).normalize();
    const sign = turn.dot(before) < 0 ? -1 : 1;
    return before.fromArray(turn.toArray().map((part) => sign * part)).toArray();
  });
}

/** Only what leaves its rest gets a track. */
function tracksOf({ timesS, joints, morphs }: Baked, character: Character): KeyframeTrack[] {
  const moves = (keys: number[][], rest: unknown): boolean => keys.some((key) => !isSame(key, rest));
  const ofJoints = character.joints.flatMap((joint, index) =>
    CHANNELS.flatMap((channel) => {
      const keys = joints[index]?.[channel] ?? [];
      if (!joint || !moves(keys, joint[channel].toArray())) return [];
      const name = `${joint.uuid}.${channel}`;
      return channel === "quaternion"
        ? new QuaternionKeyframeTrack(name, timesS, unbroken(keys).flat())
        : new VectorKeyframeTrack(name, timesS, keys.flat());
    }),
  );
  const ofMeshes = morphingMeshes(character.root).flatMap(({ uuid, morphTargetInfluences }, index) => {
    const keys = morphs[index] ?? [];
    const name = `${uuid}.morphTargetInfluences`;
    return moves(keys, morphTargetInfluences) ? new NumberKeyframeTrack(name, timesS, keys.flat()) : [];
  });
  return [...ofJoints, ...ofMeshes];
}

function warnOfMisses({ misses, timesS }: Baked): void {
  if (misses.length === 0) return;
  const limits = explainFlags(misses.reduce((all, flags) => all | flags) & AimFlag.limits);
  const cause = limits.length > 0 ? `: ${listOf(limits.map(({ meaning }) => meaning))}` : "";
  warn(`The gun is off target in ${misses.length} of ${counted(timesS.length, "frame")}${cause}.`);
}

async function exportFrom(stage: Stage): Promise<void> {
  const [figure, mount, clip] = [stage.figure.value, state.mount.value, state.clip.value];
  if (!figure || !mount) return;
  const baked = stage.bake(figure);
  const { body, gun } = figure;
  // A clip may put a weapon away by shrinking it to nothing.
  const isShrunk = (index: number): boolean => baked.joints[index]?.scale.flat().every((part) => part === 0) ?? false;
  const spares = figure.sparesOf(mount);
  const isHidden = body.character.joints.map((joint, index) => joint && (spares.includes(joint) || isShrunk(index)));

  // The stage has changed its copies' materials, and goes on using them.
  const character = new Character((await loadModel(body.files)).model);
  try {
    const animation = new AnimationClip(ANIMATION_NAME, undefined, tracksOf(baked, character));
    if (gun && mount.attachment.joint) character.attach((await loadModel(gun.files)).model, mount);
    const hidden = character.joints.filter((joint, index): joint is Object3D => Boolean(joint && isHidden[index]));
    const name = `${body.name.replace(/\.\w+$/, "")} ${clip?.name ?? ""} aimed`;
    saveFile(name, ".glb", await writeGlb(character.root, animation, hidden));
    warnOfMisses(baked);
  } finally {
    character.dispose();
  }
}

export async function exportGlb(stage: Stage): Promise<void> {
  isExporting.value = true;
  try {
    await exportFrom(stage);
  } finally {
    isExporting.value = false;
  }
}
