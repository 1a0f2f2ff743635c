using System;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>One character that fires a <see cref="Boresight.Gun"/>.</summary>
    public sealed unsafe class GunInstance : Instance
    {
        private GunInput _input = GunInput.Default;
        private GunState _state;
        private GunResult _result;

        /// <summary>With default input and full magazines, at time 0.</summary>
        public GunInstance(Gun gun)
            : base(Require.NotNull(gun, nameof(gun)))
        {
            Gun = gun;
            Events = new GunEvents(this);
            Reset();
        }

        /// <summary>The size of what <see cref="SaveState"/> writes.</summary>
        public static int SavedStateSize => SavedState.SizeOf<GunState>();

        /// <summary>The one that it was made from.</summary>
        public Gun Gun { get; }

        /// <summary>It keeps what you set, so clear <c>Reload</c> after the update that it is for.</summary>
        public ref GunInput Input => ref _input;

        /// <summary>
        /// What it carries from update to update. Copy it to save it, and assign the copy to roll back.
        /// </summary>
        public ref GunState State => ref _state;

        /// <summary>The gun at the end of the last update.</summary>
        public ref readonly GunResult Result => ref _result;

        /// <summary>The last update's shots, reloads and swaps, and its referee.</summary>
        public GunEvents Events { get; }

        /// <summary>
        /// Runs the gun for a step, with the input held throughout. Every frame rate gives the same shots.
        /// </summary>
        public ref readonly GunResult Update(double dtS)
        {
            using Call call = Enter();
            SavedState.RequireNotZeroed(ref _state);
            fixed (GunState* state = &_state)
            fixed (GunInput* input = &_input)
            fixed (GunResult* result = &_result)
            fixed (NativeGunEvents* events = &Events.Storage)
            {
                Native.bore_gun_update(result, call.Shared, state, input, dtS, events);
            }
            Events.HasUpdated = true;
            return ref _result;
        }

        /// <summary>Starts a new life, with full magazines, at time 0.</summary>
        public void Reset()
        {
            using Call call = Enter();
            fixed (GunState* state = &_state)
            {
                Native.bore_gun_new_state(state, call.Shared);
            }
        }

        /// <summary>Makes the weapon in a slot a new one, with its own full ammunition.</summary>
        public void PickUp(int slot) => Gun.PickUp(ref _state, slot);

        /// <summary>
        /// Writes <see cref="State"/> with a checksum and the loadout's hash, for another machine. Returns its size.
        /// </summary>
        public int SaveState(Span<byte> bytes)
        {
            Require.Room(bytes.Length, SavedStateSize, nameof(bytes));
            using Call call = Enter();
            fixed (GunState* state = &_state)
            fixed (byte* room = bytes)
            {
                return (int)Native.bore_gun_state_save(call.Shared, state, room, (nuint)bytes.Length);
            }
        }

        /// <summary>
        /// Takes what <see cref="SaveState"/> wrote. For any other bytes it throws, and changes nothing.
        /// </summary>
        public void LoadState(ReadOnlySpan<byte> bytes)
        {
            using Call call = Enter();
            ErrorInfo error;
            fixed (GunState* state = &_state)
            fixed (byte* saved = bytes)
            {
                BoresightException.ThrowUnless(
                    Native.bore_gun_state_load(call.Shared, state, saved, (nuint)bytes.Length, &error), &error);
            }
        }
    }
}
