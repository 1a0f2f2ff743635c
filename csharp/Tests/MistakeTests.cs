using System;
using System.Linq;

namespace Boresight.Tests
{
    /// <summary>What would read or write past an array in C, or do nothing in silence, throws.</summary>
    internal static class MistakeTests
    {
        public static void AShortSpanThrows()
        {
            using var outfit = new Outfit(Figure.Armed("rifle"));
            using AimSolver solver = Figure.Solver(Figure.Person());
            Skeleton skeleton = solver.Skeleton;
            using Clip clip = Figure.Rise("Walk", skeleton);
            var player = new ShooterInstance(outfit.Shooter);
            var pose = new JointTransform[28];
            Assert.Throws<ArgumentException>("pose has 28 entries, and needs at least 29", () => clip.Sample(0, pose));
            Assert.Throws<ArgumentException>("pose", () => skeleton.ToModel(pose, new AffineMatrix[29]));
            Assert.Throws<ArgumentException>("matrices", () => skeleton.ToModel(skeleton.RestPose, default));
            Assert.Throws<ArgumentException>("other", () => Poses.Blend(player.Animated, pose, 1));
            Assert.Throws<ArgumentException>("restPose", () => new Skeleton(Figure.Parents(), pose));
            Assert.Throws<ArgumentException>("names", () =>
                new Skeleton(Figure.Parents(), skeleton.RestPose, Figure.Names().Skip(1)));
            Assert.Throws<ArgumentException>("values", () =>
                new Track(0, Channel.Rotation, new float[2], new float[6]));
            Assert.Throws<ArgumentException>("needs 18", () =>
                new Track(0, Channel.Scale, new float[2], new float[6], Interpolation.Cubic));
            Assert.Throws<ArgumentException>("PreviewPose", () =>
                Setup.Propose(new SetupInput(skeleton, CoordinateSpace.Gltf) { PreviewPose = pose }));
            Assert.Throws<ArgumentException>("bytes", () => player.TryWriteSnapshot(new byte[31]));
            Assert.Throws<ArgumentException>("bytes", () => player.SaveState(new byte[GunInstance.SavedStateSize]));
            Assert.Throws<ArgumentException>("bytes", () => new GunInstance(outfit.Shooter.Gun).SaveState(default));
            Assert.Throws<ArgumentException>("bytes", () => new AimInstance(solver).SaveState(default));
        }

        public static void AMeshWhoseArraysDisagreeIsNamed()
        {
            static void Read(Action<MeshData> spoil)
            {
                SetupInput rifle = Figure.Rifle();
                spoil(rifle.Meshes[2]);
                Setup.ReadGun(rifle);
            }

            Assert.Throws<ArgumentException>("Meshes[2].Indices", () => Read(mesh => mesh.Indices = new int[4]));
            Assert.Throws<BoresightException>("meshes[2] has an index", () =>
                Read(mesh => mesh.Indices = new[] { 0, 1, -1 }));
            Assert.Throws<BoresightException>("meshes[2] is held", () => Read(mesh => mesh.Joint = 1));
            Assert.Throws<ArgumentException>("Meshes[2].SkinJoints", () => Read(mesh => mesh.Weights = new float[32]));
            Assert.Throws<ArgumentException>("Meshes[2].InverseBinds", () =>
                Read(mesh => mesh.SkinJoints = new int[1]));
            Assert.Throws<ArgumentException>("Meshes[2].Weights", () => Read(mesh =>
                (mesh.SkinJoints, mesh.InverseBinds, mesh.Influences) =
                    (new int[1], new AffineMatrix[1], new ushort[32])));
        }

        public static void AnIndexOutOfRangeThrows()
        {
            SetupInput person = Figure.Person();
            RigFile rig = Setup.Propose(person)[0].RigFile;
            using var gun = new Gun(new Weapon());
            Assert.Throws<ArgumentOutOfRangeException>("joint is 29, and there are 29", () =>
                person.Skeleton.NameOf(29));
            Assert.Throws<ArgumentOutOfRangeException>("joint", () => person.Skeleton.ParentOf(-1));
            Assert.Throws<ArgumentOutOfRangeException>("mount", () => new AimSolver(person.Skeleton, rig, mount: 1));
            Assert.Throws<ArgumentOutOfRangeException>("weapon", () => gun.CopyWeapon(1));
            Assert.Throws<ArgumentOutOfRangeException>("slot", () => new GunInstance(gun).PickUp(1));
            Assert.Throws<ArgumentOutOfRangeException>("pellet", () => gun.Pellet(default, 0));
            Assert.Throws<BoresightException>("29", () =>
                new Clip("", person.Skeleton, new[] { new Track(29, Channel.Scale, new float[1], new float[3]) }));
            Assert.Throws<BoresightException>("no mount", () => new Shooter(new ShooterDef(person.Space)
            {
                Skeleton = person.Skeleton,
                RigFile = rig,
                Weapons = { new(new Weapon()) { Mount = 5 } },
            }));
        }

        public static void AListThatIsTooLongOrHasAHoleThrows()
        {
            Assert.Throws<ArgumentException>("Weapons has 9 entries, and may have 8", () =>
                new Outfit(Figure.Armed(Enumerable.Repeat("rifle", 9).ToArray())));
            Assert.Throws<BoresightException>("8", () => new Gun(Enumerable.Repeat(new Weapon(), 9)));
            Assert.Throws<BoresightException>("weapon", () => new Gun());
            Assert.Throws<ArgumentException>("weapons[1] is null", () => new Gun(new Weapon(), null!));
            Assert.Throws<ArgumentException>("instances[0] is null", () =>
                AimInstance.UpdateBatch(new AimInstance[1], 0));
            Assert.Throws<ArgumentNullException>("solver", () => new AimInstance(null!));
        }

        public static void AClipForAnotherSkeletonThrows()
        {
            SetupInput rifle = Figure.Rifle();
            rifle.Clip = Figure.Rise("Aim", Figure.Person().Skeleton);
            const string Words = "\"Aim\" is for 29 joints, and the skeleton has 1";
            Assert.Throws<ArgumentException>(Words, () => Setup.Propose(rifle));
            Assert.Throws<ArgumentException>(Words, () => new Shooter(new ShooterDef(rifle.Space)
            {
                Skeleton = rifle.Skeleton,
                Weapons = { new(new Weapon()) },
                Clips = { rifle.Clip },
            }));
        }

        public static void AZeroedStructSaysWhereToStartFrom()
        {
            using var outfit = new Outfit(Figure.Armed("rifle"));
            using AimSolver solver = Figure.Solver(Figure.Person());
            var aim = new AimInstance(solver) { Input = new AimInput { Target = new Vec3(0, 1, 5), Weight = 1 } };
            Assert.Throws<InvalidOperationException>("AimInput.Default", () => aim.Update(0));
            Assert.Throws<InvalidOperationException>("ShooterInput.Default", () =>
                new ShooterInstance(outfit.Shooter) { Input = default }.Update(0));
            Assert.Throws<InvalidOperationException>("ProxyInput.Default", () =>
                new ProxyInstance(outfit.Shooter) { Input = default }.Update(0));
            Assert.Throws<InvalidOperationException>("Reset", () =>
                new ShooterInstance(outfit.Shooter) { State = default }.Update(0));
            Assert.Throws<InvalidOperationException>("Reset", () =>
                new GunInstance(outfit.Shooter.Gun) { State = default }.Update(0));
            Assert.Throws<InvalidOperationException>("no update", () =>
                new ShooterInstance(outfit.Shooter).Events.Judge(default));
            Assert.Throws<InvalidOperationException>("no events", () => default(GunEvents.Enumerator).MoveNext());
            Assert.Throws<BoresightException>("weapons[0]", () => new Gun(new Weapon(default(WeaponDef))));
            Assert.Throws<BoresightException>("space", () =>
                new AimSolver(solver.Skeleton, new RigFile { Rig = default, Mounts = { new Mount() } }));

            aim.Input = AimInput.Default;
            aim.Input.Weight = aim.Input.PoseOverride = aim.Input.Clearance = aim.Input.Straighten = 0;
            aim.Update(0);
            Assert.SameBits(aim.Animated, aim.Pose);
        }

        public static void AZeroedPartSaysWhereToStartFrom()
        {
            using var outfit = new Outfit(Figure.Armed("rifle"));
            ShooterInstance looker = new(outfit.Shooter), zoomer = new(outfit.Shooter);
            looker.Input.Camera = new CameraInput { LookRight = 10 };
            Assert.Throws<InvalidOperationException>("CameraInput.Default", () => looker.Update(0));
            zoomer.Input.Zoom = new ZoomInput { BaseFovDeg = 90 };
            Assert.Throws<InvalidOperationException>("ZoomInput.Default", () => zoomer.Preview(0));

            SetupInput person = Figure.Person();
            using var arm =
                new LimbSolver(person.Skeleton, person.Space, ArmDef.Of("upper_arm.r", "forearm.r", "hand.r"));
            Assert.Throws<InvalidOperationException>("LimbInput.Default", () =>
                new LimbInstance(arm) { Input = new LimbInput { Weight = 1 } }.Update());
            Assert.Throws<ArgumentException>("new LinkDef(joint)", () =>
                new ChainSolver(person.Skeleton, new ChainDef { Links = { new LinkDef { Joint = "head" } } }));
        }

        public static void AShooterWithNoWeaponSaysSo()
        {
            SetupInput person = Figure.Person();
            RigFile rig = Setup.Propose(person)[0].RigFile;
            Assert.Throws<BoresightException>("needs 1 to 8 weapons", () =>
                new Shooter(new ShooterDef(person.Space) { Skeleton = person.Skeleton, RigFile = rig }));
        }

        public static void AnInstanceThatIsInABatchTwiceThrowsAndStillWorks()
        {
            AimSolver solver = Figure.Solver(Figure.Person());
            AimInstance twice = new(solver), once = new(solver);
            Assert.Throws<InvalidOperationException>("twice", () =>
                AimInstance.UpdateBatch(new[] { twice, once, twice }, 0));
            AimInstance.UpdateBatch(new[] { twice, once }, 0);
            solver.Dispose();
            Assert.True(solver.SafeHandle.IsClosed, "no lease to be left");
        }
    }
}
