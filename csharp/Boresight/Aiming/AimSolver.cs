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
        private readonly int[] _reads, _writes, _writePlaces;
        private readonly JointTransform[] _restPose;

        /// <summary>Checks and compiles a rig.</summary>
        /// <param name="skeleton">The character's.</param>
        /// <param name="rig">From set-up, or from a file.</param>
        /// <param name="mount">Which of its guns to aim.</param>
        /// <param name="weapon">For its kick, bob and sway; by default, there are none.</param>
        /// <param name="maxWidth">As <see cref="ShooterDef.MaxWidth"/>.</param>
        /// <param name="compact">
        /// Its instances' poses then hold only the joints of <see cref="Reads"/>, side by side. It gives the same bits,
        /// and suits an engine whose joints are copied in and out.
        /// </param>
        public AimSolver(
            Skeleton skeleton, RigFile rig, int mount = 0, Weapon? weapon = null, int maxWidth = 0,
            bool compact = false)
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
            IntPtr joints = arena.Use(skeleton);
            IntPtr aim = arena.Check(compact
                ? Native.bore_aim_create_compact(joints, def, arena.Error)
                : Native.bore_aim_create(joints, def, arena.Error));
            Handle.Own(aim, Native.bore_aim_destroy);
            Width = Native.bore_aim_width(aim);

            if (held.StanceJoints.Any())
            {
                IntPtr stance = arena.Check(compact
                    ? Native.bore_stance_create_compact(joints, &def->Rig, &def->Mount, aim, null, arena.Error)
                    : Native.bore_stance_create(joints, &def->Rig, &def->Mount, null, arena.Error));
                using var stanceHandle = new NativeHandle(nameof(Stance));
                stanceHandle.Own(stance, Native.bore_stance_destroy);
                Handle.Keep(stanceHandle);
                Stance = stance;
            }
            int[] posed = held.StanceJoints.Select(entry => skeleton.Find(entry.Joint.Name)).ToArray();
            _reads = compact && Stance != IntPtr.Zero
                ? NativeJointList.Copy(Native.bore_stance_joints, Stance)
                : NativeJointList.Copy(Native.bore_aim_reads, aim).Union(posed).OrderBy(joint => joint).ToArray();
            _writes = NativeJointList.Copy(Native.bore_aim_writes, aim).Union(posed).OrderBy(joint => joint).ToArray();
            _writePlaces = compact ? Array.ConvertAll(_writes, joint => Array.IndexOf(_reads, joint)) : _writes;
            _restPose = compact
                ? Array.ConvertAll(_reads, joint => skeleton.RestPose[joint])
                : skeleton.RestPose.ToArray();
        }

        /// <summary>The one that it was made for.</summary>
        public Skeleton Skeleton { get; }

        /// <summary>The joints that an update looks at, in a compact pose's order. Copy in no others.</summary>
        public ReadOnlySpan<int> Reads => _reads;

        /// <summary>Those of them that it may change. No others need be copied out.</summary>
        public ReadOnlySpan<int> Writes => _writes;

        /// <summary>Where each of those is in a pose. Unless that is compact, the two lists are the same.</summary>
        public ReadOnlySpan<int> WritePlaces => _writePlaces;

        /// <summary>How many characters a batch solves at once, on this processor.</summary>
        public int Width { get; }

        /// <summary>Laid out as its instances' poses are.</summary>
        internal ReadOnlySpan<JointTransform> RestPose => _restPose;

        /// <summary>Zero where the mount has none. It lasts as long as the solver's own memory.</summary>
        internal IntPtr Stance { get; }
    }
}
