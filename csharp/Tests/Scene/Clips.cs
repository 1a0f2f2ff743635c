using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Boresight.Tests.Scene
{
    /// <summary>The clips of tests/determinism/cast.c.</summary>
    internal static class Clips
    {
        private const int ValueCount = 12;

        private static readonly float[] TimesS = { 0, 0.07f, 0.31f, 0.6f };
        private static readonly int[] TurnedJoints = { Figure.Hips, Figure.Chest, Figure.LeftElbow, Figure.Gun };

        private static readonly string[] SlotNames =
        {
            "WeaponHolster", "Equip", "WeaponReloadEmpty", "WeaponReload", "WeaponFire", "WeaponADSEnter",
            "WeaponADSExit", "WeaponInspect", "Aimed", "WeaponSprint", "WeaponWalk", "WeaponIdle", "WeaponCycle",
        };

        public static IEnumerable<Clip> ForSlots(Skeleton skeleton) =>
            SlotNames.Select((name, slot) => Make(skeleton, name, slot, slot == (int)Slot.Idle ? 0 : 200));

        public static Clip Locomotion(Skeleton skeleton) => Make(skeleton, "Run", SlotNames.Length, 150);

        /// <summary>Up to <paramref name="most"/> thousandths of a right angle about each axis.</summary>
        public static Quat SomeTurn(int subject, int moment, int most)
        {
            const float Half = 0.70710678f;
            Span<JointTransform> turn = stackalloc[] { new JointTransform { Rotation = Quat.Identity } };
            Span<JointTransform> toward = stackalloc JointTransform[1];
            for (int axis = 0; axis < 3; axis++)
            {
                float w = Dice.Chance(subject + 1, moment * 3 + axis, 50) ? Half : -Half;
                toward[0].Rotation = new Quat(axis == 0 ? Half : 0, axis == 1 ? Half : 0, axis == 2 ? Half : 0, w);
                Poses.Blend(turn, toward, Dice.Pick(subject, moment * 3 + axis, 0, most));
            }
            return turn[0].Rotation;
        }

        private static Clip Make(Skeleton skeleton, string name, int seed, int most)
        {
            Vec3 hips = skeleton.RestPose[Figure.Hips].Translation;
            float[] shifts = Enumerable.Range(0, TimesS.Length)
                .SelectMany(key => new[] { most > 0 ? Dice.Pick(seed, key, -30, 30) : 0, hips.Y, hips.Z })
                .ToArray();
            var shift = new Track(Figure.Hips, Channel.Translation, TimesS, shifts);
            return new Clip(name, skeleton, TurnedJoints.Select((_, i) => Turning(i, seed, most)).Append(shift));
        }

        private static Track Turning(int track, int seed, int most)
        {
            var interpolation = (Interpolation)((seed + track) % 3);
            bool isCubic = interpolation == Interpolation.Cubic;
            var keys = new Quat[isCubic ? ValueCount : TimesS.Length];
            for (int value = 0; value < keys.Length; value++)
            {
                keys[value] = most > 0 ? SomeTurn(seed * 2, track * ValueCount + value, most) : Quat.Identity;
                bool isTangent = isCubic && value % 3 != 1;
                keys[value].W = isTangent ? 0 : keys[value].W;
            }
            float[] values = MemoryMarshal.Cast<Quat, float>(keys).ToArray();
            return new Track(TurnedJoints[track], Channel.Rotation, TimesS, values, interpolation);
        }
    }
}
