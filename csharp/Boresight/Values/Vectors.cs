using System.Numerics;

namespace Boresight
{
    public partial struct Vec3
    {
        /// <summary>The same three numbers.</summary>
        public static implicit operator Vec3(Vector3 vector) => new(vector.X, vector.Y, vector.Z);

        /// <summary>The same three numbers.</summary>
        public static implicit operator Vector3(Vec3 vector) => new(vector.X, vector.Y, vector.Z);
    }

    public partial struct Quat
    {
        /// <summary>No rotation.</summary>
        public static Quat Identity => new(0, 0, 0, 1);

        /// <summary>The same four numbers.</summary>
        public static implicit operator Quat(Quaternion turn) => new(turn.X, turn.Y, turn.Z, turn.W);

        /// <summary>The same four numbers.</summary>
        public static implicit operator Quaternion(Quat turn) => new(turn.X, turn.Y, turn.Z, turn.W);
    }

    public partial struct JointTransform
    {
        /// <summary>With no rotation, and a scale of 1.</summary>
        public JointTransform(Vec3 translation)
            : this(translation, Quat.Identity, new Vec3(1, 1, 1))
        {
        }

        /// <summary>Leaves a joint where its parent is. <c>default</c> would have a scale of 0.</summary>
        public static JointTransform Identity => new(default);
    }

    public partial struct AffineMatrix
    {
        /// <summary>
        /// For <see cref="Vector3.Transform(Vector3, Matrix4x4)"/>, with the origin as its fourth row.
        /// </summary>
        public static implicit operator Matrix4x4(AffineMatrix matrix) => new(
            matrix.X.X, matrix.X.Y, matrix.X.Z, 0,
            matrix.Y.X, matrix.Y.Y, matrix.Y.Z, 0,
            matrix.Z.X, matrix.Z.Y, matrix.Z.Z, 0,
            matrix.Origin.X, matrix.Origin.Y, matrix.Origin.Z, 1);

        /// <summary>Drops the fourth column.</summary>
        public static explicit operator AffineMatrix(Matrix4x4 matrix) => new(
            new Vec3(matrix.M11, matrix.M12, matrix.M13),
            new Vec3(matrix.M21, matrix.M22, matrix.M23),
            new Vec3(matrix.M31, matrix.M32, matrix.M33),
            matrix.Translation);
    }
}
