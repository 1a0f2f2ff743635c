using System;

namespace Boresight
{
    /// <summary>An instance that turns an animated pose into the one to draw.</summary>
    public abstract class PosedInstance : Instance
    {
        private readonly JointTransform[] _animated;
        private readonly JointTransform[] _pose;

        private protected PosedInstance(NativeObject shared, Skeleton? skeleton)
            : this(shared, skeleton is null ? default : skeleton.RestPose)
        {
        }

        private protected PosedInstance(NativeObject shared, ReadOnlySpan<JointTransform> rest)
            : base(shared)
        {
            _animated = rest.ToArray();
            _pose = rest.ToArray();
        }

        /// <summary>
        /// Each joint's local transform as your animation has it. It starts as the rest pose, and no update changes it.
        /// </summary>
        public Span<JointTransform> Animated => _animated;

        /// <summary>Each joint's local transform as the last update left it.</summary>
        public ReadOnlySpan<JointTransform> Pose => _pose;

        private protected Span<JointTransform> WritablePose => _pose;

        /// <summary>Starts the pose afresh, for the library to change in place.</summary>
        private protected JointTransform[] FreshPose()
        {
            Animated.CopyTo(_pose);
            return _pose;
        }
    }
}
