using System;
using System.Numerics;

namespace Boresight.Tests
{
    /// <summary>Judges a pose with System.Numerics, and none of the library's arithmetic.</summary>
    internal static class Geometry
    {
        /// <summary>The library's promise, 0.001 degrees, and as much again for this file's own floats.</summary>
        public const double OnTargetDeg = 0.002;

        public static Matrix4x4 Matrix(JointTransform local) =>
            Matrix4x4.CreateScale(local.Scale) *
            Matrix4x4.CreateFromQuaternion(local.Rotation) *
            Matrix4x4.CreateTranslation(local.Translation);

        public static Matrix4x4 ToModel(ReadOnlySpan<JointTransform> pose, int joint) =>
            joint < 0 ? Matrix4x4.Identity : Matrix(pose[joint]) * ToModel(pose, Figure.Parents()[joint]);

        public static double AngleDeg(Vector3 a, Vector3 b) =>
            Math.Atan2(Vector3.Cross(a, b).Length(), Vector3.Dot(a, b)) * 180 / Math.PI;

        /// <summary>Of a ray that is given in an object's own coordinates.</summary>
        public static double MissDeg(Matrix4x4 toModel, Vector3 origin, Vector3 forward, Vector3 target) =>
            AngleDeg(Vector3.TransformNormal(forward, toModel), target - Vector3.Transform(origin, toModel));

        /// <summary>Of the barrel of <see cref="Figure.Rifle"/>, once it is attached.</summary>
        public static double RifleMissDeg(
            ReadOnlySpan<JointTransform> pose, int joint, JointTransform local, Vector3 target)
        {
            using Skeleton nodes = Figure.Rifle().Skeleton;
            Matrix4x4 toModel = Matrix(nodes.RestPose[0]) * Matrix(local) * ToModel(pose, joint);
            return MissDeg(toModel, new Vector3(0, 0, 0.9f), Vector3.UnitZ, target);
        }
    }
}
