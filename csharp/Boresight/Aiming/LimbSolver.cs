using System;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// Two-bone IK, which puts a hand or foot on a goal. Make a <see cref="LimbInstance"/> for each character.
    /// </summary>
    public sealed unsafe class LimbSolver : NativeObject
    {
        /// <summary>Checks and compiles a limb.</summary>
        /// <param name="skeleton">The character's.</param>
        /// <param name="space">A limb that is straight even at rest bends its forearm forward.</param>
        /// <param name="arm">One of a rig's, or from <see cref="ArmDef.Of"/>.</param>
        public LimbSolver(Skeleton skeleton, CoordinateSpace space, in ArmDef arm)
        {
            Skeleton = Require.NotNull(skeleton, nameof(skeleton));
            NativeLimbDef def = NativeLimbDef.Default;
            def.Space = space;
            def.Arm = arm;
            using var arena = new Arena();
            IntPtr limb = arena.Check(Native.bore_limb_create(arena.Use(skeleton), &def, arena.Error));
            Handle.Own(limb, Native.bore_limb_destroy);
        }

        /// <inheritdoc cref="AimSolver.Skeleton"/>
        public Skeleton Skeleton { get; }
    }

    public partial struct ArmDef
    {
        /// <summary>An arm or a leg of these three joints, with every other setting at its default.</summary>
        public static ArmDef Of(JointName upper, JointName lower, JointName hand)
        {
            ArmDef arm = NativeLimbDef.Default.Arm;
            (arm.Upper, arm.Lower, arm.Hand) = (upper, lower, hand);
            return arm;
        }
    }
}
