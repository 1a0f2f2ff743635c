using System;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>A character, its clips, and the weapons that it carries.</summary>
    public sealed unsafe class OutfitDef
    {
        private CameraDef _camera;

        /// <summary>With no weapon yet, and the camera in the character's space.</summary>
        public OutfitDef(SetupInput character)
        {
            Character = Require.NotNull(character, nameof(character));
            NativeOutfitDef defaults = NativeOutfitDef.Default;
            _camera = defaults.Camera;
            _camera.Space = character.Space;
            SwapFadeS = defaults.SwapFadeS;
        }

        /// <summary>Its clip and muzzle are ignored: each weapon has its own.</summary>
        public SetupInput Character { get; }

        /// <summary>
        /// They are matched to each weapon's slots by name. A missing reload or swap has its motion made.
        /// </summary>
        public IList<Clip> Clips { get; } = new List<Clip>();

        /// <summary>From 1 to <see cref="Constants.MaxWeapons"/>.</summary>
        public IList<OutfitWeapon> Weapons { get; } = new List<OutfitWeapon>();

        /// <summary>A saved one, to use in place of set-up.</summary>
        public RigFile? RigFile { get; set; }

        /// <inheritdoc cref="ShooterDef.Camera"/>
        public ref CameraDef Camera => ref _camera;

        /// <inheritdoc cref="ShooterDef.SwapFadeS"/>
        public float SwapFadeS { get; set; }

        /// <inheritdoc cref="ShooterDef.MaxWidth"/>
        public int MaxWidth { get; set; }

        /// <summary>Stop at the rig file, for a game that only aims, or that edits the file first.</summary>
        public bool WithoutShooter { get; set; }

        internal NativeOutfitDef* Lend(Arena arena, Clip[] clips)
        {
            NativeOutfitDef* def = arena.Copy(NativeOutfitDef.Default);
            def->Character = *Character.Lend(arena);
            def->CharacterName = arena.Text(Character.Name);
            def->ClipCount = clips.Length;
            def->Clips = Clip.LendAll(arena, clips, Character.Skeleton);
            def->RigFile = RigFile is null ? null : RigFile.Lend(arena);
            def->Camera = _camera;
            def->SwapFadeS = SwapFadeS;
            def->MaxWidth = MaxWidth;
            def->WithoutShooter = WithoutShooter;
            var lentGuns = new Dictionary<SetupInput, IntPtr>();
            foreach (OutfitWeapon weapon in Require.Items(Weapons, nameof(Weapons), Constants.MaxWeapons))
            {
                if (!WithoutShooter)
                {
                    weapon.Weapon?.ReadyToFire();
                }
                def->Weapons[def->WeaponCount++] = weapon.Lend(arena, lentGuns);
            }
            return def;
        }
    }
}
