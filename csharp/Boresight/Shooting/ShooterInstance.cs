using System;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// One character that a <see cref="Boresight.Shooter"/> runs. Leave <see cref="PosedInstance.Animated"/> at rest,
    /// or fill it with the game's own locomotion and set the input's <c>HasLocomotion</c>.
    /// </summary>
    public sealed unsafe class ShooterInstance : PosedInstance, IBatched<ShooterInstance, NativeShooterJob>
    {
        private readonly JointTransform[] _scratch;
        private ShooterInput _input = ShooterInput.Default;
        private ShooterState _state;
        private ShooterResult _result;
        private bool _hasMomentToSend;

        /// <summary>With default input and full magazines, in the rest pose.</summary>
        public ShooterInstance(Shooter shooter)
            : base(Require.NotNull(shooter, nameof(shooter)), shooter.Skeleton)
        {
            Shooter = shooter;
            Events = new GunEvents(this);
            _scratch = shooter.NewScratch();
            Reset();
        }

        /// <inheritdoc cref="GunInstance.SavedStateSize"/>
        public static int SavedStateSize => SavedState.SizeOf<ShooterState>();

        /// <summary>The one that it was made from.</summary>
        public Shooter Shooter { get; }

        /// <summary>
        /// It starts at the defaults, and keeps what you set. So set the look, <c>Gun.Reload</c> and all else that is
        /// for one update before every update.
        /// </summary>
        public ref ShooterInput Input => ref _input;

        /// <inheritdoc cref="GunInstance.State"/>
        public ref ShooterState State => ref _state;

        /// <summary>The gun, camera, animation and aim at the end of the last update.</summary>
        public ref readonly ShooterResult Result => ref _result;

        /// <inheritdoc cref="GunInstance.Events"/>
        public GunEvents Events { get; }

        /// <summary>
        /// Gives each instance the bits that it would get alone, several at a time. They may mix shooters.
        /// </summary>
        public static void UpdateBatch(ReadOnlySpan<ShooterInstance> instances, double dtS) =>
            Batch<ShooterInstance, NativeShooterJob>.Update(instances, dtS);

        /// <summary>Takes the input, and gives the result, the events and <see cref="PosedInstance.Pose"/>.</summary>
        public ref readonly ShooterResult Update(double dtS)
        {
            Batch<ShooterInstance, NativeShooterJob>.Update(this, dtS);
            return ref _result;
        }

        /// <summary>
        /// The camera that the next update would give, so that a game can trace this frame's rays first.
        /// </summary>
        public CameraResult Preview(double dtS)
        {
            using Call call = EnterWithInput();
            CameraResult camera;
            fixed (ShooterState* state = &_state)
            fixed (ShooterInput* input = &_input)
            {
                Native.bore_shooter_preview(&camera, call.Shared, state, input, dtS);
            }
            return camera;
        }

        /// <summary>
        /// The way that a pellet of the last update flies, in the world, from <c>Result.Camera.Aim.Position</c>.
        /// </summary>
        public Vec3 PelletDirection(in Shot shot, int pellet) =>
            _result.Camera.Aim.ToModel(Shooter.Space, Shooter.Gun.Pellet(shot, pellet));

        /// <inheritdoc cref="AimInstance.GetDebugShapes"/>
        public int GetDebugShapes(double dtS, Span<DebugShape> shapes, float scale = 1)
        {
            using Call call = EnterWithInput();
            fixed (JointTransform* pose = Animated, scratch = _scratch)
            fixed (ShooterState* state = &_state)
            fixed (ShooterInput* input = &_input)
            fixed (DebugShape* room = shapes)
            {
                return (int)Native.bore_shooter_debug(
                    call.Shared, state, input, dtS, pose, scratch, scale, room, (nuint)shapes.Length);
            }
        }

        /// <summary>
        /// After an update, moves a viewmodel so that its weapon, once the game has scaled it, has the sights in line
        /// and both hands on it. It returns false, with nothing changed, for a body, or a scale or grip that can't be
        /// used.
        /// </summary>
        /// <param name="joint">The weapon's, or -1 for a separate object.</param>
        /// <param name="grip">What it is scaled about, in that joint's coordinates, or else in model space.</param>
        /// <param name="scale">Such as the weapon's <c>ViewmodelScale</c>.</param>
        public bool FitScaledWeapon(int joint, Vec3 grip, float scale)
        {
            using Call call = Enter();
            var weapon =
                new NativeScaledWeapon { Skeleton = Shooter.KeptSkeleton, Joint = joint, Grip = grip, Scale = scale };
            fixed (JointTransform* pose = WritablePose)
            fixed (ShooterResult* result = &_result)
            {
                return Events.HasUpdated && Native.bore_shooter_fit_scaled_weapon(call.Shared, &weapon, pose, result);
            }
        }

        /// <inheritdoc cref="GunInstance.Reset"/>
        public void Reset()
        {
            using Call call = Enter();
            fixed (ShooterState* state = &_state)
            {
                Native.bore_shooter_new_state(state, call.Shared);
            }
            _hasMomentToSend = false;
        }

        /// <inheritdoc cref="GunInstance.PickUp"/>
        public void PickUp(int slot) => Shooter.Gun.PickUp(ref _state.Gun, slot);

        /// <summary>
        /// Describes the character for a <see cref="ProxyInstance"/>, in <see cref="Constants.SnapshotSize"/> bytes.
        /// Call it just after an update. It returns false where there was none, or that had bad input.
        /// </summary>
        public bool TryWriteSnapshot(Span<byte> bytes)
        {
            Require.Room(bytes.Length, Constants.SnapshotSize, nameof(bytes));
            using Call call = Enter();
            if (!_hasMomentToSend)
            {
                return false;
            }
            fixed (ShooterState* state = &_state)
            fixed (ShooterInput* input = &_input)
            fixed (ShooterResult* result = &_result)
            fixed (byte* room = bytes)
            {
                Native.bore_shooter_snapshot((Snapshot*)room, call.Shared, state, input, result);
            }
            return true;
        }

        /// <inheritdoc cref="GunInstance.SaveState"/>
        public int SaveState(Span<byte> bytes)
        {
            Require.Room(bytes.Length, SavedStateSize, nameof(bytes));
            using Call call = Enter();
            fixed (ShooterState* state = &_state)
            fixed (byte* room = bytes)
            {
                return (int)Native.bore_shooter_state_save(call.Shared, state, room, (nuint)bytes.Length);
            }
        }

        /// <inheritdoc cref="GunInstance.LoadState"/>
        public void LoadState(ReadOnlySpan<byte> bytes)
        {
            using Call call = Enter();
            ErrorInfo error;
            fixed (ShooterState* state = &_state)
            fixed (byte* saved = bytes)
            {
                BoresightException.ThrowUnless(
                    Native.bore_shooter_state_load(call.Shared, state, saved, (nuint)bytes.Length, &error), &error);
            }
            _hasMomentToSend = false;
        }

        void IBatched<ShooterInstance, NativeShooterJob>.Join(ref Batch<ShooterInstance, NativeShooterJob> batch)
        {
            using Call call = EnterWithInput();
            fixed (JointTransform* pose = FreshPose())
            fixed (ShooterState* state = &_state)
            fixed (ShooterInput* input = &_input)
            fixed (ShooterResult* result = &_result)
            fixed (NativeGunEvents* events = &Events.Storage)
            {
                var job = new NativeShooterJob
                {
                    Shooter = call.Shared,
                    State = state,
                    Input = input,
                    Pose = pose,
                    Result = result,
                    Events = events,
                };
                batch.Add(this, job, _scratch);
            }
            Events.HasUpdated = true;
            _hasMomentToSend = !_result.BadInput;
        }

        void IBatched<ShooterInstance, NativeShooterJob>.Solve(
            NativeShooterJob* jobs, nuint count, double dtS, JointTransform* scratch) =>
            Native.bore_shooter_update_batch(jobs, count, dtS, scratch);

        private Call EnterWithInput()
        {
            Require.NotZeroed(_input.IsZeroed, nameof(ShooterInput));
            Require.NotZeroed(_input.Camera.IsZeroed, nameof(CameraInput), "Input.Camera");
            Require.NotZeroed(_input.Zoom.IsZeroed, nameof(ZoomInput), "Input.Zoom");
            SavedState.RequireNotZeroed(ref _state.Gun);
            return Enter();
        }
    }
}
