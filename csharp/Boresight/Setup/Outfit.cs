using System;
using System.Collections.Generic;
using System.Linq;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// Turns a character, its clips, some weapons and their guns into a ready <see cref="Boresight.Shooter"/>.
    /// </summary>
    public sealed unsafe class Outfit : NativeObject
    {
        private readonly Shooter? _shooter;

        /// <summary>
        /// Runs set-up, unless there is a rig file. Afterward, all that it was given may be disposed of.
        /// </summary>
        public Outfit(OutfitDef def, Action<string>? warn = null)
        {
            Clip[] clips = Require.Items(Require.NotNull(def, nameof(def)).Clips, nameof(def.Clips));
            using var arena = new Arena(warn);
            NativeOutfitDef* lent = def.Lend(arena, clips);
            IntPtr outfit = arena.Check(Native.bore_outfit_create(lent, arena.Error));
            Handle.Own(outfit, Native.bore_outfit_destroy);
            foreach (Clip clip in clips)
            {
                Handle.Keep(clip.Handle);
            }
            RigFile = new RigFile(Native.bore_outfit_rig_file(outfit));
            Misfit = Utf8.Read(Native.bore_outfit_misfit(outfit));
            Holds = Enumerable.Range(0, lent->WeaponCount).Select(weapon => new OutfitHold(outfit, weapon)).ToArray();
            if (!lent->WithoutShooter)
            {
                int[] mounts = Holds.Select(hold => hold.Mount).ToArray();
                _shooter = Including(new Shooter(this, Native.bore_outfit_shooter(outfit), def, mounts));
            }
        }

        /// <summary>It is disposed of along with the outfit, and keeps an outfit that you merely let go of.</summary>
        public Shooter Shooter =>
            _shooter ?? throw new InvalidOperationException("This outfit was made with WithoutShooter.");

        /// <summary>One for each weapon.</summary>
        public IReadOnlyList<OutfitHold> Holds { get; }

        /// <summary>A copy of the rig and mounts in use. Save it, and give it back to skip set-up next time.</summary>
        public RigFile RigFile { get; }

        /// <summary>
        /// Why the given rig file wasn't made for this character or its guns, or null. It may serve all the same.
        /// </summary>
        public string? Misfit { get; }

        /// <summary>
        /// The separate gun to draw after an update, as a hold's <c>Gun</c>; hide the others. -1 for none.
        /// </summary>
        public int GunInHand(in ShooterResult result)
        {
            using Lease self = Handle.Lease();
            fixed (ShooterResult* shown = &result)
            {
                return Native.bore_outfit_gun_in_hand(self.Pointer, shown);
            }
        }
    }
}
