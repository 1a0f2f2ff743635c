using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;

namespace Boresight.Tests
{
    /// <summary>
    /// Safe code can put any number in a struct's count, index or enum. Each call must then work or throw: one that
    /// trusted the number would take the process down.
    /// </summary>
    internal static class WildValueTests
    {
        private static readonly int[] WildValues = { 1 << 28, -(1 << 28) };

        private delegate ref T Place<T>();

        public static void InAWeapon()
        {
            Weapon weapon = Weapon.BuiltIn("rifle");
            string text = weapon.Write();
            SetupInput person = Figure.Person();
            RigFile rig = Setup.Propose(person)[0].RigFile;
            Spoil(
                () => ref weapon.Def,
                () => weapon.Write(),
                () => weapon.Rewrite(text),
                () => weapon.Get("fire_modes"),
                () => weapon.Set("fire_modes[0].pellets", 1),
                () => weapon.ComputeHash(),
                () => new Pattern(weapon.Def.Spray.Pattern).WriteCsv(),
                () => new Gun(weapon).Dispose(),
                () => new AimSolver(person.Skeleton, rig, 0, weapon).Dispose());
        }

        public static void InARig()
        {
            OutfitDef def = Figure.Armed("rifle");
            using var made = new Outfit(def);
            RigFile rig = def.RigFile = made.RigFile;
            Skeleton skeleton = def.Character.Skeleton;
            var shooterDef = new ShooterDef(CoordinateSpace.Gltf) { Skeleton = skeleton, RigFile = rig };
            shooterDef.Weapons.Add(new(new Weapon()));
            Action[] uses =
            {
                () => rig.Write(),
                () => rig.Set("straighten", 0),
                () => Setup.Misfit(rig, 0, def.Character, def.Weapons[0].Gun),
                () => new AimSolver(skeleton, rig).Dispose(),
                () => new GazeSolver(skeleton, rig).Dispose(),
                () => new LimbSolver(skeleton, CoordinateSpace.Gltf, rig.Rig.Arms[0]).Dispose(),
                () => new Shooter(shooterDef).Dispose(),
                () => new Outfit(def).Dispose(),
            };
            Spoil(() => ref rig.Rig, uses);
            Spoil(() => ref rig.Mounts[0].Def, uses);
        }

        public static void InAGunsReadingOrHints()
        {
            SetupInput person = Figure.Person(hasGun: false), rifle = Figure.Rifle();
            GunModel[] gun = { Setup.ReadGun(rifle)[0].Gun };
            var hints = new AttachDef[1];
            Spoil(() => ref gun[0], () => Setup.HoldGun(person, gun[0]));
            Spoil(() => ref hints[0], () => Setup.HoldGun(person, gun[0], hints[0]));
            Spoil(() => ref hints[0], () => Setup.ReadGun(rifle, hints[0]));
        }

        public static void InAnInputOrAState()
        {
            using var outfit = new Outfit(Figure.Armed("rifle", "sniper"));
            using AimSolver solver = Figure.Solver(Figure.Person());
            var player = new ShooterInstance(outfit.Shooter);
            var aim = new AimInstance(solver);
            (player.Input.Gun.Trigger, player.Input.Gun.Ads, aim.Input.Sights) = (true, true, 1);
            player.Update(1);
            Shot[] shot = { player.Events.Last(each => each.Type == GunEventType.Shot).Shot };
            ShooterResult[] result = { player.Result };
            Action[] uses =
                { () => player.Update(0.2), () => player.TryWriteSnapshot(new byte[Constants.SnapshotSize]) };
            Spoil(() => ref player.Input, uses);
            Spoil(() => ref player.State, uses);
            Spoil(() => ref aim.Input, () => aim.Update(0.2));
            Spoil(() => ref shot[0], () => player.PelletDirection(shot[0], 0));
            Spoil(() => ref shot[0], () => player.Events.Judge(new Claim(shot[0])));
            Spoil(() => ref result[0], () => outfit.GunInHand(result[0]));
        }

        public static void InTheStateOfALargerLoadout()
        {
            using var large = new Outfit(Figure.Armed(Enumerable.Repeat("rifle", Constants.MaxWeapons).ToArray()));
            using var small = new Outfit(Figure.Armed("pistol"));
            var source = new ShooterInstance(large.Shooter);
            var onlooker = new ProxyInstance(large.Shooter);
            byte[] snapshot = new byte[Constants.SnapshotSize];
            for (int frame = 0; frame < 100; frame++)
            {
                source.Input.Gun = new GunInput { Weapon = 7 - frame / 50, Trigger = true, Ads = true };
                source.Input.Gun.Reload = frame == 30;
                source.Update(0.05);
                source.TryWriteSnapshot(snapshot);
                onlooker.Receive(snapshot);
                onlooker.Update(0.05);
                new ProxyInstance(small.Shooter) { State = onlooker.State }.Update(0.05);
                var heir = new ShooterInstance(small.Shooter) { State = source.State };
                Assert.True(
                    heir.Update(0.05).Gun.Weapon < 1 && heir.TryWriteSnapshot(snapshot), "a weapon that it has");
            }
        }

        private static void Spoil<T>(Place<T> place, params Action[] uses)
            where T : unmanaged
        {
            T sound = place();
            int[] offsets = OffsetsOfNumbers(typeof(T)).ToArray();
            Assert.True(offsets.Length > 0, $"numbers in {typeof(T).Name}");
            var trials = from offset in offsets from value in WildValues from use in uses select (offset, value, use);
            foreach ((int offset, int value, Action use) in trials)
            {
                Span<byte> bytes = MemoryMarshal.AsBytes(MemoryMarshal.CreateSpan(ref place(), 1));
                BitConverter.TryWriteBytes(bytes[offset..], value);
                try
                {
                    use();
                }
                catch (Exception refusal) when (refusal is BoresightException or ArgumentException)
                {
                    Assert.True(refusal.Message.Length > 0, "a reason");
                }
                place() = sound;
            }
        }

        /// <summary>Of an array of structs, it takes the first.</summary>
        private static IEnumerable<int> OffsetsOfNumbers(Type type)
        {
            if (type == typeof(int) || type.IsEnum)
            {
                return new int[1];
            }
            return type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)
                .Where(field => !type.IsPrimitive && (field.IsPublic || field.Name == "_first"))
                .SelectMany(
                    field => OffsetsOfNumbers(field.FieldType),
                    (field, within) => (int)Marshal.OffsetOf(type, field.Name) + within);
        }
    }
}
