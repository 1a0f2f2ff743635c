using System;
using System.Linq;
using System.Text.RegularExpressions;

namespace Boresight.Tests.Scene
{
    internal enum RoleName
    {
        Soldier,
        Viewmodel,
        Mutant,
        Recruit,
        Veteran,
        Duellist,
    }

    /// <summary>What the actors of one role share, as tests/determinism/cast.c makes it.</summary>
    internal sealed class Role : IDisposable
    {
        public const int WeaponCount = 5;
        private const int BuiltInCount = 3;

        /// <summary>The JSON in that file: its two rigs, then its two weapons.</summary>
        private static readonly string[] Texts = Regex
            .Matches(Resources.Text("cast.c"), @"TEXT\((\{.*?\})\)", RegexOptions.Singleline)
            .Select(match => match.Groups[1].Value)
            .ToArray();

        public Role(RoleName name)
        {
            Space = name == RoleName.Recruit ? CoordinateSpace.Unreal : CoordinateSpace.Gltf;
            using Skeleton skeleton = MakeSkeleton(name);
            RigFile rig = name == RoleName.Recruit ? HandOverRifle(skeleton) : ReadRig(name);
            int mount = name == RoleName.Duellist ? 1 : 0;
            Locomotion = Clips.Locomotion(skeleton);
            Shooter = MakeShooter(skeleton, rig, mount);
            rig.Rig.Lock = LockMode.Hold;
            HeldLock = new AimSolver(skeleton, rig, mount);
            Chain = new ChainSolver(skeleton, new ChainDef
            {
                Links = { new LinkDef("neck", 0.4f, 30), new LinkDef("head", 1, 80) },
                Effector = "head",
                EffectorPosition = new Vec3(0, 0.06f, 0.08f),
                HalfLifeS = 0.05f,
            });
            Leg = new LimbSolver(skeleton, Space, ArmDef.Of("thigh.r", "shin.r", "foot.r"));
        }

        public CoordinateSpace Space { get; }
        public Clip Locomotion { get; }
        public Shooter Shooter { get; }
        public AimSolver HeldLock { get; }
        public ChainSolver Chain { get; }
        public LimbSolver Leg { get; }

        public void Dispose() =>
            Array.ForEach(new IDisposable[] { Locomotion, Shooter, HeldLock, Chain, Leg }, part => part.Dispose());

        private static RigFile ReadRig(RoleName name)
        {
            if (name is RoleName.Veteran or RoleName.Duellist)
            {
                return RigFile.Read(Texts[1]);
            }
            RigFile file = RigFile.Read(Texts[0]);
            ref RigDef rig = ref file.Rig;
            ref var mount = ref file.Mounts[0].Def;
            if (name == RoleName.Viewmodel)
            {
                rig.Viewmodel.Enabled = true;
                rig.Eye = new EyeDef { Position = new Vec3(-0.04f, 1.64f, 0.08f) };
                mount.PoseOverride.Weight = 0.9f;
                mount.PoseOverride.Position = new Vec3(-0.15f, 1.5f, 0.75f);
                mount.Sights.EyeReliefM = 0.2f;
                return file;
            }
            AddBodyShapes(ref rig.Clearance);
            if (name == RoleName.Mutant)
            {
                rig.Body.MeasureFrom = TurnOrigin.Facing;
                rig.Tracking.MaxYawDeg = 180;
                rig.Arms[1].FullReach = FullReach.Stretch;
                rig.Mask.ModelSpace = false;
                rig.Reach.Enabled = false;
                mount.Pivot.Clamp = ClampShape.Cone;
                mount.Pivot.ConeDeg = 60;
                mount.Sights.Converge = true;
            }
            return file;
        }

        private static void AddBodyShapes(ref ClearanceDef clearance)
        {
            clearance.Weight = 1;
            clearance.MaxPushM = 0.15f;
            Vec3[] points = { new(-0.3f, 0, 0), new(0.1f, 0, 0.1f), new(-0.1f, 0.3f, 0.05f), new(0, 0.1f, -0.2f) };
            for (int type = 0; type <= (int)ShapeType.Hull; type++)
            {
                ref ShapeDef shape = ref clearance.Shapes[clearance.ShapeCount++];
                shape = new ShapeDef
                {
                    Type = (ShapeType)type,
                    Joint = "chest",
                    Position = new Vec3(Dice.Pick(1, type, -150, 0), Dice.Pick(2, type, 0, 200), 0),
                    End = new Vec3(0.1f, 0.2f, 0),
                    Radius = 0.09f,
                    EndRadius = 0.11f,
                    HalfSize = new Vec3(0.1f, 0.08f, 0.07f),
                    Rotation = Clips.SomeTurn(3, 0, 500),
                };
                foreach (Vec3 point in points)
                {
                    shape.Points[shape.PointCount++] = point;
                }
            }
        }

        private static Shooter MakeShooter(Skeleton skeleton, RigFile rig, int mount)
        {
            var def = new ShooterDef(CoordinateSpace.Gltf) { Skeleton = skeleton, RigFile = rig };
            for (int i = 0; i < WeaponCount; i++)
            {
                Weapon weapon = i < BuiltInCount ? Weapon.BuiltIn(Weapon.BuiltInNames[i]) : Weapon.Read(Texts[i - 1]);
                def.Weapons.Add(new ShooterWeapon(weapon) { Mount = mount });
            }
            foreach (Clip clip in Clips.ForSlots(skeleton))
            {
                def.Clips.Add(clip);
            }
            def.Camera.AbsorbPullDown = true;
            def.Camera.FreeYawDeg = 6;
            def.Camera.Boom.OffsetM = rig.Rig.Viewmodel.Enabled ? default : new Offset(-2, 0.5f, 0.1f);
            return new Shooter(def);
        }

        private Skeleton MakeSkeleton(RoleName name)
        {
            int[] parents = Figure.Parents();
            JointTransform[] rest = Figure.RestPose(Space);
            if (name == RoleName.Mutant)
            {
                parents[Figure.Gun] = Figure.Chest;
                rest[Figure.Gun].Translation = new Vec3(-0.12f, 0.12f, 0.28f);
                rest[Figure.Hips].Scale = new Vec3(-1.1f, 1.1f, 1.1f);
                rest[Figure.Spine].Scale.Y = 1.02f;
            }
            return new Skeleton(parents, rest, Figure.Names(hasGun: name != RoleName.Recruit));
        }

        private RigFile HandOverRifle(Skeleton skeleton) =>
            Setup.HoldGun(new SetupInput(skeleton, Space), Setup.ReadGun(Figure.Rifle())[0].Gun).RigFile;
    }
}
