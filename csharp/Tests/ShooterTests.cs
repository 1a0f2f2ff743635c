using System;
using System.Collections.Generic;
using System.Linq;

namespace Boresight.Tests
{
    internal static class ShooterTests
    {
        private const double StepS = 1.0 / 60;

        public static void OneLongUpdateHasEveryShotAtItsOwnTime()
        {
            var weapon = new Weapon();
            weapon.Def.FireModes[0].RoundsPerMinute = 6000;
            using var gun = new Gun(weapon);
            var player = new GunInstance(gun);
            Assert.Equal(0, player.Events.Count());
            player.Input.Trigger = true;
            Assert.Equal(1000u, player.Update(10).ShotCount);
            for (int reading = 0; reading < 2; reading++)
            {
                GunEvent[] shots = player.Events.Where(each => each.Type == GunEventType.Shot).ToArray();
                Assert.Equal(1000, shots.Length);
                Assert.Below(1e-6, shots.Max(shot => Math.Abs(shot.TimeS - shot.Shot.Index / 100.0)));
            }
        }

        public static void APickUpFillsTheMagazineAndACopiedStateRollsBack()
        {
            Weapon weapon = Weapon.Read("{\"magazine\": {\"size\": 5}}");
            using var gun = new Gun(weapon);
            weapon.Def.Magazine.Size = 99;
            var player = new GunInstance(gun);
            GunState start = player.State;
            player.Input.Trigger = true;
            Assert.Equal(0, player.Update(1).Ammo);
            ulong spent = player.State.ComputeHash();
            player.PickUp(0);
            Assert.Equal((5, 5), (player.State.Weapons[0].Ammo, gun.CopyWeapon(0).Def.Magazine.Size));
            player.State = start;
            player.Update(1);
            Assert.Equal(spent, player.State.ComputeHash());
        }

        public static void PelletsFlyWithinTheirConeAboutTheLookInTheWorldsSpace()
        {
            Weapon weapon = Weapon.Read("{\"fire_modes\": [{\"pellets\": 8, \"spread\": {\"cone_deg\": 3}}]}");
            using var shooter = new Shooter(new ShooterDef(CoordinateSpace.Unity) { Weapons = { new(weapon) } });
            var player = new ShooterInstance(shooter);
            player.Input.Camera.LookRight = 90;
            player.Input.Gun.Trigger = true;
            CameraResult preview = player.Preview(StepS);
            Assert.Equal(preview.Aim, player.Update(StepS).Camera.Aim);
            Shot shot = player.Events.Single(each => each.Type == GunEventType.Shot).Shot;
            double[] offsDeg = Enumerable.Range(0, 8)
                .Select(pellet => Geometry.AngleDeg(new Vec3(1, 0, 0), player.PelletDirection(shot, pellet)))
                .ToArray();
            Assert.True(offsDeg.Max() is > 1 and < 3 && offsDeg.Distinct().Count() == 8, "a spread within the cone");
            Assert.Equal(0, player.Pose.Length);
        }

        public static void AnOutfitPointsItsSeparateGunAtTheTarget()
        {
            var def = new OutfitDef(Figure.Person(hasGun: false)) { Weapons = { new(new Weapon(), Figure.Rifle()) } };
            using var outfit = new Outfit(def);
            var enemy = new ShooterInstance(outfit.Shooter);
            enemy.Input.ReplaceTarget = true;
            enemy.Input.Target = new Vec3(-2, 2, 8);
            enemy.Update(1);
            Assert.True(enemy.GetDebugShapes(1, default) > 10, "debug shapes");
            enemy.Update(1);
            OutfitHold hold = outfit.Holds[0];
            double missDeg = Geometry.RifleMissDeg(enemy.Pose, hold.AttachJoint, hold.AttachLocal, enemy.Input.Target);
            Assert.Below(Geometry.OnTargetDeg, missDeg);
        }

        public static void AShippedRigGivesEachWeaponTheMountOfItsName()
        {
            SetupInput person = Figure.Person();
            RigFile rig = Setup.Propose(person)[0].RigFile;
            rig.Mounts.Add(Setup.Propose(person)[0].RigFile.Mounts[0]);
            (rig.Mounts[0].Def.Name, rig.Mounts[1].Def.Name) = ("Pistol, one hand", "Rifle, both arms");
            using var shooter = new Shooter(new ShooterDef(person.Space)
            {
                Skeleton = person.Skeleton,
                RigFile = rig,
                Weapons =
                    { new(Weapon.BuiltIn("rifle")), new(Weapon.BuiltIn("pistol")), new(new Weapon()) { Mount = 1 } },
            });
            Assert.Sequence(shooter.Mounts, 1, 0, 1);
        }

        public static void AScaledViewmodelMovesAndABodyDoesNot()
        {
            foreach (bool isViewmodel in new[] { false, true })
            {
                SetupInput person = Figure.Person();
                RigFile rig = Setup.Propose(person)[0].RigFile;
                rig.Set("viewmodel.enabled", isViewmodel);
                rig.Set("eye", "{joint: \"\", position: [0, 1.64, 0.08]}");
                var def = new ShooterDef(person.Space) { Skeleton = person.Skeleton, RigFile = rig };
                def.Weapons.Add(new(new Weapon()));
                using var shooter = new Shooter(def);
                person.Skeleton.Dispose();
                var player = new ShooterInstance(shooter);
                Vec3 muzzle = player.Update(1).Aim.Muzzle.Position;
                Assert.Equal(isViewmodel, player.FitScaledWeapon(Figure.Gun, new Vec3(0, 0, -0.1f), 1.5f));
                Assert.Equal(isViewmodel, player.Result.Aim.Muzzle.Position != muzzle);
            }
        }

        public static void ABatchMayMixShootersWithAndWithoutBodies()
        {
            using var outfit = new Outfit(Figure.Armed("rifle"));
            using var server =
                new Shooter(new ShooterDef(CoordinateSpace.Gltf) { Weapons = { new(Weapon.BuiltIn("pistol")) } });
            ShooterInstance[] Crowd() => Enumerable.Range(0, 150).Select(i =>
            {
                var player = new ShooterInstance(i % 4 == 2 ? outfit.Shooter : server);
                (player.Input.Gun.Trigger, player.Input.Camera.LookUp) = (i % 3 > 0, i / 10f);
                return player;
            }).ToArray();

            ShooterInstance[] together = Crowd(), alone = Crowd();
            ShooterInstance.UpdateBatch(together, 1);
            for (int i = 0; i < alone.Length; i++)
            {
                alone[i].Update(1);
                Assert.Equal(alone[i].State.ComputeHash(), together[i].State.ComputeHash());
                double[] timesS = alone[i].Events.Select(each => each.TimeS).ToArray();
                Assert.Sequence(together[i].Events.Select(each => each.TimeS), timesS);
                Assert.SameBits(alone[i].Pose, together[i].Pose);
            }
        }

        public static void AProxyRaisesItsSourcesShotsAndRefusesDamagedBytes()
        {
            using var outfit = new Outfit(Figure.Armed("rifle"));
            var source = new ShooterInstance(outfit.Shooter);
            var proxy = new ProxyInstance(outfit.Shooter);
            byte[] snapshot = new byte[Constants.SnapshotSize];
            Assert.True(!source.TryWriteSnapshot(snapshot) && proxy.Update(StepS).Waiting, "nothing before an update");
            List<GunEvent> fired = new(), shown = new();
            for (int frame = 0; frame < 180; frame++)
            {
                source.Input.Gun.Trigger = frame is > 60 and < 120;
                source.Update(StepS);
                source.TryWriteSnapshot(snapshot);
                proxy.Receive(snapshot);
                proxy.Update(StepS);
                fired.AddRange(source.Events.Where(each => each.Type == GunEventType.Shot));
                shown.AddRange(proxy.Events.ToArray().Where(each => each.Type == GunEventType.Shot));
            }
            Assert.True(fired.Count > 5, "a burst");
            Assert.Sequence(shown.Select(each => each.Shot.Index), fired.Select(each => each.Shot.Index).ToArray());

            snapshot[9] ^= 1;
            Assert.True(!proxy.TryReceive(snapshot) && !proxy.TryReceive(default), "a refusal");
            Assert.Equal(Status.Damaged, Assert.Throws<BoresightException>("", () => proxy.Receive(snapshot)).Status);
            Assert.True(source.Update(double.NaN).BadInput && !source.TryWriteSnapshot(snapshot), "none of bad input");
        }
    }
}
