using System;
using System.Runtime.InteropServices;

namespace Boresight
{
    /// <summary>What follows the library's saved aim, which knows nothing of the stance under it.</summary>
    internal readonly struct SavedStance
    {
        private readonly StanceState _state;
        private readonly ulong _checksum;

        public SavedStance(StanceState state)
        {
            _state = state;
            _checksum = SavedState.Hash(state);
        }

        public static StanceState Read(ReadOnlySpan<byte> bytes) =>
            MemoryMarshal.TryRead(bytes, out SavedStance saved) && saved._checksum == SavedState.Hash(saved._state)
                ? saved._state
                : throw new BoresightException(Status.Damaged, "The saved state's stance is damaged or cut short.");
    }
}
