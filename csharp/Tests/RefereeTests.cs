using System;
using System.Linq;

namespace Boresight.Tests
{
    internal static class RefereeTests
    {
        private const string Shotgun = "{\"fire_modes\": [{\"pellets\": 4, \"spread\": {\"cone_deg\": 3}}]}";

        public static void AnHonestClaimIsAcceptedOnce()
        {
            GunEvents server = Fire(out Shot shot, out Offset[] pellets);
            Assert.Equal(Verdict.Accepted, server.Judge(new Claim(shot, pellets)));
            Assert.Equal(Verdict.OutOfOrder, server.Judge(new Claim(shot)));
            Assert.Contains("claimed before", server.WhyRefused);
        }

        public static void PelletsMayComeInSeveralClaims()
        {
            GunEvents server = Fire(out Shot shot, out Offset[] pellets);
            Claim hits = new(shot, new[] { pellets[3], pellets[0] }, stackalloc[] { 3, 0 });
            Assert.Equal(Verdict.Accepted, server.Judge(hits));
            Assert.Equal(
                Verdict.WrongSpread, server.Judge(new Claim(shot, new[] { new Offset(1, 0, 0) }, firstPellet: 1)));
            Assert.Equal(Verdict.Accepted, server.Judge(new Claim(shot, pellets.AsSpan(2, 1), firstPellet: 2)));
            Assert.Equal("", server.WhyRefused);
            Assert.Throws<ArgumentException>("pelletIndices has 1", () =>
                server.Judge(new Claim(shot, pellets, new int[1])));
        }

        public static void OnlyTheServersAllowanceLetsARoundedClaimThrough()
        {
            GunEvents strict = Fire(out Shot shot, out _), lenient = Fire(out _, out _);
            shot.ConeDeg += 0.004f;
            Assert.Equal(Verdict.WrongSpread, strict.Judge(new Claim(shot)));
            Assert.Equal(Verdict.Accepted, lenient.Judge(new Claim(shot), new Allowances { ToleranceDeg = 0.005f }));
            Assert.Equal(0.01f, new Allowances().SpeedToleranceMps);
        }

        public static void AShotThatWasNotFiredIsRefused()
        {
            GunEvents server = Fire(out Shot shot, out _);
            shot.Index++;
            Assert.Equal(Verdict.OutOfOrder, server.Judge(new Claim(shot)));
            Assert.Equal(Verdict.WrongWeapon, server.Judge(default));
        }

        public static void SavedStateCrossesToAnotherMachineOrIsRefused()
        {
            using Gun ours = new(Weapon.Read(Shotgun)), theirs = new(Weapon.Read(Shotgun)), other = new(new Weapon());
            Assert.True(ours.Hash == theirs.Hash && ours.Hash != other.Hash, "the hash to tell loadouts apart");
            GunInstance server = new(ours), client = new(theirs);
            server.Input.Trigger = true;
            server.Update(1);
            byte[] saved = new byte[GunInstance.SavedStateSize];
            Assert.Equal(saved.Length, server.SaveState(saved));
            client.LoadState(saved);
            Assert.Throws<BoresightException>("other weapons", () => new GunInstance(other).LoadState(saved));
            Assert.Throws<BoresightException>("cut short", () => client.LoadState(saved.AsSpan(0, 100)));
            Assert.Throws<BoresightException>("aren't a saved state", () => client.LoadState(default));
            Assert.Equal(server.State.Weapons[0].ReadyS, client.State.Weapons[0].ReadyS);
            Assert.Equal(server.State.ComputeHash(), client.State.ComputeHash());
        }

        public static void AServerWithNoBodyJudgesAClientThatHasOne()
        {
            using var outfit = new Outfit(Figure.Armed("rifle"));
            using var bodiless =
                new Shooter(new ShooterDef(CoordinateSpace.Gltf) { Weapons = { new(Weapon.BuiltIn("rifle")) } });
            ShooterInstance client = new(outfit.Shooter), server = new(bodiless);
            client.Update(1);
            byte[] saved = new byte[ShooterInstance.SavedStateSize];
            Assert.Equal(saved.Length, client.SaveState(saved));
            server.LoadState(saved);
            (client.Input.Gun.Trigger, client.Input.Camera.LookRight) = (true, 20);
            server.Input = client.Input;
            Assert.Equal(client.Update(0.5).Camera.Aim, server.Update(0.5).Camera.Aim);
            Assert.True(client.Result.Gun.ShotCount > 2, "a burst");
            foreach (GunEvent fired in client.Events.Where(each => each.Type == GunEventType.Shot))
            {
                Assert.Equal(Verdict.Accepted, server.Events.Judge(new Claim(fired.Shot)));
            }
        }

        /// <summary>Gives a client's first shot, and returns the events of a server that had the same input.</summary>
        private static GunEvents Fire(out Shot shot, out Offset[] pellets)
        {
            var gun = new Gun(Weapon.Read(Shotgun));
            GunInstance client = new(gun), server = new(gun);
            client.Input = server.Input = new GunInput { Trigger = true, Seed = ulong.MaxValue };
            client.Update(0.05);
            server.Update(0.05);
            Shot fired = shot = client.Events.Single(each => each.Type == GunEventType.Shot).Shot;
            pellets = Enumerable.Range(0, shot.Pellets).Select(pellet => gun.Pellet(fired, pellet)).ToArray();
            return server.Events;
        }
    }
}
