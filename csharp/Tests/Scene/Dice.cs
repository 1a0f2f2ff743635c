namespace Boresight.Tests.Scene
{
    /// <summary>The scene's choices, as in tests/determinism/cast.c.</summary>
    internal static class Dice
    {
        /// <summary>
        /// From <paramref name="low"/> up to <paramref name="high"/> thousandths, in steps that are exact.
        /// </summary>
        public static float Pick(int subject, int moment, int low, int high)
        {
            long from = low * 65536L / 1000;
            long span = (high - low) * 65536L / 1000;
            return (from + Scramble(subject, moment) % span) / 65536f;
        }

        public static bool Chance(int subject, int moment, int percent) => Scramble(subject, moment) % 100 < percent;

        private static uint Scramble(int subject, int moment)
        {
            ulong bits = (ulong)subject << 32 | (uint)moment;
            for (int round = 0; round < 3; round++)
            {
                bits = (bits ^ bits >> 31) * 6364136223846793005 + 1442695040888963407;
            }
            return (uint)(bits >> 32);
        }
    }
}
