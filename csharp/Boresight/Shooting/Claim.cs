using System;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>What a client says that it fired, for <see cref="GunEvents.Judge"/>.</summary>
    public readonly ref struct Claim
    {
        /// <summary>To pellets in a row; or with none, to the whole shot.</summary>
        public Claim(in Shot shot, ReadOnlySpan<Offset> pellets = default, int firstPellet = 0)
        {
            Shot = shot;
            Pellets = pellets;
            FirstPellet = firstPellet;
            PelletIndices = default;
        }

        /// <summary>To pellets in any order, for a client that reports only those that hit.</summary>
        public Claim(in Shot shot, ReadOnlySpan<Offset> pellets, ReadOnlySpan<int> pelletIndices)
            : this(shot, pellets)
        {
            Require.Length(pelletIndices.Length, pellets.Length, nameof(pelletIndices));
            PelletIndices = pelletIndices;
        }

        /// <summary>From the client's event.</summary>
        public Shot Shot { get; }

        /// <summary>In the aim frame, as <see cref="Gun.Pellet"/> gives them.</summary>
        public ReadOnlySpan<Offset> Pellets { get; }

        /// <summary>The index of the first, where the rest follow on from it.</summary>
        public int FirstPellet { get; }

        /// <summary>Or the index of each.</summary>
        public ReadOnlySpan<int> PelletIndices { get; }
    }

    /// <summary>
    /// How far a server lets a claim differ. It is apart from the claim, so that no client can choose it.
    /// </summary>
    public sealed class Allowances
    {
        /// <summary>
        /// For a network format that rounds the pellets, the cone or the spray. By default they must be equal.
        /// </summary>
        public float ToleranceDeg { get; set; } = NativeClaim.Default.ToleranceDeg;

        /// <summary>For the server's speed differing from the client's; default 0.01.</summary>
        public float SpeedToleranceMps { get; set; } = NativeClaim.Default.SpeedToleranceMps;

        /// <summary>For a format that rounds the charge. By default it must be equal.</summary>
        public float ChargeTolerance { get; set; } = NativeClaim.Default.ChargeTolerance;

        internal void Apply(ref NativeClaim claim)
        {
            claim.ToleranceDeg = ToleranceDeg;
            claim.SpeedToleranceMps = SpeedToleranceMps;
            claim.ChargeTolerance = ChargeTolerance;
        }
    }
}
