using System;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// Fire control for a loadout: shots, ammunition, reloads, swaps and recoil. It needs no skeleton, so a server can
    /// run it alone. Make a <see cref="GunInstance"/> for each character.
    /// </summary>
    public sealed unsafe class Gun : NativeObject
    {
        /// <summary>Checks and copies from 1 to <see cref="Constants.MaxWeapons"/> weapons.</summary>
        public Gun(params Weapon[] weapons)
            : this((IEnumerable<Weapon>)weapons)
        {
        }

        /// <inheritdoc cref="Gun(Weapon[])"/>
        public Gun(IEnumerable<Weapon> weapons)
        {
            WeaponDef[] defs =
                Array.ConvertAll(Require.Items(weapons, nameof(weapons)), weapon => weapon.ReadyToFire().Def);
            using var arena = new Arena();
            NativeGunDef def = NativeGunDef.Default;
            def.WeaponCount = WeaponCount = defs.Length;
            def.Weapons = arena.CopyAll<WeaponDef>(defs);
            Handle.Own(arena.Check(Native.bore_gun_create(&def, arena.Error)), Native.bore_gun_destroy);
        }

        internal Gun(Shooter whole, int weaponCount)
        {
            using Lease shooter = whole.Handle.Lease();
            Handle.Borrow(Native.bore_shooter_gun(shooter.Pointer), whole.Handle);
            WeaponCount = weaponCount;
        }

        /// <summary>An input's <c>Weapon</c> is below this.</summary>
        public int WeaponCount { get; }

        /// <summary>Of every setting that affects gameplay. Compare it when a client joins.</summary>
        public ulong Hash
        {
            get
            {
                using Lease self = Handle.Lease();
                return Native.bore_gun_hash(self.Pointer);
            }
        }

        /// <summary>A new copy of one of its weapons.</summary>
        public Weapon CopyWeapon(int weapon)
        {
            using Lease self = Handle.Lease();
            return new Weapon(
                *Native.bore_gun_weapon(self.Pointer, Require.Index(weapon, WeaponCount, nameof(weapon))));
        }

        /// <summary>
        /// A pellet's unit direction in the aim frame, spray and sway included. <see cref="Frame.ToModel"/> takes it
        /// into the world.
        /// </summary>
        public Offset Pellet(Shot shot, int pellet)
        {
            Require.Index(pellet, shot.Pellets, nameof(pellet));
            using Lease self = Handle.Lease();
            Offset direction;
            Native.bore_gun_pellet(&direction, self.Pointer, &shot, pellet);
            return direction;
        }

        internal void PickUp(ref GunState state, int slot)
        {
            using Lease self = Handle.Lease();
            fixed (GunState* changed = &state)
            {
                Native.bore_gun_pick_up(self.Pointer, changed, Require.Index(slot, WeaponCount, nameof(slot)));
            }
        }
    }
}
