// three.js's clips, as the core samples them.
import { InterpolateDiscrete, PropertyBinding, type AnimationClip, type KeyframeTrack, type Object3D } from "three";
import type { ClipOptions, Track } from "../clip.js";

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

/** Tracks that move no joint, such as morph weights, are left to the mixer. */
export function clipOptionsOf(
  clip: AnimationClip,
  root: Object3D,
  jointOf: (object: Object3D) => number | undefined,
): ClipOptions {
  const tracks = clip.tracks.flatMap((track): Track[] => {
    const { nodeName, propertyName, propertyIndex } = PropertyBinding.parseTrackName(track.name);
    const node = PropertyBinding.findNode(root, nodeName) as Object3D | null;
    const joint = node ? jointOf(node) : undefined;
    const channel = CHANNELS[propertyName];
    if (joint === undefined || !channel || propertyIndex) return [];
    return [{ joint, channel, interpolation: interpolationOf(track), timesS: track.times, values: track.values }];
  });
  return { name: clip.name, tracks, durationS: Math.max(clip.duration, 0) };
}
