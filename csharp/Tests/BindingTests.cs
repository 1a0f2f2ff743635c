using System;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.InteropServices;
using Boresight.Interop;

namespace Boresight.Tests
{
    internal static class BindingTests
    {
        private const BindingFlags AllFields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        public static void EveryImportIsInTheLibrary()
        {
            Library.Check();
            MethodInfo[] imports = typeof(Native).GetMethods(BindingFlags.Public | BindingFlags.Static);
            Assert.True(imports.Length > 200, "the whole API");
            Array.ForEach(imports, Marshal.Prelink);
        }

        public static void ThePackageHasTheLibrarysVersion() =>
            Assert.Equal(Library.Version, typeof(Library).Assembly.GetName().Version?.ToString(3));

        public static void EveryStructIsBlittableAndItsFieldsFitTheirPlaces()
        {
            Type[] structs = typeof(Native).Assembly.GetExportedTypes().Where(type => type.IsExplicitLayout).ToArray();
            Assert.True(structs.Length > 100, "the whole API");
            foreach (Type type in structs)
            {
                // Mono pins only what is blittable, and .NET would give a bool or a char another size here.
                GCHandle.Alloc(Activator.CreateInstance(type), GCHandleType.Pinned).Free();
                int end = 0;
                foreach (FieldInfo field in type.GetFields(AllFields))
                {
                    int offset = (int)Marshal.OffsetOf(type, field.Name);
                    Assert.True(offset >= end && offset - end < sizeof(double), $"{type}.{field.Name} to follow on");
                    end = offset + SizeOf(field.FieldType);
                }
                Assert.Equal(Marshal.SizeOf(type), end);
            }
        }

        public static void ASwitchLeavesItsNeighboursAlone()
        {
            var input = new GunInput { Ads = true, Airborne = true };
            input.Trigger = input.Sprint = false;
            Assert.Sequence(
                MemoryMarshal.AsBytes<GunInput>(new[] { input })[..5].ToArray(), new byte[] { 0, 1, 0, 1, 0 });
        }

        public static void AnArrayInAStructChangesInPlaceAndChecksItsIndex()
        {
            var weapon = new Weapon();
            weapon.Def.FireModeCount = 4;
            weapon.Def.FireModes[3].Pellets = 9;
            Assert.Equal("9", weapon.Get("fire_modes[3].pellets"));
            Assert.Throws<ArgumentOutOfRangeException>("4, in an array of 4", () => weapon.Def.FireModes[4]);
            Assert.Throws<ArgumentOutOfRangeException>("-1", () => AimInput.Default.ArmWeights[-1]);
            AimInput input = AimInput.Default;
            Assert.Throws<ArgumentOutOfRangeException>("4", () => input.ArmWeights[4] = 1);
        }

        public static void TextInAStructIsUtf8AndIsNeverCutShort()
        {
            var weapon = new Weapon();
            string longest = new('銃', 21);
            weapon.Def.Name = longest;
            Assert.Equal($"\"{longest}\"", weapon.Get("name"));
            Assert.Throws<ArgumentException>("Name holds 63 bytes", () => weapon.Def.Name = longest + "!");
            Assert.Throws<ArgumentException>("zero character", () => weapon.Def.Name = "a\0b");
            Assert.Equal(longest, weapon.Def.Name);
        }

        public static void SpacesHaveTheirEnginesAxes()
        {
            var offset = new Offset(forward: 1, right: 2, up: 3);
            Assert.Equal(new Vec3(2, 3, 1), CoordinateSpace.Unity.ToModel(offset));
            Assert.Equal(new Vec3(2, 3, -1), CoordinateSpace.Godot.ToModel(offset));
            Assert.Equal(offset, CoordinateSpace.Gltf.FromModel(new Vec3(-2, 3, 1)));
            Assert.Throws<ArgumentException>("three different axes", () => default(CoordinateSpace).ToModel(offset));
        }

        public static void AFrameTurnsToTheRight()
        {
            CoordinateSpace space = CoordinateSpace.Unity;
            Frame frame = Frame.At(space, default, new Angles(45, 0, 0)).Turned(space, new Angles(45, 0, 0));
            Assert.Below(1e-4, Geometry.AngleDeg(Vector3.UnitX, frame.Forward));
            Assert.Below(1e-6, Math.Abs(frame.FromModel(space, Vector3.UnitZ).Right + 1));
        }

        public static void MatricesConvertToThoseOfSystemNumerics()
        {
            using Skeleton skeleton = Figure.Person().Skeleton;
            JointTransform[] pose = skeleton.RestPose.ToArray();
            pose[Figure.Chest].Rotation = Quaternion.CreateFromYawPitchRoll(0.3f, 0.2f, 0.1f);
            var matrices = new AffineMatrix[pose.Length];
            skeleton.ToModel(pose, matrices);
            var point = new Vector3(1, 2, 3);
            Vector3 expected = Vector3.Transform(point, Geometry.ToModel(pose, Figure.Gun));
            Assert.Below(1e-5, Vector3.Distance(expected, Vector3.Transform(point, matrices[Figure.Gun])));
            Assert.Equal(matrices[Figure.Gun], (AffineMatrix)(Matrix4x4)matrices[Figure.Gun]);
        }

        private static int SizeOf(Type type) =>
            type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type.IsEnum ? Enum.GetUnderlyingType(type) : type);
    }
}
