using System;
using System.Collections;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>The events of an instance's last update, in order. <c>foreach</c> over them makes no garbage.</summary>
    public sealed unsafe class GunEvents : IEnumerable<GunEvent>
    {
        // The events point to the gun, so they are read only within a call of its instance's.
        private readonly Instance _owner;
        private NativeGunEvents _events;
        private ErrorInfo _refusal;

        internal GunEvents(Instance owner)
        {
            _owner = owner;
        }

        /// <summary>
        /// A sentence on why the last claim wasn't accepted, with the figures; or empty. Reading it makes a string.
        /// </summary>
        public string WhyRefused => _refusal.Status == Status.Ok ? "" : _refusal.Message;

        /// <summary>For an update to fill.</summary>
        internal ref NativeGunEvents Storage => ref _events;

        /// <summary>Until then they point to no gun.</summary>
        internal bool HasUpdated { get; set; }

        /// <summary>
        /// Judges a client's claim against the server's update that had the same input. Claims may come in any order.
        /// It remembers them until the next update, so that no pellet can be claimed twice.
        /// </summary>
        /// <param name="claim">Nothing in it need be sound.</param>
        /// <param name="allowances">The server's own, and never the client's; by default, the library's.</param>
        public Verdict Judge(in Claim claim, Allowances? allowances = null)
        {
            using Instance.Call call = _owner.Enter();
            if (!HasUpdated)
            {
                throw new InvalidOperationException("There has been no update to judge a claim against.");
            }
            NativeClaim lent = NativeClaim.Default;
            allowances?.Apply(ref lent);
            lent.Shot = claim.Shot;
            lent.FirstPellet = claim.FirstPellet;
            lent.PelletCount = claim.Pellets.Length;
            _refusal.Status = Status.Ok;
            fixed (Offset* pellets = claim.Pellets)
            fixed (int* indices = claim.PelletIndices)
            fixed (NativeGunEvents* events = &_events)
            fixed (ErrorInfo* why = &_refusal)
            {
                lent.Pellets = pellets;
                lent.PelletIndices = indices;
                return Native.bore_gun_judge(events, &lent, why);
            }
        }

        /// <summary>Starts from the first event, however often they have been read.</summary>
        public Enumerator GetEnumerator()
        {
            using Instance.Call call = _owner.Enter();
            return new Enumerator(_owner, _events);
        }

        IEnumerator<GunEvent> IEnumerable<GunEvent>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>It reads a copy, so a later update makes no difference to it.</summary>
        public struct Enumerator : IEnumerator<GunEvent>
        {
            private readonly Instance? _owner;
            private NativeGunEvents _left;

            internal Enumerator(Instance owner, in NativeGunEvents events)
            {
                _owner = owner;
                _left = events;
                Current = default;
            }

            /// <inheritdoc/>
            public GunEvent Current { get; private set; }

            readonly object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext()
            {
                using Instance.Call call =
                    (_owner ?? throw new InvalidOperationException("This enumerator came from no events.")).Enter();
                GunEvent next = default;
                fixed (NativeGunEvents* left = &_left)
                {
                    bool found = Native.bore_gun_next_event(left, &next);
                    Current = next;
                    return found;
                }
            }

            readonly void IEnumerator.Reset() => throw new NotSupportedException();

            readonly void IDisposable.Dispose()
            {
            }
        }
    }
}
