using Boresight.Interop;

namespace Boresight
{
    public unsafe partial struct JointName
    {
        /// <summary>From a name, or a path such as "forearm.r/hand". Null is none.</summary>
        public static implicit operator JointName(string? name) => new() { Name = name ?? "" };

        /// <summary>The joint at an index of the skeleton.</summary>
        public static JointName At(int index)
        {
            JointName joint;
            Native.bore_joint_at(&joint, index);
            return joint;
        }

        /// <inheritdoc/>
        public override readonly string ToString() => Name;
    }
}
