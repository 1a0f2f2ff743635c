using System;
using System.Runtime.InteropServices;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>A remote player. It poses the character from snapshots alone, a little in the past.</summary>
    public sealed unsafe class ProxyInstance : PosedInstance, IBatched<ProxyInstance, NativeProxyJob>
    {
        private readonly JointTransform[] _scratch;
        private ProxyInput _input = ProxyInput.Default;
        private ProxyState _state = ProxyState.Default;
        private ProxyResult _result;

        /// <summary>Waiting for its first snapshot.</summary>
        /// <param name="shooter">With the source's weapons. Its skeleton and clips may differ.</param>
        public ProxyInstance(Shooter shooter)
            : base(Require.NotNull(shooter, nameof(shooter)), shooter.Skeleton)
        {
            Shooter = shooter;
            _scratch = shooter.NewScratch();
        }

        /// <summary>The one that it was made from.</summary>
        public Shooter Shooter { get; }

        /// <inheritdoc cref="AimInstance.Input"/>
        public ref ProxyInput Input => ref _input;

        /// <summary>What it carries from update to update. It needs no new one when its source respawns.</summary>
        public ref ProxyState State => ref _state;

        /// <summary>The source as it was at the moment that is shown.</summary>
        public ref readonly ProxyResult Result => ref _result;

        /// <summary>The source's events that fell due in the last update, in order, and none twice.</summary>
        public ReadOnlySpan<GunEvent> Events =>
            MemoryMarshal.CreateReadOnlySpan(ref _result.Events[0], _result.EventCount);

        /// <inheritdoc cref="ShooterInstance.UpdateBatch"/>
        public static void UpdateBatch(ReadOnlySpan<ProxyInstance> instances, double dtS) =>
            Batch<ProxyInstance, NativeProxyJob>.Update(instances, dtS);

        /// <summary>
        /// Plays on by a step, and gives the result, the events and <see cref="PosedInstance.Pose"/>.
        /// </summary>
        public ref readonly ProxyResult Update(double dtS)
        {
            Batch<ProxyInstance, NativeProxyJob>.Update(this, dtS);
            return ref _result;
        }

        /// <summary>
        /// Takes a snapshot, in any order; one that is repeated or late is no error. It throws for bytes that are
        /// damaged, or from another release or loadout, and they change nothing.
        /// </summary>
        public void Receive(ReadOnlySpan<byte> snapshot)
        {
            ErrorInfo error;
            BoresightException.ThrowUnless(Receive(snapshot, &error), &error);
        }

        /// <summary>
        /// The same, but returns false for such bytes, so that a stranger's packets cost no exception.
        /// </summary>
        public bool TryReceive(ReadOnlySpan<byte> snapshot) => Receive(snapshot, null);

        void IBatched<ProxyInstance, NativeProxyJob>.Join(ref Batch<ProxyInstance, NativeProxyJob> batch)
        {
            Require.NotZeroed(_input.IsZeroed, nameof(ProxyInput));
            using Call call = Enter();
            fixed (JointTransform* pose = FreshPose())
            fixed (ProxyState* state = &_state)
            fixed (ProxyInput* input = &_input)
            fixed (ProxyResult* result = &_result)
            {
                var job = new NativeProxyJob
                {
                    Shooter = call.Shared,
                    State = state,
                    Input = input,
                    Pose = pose,
                    Result = result,
                };
                batch.Add(this, job, _scratch);
            }
        }

        void IBatched<ProxyInstance, NativeProxyJob>.Solve(
            NativeProxyJob* jobs, nuint count, double dtS, JointTransform* scratch) =>
            Native.bore_proxy_update_batch(jobs, count, dtS, scratch);

        private bool Receive(ReadOnlySpan<byte> snapshot, ErrorInfo* error)
        {
            using Call call = Enter();
            fixed (ProxyState* state = &_state)
            fixed (byte* bytes = snapshot)
            {
                return Native.bore_proxy_receive(call.Shared, state, bytes, (nuint)snapshot.Length, error);
            }
        }
    }
}
