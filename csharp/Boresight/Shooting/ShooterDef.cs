using System;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// A shooter from a rig file that is ready, or with no body at all. <see cref="Outfit"/> starts from models.
    /// </summary>
    public sealed unsafe class ShooterDef
    {
        private CameraDef _camera;

        /// <summary>With no weapon yet.</summary>
        /// <param name="space">The world's, for the camera.</param>
        public ShooterDef(CoordinateSpace space)
        {
            NativeShooterDef defaults = NativeShooterDef.Default;
            _camera = defaults.Camera;
            _camera.Space = space.Checked();
            SwapFadeS = defaults.SwapFadeS;
        }

        /// <summary>From 1 to <see cref="Constants.MaxWeapons"/>.</summary>
        public IList<ShooterWeapon> Weapons { get; } = new List<ShooterWeapon>();

        /// <summary>Null runs without a pose, as on a server.</summary>
        public Skeleton? Skeleton { get; set; }

        /// <summary>Needed with a skeleton. Without one, it only says what model space is.</summary>
        public RigFile? RigFile { get; set; }

        /// <inheritdoc cref="OutfitDef.Clips"/>
        public IList<Clip> Clips { get; } = new List<Clip>();

        /// <summary>The look's limits, the view's recoil and a third-person boom, to change in place.</summary>
        public ref CameraDef Camera => ref _camera;

        /// <summary>From one weapon's hold to the next one's, once the first is down; default 0.2.</summary>
        public float SwapFadeS { get; set; }

        /// <summary>
        /// The most characters that a batch solves at once: 1, 4, 8 or 16. The default, 0, is the most that the
        /// processor can. Every width gives the same bits.
        /// </summary>
        public int MaxWidth { get; set; }

        /// <summary>Also gives the mount of each weapon, or -1 without a skeleton.</summary>
        internal NativeShooterDef Lend(Arena arena, Skeleton? skeleton, Clip[] clips, out int[] mounts)
        {
            ShooterWeapon[] weapons = Require.Items(Weapons, nameof(Weapons), Constants.MaxWeapons);
            NativeRigFile* file = RigFile is null ? null : RigFile.Lend(arena);
            NativeShooterDef def = NativeShooterDef.Default;
            def.Skeleton = arena.Use(skeleton);
            def.Rig = file is null ? null : &file->Rig;
            def.ClipCount = clips.Length;
            def.Clips = Clip.LendAll(arena, clips, skeleton);
            def.Camera = _camera;
            def.SwapFadeS = SwapFadeS;
            def.MaxWidth = MaxWidth;
            def.Warnings = arena.Warnings;
            bool needsMounts = skeleton is not null && file is not null && weapons.Length > 0;
            mounts = needsMounts
                ? MatchMounts(arena, file, def.Skeleton, weapons)
                : Array.ConvertAll(weapons, _ => Constants.Automatic);
            for (int i = 0; i < weapons.Length; i++)
            {
                def.Weapons[i].Weapon = weapons[i].Weapon.ReadyToFire().Lend(arena);
                def.Weapons[i].Mount = needsMounts ? arena.Copy(file->Mounts[mounts[i]]) : null;
            }
            def.WeaponCount = weapons.Length;
            return def;
        }

        private static int[] MatchMounts(Arena arena, NativeRigFile* file, IntPtr skeleton, ShooterWeapon[] weapons)
        {
            NativeMountRequest[] requests = Array.ConvertAll(weapons, weapon =>
            {
                NativeMountRequest request = NativeMountRequest.Default;
                request.WeaponName = arena.Text(weapon.Weapon.Def.Name);
                request.Gun = arena.Use(weapon.Gun);
                request.GunId = Array.FindIndex(weapons, other => other.Gun == weapon.Gun);
                request.Mount = weapon.Mount ?? Constants.Automatic;
                return request;
            });
            fixed (NativeMountRequest* first = requests)
            {
                arena.Check(Native.bore_match_mounts(file, skeleton, first, requests.Length, arena.Error));
            }
            return Array.ConvertAll(requests, request => request.Mount);
        }
    }

    /// <summary>One weapon of a <see cref="ShooterDef"/>.</summary>
    public sealed class ShooterWeapon
    {
        /// <summary>With the mount that is named for it, or else the first.</summary>
        public ShooterWeapon(Weapon weapon)
        {
            Weapon = Require.NotNull(weapon, nameof(weapon));
        }

        /// <summary>How it fires and moves.</summary>
        public Weapon Weapon { get; }

        /// <summary>The nodes of a separate gun, which narrow the choice to the mounts that were made for it.</summary>
        public Skeleton? Gun { get; set; }

        /// <summary>An index into the rig file's mounts, in place of that choice.</summary>
        public int? Mount { get; set; }
    }
}
