// Keyframed clips, and finding the right one by its name.
import { Resource, withArena, type Arena } from "./arena.js";
import * as C from "./generated/structs.js";
import { core, direct, readString } from "./memory.js";
import { checkOptions } from "./options.js";
import { rigCodec, weaponCodec, type Draft, type Mount, type Weapon } from "./settings.js";
import { checkLength, checkWholePose, type Pose, type Skeleton } from "./skeleton.js";
import { checkInteger, entryOf, indexOfWord } from "./struct.js";

/** The keys of one channel of one joint, as glTF has them. */
export interface Track {
  joint: number;
  channel: C.Channel;
  /** Default linear. A cubic key has three values: in-tangent, value, out-tangent. */
  interpolation?: C.Interpolation;
  timesS: ArrayLike<number>;
  values: ArrayLike<number>;
}

export interface ClipOptions {
  name: string;
  tracks: readonly Track[];
  /** Makes the clip last past its last key. */
  durationS?: number;
  /** Of its file, so that its name may say nothing: set-up then judges it by its pose too. */
  isOnlyClip?: boolean;
}

/** One of a mount's stances, as a clip of one frame that overwrites only the joints that it lists. */
export interface StanceOptions {
  stance: Mount["stance"];
}

/** @internal */
export function floatsPerKey(channel: C.Channel, interpolation: C.Interpolation): number {
  return (channel === "rotation" ? 4 : 3) * (interpolation === "cubic" ? 3 : 1);
}

function fillTrack(work: Arena, entry: C.Track, track: Track): void {
  checkOptions(track, { joint: true, channel: true, interpolation: true, timesS: true, values: true });
  const { joint, channel, interpolation = "linear", timesS, values } = track;
  checkLength(
    `The ${channel} track of joint ${joint}`,
    values.length,
    timesS.length * floatsPerKey(channel, interpolation),
  );
  Object.assign(entry, {
    joint: checkInteger("A track's joint", joint),
    channel,
    interpolation,
    keyCount: timesS.length,
  });
  entry.timesS = work.copy(Float32Array.from(timesS));
  entry.values = work.copy(Float32Array.from(values));
}

function createKeyed(work: Arena, skeleton: Skeleton, options: ClipOptions): number {
  checkOptions(options, { name: true, tracks: true, durationS: true, isOnlyClip: true });
  const { name, tracks, durationS = 0, isOnlyClip = false } = options;
  // They may be a pose's values, which allocating can detach.
  const copies = tracks.map((track) => ({ ...track, values: Float32Array.from(track.values) }));
  const def = work.struct(C.ClipDef, core.bore_default_clip_def);
  Object.assign(def, {
    name: work.string(name),
    jointCount: skeleton.jointCount,
    trackCount: tracks.length,
    durationS,
    isOnlyClip,
  });
  def.tracks = work.structs(C.Track, copies, (entry, track) => fillTrack(work, entry, track));
  return work.attempt((error) => core.bore_clip_create(def.address, error));
}

function createStance(work: Arena, skeleton: Skeleton, { stance }: StanceOptions): number {
  const def = rigCodec.toStruct(work, { mounts: [{ stance }] });
  return work.attempt((error) =>
    core.bore_stance_create_clip(skeleton.address, entryOf(def.mounts, 0).stance.address, 0, error),
  );
}

export class Clip extends Resource {
  readonly name: string;
  readonly durationS: number;
  readonly jointCount: number;

  constructor(skeleton: Skeleton, options: ClipOptions | StanceOptions) {
    super();
    this.create(
      (work) => ("stance" in options ? createStance(work, skeleton, options) : createKeyed(work, skeleton, options)),
      core.bore_clip_destroy,
    );
    this.name = readString(core.bore_clip_name(this.address));
    this.durationS = core.bore_clip_duration_s(this.address);
    this.jointCount = skeleton.jointCount;
  }

  /** Overwrites the channels that the clip animates. Time is held to its ends. */
  sample(timeS: number, pose: Pose): void {
    checkWholePose("The pose", pose, this.jointCount);
    direct.bore_clip_sample(this.address, timeS, pose.address);
  }
}

/** The index of the name that most suggests aiming a weapon, or -1. */
export function pickAimingClip(names: readonly string[]): number {
  return withArena((arena) => core.bore_setup_pick_clip(arena.strings(names), names.length));
}

/** The index of the name that suits one of a weapon's slots, or -1. */
export function matchClip(names: readonly string[], weapon: Draft<Weapon>, slot: C.Slot): number {
  return withArena((arena) => {
    const def = weaponCodec.toStruct(arena, weapon);
    return core.bore_setup_match_clip(
      arena.strings(names),
      names.length,
      arena.string(def.name),
      def.animation.address,
      indexOfWord(C.Slot, slot),
    );
  });
}
