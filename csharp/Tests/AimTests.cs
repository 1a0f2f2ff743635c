using System;
using System.Linq;
using System.Numerics;

namespace Boresight.Tests
{
    internal static class AimTests
    {
        private const double StepS = 1.0 / 60;

        private static readonly Vec3 Target = new(-2, 2, 8);

        public static void TheBoreHitsTheTargetInEveryEnginesSpace()
        {
            CoordinateSpace[] spaces =
                { CoordinateSpace.Gltf, CoordinateSpace.Unity, CoordinateSpace.Godot, CoordinateSpace.Unreal };
            foreach (CoordinateSpace space in spaces)
            {
                SetupInput person = Figure.Person(space);
                RigFile rig = Setup.Propose(person)[0].RigFile;
                using var solver = new AimSolver(person.Skeleton, rig);
                var aim = new AimInstance(solver);
                aim.Input.Target = space.UnitsPerMetre * (Vector3)space.ToModel(new Offset(8, 3, 2));
                Assert.True((aim.Update(StepS).Flags & AimFlags.OnTarget) != 0, "to be on target");
                MuzzleDef muzzle = rig.Mounts[0].Def.Muzzle;
                Matrix4x4 gun = Geometry.ToModel(aim.Pose, Figure.Gun);
                Assert.Below(
                    Geometry.OnTargetDeg, Geometry.MissDeg(gun, muzzle.Position, muzzle.Forward, aim.Input.Target));
                Assert.SameBits(person.Skeleton.RestPose, aim.Animated);
            }
        }

        public static void ASeparateGunIsHeldInItsStanceAndCanBeLowered()
        {
            using AimSolver solver = Figure.SolverWithRifle(out int joint, out JointTransform local);
            var aim = new AimInstance(solver);
            aim.Input.Target = Target;
            aim.Update(StepS);
            Assert.Below(Geometry.OnTargetDeg, Geometry.RifleMissDeg(aim.Pose, joint, local, Target));

            aim.Lowered = true;
            Assert.True(aim.Update(1).Muzzle.Forward.Y < -0.2, "the gun to point down");
            Assert.Equal((1f, 1.0), (aim.Input.Weight, aim.StanceState.Progress));
            aim.Lowered = false;
            aim.Input.Target.X = float.NaN;
            Assert.Equal((AimFlags.BadInput, 1.0), (aim.Update(1).Flags, aim.StanceState.Progress));
        }

        public static void OnlyTheListedJointsAreReadOrWritten()
        {
            using AimSolver solver = Figure.SolverWithRifle(out _, out _);
            AimInstance whole = new(solver), part = new(solver);
            int[] joints = Enumerable.Range(0, whole.Pose.Length).ToArray();
            int[] unread = joints.Except(solver.Reads.ToArray()).ToArray();
            Assert.True(unread.Length > 0, "a joint that isn't read");
            Array.ForEach(unread, joint => part.Animated[joint].Translation.X = float.NaN);
            whole.Input.Target = part.Input.Target = Target;
            whole.Lowered = part.Lowered = true;
            whole.Update(0.1);
            part.Update(0.1);
            foreach (int joint in joints)
            {
                bool isWritten = solver.Writes.IndexOf(joint) >= 0;
                Assert.SameBits(isWritten ? part.Pose[joint] : whole.Animated[joint], whole.Pose[joint]);
            }
        }

        public static void ACompactPoseGetsTheBitsOfAWholeOne()
        {
            SetupInput armed = Figure.Person(), unarmed = Figure.Person(hasGun: false);
            AssertCompactIsAsWhole(armed.Skeleton, Setup.Propose(armed)[0].RigFile);
            AssertCompactIsAsWhole(
                unarmed.Skeleton, Setup.HoldGun(unarmed, Setup.ReadGun(Figure.Rifle())[0].Gun).RigFile);
        }

        public static void ABatchOfAnySizeGivesEachTheBitsItGetsAlone()
        {
            using AimSolver own = Figure.Solver(Figure.Person()), separate = Figure.SolverWithRifle(out _, out _);
            AimInstance[] Crowd() => Enumerable.Range(0, 300).Select(i =>
            {
                var aim = new AimInstance(i % 3 == 0 ? own : separate) { Lowered = i % 7 == 0 };
                aim.Input.Target = new Vec3(i / 30f - 5, 2, 8);
                return aim;
            }).ToArray();

            AimInstance[] together = Crowd(), alone = Crowd();
            AimInstance.UpdateBatch(default, StepS);
            AimInstance.UpdateBatch(together, StepS);
            for (int i = 0; i < alone.Length; i++)
            {
                Assert.SameBits(alone[i].Update(StepS), together[i].Result);
                Assert.SameBits(alone[i].Pose, together[i].Pose);
                Assert.SameBits(alone[i].StanceState, together[i].StanceState);
            }
        }

        public static void ASavedStateHasTheLowReady()
        {
            using AimSolver solver = Figure.SolverWithRifle(out _, out _);
            AimInstance source = new(solver) { Lowered = true }, copy = new(solver) { Lowered = true };
            source.Input.Target = copy.Input.Target = new Vec3(0, 1, 5);
            source.Update(0.1);
            byte[] saved = new byte[AimInstance.SavedStateSize];
            source.SaveState(saved);

            Assert.Throws<BoresightException>("cut short", () => copy.LoadState(saved.AsSpan(..^1)));
            saved[^1] ^= 1;
            Assert.Throws<BoresightException>("damaged", () => copy.LoadState(saved));
            Assert.SameBits(AimState.Default, copy.State);
            saved[^1] ^= 1;

            copy.LoadState(saved);
            source.Update(0.01);
            copy.Update(0.01);
            Assert.SameBits(source.Pose, copy.Pose);
        }

        public static void ASavedStateGoesOnAsItsSourceDoes()
        {
            using AimSolver solver = Figure.Solver(Figure.Person());
            AimInstance source = new(solver), copy = new(solver);
            source.Input.Target = new Vec3(8, 2, 2);
            source.Update(StepS);
            byte[] saved = new byte[AimInstance.SavedStateSize];
            Assert.Equal(saved.Length, source.SaveState(saved));
            copy.LoadState(saved);
            source.Input.Target = copy.Input.Target = Target;
            Assert.SameBits(source.Update(StepS), copy.Update(StepS));
            Assert.True((copy.Result.Flags & AimFlags.RateLimited) != 0, "the gun to be still turning");
            copy.Reset();
            Assert.True((copy.Update(StepS).Flags & AimFlags.OnTarget) != 0, "a new state to be settled");
        }

        public static void DebugShapesAreCountedWhetherTheyFitOrNot()
        {
            using AimSolver solver = Figure.SolverWithRifle(out _, out _);
            var aim = new AimInstance(solver);
            aim.Input.Target = Target;
            int count = aim.GetDebugShapes(StepS, default);
            var shapes = new DebugShape[count];
            Assert.Equal(count, aim.GetDebugShapes(StepS, shapes.AsSpan(0, 2)));
            Assert.SameBits(default, shapes[2]);
            aim.GetDebugShapes(StepS, shapes);
            Assert.SameBits(AimState.Default, aim.State);
            Vector3 muzzle = aim.Update(StepS).Muzzle.Position;
            var axes = shapes.Where(shape => shape.Role == DebugRole.Forward);
            Assert.Below(1e-5, axes.Min(shape => Vector3.Distance(muzzle, shape.Start)));
        }

        public static void GazeTurnsTheHead()
        {
            SetupInput person = Figure.Person(hasGun: false);
            RigFile rig = Setup.ForGaze(person);
            rig.Set("gaze.eyes", "[]");
            using var solver = new GazeSolver(person.Skeleton, rig);
            var gaze = new GazeInstance(solver);
            gaze.Input.Target = new Vec3(-40, 1.6f, 100);
            gaze.Update(StepS);
            Assert.True(
                solver.Writes.IndexOf(Figure.Head) >= 0 && solver.Reads.IndexOf(Figure.Hips) >= 0, "its joints");
            Matrix4x4 head = Geometry.ToModel(gaze.Pose, Figure.Head);
            Assert.Below(0.1, Geometry.MissDeg(head, default, Vector3.UnitZ, gaze.Input.Target));
        }

        private static void AssertCompactIsAsWhole(Skeleton skeleton, RigFile rig)
        {
            using AimSolver plain = new(skeleton, rig), compact = new(skeleton, rig, compact: true);
            AimInstance whole = new(plain), packed = new(compact);
            Assert.SameBits(plain.Writes, plain.WritePlaces);
            Assert.SameBits(plain.Writes, compact.Writes);
            Assert.Equal(plain.Reads.Length, packed.Pose.Length);
            Assert.True(packed.Pose.Length < whole.Pose.Length, "fewer joints");
            whole.Input.Target = packed.Input.Target = Target;
            foreach (bool lowered in new[] { false, true })
            {
                whole.Lowered = packed.Lowered = lowered;
                DebugShape[] wanted = new DebugShape[64], drawn = new DebugShape[64];
                Assert.Equal(whole.GetDebugShapes(0.1, wanted), packed.GetDebugShapes(0.1, drawn));
                Assert.SameBits(wanted[^1], drawn[^1]);
                AimInstance.UpdateBatch(new[] { whole, packed }, 0.1);
                Assert.SameBits(whole.Result, packed.Result);
                for (int i = 0; i < compact.Writes.Length; i++)
                {
                    Assert.SameBits(whole.Pose[compact.Writes[i]], packed.Pose[compact.WritePlaces[i]]);
                }
            }
        }
    }
}
