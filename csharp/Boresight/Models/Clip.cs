using System;
using System.Collections.Generic;
using System.Linq;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>A keyframed animation, for set-up to look at or a shooter to play.</summary>
    public sealed unsafe class Clip : NativeObject
    {
        /// <summary>Checks and copies the tracks.</summary>
        /// <param name="name">Set-up and the shooter choose clips by it, as "Aim" or "Rifle reload".</param>
        /// <param name="skeleton">The one that it animates.</param>
        /// <param name="tracks">Its keys.</param>
        /// <param name="durationS">Makes it last past its last key.</param>
        /// <param name="isOnlyClip">
        /// Of its file, so that its name may say nothing. Set-up then judges its pose too.
        /// </param>
        public Clip(
            string name, Skeleton skeleton, IEnumerable<Track> tracks, double durationS = 0, bool isOnlyClip = false)
        {
            Track[] all = Require.Items(tracks, nameof(tracks));
            using var arena = new Arena();
            NativeClipDef def = NativeClipDef.Default;
            def.Name = arena.Text(Require.NotNull(name, nameof(name)));
            def.JointCount = Require.NotNull(skeleton, nameof(skeleton)).JointCount;
            def.TrackCount = all.Length;
            def.Tracks = arena.Allocate<NativeTrack>(all.Length);
            for (int i = 0; i < all.Length; i++)
            {
                def.Tracks[i] = all[i].Lend(arena);
            }
            def.DurationS = durationS;
            def.IsOnlyClip = isOnlyClip;
            Own(arena.Check(Native.bore_clip_create(&def, arena.Error)), skeleton);
        }

        private Clip(IntPtr clip, Skeleton skeleton) => Own(clip, skeleton);

        /// <summary>As it was given.</summary>
        public string Name { get; private set; } = "";

        /// <summary>To its last key, at least.</summary>
        public double DurationS { get; private set; }

        /// <summary>Of the poses that it is sampled into.</summary>
        public int JointCount { get; private set; }

        /// <summary>
        /// Makes the clips of another file, such as Mixamo's, play on a character whose joints have the same names. One
        /// that drives none of them is left out.
        /// </summary>
        /// <param name="clips">Made for <paramref name="source"/>.</param>
        /// <param name="source">The file's own skeleton, in any unit and with any axis up.</param>
        /// <param name="character">Keeps its bones' lengths.</param>
        /// <param name="fileName">Names a clip whose own name is an exporter's, such as "mixamo.com".</param>
        /// <param name="warn">Is given each warning.</param>
        public static IReadOnlyList<Clip> Retarget(
            IEnumerable<Clip> clips,
            Skeleton source,
            Skeleton character,
            string? fileName = null,
            Action<string>? warn = null)
        {
            Clip[] all = Require.Items(clips, nameof(clips));
            using var arena = new Arena(warn);
            NativeRetargetDef def = NativeRetargetDef.Default;
            def.Character = arena.Use(Require.NotNull(character, nameof(character)));
            def.Source = arena.Use(Require.NotNull(source, nameof(source)));
            def.ClipCount = all.Length;
            def.Clips = LendAll(arena, all, source);
            def.FileName = arena.Text(fileName);
            def.Warnings = arena.Warnings;
            IntPtr* made = arena.Allocate<IntPtr>(all.Length);
            arena.Check(Native.bore_retarget_clips(&def, made, arena.Error));
            return new Span<IntPtr>(made, all.Length).ToArray()
                .Where(clip => clip != IntPtr.Zero)
                .Select(clip => new Clip(clip, character))
                .ToArray();
        }

        /// <summary>
        /// Overwrites the channels that it animates, and leaves the others. Time is held to its ends.
        /// </summary>
        public void Sample(double timeS, Span<JointTransform> pose)
        {
            Require.Room(pose.Length, JointCount, nameof(pose));
            using Lease self = Handle.Lease();
            fixed (JointTransform* locals = pose)
            {
                Native.bore_clip_sample(self.Pointer, timeS, locals);
            }
        }

        internal static IntPtr* LendAll(Arena arena, Clip[] clips, Skeleton? skeleton) =>
            arena.CopyAll<IntPtr>(Array.ConvertAll(clips, clip => clip.Lend(arena, skeleton)));

        /// <summary>The library would take a clip of a smaller skeleton, and play it on the wrong joints.</summary>
        internal IntPtr Lend(Arena arena, Skeleton? skeleton)
        {
            if (skeleton is not null && skeleton.JointCount != JointCount)
            {
                throw new ArgumentException(
                    $"The clip \"{Name}\" is for {JointCount} joints, and the skeleton has {skeleton.JointCount}. " +
                    "Clip.Retarget makes a clip play on another skeleton.");
            }
            return arena.Use(this);
        }

        private void Own(IntPtr clip, Skeleton skeleton)
        {
            Handle.Own(clip, Native.bore_clip_destroy);
            Name = Utf8.Read(Native.bore_clip_name(clip)) ?? "";
            DurationS = Native.bore_clip_duration_s(clip);
            JointCount = skeleton.JointCount;
        }
    }
}
