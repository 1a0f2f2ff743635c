using System;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>One weapon for a character to carry.</summary>
    public sealed unsafe class OutfitWeapon
    {
        private AttachDef _hints = AttachDef.Default;

        /// <summary>With every choice left to set-up.</summary>
        /// <param name="weapon">
        /// Null for one that is only aimed, which needs <see cref="OutfitDef.WithoutShooter"/>.
        /// </param>
        /// <param name="gun">A separate gun's model, where the character has none of its own.</param>
        public OutfitWeapon(Weapon? weapon, SetupInput? gun = null)
        {
            Weapon = weapon;
            Gun = gun;
        }

        /// <summary>How it fires and moves.</summary>
        public Weapon? Weapon { get; }

        /// <summary>Weapons that give the same object share a gun and a mount.</summary>
        public SetupInput? Gun { get; }

        /// <summary>
        /// On reading that gun, such as the way that it points. Messages call these "attach.forward" and so on.
        /// </summary>
        public ref AttachDef Hints => ref _hints;

        /// <summary>
        /// The index of a clip to hold it in, or <see cref="Constants.RestPose"/>; by default its mount's, or its idle.
        /// </summary>
        public int? Clip { get; set; }

        /// <summary>The joint of the character's own gun; by default, it is found.</summary>
        public int? Muzzle { get; set; }

        /// <summary>
        /// An index into set-up's presets, or the rig file's mounts; by default, the one named for it.
        /// </summary>
        public int? Preset { get; set; }

        /// <summary>The library tells a shared gun by its address, so each is lent once.</summary>
        internal NativeOutfitWeapon Lend(Arena arena, Dictionary<SetupInput, IntPtr> lentGuns)
        {
            if (Gun is not null && !lentGuns.ContainsKey(Gun))
            {
                lentGuns[Gun] = (IntPtr)Gun.Lend(arena);
            }
            return new NativeOutfitWeapon
            {
                Weapon = Weapon is null ? null : Weapon.Lend(arena),
                Gun = Gun is null ? null : (NativeSetupInput*)lentGuns[Gun],
                GunName = arena.Text(Gun?.Name),
                Attach = _hints,
                Clip = Clip ?? Constants.Automatic,
                Muzzle = Muzzle ?? Constants.Automatic,
                Preset = Preset ?? Constants.Automatic,
            };
        }
    }
}
