using System;
using System.Linq;

namespace Boresight.Tests.Scene
{
    /// <summary>
    /// Plays the scene of tests/determinism with this package's public classes alone: they make every object, and run
    /// every update. A change to that scene's C needs the same change in this folder.
    /// </summary>
    internal static class SceneTests
    {
        public static void TheSceneHasThePinnedHash()
        {
            Role[] roles = Enum.GetValues(typeof(RoleName)).Cast<RoleName>().Select(name => new Role(name)).ToArray();
            Actor[] actors =
                Enumerable.Range(0, Cue.ActorCount).Select(i => new Actor(i, roles[(int)Cue.RoleOf(i)])).ToArray();
            ShooterInstance[] shooters = Array.ConvertAll(actors, actor => actor.Shooter);
            ProxyInstance[] proxies = Array.ConvertAll(actors, actor => actor.Proxy);
            AimInstance[] aims = Array.ConvertAll(actors, actor => actor.HeldLock);
            ChainInstance[] chains = Array.ConvertAll(actors, actor => actor.Chain);

            // The roles have let go of their clips, which the shooters must now keep.
            GC.Collect();
            GC.WaitForPendingFinalizers();

            Hash hash = default;
            for (int frame = 0; frame < Cue.FrameCount; frame++)
            {
                double dtS = Cue.StepS(frame);
                ulong[] sums = new ulong[Actor.PartCount];
                Array.ForEach(actors, actor => actor.TakeCue(frame));
                ShooterInstance.UpdateBatch(shooters, dtS);
                ProxyInstance.UpdateBatch(proxies, dtS);
                AimInstance.UpdateBatch(aims, dtS);
                Array.ForEach(actors, actor => actor.HeldLock.Pose.CopyTo(actor.Chain.Animated));
                ChainInstance.UpdateBatch(chains, dtS);
                Array.ForEach(actors, actor => actor.Finish(frame, sums));
                hash.AddAll<ulong>(sums);
            }
            Array.ForEach(roles, role => role.Dispose());
            Assert.Equal(Resources.Text("pinned_hash.txt").Trim(), $"{hash.Value:x16}");
        }
    }
}
