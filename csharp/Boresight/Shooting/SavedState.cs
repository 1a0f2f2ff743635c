using System;
using System.Runtime.InteropServices;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>What the kinds of state have in common.</summary>
    internal static unsafe class SavedState
    {
        public static int SizeOf<TState>()
            where TState : unmanaged => sizeof(TState) + Constants.SavedOverhead;

        public static ulong Hash<TState>(in TState state)
            where TState : unmanaged
        {
            fixed (TState* bytes = &state)
            {
                return Native.bore_state_hash(bytes, (nuint)sizeof(TState));
            }
        }

        /// <summary>No state of a gun's is all zeros. One that is would play on, with no ammunition.</summary>
        public static void RequireNotZeroed(ref GunState state)
        {
            foreach (ulong word in MemoryMarshal.Cast<GunState, ulong>(MemoryMarshal.CreateSpan(ref state, 1)))
            {
                if (word != 0)
                {
                    return;
                }
            }
            throw new InvalidOperationException("State was set to new() or default. For a new one, call Reset.");
        }
    }

    public partial struct GunState
    {
        /// <summary>
        /// Equal on every platform for equal states. Compare a client's with the server's to detect a desync.
        /// </summary>
        public readonly ulong ComputeHash() => SavedState.Hash(this);
    }

    public partial struct ShooterState
    {
        /// <summary>As the gun's, for two sides that pose the same skeleton.</summary>
        public readonly ulong ComputeHash() => SavedState.Hash(this);
    }
}
