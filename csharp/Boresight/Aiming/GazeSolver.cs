using System;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// Turns the head and eyes of a character with no weapon. Make a <see cref="GazeInstance"/> for each.
    /// </summary>
    public sealed unsafe class GazeSolver : NativeObject
    {
        private readonly int[] _reads, _writes;

        /// <summary>From any rig, such as that of <see cref="Setup.ForGaze"/>.</summary>
        public GazeSolver(Skeleton skeleton, RigFile rig)
        {
            Skeleton = Require.NotNull(skeleton, nameof(skeleton));
            using var arena = new Arena();
            RigDef* def = arena.Copy(Require.NotNull(rig, nameof(rig)).Rig);
            IntPtr gaze = arena.Check(Native.bore_gaze_create(arena.Use(skeleton), def, null, arena.Error));
            Handle.Own(gaze, Native.bore_gaze_destroy);
            _reads = NativeJointList.Copy(Native.bore_gaze_reads, gaze);
            _writes = NativeJointList.Copy(Native.bore_gaze_writes, gaze);
        }

        /// <inheritdoc cref="AimSolver.Skeleton"/>
        public Skeleton Skeleton { get; }

        /// <inheritdoc cref="AimSolver.Reads"/>
        public ReadOnlySpan<int> Reads => _reads;

        /// <inheritdoc cref="AimSolver.Writes"/>
        public ReadOnlySpan<int> Writes => _writes;
    }
}
