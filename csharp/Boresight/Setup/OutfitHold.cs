using System;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>How an outfit's character holds one weapon.</summary>
    public sealed unsafe class OutfitHold
    {
        private readonly NativeOutfitHold _hold;

        internal OutfitHold(IntPtr outfit, int weapon)
        {
            _hold = *Native.bore_outfit_weapon_hold(outfit, weapon);
            Weapon = _hold.Weapon is null ? null : new Weapon(*_hold.Weapon);
            var presets = new Preset[_hold.PresetCount];
            for (int i = 0; i < presets.Length; i++)
            {
                presets[i] = new Preset(*Native.bore_outfit_preset(outfit, weapon, i));
            }
            Presets = presets;
        }

        /// <summary>A copy, with its clip slots as the shooter gets them.</summary>
        public Weapon? Weapon { get; }

        /// <summary>An index into the mounts of <see cref="Outfit.RigFile"/>.</summary>
        public int Mount => _hold.Mount;

        /// <summary>The first weapon that was given the same separate gun, or -1 for none.</summary>
        public int Gun => _hold.Gun;

        /// <summary>Make a separate gun a child of this joint. It is -1 for the character's own gun.</summary>
        public int AttachJoint => _hold.AttachJoint;

        /// <summary>The separate gun's transform there.</summary>
        public JointTransform AttachLocal => _hold.AttachLocal;

        /// <summary>
        /// The index of its idle clip, or of the locomotion that was asked for; or <see cref="Constants.RestPose"/>.
        /// </summary>
        public int Clip => _hold.Clip;

        /// <summary>The game plays that clip, and sets the input's <c>HasLocomotion</c>.</summary>
        public bool IsLocomotion => _hold.IsLocomotion;

        /// <summary>The rig file chose that clip.</summary>
        public bool IsMountsClip => _hold.IsMountsClip;

        /// <summary>The mount's stance poses the arms, whatever the clip does.</summary>
        public bool StanceHasArms => _hold.StanceHasArms;

        /// <summary>Which of <see cref="Presets"/> it took; with a rig file, <see cref="Mount"/>.</summary>
        public int Preset => _hold.Preset;

        /// <summary>What set-up proposed, best first, for an editor to offer; none with a rig file.</summary>
        public IReadOnlyList<Preset> Presets { get; }
    }
}
