using System;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>A list of joints that point an axis at a target, as for a turret or a tail.</summary>
    public sealed class ChainDef
    {
        /// <summary>
        /// Parents first, up to <see cref="Constants.MaxChainLinks"/>. A last one of weight 1 lands exactly.
        /// </summary>
        public IList<LinkDef> Links { get; } = new List<LinkDef>();

        /// <summary>The axis to point, in each link's coordinates or the effector's; default +Z.</summary>
        public Vec3 Forward { get; set; } = NativeChainDef.Default.Forward;

        /// <summary>The axis that faces the pole; default +Y.</summary>
        public Vec3 Up { get; set; } = NativeChainDef.Default.Up;

        /// <summary>Optional: a joint at or under every link, whose ray is aimed in place of each link's.</summary>
        public string? Effector { get; set; }

        /// <summary>Where that ray starts, in the effector's coordinates.</summary>
        public Vec3 EffectorPosition { get; set; }

        /// <summary>Of each link's spring; default 0, which is no lag.</summary>
        public float HalfLifeS { get; set; }

        /// <inheritdoc cref="ShooterDef.MaxWidth"/>
        public int MaxWidth { get; set; }
    }

    /// <summary>A look-at chain. Make a <see cref="ChainInstance"/> for each character.</summary>
    public sealed unsafe class ChainSolver : NativeObject
    {
        /// <summary>Checks and compiles a definition.</summary>
        public ChainSolver(Skeleton skeleton, ChainDef def)
        {
            Skeleton = Require.NotNull(skeleton, nameof(skeleton));
            Require.NotNull(def, nameof(def));
            NativeChainDef lent = NativeChainDef.Default;
            foreach (LinkDef link in Require.Items(def.Links, nameof(def.Links), Constants.MaxChainLinks))
            {
                if (link.MaxDeg == 0)
                {
                    throw new ArgumentException(
                        $"Links[{lent.LinkCount}] has a MaxDeg of 0, so it can't turn. " +
                        "Make it with new LinkDef(joint), which has the defaults.",
                        nameof(def));
                }
                lent.Links[lent.LinkCount++] = link;
            }
            lent.Forward = def.Forward;
            lent.Up = def.Up;
            lent.Effector = def.Effector;
            lent.EffectorPosition = def.EffectorPosition;
            lent.HalfLifeS = def.HalfLifeS;
            lent.MaxWidth = def.MaxWidth;
            using var arena = new Arena();
            IntPtr chain = arena.Check(Native.bore_chain_create(arena.Use(skeleton), &lent, arena.Error));
            Handle.Own(chain, Native.bore_chain_destroy);
        }

        /// <inheritdoc cref="AimSolver.Skeleton"/>
        public Skeleton Skeleton { get; }
    }

    public partial struct LinkDef
    {
        /// <summary>By default it takes all of the turn that earlier links left, with no limit.</summary>
        public LinkDef(JointName joint, float weight = 1, float maxDeg = 180)
        {
            Joint = joint;
            Weight = weight;
            MaxDeg = maxDeg;
        }
    }
}
