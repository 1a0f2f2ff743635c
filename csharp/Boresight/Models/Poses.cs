using System;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>For a host that has no animation system.</summary>
    public static unsafe class Poses
    {
        /// <summary>
        /// Moves each transform toward the other pose's. At a weight of 0 or 1 it has that pose's own bits.
        /// </summary>
        public static void Blend(Span<JointTransform> pose, ReadOnlySpan<JointTransform> other, float weight)
        {
            Require.Length(other.Length, pose.Length, nameof(other));
            fixed (JointTransform* from = pose, toward = other)
            {
                Native.bore_pose_blend(from, toward, weight, pose.Length);
            }
        }
    }
}
