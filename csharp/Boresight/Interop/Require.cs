using System;
using System.Collections.Generic;
using System.Linq;

namespace Boresight.Interop
{
    /// <summary>The checks that C can't make, since it is given only an address.</summary>
    internal static class Require
    {
        public static T NotNull<T>(T? value, string name)
            where T : class => value ?? throw new ArgumentNullException(name);

        /// <summary>A copy, which can't change between being counted and being read.</summary>
        public static T[] Items<T>(IEnumerable<T>? items, string name, int most = int.MaxValue)
        {
            T[] copy = NotNull(items, name).ToArray();
            int missing = Array.FindIndex(copy, item => item is null);
            if (missing >= 0)
            {
                throw new ArgumentException($"{name}[{missing}] is null.", name);
            }
            if (copy.Length > most)
            {
                throw new ArgumentException($"{name} has {copy.Length} entries, and may have {most}.", name);
            }
            return copy;
        }

        public static int Index(int index, int count, string name) =>
            (uint)index < (uint)count
                ? index
                : throw new ArgumentOutOfRangeException(name, $"{name} is {index}, and there are {count}.");

        public static void Length(int length, long needed, string name)
        {
            if (length != needed)
            {
                throw new ArgumentException($"{name} has {length} entries, and needs {needed}.", name);
            }
        }

        public static void Room(int length, int needed, string name)
        {
            if (length < needed)
            {
                throw new ArgumentException($"{name} has {length} entries, and needs at least {needed}.", name);
            }
        }

        /// <summary>
        /// C# zeroes a new struct, and the library would take that input as a wish for nothing to happen.
        /// </summary>
        public static void NotZeroed(bool isZeroed, string type, string place = "Input")
        {
            if (isZeroed)
            {
                throw new InvalidOperationException(
                    $"{place} was made with new {type}() or default, so it has zeros for its defaults. " +
                    $"Change the fields of the instance's own {place}, or start from {type}.Default.");
            }
        }
    }
}
