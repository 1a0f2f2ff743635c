using System;
using System.Collections.Generic;
using System.Linq;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>A hierarchy of joints. They may come in any order, so keep the engine's indices.</summary>
    public sealed unsafe class Skeleton : NativeObject
    {
        private readonly JointTransform[] _restPose;

        /// <summary>Copies one entry of each list for every joint.</summary>
        /// <param name="parents">Each joint's parent, or -1 for a root.</param>
        /// <param name="restPose">Each joint's transform relative to its parent.</param>
        /// <param name="names">Optional, as is each name. Set-up does better with them.</param>
        public Skeleton(
            ReadOnlySpan<int> parents, ReadOnlySpan<JointTransform> restPose, IEnumerable<string?>? names = null)
        {
            string?[] jointNames = names?.ToArray() ?? new string?[parents.Length];
            Require.Length(restPose.Length, parents.Length, nameof(restPose));
            Require.Length(jointNames.Length, parents.Length, nameof(names));
            using var arena = new Arena();
            NativeSkeletonDef def = NativeSkeletonDef.Default;
            def.JointCount = parents.Length;
            def.Parents = arena.CopyAll(parents);
            def.RestPose = arena.CopyAll(restPose);
            def.Names = arena.Texts(jointNames);
            IntPtr skeleton = arena.Check(Native.bore_skeleton_create(&def, arena.Error));
            Handle.Own(skeleton, Native.bore_skeleton_destroy);
            _restPose =
                new ReadOnlySpan<JointTransform>(Native.bore_skeleton_rest_pose(skeleton), parents.Length).ToArray();
        }

        /// <summary>The length of each of its poses.</summary>
        public int JointCount => _restPose.Length;

        /// <summary>Each joint's transform relative to its parent.</summary>
        public ReadOnlySpan<JointTransform> RestPose => _restPose;

        /// <summary>-1 for a root.</summary>
        public int ParentOf(int joint)
        {
            using Lease self = Handle.Lease();
            return Native.bore_skeleton_parent(self.Pointer, Require.Index(joint, JointCount, nameof(joint)));
        }

        /// <summary>Empty where it has none.</summary>
        public string NameOf(int joint)
        {
            Require.Index(joint, JointCount, nameof(joint));
            using Lease self = Handle.Lease();
            return Utf8.Read(Native.bore_skeleton_name(self.Pointer, joint)) ?? "";
        }

        /// <summary>The index of the joint that a name or path stands for. It throws for none, or several.</summary>
        public int Find(string name)
        {
            using var arena = new Arena();
            int joint = Native.bore_skeleton_find(
                arena.Use(this), arena.Text(Require.NotNull(name, nameof(name))), arena.Error);
            arena.Check(joint != Constants.NoJoint);
            return joint;
        }

        /// <summary>Fills <paramref name="matrices"/> with each joint's transform to model space.</summary>
        public void ToModel(ReadOnlySpan<JointTransform> pose, Span<AffineMatrix> matrices)
        {
            Require.Room(pose.Length, JointCount, nameof(pose));
            Require.Room(matrices.Length, JointCount, nameof(matrices));
            using Lease self = Handle.Lease();
            fixed (JointTransform* locals = pose)
            fixed (AffineMatrix* toModel = matrices)
            {
                Native.bore_skeleton_to_model(self.Pointer, locals, toModel);
            }
        }
    }
}
