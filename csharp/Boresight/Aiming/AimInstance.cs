using System;
using System.Runtime.InteropServices;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// One character that an <see cref="AimSolver"/> aims. If that is compact, both of its poses hold only the joints
    /// of <see cref="AimSolver.Reads"/>, in that order.
    /// </summary>
    public sealed unsafe class AimInstance : PosedInstance, IBatched<AimInstance, NativeAimJob>
    {
        private readonly JointTransform[] _debugPose;
        private AimInput _input = AimInput.Default;
        private AimState _state = AimState.Default;
        private StanceState _stanceState;
        private AimResult _result;

        /// <summary>With default input, in the rest pose.</summary>
        public AimInstance(AimSolver solver)
            : base(Require.NotNull(solver, nameof(solver)), solver.RestPose)
        {
            Solver = solver;
            _debugPose = new JointTransform[Pose.Length];
        }

        /// <summary>The size of what <see cref="SaveState"/> writes.</summary>
        public static int SavedStateSize => SavedAimSize + sizeof(SavedStance);

        /// <summary>The one that it was made from.</summary>
        public AimSolver Solver { get; }

        /// <summary>It starts at the defaults, and keeps what you set.</summary>
        public ref AimInput Input => ref _input;

        /// <summary>
        /// What it carries from update to update, along with <see cref="StanceState"/>. Copy them to save them.
        /// </summary>
        public ref AimState State => ref _state;

        /// <summary>How far the stance has dropped to its low ready.</summary>
        public ref StanceState StanceState => ref _stanceState;

        /// <summary>Describes <see cref="PosedInstance.Pose"/>, in model space.</summary>
        public ref readonly AimResult Result => ref _result;

        /// <summary>
        /// The mount's stance, if it has one, goes over the animation before the aim does. Default on.
        /// </summary>
        public bool TakesStance { get; set; } = true;

        /// <summary>Drops that stance to its low ready, as for a sprint, and fades the aim out meanwhile.</summary>
        public bool Lowered { get; set; }

        private static int SavedAimSize => SavedState.SizeOf<AimState>();

        /// <summary>
        /// Gives each instance the bits that it would get alone, several at a time. They may mix solvers.
        /// </summary>
        public static void UpdateBatch(ReadOnlySpan<AimInstance> instances, double dtS) =>
            Batch<AimInstance, NativeAimJob>.Update(instances, dtS);

        /// <summary>Aims <see cref="PosedInstance.Animated"/> into <see cref="PosedInstance.Pose"/>.</summary>
        public ref readonly AimResult Update(double dtS)
        {
            Batch<AimInstance, NativeAimJob>.Update(this, dtS);
            return ref _result;
        }

        /// <summary>Forgets its springs, as after a teleport or a respawn.</summary>
        public void Reset() => (_state, _stanceState) = (AimState.Default, default);

        /// <summary>
        /// Draws what the next update would do, in model space, and changes nothing. Returns how many shapes there are,
        /// whether they fit or not. <paramref name="scale"/> multiplies the sizes of points, axes and limits.
        /// </summary>
        public int GetDebugShapes(double dtS, Span<DebugShape> shapes, float scale = 1)
        {
            using Call call = Enter();
            Animated.CopyTo(_debugPose);
            fixed (JointTransform* pose = _debugPose)
            fixed (AimState* state = &_state)
            fixed (DebugShape* room = shapes)
            {
                StanceState stance = _stanceState;
                AimInput input = TakeStance(&stance, dtS, pose);
                return (int)Native.bore_aim_debug(
                    call.Shared, state, &input, dtS, pose, scale, room, (nuint)shapes.Length);
            }
        }

        /// <summary>
        /// Writes <see cref="State"/> and <see cref="StanceState"/> with checksums, for another machine. Returns the
        /// size.
        /// </summary>
        public int SaveState(Span<byte> bytes)
        {
            Require.Room(bytes.Length, SavedStateSize, nameof(bytes));
            using Call call = Enter();
            fixed (AimState* state = &_state)
            fixed (byte* room = bytes)
            {
                Native.bore_aim_state_save(state, room, (nuint)SavedAimSize);
            }
            var stance = new SavedStance(_stanceState);
            MemoryMarshal.Write(bytes[SavedAimSize..], ref stance);
            return SavedStateSize;
        }

        /// <summary>
        /// Takes what <see cref="SaveState"/> wrote. For any other bytes it throws, and changes nothing.
        /// </summary>
        public void LoadState(ReadOnlySpan<byte> bytes)
        {
            using Call call = Enter();
            ErrorInfo error;
            AimState state;
            fixed (byte* saved = bytes)
            {
                nuint size = (nuint)Math.Min(bytes.Length, SavedAimSize);
                BoresightException.ThrowUnless(Native.bore_aim_state_load(&state, saved, size, &error), &error);
            }
            (_state, _stanceState) = (state, SavedStance.Read(bytes[SavedAimSize..]));
        }

        void IBatched<AimInstance, NativeAimJob>.Join(ref Batch<AimInstance, NativeAimJob> batch)
        {
            using Call call = Enter();
            StanceState stance = _stanceState;
            fixed (JointTransform* pose = FreshPose())
            fixed (AimState* state = &_state)
            fixed (AimResult* result = &_result)
            {
                AimInput input = TakeStance(&stance, batch.DtS, pose);
                batch.Add(
                    this, new() { Aim = call.Shared, State = state, Input = &input, Pose = pose, Result = result });
            }
            if ((_result.Flags & AimFlags.BadInput) == 0)
            {
                _stanceState = stance;
            }
        }

        void IBatched<AimInstance, NativeAimJob>.Solve(
            NativeAimJob* jobs, nuint count, double dtS, JointTransform* scratch) =>
            Native.bore_aim_update_batch(jobs, count, dtS);

        /// <summary>Returns the input for the aim, which fades as the gun is lowered.</summary>
        private AimInput TakeStance(StanceState* stance, double dtS, JointTransform* pose)
        {
            AimInput input = _input;
            Require.NotZeroed(input.IsZeroed, nameof(AimInput));
            if (TakesStance && Solver.Stance != IntPtr.Zero)
            {
                input.Weight *= 1 - Native.bore_stance_update(Solver.Stance, stance, Lowered, dtS, pose);
            }
            return input;
        }
    }
}
