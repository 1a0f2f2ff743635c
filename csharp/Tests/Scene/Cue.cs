namespace Boresight.Tests.Scene
{
    /// <summary>What one actor does in one frame, as tests/determinism/script.c has it.</summary>
    internal readonly struct Cue
    {
        public const int ActorCount = 40, FrameCount = 1200;
        private const int RestStart = 550, RestEnd = 950, SquadSize = 16, FirstVeteran = 26, FirstDuellist = 35;

        private readonly int _actor, _frame;
        private readonly bool _rests;
        private readonly CoordinateSpace _space;

        public Cue(int actor, int frame, CoordinateSpace space)
        {
            _actor = actor;
            _rests = IsRest(frame);
            _frame = _rests ? RestStart - 1 : frame;
            _space = space;
        }

        public float LocomotionS => _frame % 38 / 64f;

        public static RoleName RoleOf(int actor) => actor switch
        {
            < SquadSize => RoleName.Soldier,
            < SquadSize + 5 => RoleName.Viewmodel,
            >= FirstDuellist => RoleName.Duellist,
            >= FirstVeteran => RoleName.Veteran,
            _ => actor % 2 == 1 ? RoleName.Mutant : RoleName.Recruit,
        };

        public static double StepS(int frame)
        {
            if (frame % 97 == 50)
            {
                return frame % 2 == 1 ? 0 : 0.37;
            }
            return IsRest(frame) ? Dice.Pick(0, frame, 20, 180) : Dice.Pick(0, frame, 2, 60);
        }

        public ShooterInput ForShooter()
        {
            ShooterInput input = ShooterInput.Default;
            bool isInStep = _actor is < SquadSize or >= FirstVeteran;
            int turn = _frame / 110 + (isInStep ? 0 : _actor);
            input.Gun.Weapon = !isInStep && turn % 7 == 6 ? Constants.NoWeapon : turn % Role.WeaponCount;
            input.Gun.Seed = 0x9e3779b97f4a7c15 * (ulong)(_actor + 1);
            input.Camera.Position.Y = 1.64f;
            input.Camera.SensitivityDeg = 0.7f;
            input.Camera.KickWeight = 0.6f;
            input.Camera.TraceDistanceM = Happens(20, 30, 20) ? Amount(21, 30, 100, 1500) : 40;
            input.Zoom.ViewmodelFovDeg = 70;
            input.Zoom.ObstructionRatio = Amount(22, 30, 300, 1300);
            input.ReplaceTarget = _actor % 3 == 0;
            input.Target = Place(23, 6000, -2000, 6000);
            input.HasLocomotion = _actor % 2 == 0;
            input.Mirrored = _actor % 5 < 2;
            input.AimWeight = Happens(26, 30, 15) ? Amount(27, 4, -200, 1000) : 1;
            input.WallDistanceM = Happens(28, 30, 25) ? Amount(29, 6, 200, 1300) : 0;
            input.WallNormal = Happens(53, 30, 50) ? Place(54, 1000, -500, 500) : default;
            input.WallContact = Happens(57, 30, 5);
            input.ReplaceLook = Happens(58, 45, 25);
            input.LookAt = Place(59, 4000, 0, 3000);
            input.LayerWeight = Happens(62, 30, 10) ? Amount(63, 4, -300, 1100) : 1;
            input.Distant = Happens(126, 90, 30);
            input.Comfort.Sway = _actor % 4 == 0 ? 0 : 1;
            if (!_rests)
            {
                PressButtons(ref input.Gun);
                MoveCamera(ref input.Camera);
                MoveBody(ref input);
            }
            return input;
        }

        public AimInput ForHeldLock(in ShooterInput shooter)
        {
            AimInput input = AimInput.Default;
            input.Target = shooter.Target;
            input.Lock = shooter.Lock;
            input.LockLimitDeg = _actor % 3;
            input.LockDamping = _actor % 2 == 0 ? 0 : 0.3f;
            input.Sight = shooter.Sight;
            input.Lean = shooter.Lean;
            input.WallDistanceM = shooter.WallDistanceM;
            input.WallNormal = shooter.WallNormal;
            input.WallContact = shooter.WallContact;
            for (int leg = 0; leg < input.Feet.Length; leg++)
            {
                input.Feet[leg].TurnDeg = Amount(64 + leg, 15, -40000, 40000);
                input.Feet[leg].LiftM = Amount(66 + leg, 15, -100, 100);
            }
            input.Sights = Amount(43, 20, -500, 2000);
            input.ReplaceEye = Happens(44, 40, 50);
            input.Eye = Place(45, 1200, 1400, 1800);
            input.ArmWeights[1] = Amount(30, 10, 0, 1500);
            input.Support = Amount(31, 20, -1000, 1000);
            return input;
        }

        public ChainInput ForChain()
        {
            ChainInput input = ChainInput.Default;
            input.Target = Place(32, 3000, 0, 3000);
            input.UsePole = Happens(35, 50, 50);
            input.Pole = Place(36, 1000, 3000, 5000);
            return input;
        }

        public LimbInput ForLeg() => new()
        {
            Goal = Place(39, 400, 0, 500),
            Weight = Amount(42, 10, 0, 1500),
            HandTurn = new Quat(0, 0.28f, 0, 0.96f),
        };

        private static bool IsRest(int frame) => frame is >= RestStart and < RestEnd;

        private void PressButtons(ref GunInput gun)
        {
            gun.Trigger = Happens(1, 40, 55) && (Happens(2, 40, 50) || Happens(3, 3, 50));
            gun.Ads = Happens(4, 35, 45);
            gun.Sprint = Happens(5, 30, 12);
            gun.Airborne = Happens(6, 15, 15);
            gun.Crouched = Happens(7, 30, 20);
            gun.Reload = Happens(8, 1, 1);
            gun.SpeedMps = Happens(9, 40, 60) ? Amount(10, 20, 0, 7000) : 0;
            gun.FireMode = Happens(11, 60, 40) ? 1 : 0;
            gun.HoldBreath = Happens(120, 40, 50);
            gun.ZoomLevel = Happens(121, 25, 50) ? 1 : 0;
        }

        private void MoveCamera(ref CameraInput camera)
        {
            camera.LookRight = Amount(15, 8, -9000, 9000);
            camera.LookUp = Amount(16, 5, -5000, 5000);
            camera.FlinchDeg.Pitch = Happens(100, 1, 2) ? Amount(101, 1, -3000, 6000) : 0;
            camera.ShakeDeg.Yaw = Happens(102, 20, 20) ? Amount(103, 1, -500, 500) : 0;
            camera.RollDeg = Happens(104, 30, 20) ? Amount(105, 5, -20000, 20000) : 0;
            camera.Up = Happens(106, 60, 25) ? new Vec3(Amount(107, 3, -300, 300), 1, 0) : default;
            camera.Shoulder = Happens(108, 40, 30) ? -1 : 1;
            camera.BoomDistanceM = Happens(109, 25, 30) ? Amount(110, 5, 0, 3000) : -1;
            camera.Teleported = Happens(111, 1, 1);
            camera.Position.X = Happens(19, 1, 1) && _frame % 8 == 0 ? float.NaN : 0;
        }

        private void MoveBody(ref ShooterInput input)
        {
            float change = Happens(123, 50, 30) ? Amount(124, 50, -600, 900) : 0;
            float other = Happens(123, 50, 30) ? Amount(125, 50, -900, 600) : 0;
            input.Modifiers = new Modifiers
            {
                Rate = change,
                Spread = other,
                Recoil = change,
                Sway = change,
                ReloadTime = other,
                AimTime = change,
                Zoom = change,
            };
            input.Inspect = Happens(12, 1, 1);
            input.LandingSpeedMps = Happens(13, 1, 2) ? Amount(14, 1, 1000, 12000) : 0;
            input.Lock = Happens(17, 25, 10) ? Amount(18, 1, 0, 1000) : 0;
            input.Lean = Happens(50, 25, 30) ? Amount(51, 25, -1200, 1200) : 0;
            input.Sight = (Happens(68, 6, 50) ? 1 : 0) + (Happens(69, 17, 30) ? 2 : 0);
            input.Body.Forward = new Vec3(Amount(52, 12, -900, 900), 0, 1);
        }

        private float Amount(int choice, int heldFrames, int low, int high) =>
            Dice.Pick(_actor << 8 | choice, (_frame + 7 * _actor) / heldFrames, low, high);

        private bool Happens(int choice, int heldFrames, int percent) =>
            Dice.Chance(_actor << 8 | choice, (_frame + 7 * _actor) / heldFrames, percent);

        private Vec3 Place(int choice, int reach, int low, int high)
        {
            float scale = _space.UnitsPerMetre;
            return _space.ToModel(new Offset(
                Amount(choice, 45, -reach / 4, reach) * scale,
                Amount(choice + 1, 45, -reach, reach) * scale,
                Amount(choice + 2, 45, low, high) * scale));
        }
    }
}
