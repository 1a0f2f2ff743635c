using System;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>One character whose joints a <see cref="ChainSolver"/> turns.</summary>
    public sealed unsafe class ChainInstance : PosedInstance, IBatched<ChainInstance, NativeChainJob>
    {
        private ChainInput _input = ChainInput.Default;
        private ChainState _state = ChainState.Default;
        private ChainResult _result;

        /// <summary>With default input, in the rest pose.</summary>
        public ChainInstance(ChainSolver solver)
            : base(Require.NotNull(solver, nameof(solver)), solver.Skeleton)
        {
        }

        /// <inheritdoc cref="AimInstance.Input"/>
        public ref ChainInput Input => ref _input;

        /// <summary>Its springs. Copy it to save it.</summary>
        public ref ChainState State => ref _state;

        /// <inheritdoc cref="AimInstance.Result"/>
        public ref readonly ChainResult Result => ref _result;

        /// <inheritdoc cref="AimInstance.UpdateBatch"/>
        public static void UpdateBatch(ReadOnlySpan<ChainInstance> instances, double dtS) =>
            Batch<ChainInstance, NativeChainJob>.Update(instances, dtS);

        /// <inheritdoc cref="AimInstance.Update"/>
        public ref readonly ChainResult Update(double dtS)
        {
            Batch<ChainInstance, NativeChainJob>.Update(this, dtS);
            return ref _result;
        }

        void IBatched<ChainInstance, NativeChainJob>.Join(ref Batch<ChainInstance, NativeChainJob> batch)
        {
            using Call call = Enter();
            fixed (JointTransform* pose = FreshPose())
            fixed (ChainState* state = &_state)
            fixed (ChainInput* input = &_input)
            fixed (ChainResult* result = &_result)
            {
                batch.Add(
                    this, new() { Chain = call.Shared, State = state, Input = input, Pose = pose, Result = result });
            }
        }

        void IBatched<ChainInstance, NativeChainJob>.Solve(
            NativeChainJob* jobs, nuint count, double dtS, JointTransform* scratch) =>
            Native.bore_chain_update_batch(jobs, count, dtS);
    }
}
