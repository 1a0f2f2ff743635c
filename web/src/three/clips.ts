// three.js's clips, as the core samples them.
import {
  InterpolateDiscrete,
  PropertyBinding,
  Quaternion,
  Vector3,
  type AnimationClip,
  type KeyframeTrack,
} from "three";
import type { ClipOptions, Track } from "../clip.js";
import type { NormalizedBone } from "./normalized-bones.js";

/** The joint that a track's name means. A track for three-vrm's normalized bone is converted by `through`. */
export type TargetOf = (name: string) => { joint: number; through?: NormalizedBone } | undefined;

const CHANNELS: Record<string, Track["channel"] | undefined> = {
  position: "translation",
  quaternion: "rotation",
  scale: "scale",
};

function interpolationOf(track: KeyframeTrack): Track["interpolation"] {
  // GLTFLoader leaves a cubic track's tangents among its values.
  if (track.getValueSize() > 4) return "cubic";
  return track.getInterpolation() === InterpolateDiscrete ? "step" : "linear";
}

/** None for a channel that three-vrm doesn't copy. */
function toRawTrack(track: Track, bone: NormalizedBone): Track[] {
  const values = Float32Array.from(track.values);
  const origin = bone.toRawPosition(new Vector3());
  if (track.channel === "rotation") {
    for (let at = 0; at < values.length; at += 4) {
      bone.toRawRotation(new Quaternion().fromArray(values, at)).toArray(values, at);
    }
  } else if (track.channel === "translation" && origin) {
    for (let at = 0; at < values.length; at += 3) {
      const position = new Vector3().fromArray(values, at);
      const isTangent = track.interpolation === "cubic" && at % 9 !== 3;
      bone.toRawPosition(position);
      (isTangent ? position.sub(origin) : position).toArray(values, at);
    }
  } else {
    return [];
  }
  return [{ ...track, values }];
}

/** Tracks that move no joint, such as morph weights, are left to the mixer. */
export function clipOptionsOf(clip: AnimationClip, targetOf: TargetOf): ClipOptions {
  const tracks = clip.tracks.flatMap((keys): Track[] => {
    const { nodeName, objectName, objectIndex, propertyName, propertyIndex } = PropertyBinding.parseTrackName(
      keys.name,
    );
    // SkeletonUtils.retargetClip names its tracks ".bones[Hips].position".
    const name = objectName === "bones" ? objectIndex : objectName ? "" : nodeName;
    const target = name ? targetOf(name) : undefined;
    const channel = CHANNELS[propertyName];
    if (!target || !channel || propertyIndex) return [];
    const { joint, through } = target;
    const track = { joint, channel, interpolation: interpolationOf(keys), timesS: keys.times, values: keys.values };
    return through ? toRawTrack(track, through) : [track];
  });
  return { name: clip.name, tracks, durationS: Math.max(clip.duration, 0) };
}
