using System;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// A character or a separate gun, for set-up to look at. With meshes it finds the barrel, sights and body.
    /// </summary>
    public sealed unsafe class SetupInput
    {
        /// <summary>With no meshes yet.</summary>
        /// <param name="skeleton">A gun needs one too, even of one joint.</param>
        /// <param name="space">
        /// The engine's. Set-up corrects the facing and the unit where a character plainly differs.
        /// </param>
        public SetupInput(Skeleton skeleton, CoordinateSpace space)
        {
            Skeleton = Require.NotNull(skeleton, nameof(skeleton));
            Space = space.Checked();
        }

        /// <summary>Its joints, with a gun's nodes among them where it holds one.</summary>
        public Skeleton Skeleton { get; }

        /// <summary>The engine's axes and unit.</summary>
        public CoordinateSpace Space { get; }

        /// <summary>Optional, for an outfit's messages.</summary>
        public string? Name { get; set; }

        /// <summary>Those that are shown.</summary>
        public IList<MeshData> Meshes { get; } = new List<MeshData>();

        /// <summary>Set-up looks at a moment of it at which the weapon is raised. An outfit chooses its own.</summary>
        public Clip? Clip { get; set; }

        /// <summary>Or at this pose, where there is no clip; with neither, at the rest pose.</summary>
        public ReadOnlyMemory<JointTransform> PreviewPose { get; set; }

        /// <summary>
        /// Joints by their roles as VRM names them, such as "rightUpperArm". It outranks their names.
        /// </summary>
        public IDictionary<string, int> Humanoid { get; } = new Dictionary<string, int>();

        /// <summary>Propose this joint's muzzle alone.</summary>
        public string? Muzzle { get; set; }

        /// <summary>The joints that are set invisible, which hides all under them too.</summary>
        public IList<int> HiddenJoints { get; } = new List<int>();

        /// <summary>
        /// The meshes that those hide. Set-up passes over them, unless there is no other gun to be seen.
        /// </summary>
        public IList<MeshData> HiddenMeshes { get; } = new List<MeshData>();

        /// <summary>Take the hidden ones as shown, but for those that are hidden within another.</summary>
        public bool ShowsHidden { get; set; }

        internal NativeSetupInput* Lend(Arena arena)
        {
            NativeSetupInput* input = arena.Copy(NativeSetupInput.Default);
            input->Skeleton = arena.Use(Skeleton);
            input->Space = Space;
            input->Clip = Clip?.Lend(arena, Skeleton) ?? IntPtr.Zero;
            input->Muzzle = Muzzle;
            input->Warnings = arena.Warnings;
            ReadOnlySpan<JointTransform> pose = PreviewPose.Span;
            if (!pose.IsEmpty)
            {
                Require.Length(pose.Length, Skeleton.JointCount, nameof(PreviewPose));
                input->PreviewPose = arena.CopyAll(pose);
            }
            LendMeshes(arena, input);
            LendHumanoid(arena, input);
            return input;
        }

        private void LendMeshes(Arena arena, NativeSetupInput* input)
        {
            MeshData[] shown = Require.Items(Meshes, nameof(Meshes));
            MeshData[] hidden = Require.Items(HiddenMeshes, nameof(HiddenMeshes));
            int[] hiddenJoints = Require.Items(HiddenJoints, nameof(HiddenJoints));
            input->MeshCount = shown.Length;
            input->Meshes = MeshData.LendAll(arena, shown, nameof(Meshes));
            input->HiddenMeshCount = hidden.Length;
            input->HiddenMeshes = MeshData.LendAll(arena, hidden, nameof(HiddenMeshes));
            input->HiddenJointCount = hiddenJoints.Length;
            input->HiddenJoints = arena.CopyAll<int>(hiddenJoints);
            input->ShowsHidden = ShowsHidden;
        }

        private void LendHumanoid(Arena arena, NativeSetupInput* input)
        {
            KeyValuePair<string, int>[] bones = Require.Items(Humanoid, nameof(Humanoid));
            input->Humanoid = arena.Allocate<NativeHumanoidBone>(bones.Length);
            foreach ((string role, int joint) in bones)
            {
                input->Humanoid[input->HumanoidCount++] =
                    new NativeHumanoidBone { Role = arena.Text(role), Joint = joint };
            }
        }
    }
}
