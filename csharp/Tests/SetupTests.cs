using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;

namespace Boresight.Tests
{
    internal static class SetupTests
    {
        public static void ASkeletonFindsItsJoints()
        {
            using Skeleton skeleton = Figure.Person().Skeleton;
            Assert.Equal(Figure.RightHand, skeleton.Find("Hand_R"));
            Assert.Equal(("gun", Figure.RightHand), (skeleton.NameOf(Figure.Gun), skeleton.ParentOf(Figure.Gun)));
            Assert.Throws<BoresightException>("hand.r", () => skeleton.Find("hnad.r"));
        }

        public static void APresetHasItsReasonAndEvidence()
        {
            Preset best = Setup.Propose(Figure.Person())[0];
            Assert.Equal("gun", best.RigFile.Mounts.Single().Def.Muzzle.Joint.Name);
            Assert.Equal(2, best.RigFile.Rig.ArmCount);
            Assert.Contains("gun", best.Reason);
            Assert.Equal(Certainty.Sure, best.Evidence.Single(conclusion => conclusion.Topic == Topic.Arms).Certainty);
        }

        public static void AHumanoidMapOutranksNames()
        {
            CoordinateSpace space = CoordinateSpace.Gltf;
            string[] swapped = Array.ConvertAll(
                Figure.Names(), name => name.Replace(".r", ".R").Replace(".l", ".r").Replace(".R", ".l"));
            var person = new SetupInput(new Skeleton(Figure.Parents(), Figure.RestPose(space), swapped), space)
            {
                Humanoid =
                {
                    ["rightUpperArm"] = 7, ["rightLowerArm"] = 8, ["rightHand"] = 10,
                    ["leftUpperArm"] = 13, ["leftLowerArm"] = 14, ["leftHand"] = 16,
                },
            };
            RigFile file = Setup.Propose(person)[0].RigFile;
            int right = file.Rig.Arms[0].Name == "right" ? 0 : 1;
            Assert.Equal(Figure.RightHand, person.Skeleton.Find(file.Rig.Arms[right].Hand.Name));
        }

        public static void ASkinnedGunHasItsMuzzleAtTheEndOfItsBarrel()
        {
            SetupInput person = Figure.Person();
            foreach (MeshData part in Figure.RifleMeshes())
            {
                const int VertexCount = 8;
                part.Joint = Constants.NoJoint;
                part.SkinJoints = new[] { Figure.Hips, Figure.Gun };
                part.InverseBinds = new[] { default, (AffineMatrix)Matrix4x4.CreateTranslation(0, 0.06f, -0.3f) };
                part.Influences =
                    Enumerable.Repeat(new ushort[] { 1, 0, 0, 0 }, VertexCount).SelectMany(each => each).ToArray();
                part.Weights =
                    Enumerable.Repeat(new float[] { 1, 0, 0, 0 }, VertexCount).SelectMany(each => each).ToArray();
                person.Meshes.Add(part);
            }
            MuzzleDef muzzle = Setup.Propose(person)[0].RigFile.Mounts[0].Def.Muzzle;
            Assert.Below(0.002, Vector3.Distance(new Vector3(0, 0.06f, 0.6f), muzzle.Position));
        }

        public static void ASeparateGunIsReadWithItsHints()
        {
            GunReading best = Setup.ReadGun(Figure.Rifle())[0];
            Assert.Equal(GunStyle.LongGun, best.Gun.Style);
            Assert.Below(0.002, Vector3.Distance(new Vector3(1, 0.2f, 0.3f), best.Gun.Muzzle.Position));
            Assert.True(best.Evidence.ToArray().Any(conclusion => conclusion.Topic == Topic.Direction), "evidence");

            SetupInput person = Figure.Person(hasGun: false);
            Mount mount = Setup.HoldGun(person, best.Gun, new AttachDef { LeftHanded = true }).RigFile.Mounts[0];
            Assert.True(mount.TryGetAttachment(person.Skeleton, out int joint, out _), "an attachment");
            Assert.Equal("hand.l", person.Skeleton.NameOf(joint));
        }

        public static void AClipSamplesAndIsChosenByItsName()
        {
            SetupInput person = Figure.Person();
            using Clip walk = Figure.Rise("Walk", person.Skeleton), aim = Figure.Rise("Rifle Aim", person.Skeleton);
            JointTransform[] pose = person.Skeleton.RestPose.ToArray();
            walk.Sample(0.5, pose);
            Assert.Below(1e-6, Math.Abs(pose[Figure.Hips].Translation.Y - 1));
            Assert.Equal(("Walk", 1.0), (walk.Name, walk.DurationS));
            Assert.Equal(aim, Setup.ChooseClip(person, new[] { walk, aim }));
            Assert.Equal(null, Setup.ChooseClip(person, Array.Empty<Clip>()));
        }

        public static void AClipFromAnotherFilePlaysOnTheCharacter()
        {
            using Skeleton source = Figure.Person().Skeleton;
            using var character = new Skeleton(
                Figure.Parents().Append(0).ToArray(),
                source.RestPose.ToArray().Append(JointTransform.Identity).ToArray(),
                Figure.Names().Append("cape"));
            using Clip theirs = Figure.Rise("mixamo.com", source);
            using Clip ours = Clip.Retarget(new[] { theirs }, source, character, "Jump.fbx").Single();
            JointTransform[] pose = character.RestPose.ToArray();
            ours.Sample(1, pose);
            Assert.Equal(("Jump", character.JointCount), (ours.Name, ours.JointCount));
            Assert.Below(1e-5, Math.Abs(pose[Figure.Hips].Translation.Y - 1.05));
        }

        public static void AnOutfitSharesOneGunAndSkipsSetUpWithItsRig()
        {
            using var first = new Outfit(Figure.Armed("rifle", "sniper"));
            Assert.Sequence(first.Holds.Select(hold => (hold.Gun, hold.Mount)), (0, 0), (0, 0));
            Assert.Equal(Figure.RightHand, first.Holds[1].AttachJoint);
            Assert.True(first.Holds[0].StanceHasArms && first.Holds[0].Presets.Count > 0, "a made stance");

            OutfitDef def = Figure.Armed("rifle", "sniper");
            def.RigFile = RigFile.Read(first.RigFile.Write());
            using var second = new Outfit(def);
            Assert.Equal((null, 0), (second.Misfit, second.Holds[0].Presets.Count));
            ShooterInstance one = new(first.Shooter), other = new(second.Shooter);
            one.Update(1);
            Assert.Equal(0, second.GunInHand(other.Update(1)));
            Assert.SameBits(one.Pose, other.Pose);
        }

        public static void ARigKnowsItsOwnCharacter()
        {
            RigFile rig = Setup.Propose(Figure.Person())[0].RigFile;
            JointTransform[] longer = Figure.RestPose(CoordinateSpace.Gltf);
            longer[Figure.LeftElbow].Translation.Z *= 2;
            var other = new SetupInput(new Skeleton(Figure.Parents(), longer, Figure.Names()), CoordinateSpace.Gltf);
            Assert.Equal(null, Setup.Misfit(rig, 0, Figure.Person()));
            Assert.Contains("forearm.l", Setup.Misfit(rig, 0, other));
        }

        public static void AnOutfitWarnsAndCanStopAtItsRig()
        {
            OutfitDef def = Figure.Armed("rifle");
            def.Weapons[0].Weapon!.Set("animation.slots.fire.clip", "Bang");
            var warnings = new List<string>();
            new Outfit(def, warnings.Add).Dispose();
            Assert.Contains("Bang", string.Join("\n", warnings));

            def.WithoutShooter = true;
            using var outfit = new Outfit(def);
            Assert.Equal(1, outfit.RigFile.Mounts.Count);
            Assert.Throws<InvalidOperationException>("WithoutShooter", () => outfit.Shooter);
        }
    }
}
