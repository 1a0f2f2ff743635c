using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Boresight.Tests
{
    internal static class Assert
    {
        public static void True(bool condition, string expectation)
        {
            if (!condition)
            {
                throw new InvalidOperationException($"Expected {expectation}.");
            }
        }

        public static void Equal<T>(T expected, T actual) =>
            True(EqualityComparer<T>.Default.Equals(expected, actual), $"{expected}, and got {actual}");

        public static void Sequence<T>(IEnumerable<T> actual, params T[] expected) =>
            True(
                actual.SequenceEqual(expected),
                $"[{string.Join(", ", expected)}], and got [{string.Join(", ", actual)}]");

        public static void Below(double bound, double actual) =>
            True(actual < bound, $"under {bound}, and got {actual}");

        public static void Contains(string part, string? text) =>
            True(text?.Contains(part) == true, $"\"{part}\" in \"{text}\"");

        public static void SameBits<T>(ReadOnlySpan<T> expected, ReadOnlySpan<T> actual)
            where T : unmanaged =>
            True(MemoryMarshal.AsBytes(expected).SequenceEqual(MemoryMarshal.AsBytes(actual)), "the same bits");

        public static void SameBits<T>(T expected, T actual)
            where T : unmanaged => SameBits<T>(new[] { expected }, new[] { actual });

        public static T Throws<T>(string words, Action action)
            where T : Exception
        {
            try
            {
                action();
            }
            catch (T thrown)
            {
                Contains(words, thrown.Message);
                return thrown;
            }
            throw new InvalidOperationException($"Expected a {typeof(T).Name} with \"{words}\".");
        }

        public static T Throws<T>(string words, Func<object?> make)
            where T : Exception => Throws<T>(words, () => { _ = make(); });
    }
}
