using System;

namespace Boresight.Interop
{
    /// <summary>For the generated structs that stand for C's arrays.</summary>
    internal static class FixedArray
    {
        public static int Checked(int index, int length) => (uint)index < (uint)length ? index : Refuse(index, length);

        // Apart, so that the check is small enough to be inlined.
        private static int Refuse(int index, int length) =>
            throw new ArgumentOutOfRangeException(nameof(index), $"The index is {index}, in an array of {length}.");
    }
}
