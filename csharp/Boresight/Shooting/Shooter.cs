using System;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// A character's whole weapon handling: gun, camera, clips and aim. Make a <see cref="ShooterInstance"/> for each
    /// character, or a <see cref="ProxyInstance"/> for one that another machine runs.
    /// </summary>
    public sealed unsafe class Shooter : NativeObject
    {
        /// <summary>Checks and compiles a definition. Afterward, all that it was given may be disposed of.</summary>
        public Shooter(ShooterDef def, Action<string>? warn = null)
        {
            Clip[] clips = Require.Items(Require.NotNull(def, nameof(def)).Clips, nameof(def.Clips));
            Skeleton = def.Skeleton;
            using var arena = new Arena(warn);
            NativeShooterDef lent = def.Lend(arena, Skeleton, clips, out int[] mounts);
            Handle.Own(arena.Check(Native.bore_shooter_create(&lent, arena.Error)), Native.bore_shooter_destroy);
            foreach (Clip clip in clips)
            {
                Handle.Keep(clip.Handle);
            }
            KeepSkeleton();
            (Space, Mounts) = (lent.Camera.Space, mounts);
            Gun = Including(new Gun(this, mounts.Length));
        }

        internal Shooter(Outfit whole, IntPtr shooter, OutfitDef def, int[] mounts)
        {
            Handle.Borrow(shooter, whole.Handle);
            (Skeleton, Space, Mounts) = (def.Character.Skeleton, def.Camera.Space, mounts);
            KeepSkeleton();
            Gun = Including(new Gun(this, mounts.Length));
        }

        /// <summary>The one that it poses, if any.</summary>
        public Skeleton? Skeleton { get; }

        /// <summary>The camera's, which is the world's.</summary>
        public CoordinateSpace Space { get; }

        /// <summary>For each weapon, the index of its mount in the rig file; -1 without a skeleton.</summary>
        public IReadOnlyList<int> Mounts { get; }

        /// <summary>
        /// Its fire control, for pellets and the loadout's hash. It is disposed of along with the shooter.
        /// </summary>
        public Gun Gun { get; }

        /// <summary>Or zero. It lasts as long as the shooter's own memory.</summary>
        internal IntPtr KeptSkeleton { get; private set; }

        internal JointTransform[] NewScratch()
        {
            using Lease self = Handle.Lease();
            return new JointTransform[(int)Native.bore_shooter_scratch_count(self.Pointer)];
        }

        private void KeepSkeleton()
        {
            if (Skeleton is not null)
            {
                Handle.Keep(Skeleton.Handle);
                KeptSkeleton = Skeleton.Handle.DangerousGetHandle();
            }
        }
    }
}
