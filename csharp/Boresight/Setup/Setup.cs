using System;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// Finds a character's arms, spine, eye and gun, with no joint or offset typed. <see cref="Outfit"/> makes these
    /// calls for you. Each <c>warn</c> is told of what set-up is unsure of.
    /// </summary>
    public static unsafe class Setup
    {
        /// <summary>
        /// At least one preset, best first, for a character that has its own gun or points without one.
        /// </summary>
        public static IReadOnlyList<Preset> Propose(SetupInput character, Action<string>? warn = null)
        {
            using var arena = new Arena(warn);
            IntPtr setup = arena.Check(Native.bore_setup_create(Lend(arena, character), arena.Error));
            arena.Defer(() => Native.bore_setup_destroy(setup));
            var presets = new Preset[Native.bore_setup_preset_count(setup)];
            for (int i = 0; i < presets.Length; i++)
            {
                presets[i] = new Preset(*Native.bore_setup_preset(setup, i));
            }
            return presets;
        }

        /// <summary>A rig for a <see cref="GazeSolver"/>, with no mount.</summary>
        public static RigFile ForGaze(SetupInput character, Action<string>? warn = null)
        {
            using var arena = new Arena(warn);
            RigDef* rig = arena.Copy(RigDef.Default);
            arena.Check(Native.bore_setup_gaze(Lend(arena, character), rig, arena.Error));
            return new RigFile(*rig);
        }

        /// <summary>Reads a separate gun's model. There is a second reading only where it fits about as well.</summary>
        public static IReadOnlyList<GunReading> ReadGun(
            SetupInput gun, AttachDef hints = default, Action<string>? warn = null)
        {
            using var arena = new Arena(warn);
            GunReadings* found = arena.Allocate<GunReadings>();
            arena.Check(
                Native.bore_setup_read_gun(found, Require.NotNull(gun, nameof(gun)).Lend(arena), &hints, arena.Error));
            var readings = new GunReading[found->Count];
            for (int i = 0; i < readings.Length; i++)
            {
                readings[i] = found->Readings[i];
            }
            return readings;
        }

        /// <summary>
        /// Puts a gun that was read in the character's hands: over its clip or preview pose, which must be one that
        /// aims, or with neither in a stance that is made for it.
        /// </summary>
        public static Preset HoldGun(
            SetupInput character, in GunModel gun, AttachDef hints = default, Action<string>? warn = null)
        {
            using var arena = new Arena(warn);
            NativePreset* preset = arena.Allocate<NativePreset>();
            arena.Check(
                Native.bore_setup_hold_gun(preset, Lend(arena, character), arena.Copy(gun), &hints, arena.Error));
            arena.Defer(() => Native.bore_preset_release(preset));
            return new Preset(*preset);
        }

        /// <summary>The clip to set a character up in, by its name or its pose; or null where none aims.</summary>
        public static Clip? ChooseClip(SetupInput character, IEnumerable<Clip> clips)
        {
            Clip[] all = Require.Items(clips, nameof(clips));
            using var arena = new Arena();
            int chosen = Native.bore_setup_choose_clip(
                Lend(arena, character), Clip.LendAll(arena, all, character.Skeleton), all.Length);
            return chosen < 0 ? null : all[chosen];
        }

        /// <summary>
        /// Why a saved rig wasn't made for this character and its separate gun; or null where it was.
        /// </summary>
        public static string? Misfit(RigFile rig, int mount, SetupInput character, SetupInput? gun = null)
        {
            using var arena = new Arena();
            NativeMountDef held = Require.NotNull(rig, nameof(rig)).MountAt(mount).Lend(arena);
            bool fits = Native.bore_setup_check_fit(
                arena.Copy(rig.Rig), &held, Lend(arena, character), gun is null ? null : gun.Lend(arena), arena.Error);
            return fits ? null : arena.Error->Message;
        }

        private static NativeSetupInput* Lend(Arena arena, SetupInput character) =>
            Require.NotNull(character, nameof(character)).Lend(arena);
    }
}
