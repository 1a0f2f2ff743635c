using System;
using System.Linq;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// Changes an animated pose so that the bore passes through a target, with the body and arms following. Make an
    /// <see cref="AimInstance"/> for each character.
    /// </summary>
    public sealed unsafe class AimSolver : NativeObject
    {
        private readonly int[] _reads, _writes;

        /// <summary>Checks and compiles a rig.</summary>
        /// <param name="skeleton">The character's.</param>
        /// <param name="rig">From set-up, or from a file.</param>
        /// <param name="mount">Which of its guns to aim.</param>
        /// <param name="weapon">For its kick, bob and sway; by default, there are none.</param>
        /// <param name="maxWidth">As <see cref="ShooterDef.MaxWidth"/>.</param>
        public AimSolver(Skeleton skeleton, RigFile rig, int mount = 0, Weapon? weapon = null, int maxWidth = 0)
        {
            Skeleton = Require.NotNull(skeleton, nameof(skeleton));
            Mount held = Require.NotNull(rig, nameof(rig)).MountAt(mount);
            using var arena = new Arena();
            NativeAimDef* def = arena.Allocate<NativeAimDef>();
            Native.bore_default_aim_def(def);
            def->Rig = rig.Rig;
            def->Mount = held.Lend(arena);
            def->Motion = weapon?.Def.Motion ?? def->Motion;
            def->MaxWidth = maxWidth;
            IntPtr aim = arena.Check(Native.bore_aim_create(arena.Use(skeleton), def, arena.Error));
            Handle.Own(aim, Native.bore_aim_destroy);
            Width = Native.bore_aim_width(aim);

            if (held.StanceJoints.Any())
            {
                IntPtr stance = arena.Check(
                    Native.bore_stance_create(arena.Use(skeleton), &def->Rig, &def->Mount, null, arena.Error));
                using var stanceHandle = new NativeHandle(nameof(Stance));
                stanceHandle.Own(stance, Native.bore_stance_destroy);
                Handle.Keep(stanceHandle);
                Stance = stance;
            }
            int[] posed = held.StanceJoints.Select(entry => skeleton.Find(entry.Joint.Name)).ToArray();
            _reads = NativeJointList.Copy(Native.bore_aim_reads, aim).Union(posed).OrderBy(joint => joint).ToArray();
            _writes = NativeJointList.Copy(Native.bore_aim_writes, aim).Union(posed).OrderBy(joint => joint).ToArray();
        }

        /// <summary>The one that it was made for.</summary>
        public Skeleton Skeleton { get; }

        /// <summary>The joints that an update looks at, in ascending order. No others need be copied in.</summary>
        public ReadOnlySpan<int> Reads => _reads;

        /// <summary>Those of them that it may change. No others need be copied out.</summary>
        public ReadOnlySpan<int> Writes => _writes;

        /// <summary>How many characters a batch solves at once, on this processor.</summary>
        public int Width { get; }

        /// <summary>Zero where the mount has none. It lasts as long as the solver's own memory.</summary>
        internal IntPtr Stance { get; }
    }
}
