using System;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>How a gun fires and moves, whoever holds it: what a weapon file holds.</summary>
    public sealed unsafe class Weapon : SettingsFile
    {
        private WeaponDef _def;

        /// <summary>With every setting at its default.</summary>
        public Weapon()
            : this(WeaponDef.Default)
        {
        }

        /// <summary>With a copy of these settings, such as another weapon's.</summary>
        public Weapon(in WeaponDef def)
        {
            _def = def;
        }

        /// <summary>"rifle", "shotgun", "pistol" and "sniper".</summary>
        public static IReadOnlyList<string> BuiltInNames => Utf8.Names(Native.bore_weapon_built_in_name);

        /// <summary>The file's JSON Schema, with each key's unit, default, range and help.</summary>
        public static string Schema => WriteText(Native.bore_weapon_schema);

        /// <summary>The settings, to read or change in place.</summary>
        public ref WeaponDef Def => ref _def;

        /// <summary>A new copy of one of <see cref="BuiltInNames"/>.</summary>
        public static Weapon BuiltIn(string name)
        {
            using var arena = new Arena();
            WeaponDef* def = arena.Allocate<WeaponDef>();
            arena.Check(Native.bore_weapon_built_in(def, arena.Text(Require.NotNull(name, nameof(name))), arena.Error));
            return new Weapon(*def);
        }

        /// <summary>Reads a weapon file. A missing key takes its default.</summary>
        /// <param name="text">The file's content.</param>
        /// <param name="warn">Is given each warning. Without it, a misspelt key is an error.</param>
        /// <param name="openPattern">
        /// Opens the weapon's <c>spray.file</c>, if it has one. It is given a relative path, with slashes and no "..".
        /// </param>
        public static Weapon Read(
            FileText text, Action<string>? warn = null, Func<string, FileText>? openPattern = null)
        {
            using var arena = new Arena(warn);
            LentText lent = text.Lend(arena);
            WeaponDef* def = arena.Copy(WeaponDef.Default);
            arena.Check(Native.bore_weapon_read(def, lent.Bytes, lent.Size, lent.Options, arena.Error));
            if (def->Spray.File.Length > 0 && openPattern is not null)
            {
                bool loops = def->Spray.Pattern.Loop;
                string path = PathWithinFolder(def->Spray.File, text.Name);
                def->Spray.Pattern = Pattern.Read(openPattern(path).Named(path), warn).Def;
                def->Spray.Pattern.Loop |= loops;
                def->Spray.File = "";
            }
            return new Weapon(*def);
        }

        /// <summary>Throws for a value out of range, and warns of settings that are unlikely to be meant.</summary>
        public void Check(Action<string>? warn = null)
        {
            using var arena = new Arena(warn);
            arena.Check(Native.bore_weapon_check(Lend(arena), arena.Copy(arena.Warnings), arena.Error));
        }

        /// <summary>
        /// Of the settings that affect gameplay. It is the same on every platform, within one release.
        /// </summary>
        public ulong ComputeHash()
        {
            using var arena = new Arena();
            WeaponDef* def = ReadyToFire().Lend(arena);
            arena.Check(Native.bore_weapon_check(def, null, arena.Error));
            return Native.bore_weapon_hash(def);
        }

        internal WeaponDef* Lend(Arena arena) => arena.Copy(_def);

        /// <summary>The library refuses such a weapon too, but sends its user to a function that isn't bound.</summary>
        internal Weapon ReadyToFire() => _def.Spray.File.Length == 0
            ? this
            : throw new BoresightException(
                Status.Invalid,
                $"spray.file: \"{_def.Spray.File}\" hasn't been opened. Give Weapon.Read an openPattern.");

        private protected override void ReadBack(FileText text) => Read(text, IgnoreWarning);

        private protected override void Set(Arena arena, byte* key, byte* value)
        {
            WeaponDef* def = Lend(arena);
            arena.Check(Native.bore_weapon_set(def, key, value, arena.Error));
            _def = *def;
        }

        private protected override Writer Getter(Arena arena, byte* key)
        {
            WeaponDef* def = Lend(arena);
            return (text, capacity) => Native.bore_weapon_get(def, key, text, capacity, arena.Error);
        }

        private protected override Writer FileWriter(Arena arena)
        {
            WeaponDef* def = Lend(arena);
            return (text, capacity) => Native.bore_weapon_write(def, text, capacity);
        }

        private protected override Writer Rewriter(Arena arena, LentText old)
        {
            WeaponDef* def = Lend(arena);
            return (text, capacity) =>
                Native.bore_weapon_rewrite(def, old.Bytes, old.Size, text, capacity, arena.Error);
        }

        /// <summary>A weapon may be a stranger's, so it can't have the game open whatever file it likes.</summary>
        private static string PathWithinFolder(string written, string? weaponName)
        {
            string path = written.Replace('\\', '/');
            if (path[0] == '/' || path.Contains(':') || Array.IndexOf(path.Split('/'), "..") >= 0)
            {
                throw new BoresightException(
                    Status.Invalid,
                    $"{weaponName ?? "<text>"}: spray.file: \"{written}\" is outside the weapon's folder. " +
                    "Put the file beside the weapon file, and refer to it by name.");
            }
            return path;
        }
    }
}
