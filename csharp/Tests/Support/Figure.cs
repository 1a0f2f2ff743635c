using System.Linq;

namespace Boresight.Tests
{
    /// <summary>The person and the rifle of tests/determinism/cast.c. The person stands with a rifle's hold.</summary>
    internal static class Figure
    {
        public const int Hips = 1, Spine = 2, Chest = 3, Head = 5, RightHand = 10, LeftElbow = 14, Gun = 18;

        /// <summary>From its parent, in centimetres.</summary>
        private static readonly (string Name, int Parent, int Forward, int Right, int Up)[] Bones =
        {
            ("root", -1, 0, 0, 0), ("hips", 0, 0, 0, 95), ("spine", 1, 0, 0, 15), ("chest", 2, 0, 0, 20),
            ("neck", 3, 0, 0, 20), ("head", 4, 2, 0, 8),
            ("clavicle.r", 3, 0, 3, 15), ("upper_arm.r", 6, -4, 14, 0), ("forearm.r", 7, 6, 13, -24),
            ("twist.r", 8, 10, -8, 8), ("hand.r", 8, 20, -17, 16), ("middle_1.r", 10, 8, -1, 1),
            ("clavicle.l", 3, 0, -3, 15), ("upper_arm.l", 12, 4, -14, 0), ("forearm.l", 13, 20, 7, -21),
            ("twist.l", 14, 10, 9, 8), ("hand.l", 14, 20, 19, 16), ("middle_1.l", 16, 8, 1, 1),
            ("gun", 10, 6, -1, 5),
            ("thigh.r", 1, 0, 10, -5), ("shin.r", 19, 3, 0, -42), ("foot.r", 20, -3, 0, -41), ("toe.r", 21, 14, 0, -6),
            ("thigh.l", 1, 0, -10, -5), ("shin.l", 23, 3, 0, -42), ("foot.l", 24, -3, 0, -41), ("toe.l", 25, 14, 0, -6),
            ("eye.r", 5, 7, 3, 6), ("eye.l", 5, 7, -3, 6),
        };

        /// <summary>Along +Z: the stock, receiver, handguard, barrel, grip and trigger guard.</summary>
        private static readonly (Vec3 Low, Vec3 High)[] RifleBoxes =
        {
            (new(-0.02f, -0.085f, 0), new(0.02f, 0.015f, 0.22f)),
            (new(-0.02f, -0.035f, 0.22f), new(0.02f, 0.025f, 0.5f)),
            (new(-0.023f, -0.03f, 0.5f), new(0.023f, 0.02f, 0.72f)),
            (new(-0.009f, -0.009f, 0.72f), new(0.009f, 0.009f, 0.9f)),
            (new(-0.015f, -0.135f, 0.26f), new(0.015f, -0.035f, 0.305f)),
            (new(-0.005f, -0.07f, 0.305f), new(0.005f, -0.066f, 0.39f)),
        };

        private static readonly int[] BoxIndices =
        {
            0, 1, 3, 0, 3, 2, 4, 6, 7, 4, 7, 5, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3,
        };

        public static int[] Parents() => Bones.Select(bone => bone.Parent).ToArray();

        public static string[] Names(bool hasGun = true) =>
            Bones.Select((bone, joint) => joint == Gun && !hasGun ? "socket" : bone.Name).ToArray();

        public static JointTransform[] RestPose(CoordinateSpace space)
        {
            float centimetre = space.UnitsPerMetre / 100;
            return Bones
                .Select(bone => new Offset(bone.Forward * centimetre, bone.Right * centimetre, bone.Up * centimetre))
                .Select(offset => new JointTransform(space.ToModel(offset)))
                .ToArray();
        }

        public static SetupInput Person(CoordinateSpace space, bool hasGun = true) =>
            new(new Skeleton(Parents(), RestPose(space), Names(hasGun)), space);

        public static SetupInput Person(bool hasGun = true) => Person(CoordinateSpace.Gltf, hasGun);

        public static MeshData[] RifleMeshes() => RifleBoxes
            .Select(box => new MeshData { Positions = Corners(box.Low, box.High), Indices = BoxIndices })
            .ToArray();

        /// <summary>As a file of its own. Its node is moved, and turned so that it points along +X.</summary>
        public static SetupInput Rifle()
        {
            var node = new JointTransform(new(0.1f, 0.2f, 0.3f), new(0, 0.70710678f, 0, 0.70710678f), new(1, 1, 1));
            var file = new SetupInput(new Skeleton(stackalloc[] { -1 }, stackalloc[] { node }), CoordinateSpace.Gltf);
            foreach (MeshData mesh in RifleMeshes())
            {
                file.Meshes.Add(mesh);
            }
            return file;
        }

        public static AimSolver Solver(SetupInput person) => new(person.Skeleton, Setup.Propose(person)[0].RigFile);

        public static AimSolver SolverWithRifle(out int joint, out JointTransform local)
        {
            SetupInput person = Person(hasGun: false);
            RigFile rig = Setup.HoldGun(person, Setup.ReadGun(Rifle())[0].Gun).RigFile;
            rig.Mounts[0].TryGetAttachment(person.Skeleton, out joint, out local);
            return new AimSolver(person.Skeleton, rig);
        }

        /// <summary>With a separate rifle, for each of these built-in weapons.</summary>
        public static OutfitDef Armed(params string[] weapons)
        {
            var def = new OutfitDef(Person(hasGun: false));
            SetupInput rifle = Rifle();
            foreach (string name in weapons)
            {
                def.Weapons.Add(new OutfitWeapon(Weapon.BuiltIn(name), rifle));
            }
            return def;
        }

        /// <summary>Lifts the hips by 10 cm over a second.</summary>
        public static Clip Rise(string name, Skeleton skeleton)
        {
            float[] timesS = { 0, 1 }, places = { 0, 0.95f, 0, 0, 1.05f, 0 };
            return new Clip(name, skeleton, new[] { new Track(Hips, Channel.Translation, timesS, places) });
        }

        private static Vec3[] Corners(Vec3 low, Vec3 high) => Enumerable.Range(0, 8)
            .Select(i => new Vec3((i & 1) == 0 ? low.X : high.X, (i & 2) == 0 ? low.Y : high.Y, i < 4 ? low.Z : high.Z))
            .ToArray();
    }
}
