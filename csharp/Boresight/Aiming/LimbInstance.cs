using Boresight.Interop;

namespace Boresight
{
    /// <summary>One character whose limb a <see cref="LimbSolver"/> bends.</summary>
    public sealed unsafe class LimbInstance : PosedInstance
    {
        private LimbInput _input = LimbInput.Default;
        private LimbState _state = LimbState.Default;
        private LimbResult _result;

        /// <summary>With default input, in the rest pose.</summary>
        public LimbInstance(LimbSolver solver)
            : base(Require.NotNull(solver, nameof(solver)), solver.Skeleton)
        {
        }

        /// <inheritdoc cref="AimInstance.Input"/>
        public ref LimbInput Input => ref _input;

        /// <summary>The wrist's roll past half a turn. Copy it to save it.</summary>
        public ref LimbState State => ref _state;

        /// <inheritdoc cref="AimInstance.Result"/>
        public ref readonly LimbResult Result => ref _result;

        /// <summary>Bends <see cref="PosedInstance.Animated"/> into <see cref="PosedInstance.Pose"/>.</summary>
        public ref readonly LimbResult Update()
        {
            Require.NotZeroed(_input.IsZeroed, nameof(LimbInput));
            using Call call = Enter();
            fixed (JointTransform* pose = FreshPose())
            fixed (LimbState* state = &_state)
            fixed (LimbInput* input = &_input)
            fixed (LimbResult* result = &_result)
            {
                Native.bore_limb_update(result, call.Shared, state, input, pose);
            }
            return ref _result;
        }
    }
}
