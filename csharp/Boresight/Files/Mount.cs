using System;
using System.Collections.Generic;
using System.Linq;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>One gun, as one character holds it.</summary>
    public sealed unsafe class Mount
    {
        private readonly List<StanceJoint> _stance = new(), _lowReady = new(), _standing = new();
        private NativeMountDef _def = NativeMountDef.Default;

        /// <summary>
        /// The settings, to read or change in place. Its three stances are unused: see the lists beside it.
        /// </summary>
        public ref NativeMountDef Def => ref _def;

        /// <summary>The whole upper body where there is no aiming clip; otherwise fingers and clavicles.</summary>
        public IList<StanceJoint> Stance => _stance;

        /// <summary>The same with the gun lowered, for sprinting. It is empty over an aiming clip.</summary>
        public IList<StanceJoint> LowReady => _lowReady;

        /// <summary>Turns that blade the hips and feet where no clip moves them.</summary>
        public IList<StanceJoint> Standing => _standing;

        internal IEnumerable<StanceJoint> StanceJoints => _stance.Concat(_lowReady).Concat(_standing);

        /// <summary>Where a separate gun goes. It returns false for a gun that is part of the character.</summary>
        /// <param name="skeleton">The character's.</param>
        /// <param name="joint">Make the gun a child of this.</param>
        /// <param name="local">The gun's transform there.</param>
        public bool TryGetAttachment(Skeleton skeleton, out int joint, out JointTransform local)
        {
            ref AttachmentDef attachment = ref _def.Attachment;
            string name = attachment.Joint.Name;
            joint = name.Length > 0 ? Require.NotNull(skeleton, nameof(skeleton)).Find(name) : Constants.NoJoint;
            local = new JointTransform(attachment.Translation, attachment.Rotation, attachment.Scale);
            return joint != Constants.NoJoint;
        }

        internal NativeMountDef Lend(Arena arena)
        {
            NativeMountDef def = _def;
            def.Stance = Lend(arena, _stance, nameof(Stance));
            def.LowReady = Lend(arena, _lowReady, nameof(LowReady));
            def.Standing = Lend(arena, _standing, nameof(Standing));
            return def;
        }

        /// <summary>Copies the stances too, so that no pointer to the library's memory is kept.</summary>
        internal void Take(in NativeMountDef def)
        {
            _def = def;
            Take(ref _def.Stance, _stance);
            Take(ref _def.LowReady, _lowReady);
            Take(ref _def.Standing, _standing);
        }

        private static NativeStanceDef Lend(Arena arena, List<StanceJoint> stance, string name)
        {
            StanceJoint[] joints = Require.Items(stance, name, Constants.MaxStanceJoints);
            return joints.Length == 0
                ? default
                : new NativeStanceDef { JointCount = joints.Length, Joints = arena.CopyAll<StanceJoint>(joints) };
        }

        private static void Take(ref NativeStanceDef def, List<StanceJoint> stance)
        {
            stance.Clear();
            stance.AddRange(new ReadOnlySpan<StanceJoint>(def.Joints, def.JointCount).ToArray());
            def = default;
        }
    }
}
