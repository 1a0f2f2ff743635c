using Boresight.Interop;

namespace Boresight
{
    /// <summary>One character whose head and eyes a <see cref="GazeSolver"/> turns.</summary>
    public sealed unsafe class GazeInstance : PosedInstance
    {
        private GazeInput _input = GazeInput.Default;
        private GazeState _state = GazeState.Default;
        private GazeResult _result;

        /// <summary>With default input, in the rest pose.</summary>
        public GazeInstance(GazeSolver solver)
            : base(Require.NotNull(solver, nameof(solver)), solver.Skeleton)
        {
        }

        /// <inheritdoc cref="AimInstance.Input"/>
        public ref GazeInput Input => ref _input;

        /// <summary>The head's spring and the saccades' clock. Copy it to save it.</summary>
        public ref GazeState State => ref _state;

        /// <inheritdoc cref="AimInstance.Result"/>
        public ref readonly GazeResult Result => ref _result;

        /// <inheritdoc cref="AimInstance.Update"/>
        public ref readonly GazeResult Update(double dtS)
        {
            using Call call = Enter();
            fixed (JointTransform* pose = FreshPose())
            fixed (GazeState* state = &_state)
            fixed (GazeInput* input = &_input)
            fixed (GazeResult* result = &_result)
            {
                Native.bore_gaze_update(result, call.Shared, state, input, dtS, pose);
            }
            return ref _result;
        }
    }
}
