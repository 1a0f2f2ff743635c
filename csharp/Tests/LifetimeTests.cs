using System;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Boresight.Tests
{
    /// <summary>A handle is closed at the moment when its memory is freed, and not when it is disposed of.</summary>
    internal static class LifetimeTests
    {
        public static void UseAfterDisposalThrowsAndASecondDisposalDoesNot()
        {
            SetupInput person = Figure.Person();
            Skeleton skeleton = person.Skeleton;
            Clip clip = Figure.Rise("Aim", skeleton);
            AimSolver solver = Figure.Solver(person);
            var gun = new Gun(new Weapon());
            var aim = new AimInstance(solver);
            var player = new GunInstance(gun);
            player.Input.Trigger = true;
            player.Update(1);
            GunEvents.Enumerator halfRead = player.Events.GetEnumerator();
            halfRead.MoveNext();
            NativeObject[] all = { skeleton, clip, solver, gun };
            foreach (NativeObject each in all.Concat(all))
            {
                each.Dispose();
                Assert.True(each.SafeHandle.IsClosed, "its memory to be freed");
            }
            Assert.Throws<ObjectDisposedException>("Skeleton", () => skeleton.Find("hips"));
            Assert.Throws<ObjectDisposedException>("Skeleton", () => Setup.Propose(person));
            Assert.Throws<ObjectDisposedException>("Clip", () => clip.Sample(0, aim.Animated));
            Assert.Throws<ObjectDisposedException>("AimSolver", () => aim.Update(0));
            Assert.Throws<ObjectDisposedException>("AimSolver", () => new AimInstance(solver));
            Assert.Throws<ObjectDisposedException>("Gun", () => player.Update(0));
            Assert.Throws<ObjectDisposedException>("Gun", () => halfRead.MoveNext());
            Assert.Throws<ObjectDisposedException>("Gun", () => player.Events.Judge(default));
        }

        public static void AnOutfitKeepsItsClipsUntilItGoes()
        {
            OutfitDef def = Figure.Armed("rifle");
            Clip clip = Figure.Rise("WeaponIdle", def.Character.Skeleton);
            def.Clips.Add(clip);
            var outfit = new Outfit(def);
            var player = new ShooterInstance(outfit.Shooter);
            clip.Dispose();
            def.Character.Skeleton.Dispose();
            Assert.Throws<ObjectDisposedException>("Clip", () => clip.Sample(0, player.Animated));
            Assert.True(!clip.SafeHandle.IsClosed && !player.Update(1).BadInput, "the clip to play on");

            outfit.Dispose();
            NativeObject[] all = { clip, def.Character.Skeleton, outfit, outfit.Shooter, outfit.Shooter.Gun };
            Assert.True(all.All(each => each.SafeHandle.IsClosed), "everything to be freed");
            Assert.Throws<ObjectDisposedException>("Shooter", () => player.Update(1));
        }

        public static void AShooterKeepsItsClipsUntilItGoes()
        {
            SetupInput person = Figure.Person();
            Clip clip = Figure.Rise("WeaponIdle", person.Skeleton);
            var shooter = new Shooter(new ShooterDef(person.Space)
            {
                Skeleton = person.Skeleton,
                RigFile = Setup.Propose(person)[0].RigFile,
                Weapons = { new(new Weapon()) },
                Clips = { clip },
            });
            clip.Dispose();
            Assert.True(!clip.SafeHandle.IsClosed, "the clip to be kept");
            shooter.Dispose();
            Assert.True(clip.SafeHandle.IsClosed, "the clip to be freed");
        }

        public static void TheCollectorLeavesAnOutfitWhileItsShooterIsInUseAndThenFreesAll()
        {
            var players = new ShooterInstance?[1];
            SafeHandle clip = OnAnotherThread(() =>
            {
                OutfitDef def = Figure.Armed("rifle");
                using Clip idle = Figure.Rise("WeaponIdle", def.Character.Skeleton);
                def.Clips.Add(idle);
                players[0] = new ShooterInstance(new Outfit(def).Shooter);
                return idle.SafeHandle;
            });
            Collect();
            Assert.True(
                !clip.IsClosed && OnAnotherThread(() => players[0]?.Update(1).Gun.Ammo) > 0, "a working shooter");
            players[0] = null;
            Collect();
            Assert.True(clip.IsClosed, "the clip to go with the outfit");
        }

        public static void ACreationThatFailsKeepsNothing()
        {
            OutfitDef def = Figure.Armed("rifle");
            Clip clip = Figure.Rise("WeaponIdle", def.Character.Skeleton);
            def.Clips.Add(clip);
            def.SwapFadeS = -1;
            Assert.Throws<BoresightException>("swap_fade_s", () => new Outfit(def));
            clip.Dispose();
            def.Character.Skeleton.Dispose();
            Assert.True(clip.SafeHandle.IsClosed && def.Character.Skeleton.SafeHandle.IsClosed, "both to be freed");
        }

        public static void ADisposalOnAnotherThreadWaitsForTheCall()
        {
            // A million shots make one call last long enough to be caught in. Where it isn't, there is another try.
            Weapon weapon = Weapon.Read("{\"fire_modes\": [{\"rounds_per_minute\": 6000}]}");
            for (int attempt = 0; attempt < 20; attempt++)
            {
                var gun = new Gun(weapon);
                var player = new GunInstance(gun);
                player.Input.Trigger = true;
                Task<uint> update = Task.Run(() => player.Update(1e4).ShotCount);
                SpinWait.SpinUntil(() => Volatile.Read(ref player.State.Weapons[0].ReadyS) > 0 || update.IsCompleted);
                gun.Dispose();
                bool wasKept = !gun.SafeHandle.IsClosed;
                Assert.Equal(1_000_000u, update.Result);
                Assert.True(gun.SafeHandle.IsClosed, "the gun to be freed after the call");
                if (wasKept)
                {
                    return;
                }
            }
            Assert.True(false, "the gun to be kept during the call");
        }

        public static void ThreadsShareASolverWhileTheCollectorMovesTheirInstances()
        {
            using AimSolver solver = Figure.Solver(Figure.Person());
            JointTransform[] Play(int thread)
            {
                AimInstance[] crowd = Enumerable.Range(0, 20).Select(_ => new AimInstance(solver)).ToArray();
                for (int frame = 0; frame < 50; frame++)
                {
                    Array.ForEach(crowd, aim => aim.Input.Target = new Vec3(frame / 10f, 2, 8));
                    AimInstance.UpdateBatch(crowd, 0.01);
                    if (thread == 1)
                    {
                        GC.Collect();
                    }
                }
                return crowd.SelectMany(aim => aim.Pose.ToArray()).ToArray();
            }

            Task<JointTransform[]>[] threads =
                Enumerable.Range(1, 3).Select(thread => Task.Run(() => Play(thread))).ToArray();
            Task.WaitAll(threads);
            JointTransform[] alone = Play(0);
            Array.ForEach(threads, thread => Assert.SameBits<JointTransform>(alone, thread.Result));
        }

        /// <summary>
        /// Its stack is gone afterward, so not even a conservative collector finds its objects there.
        /// </summary>
        private static T OnAnotherThread<T>(Func<T> work)
        {
            T result = default!;
            var thread = new Thread(() => result = work());
            thread.Start();
            thread.Join();
            return result;
        }

        private static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }
}
