using System;
using System.Runtime.InteropServices;

namespace Boresight.Tests.Scene
{
    /// <summary>One character of the scene, and what tests/determinism/scene.c hashes of it.</summary>
    internal sealed unsafe class Actor
    {
        public const int PartCount = 7;

        private readonly int _index;
        private readonly Role _role;
        private readonly LimbInstance _leg;

        public Actor(int index, Role role)
        {
            _index = index;
            _role = role;
            _leg = new LimbInstance(role.Leg);
            Shooter = new ShooterInstance(role.Shooter);
            Proxy = new ProxyInstance(role.Shooter);
            HeldLock = new AimInstance(role.HeldLock) { TakesStance = false };
            Chain = new ChainInstance(role.Chain);
        }

        public ShooterInstance Shooter { get; }
        public ProxyInstance Proxy { get; }
        public AimInstance HeldLock { get; }
        public ChainInstance Chain { get; }

        private Hash Salt => new(_index + 1);

        public void TakeCue(int frame)
        {
            var cue = new Cue(_index, frame, _role.Space);
            Shooter.Input = cue.ForShooter();
            HeldLock.Input = cue.ForHeldLock(Shooter.Input);
            Chain.Input = cue.ForChain();
            _leg.Input = cue.ForLeg();
            Proxy.Input.Mirrored = Shooter.Input.Mirrored;
            Proxy.Input.HasLocomotion = Shooter.Input.HasLocomotion;
            _role.Locomotion.Sample(cue.LocomotionS, Shooter.Animated);
            Shooter.Animated.CopyTo(Proxy.Animated);
            Shooter.Animated.CopyTo(HeldLock.Animated);
        }

        /// <summary>
        /// After the batches. It adds to each of the frame's sums, in the order of <c>scene_part</c>.
        /// </summary>
        public void Finish(int frame, Span<ulong> sums)
        {
            Chain.Pose.CopyTo(_leg.Animated);
            _leg.Update();
            Hash aim = Salt, pose = Salt;
            aim.Add(Shooter.Result.Aim);
            pose.AddAll(Shooter.Pose);
            sums[0] += HashEvents();
            sums[1] += HashControls(Shooter.Result);
            sums[2] += aim.Value;
            sums[3] += pose.Value;
            sums[4] += HashSolvers();
            sums[5] += Transmit(frame);
            sums[6] += HashProxy();
        }

        private ulong HashEvents()
        {
            Hash hash = Salt;
            foreach (GunEvent each in Shooter.Events)
            {
                GunEvent happened = each;
                hash.AddFields(&happened.Type, &happened.Weapon);
                if (happened.Type != GunEventType.Shot)
                {
                    continue;
                }
                hash.AddFields(&happened.Shot.Seed, &happened.Shot.Charge);
                for (int i = 0; i < happened.Shot.Pellets; i++)
                {
                    Offset pellet = _role.Shooter.Gun.Pellet(happened.Shot, i);
                    hash.Add(pellet);
                    hash.Add(Shooter.Result.Camera.Aim.ToModel(_role.Space, pellet));
                }
            }
            return hash.Value;
        }

        private ulong HashControls(ShooterResult result)
        {
            Hash hash = Salt;
            hash.AddFields(&result.Gun.EventCount, &result.Gun.ShotCount);
            hash.AddFields(&result.Gun.SinceShotS, &result.Gun.Reticle);
            hash.AddFields(&result.Gun.RecoveredDeg, &result.Gun.Breath);
            hash.AddFields(&result.Gun.Charge, &result.Gun.PhaseProgress);
            hash.AddFields(&result.Zoom.FovDeg, &result.Zoom.ObstructionScale);
            hash.AddFields(&result.Camera.LookDeg, &result.Camera.FreeAimDeg);
            hash.AddFields(&result.Camera.BoomRay, &result.Camera.AimRay);
            hash.AddFields(&result.Animation.Layer, &result.Animation.Fades);
            hash.AddFields(&result.PosedWeapon, &result.Lock);
            hash.Add(result.LetGo);
            hash.Add(result.Zoom.ViewmodelMatrix(result.Camera.View, ViewmodelPass.WorldProjection));
            return hash.Value;
        }

        private ulong HashSolvers()
        {
            Hash hash = Salt;
            hash.Add(new SolverResults { Aim = HeldLock.Result, Chain = Chain.Result, Leg = _leg.Result });
            hash.AddAll(_leg.Pose);
            return hash.Value;
        }

        /// <summary>Sends a snapshot every third frame, over a link that loses some.</summary>
        private ulong Transmit(int frame)
        {
            Span<byte> snapshot = stackalloc byte[Constants.SnapshotSize];
            if ((frame + _index) % 3 != 0 || !Shooter.TryWriteSnapshot(snapshot))
            {
                return 0;
            }
            Hash hash = Salt;
            hash.AddWord(Dice.Chance(_index, frame, 85) && Proxy.TryReceive(snapshot) ? 1u : 0);
            hash.AddWord(_role.Shooter.Gun.Hash);
            hash.AddAll<byte>(snapshot);
            return hash.Value;
        }

        private ulong HashProxy()
        {
            Hash hash = Salt;
            foreach (GunEvent each in Proxy.Events)
            {
                GunEvent happened = each;
                hash.AddFields(&happened.Type, &happened.Weapon);
            }
            hash.AddAll(Proxy.Pose);
            return hash.Value;
        }

        /// <summary>They are hashed as one run of bytes.</summary>
        [StructLayout(LayoutKind.Sequential)]
        private struct SolverResults
        {
            public AimResult Aim;
            public ChainResult Chain;
            public LimbResult Leg;
        }
    }
}
