using System;
using System.Linq;

namespace Boresight.Tests
{
    internal static class GarbageTests
    {
        private const double StepS = 1.0 / 60;

        public static void AimingMakesNone()
        {
            using AimSolver solver = Figure.SolverWithRifle(out _, out _);
            using var gazeSolver = new GazeSolver(solver.Skeleton, Setup.ForGaze(Figure.Person()));
            using var chainSolver = new ChainSolver(solver.Skeleton, new ChainDef { Links = { new LinkDef("head") } });
            using var legSolver =
                new LimbSolver(solver.Skeleton, CoordinateSpace.Gltf, ArmDef.Of("thigh.r", "shin.r", "foot.r"));
            using Clip clip = Figure.Rise("Walk", solver.Skeleton);
            AimInstance[] crowd = Enumerable.Range(0, 20).Select(_ => new AimInstance(solver)).ToArray();
            var (gaze, chain, leg) =
                (new GazeInstance(gazeSolver), new ChainInstance(chainSolver), new LimbInstance(legSolver));
            var shapes = new DebugShape[500];
            var matrices = new AffineMatrix[solver.Skeleton.JointCount];
            AssertNoGarbage(frame =>
            {
                AimInstance aim = crowd[0];
                clip.Sample(frame * StepS, aim.Animated);
                aim.Input.Target = new Vec3(frame / 30f, 2, 8);
                aim.Lowered = frame > 60;
                aim.GetDebugShapes(StepS, shapes);
                aim.Update(StepS);
                AimInstance.UpdateBatch(crowd, StepS);
                solver.Skeleton.ToModel(aim.Pose, matrices);
                gaze.Update(StepS);
                chain.Update(StepS);
                leg.Update();
            });
        }

        public static void AClientItsServerAndAnOnlookerMakeNone()
        {
            using var outfit = new Outfit(Figure.Armed("rifle", "shotgun"));
            ShooterInstance[] crowd = { new(outfit.Shooter), new(outfit.Shooter) };
            ProxyInstance[] onlookers = { new(outfit.Shooter) };
            var client = new ShooterInstance(outfit.Shooter);
            var server = new GunInstance(outfit.Shooter.Gun);
            var allowances = new Allowances();
            byte[] bytes = new byte[ShooterInstance.SavedStateSize];
            int accepted = 0, shown = 0;
            AssertNoGarbage(frame =>
            {
                (client.Input.Gun.Trigger, client.Input.Gun.Weapon) = (frame % 40 > 2, frame / 100);
                server.Input = client.Input.Gun;
                client.Preview(StepS);
                outfit.GunInHand(client.Update(StepS));
                server.Update(StepS);
                ShooterInstance.UpdateBatch(crowd, StepS);
                Span<Offset> pellet = stackalloc Offset[1];
                foreach (GunEvent each in client.Events)
                {
                    if (each.Type == GunEventType.Shot)
                    {
                        client.PelletDirection(each.Shot, 0);
                        pellet[0] = outfit.Shooter.Gun.Pellet(each.Shot, 0);
                        var claim = new Claim(each.Shot, pellet);
                        accepted += server.Events.Judge(claim, allowances) == Verdict.Accepted ? 1 : 0;
                        server.Events.Judge(claim);
                    }
                }
                client.TryWriteSnapshot(bytes);
                onlookers[0].Receive(bytes.AsSpan(0, Constants.SnapshotSize));
                onlookers[0].TryReceive(bytes);
                ProxyInstance.UpdateBatch(onlookers, StepS);
                shown += onlookers[0].Events.Length;
                client.SaveState(bytes);
                crowd[0].LoadState(bytes);
                server.State.ComputeHash();
            });
            Assert.True(accepted > 10 && shown > 10, "shots to be judged and shown");
        }

        /// <summary>Plays it twice, since a runtime may allocate as it first compiles a path.</summary>
        private static void AssertNoGarbage(Action<int> playFrame)
        {
            long BytesOfAPlay()
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                for (int frame = 0; frame < 200; frame++)
                {
                    playFrame(frame);
                }
                return GC.GetAllocatedBytesForCurrentThread() - before;
            }

            BytesOfAPlay();
            Assert.Equal(0, BytesOfAPlay());
        }
    }
}
