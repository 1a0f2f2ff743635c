using System;
using System.Threading;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// One character's input, state and result. It is managed memory, which needs no disposal, and is for one thread at
    /// a time. Its updates make no garbage.
    /// </summary>
    public abstract class Instance
    {
        private readonly NativeHandle _shared;
        private int _isInCall;

        private protected Instance(NativeObject shared)
        {
            _shared = shared.Handle;
            _shared.ThrowIfDisposed();
        }

        /// <summary>
        /// Keeps the shared object's memory, and keeps other calls out, until the result is disposed of.
        /// </summary>
        internal Call Enter()
        {
            Lease lease = _shared.Lease();
            if (Interlocked.Exchange(ref _isInCall, 1) != 0)
            {
                lease.Dispose();
                throw new InvalidOperationException(
                    $"This {GetType().Name} is in a batch twice, or another thread is using it.");
            }
            return new Call(this, lease);
        }

        internal readonly ref struct Call
        {
            private readonly Instance _instance;
            private readonly Lease _lease;

            public Call(Instance instance, Lease lease)
            {
                _instance = instance;
                _lease = lease;
            }

            /// <summary>The solver, gun or shooter.</summary>
            public IntPtr Shared => _lease.Pointer;

            public void Dispose()
            {
                Volatile.Write(ref _instance._isInCall, 0);
                _lease.Dispose();
            }
        }
    }
}
