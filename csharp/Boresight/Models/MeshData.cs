using System;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// A mesh as plain arrays, in which set-up finds barrels and bodies. It reads them during its call.
    /// </summary>
    public sealed unsafe class MeshData
    {
        /// <summary>Optional. A telling name helps set-up.</summary>
        public string? Name { get; set; }

        /// <summary>The joint that holds it. A mesh without a skin is in this joint's coordinates.</summary>
        public int Joint { get; set; }

        /// <summary>One for each vertex.</summary>
        public ReadOnlyMemory<Vec3> Positions { get; set; }

        /// <summary>Three for each triangle. There may be none.</summary>
        public ReadOnlyMemory<int> Indices { get; set; }

        /// <summary>Indices into the skeleton; none for a mesh without a skin.</summary>
        public ReadOnlyMemory<int> SkinJoints { get; set; }

        /// <summary>From the mesh's coordinates to each skin joint's.</summary>
        public ReadOnlyMemory<AffineMatrix> InverseBinds { get; set; }

        /// <summary>Four for each vertex of a skin: indices into <see cref="SkinJoints"/>.</summary>
        public ReadOnlyMemory<ushort> Influences { get; set; }

        /// <summary>Four for each vertex of a skin, summing to 1.</summary>
        public ReadOnlyMemory<float> Weights { get; set; }

        internal static NativeMesh* LendAll(Arena arena, MeshData[] meshes, string listName)
        {
            NativeMesh* lent = arena.Allocate<NativeMesh>(meshes.Length);
            for (int i = 0; i < meshes.Length; i++)
            {
                // A copy, whose lengths stay as they were checked.
                lent[i] = ((MeshData)meshes[i].MemberwiseClone()).Lend(arena, $"{listName}[{i}]");
            }
            return lent;
        }

        private NativeMesh Lend(Arena arena, string place)
        {
            if (Indices.Length % 3 != 0)
            {
                throw new ArgumentException(
                    $"{place}.Indices has {Indices.Length} entries, and needs three a triangle.");
            }
            var mesh = new NativeMesh
            {
                Name = arena.Text(Name),
                Joint = Joint,
                VertexCount = Positions.Length,
                Positions = arena.CopyAll(Positions.Span),
                TriangleCount = Indices.Length / 3,
                Indices = (uint*)arena.CopyAll(Indices.Span),
            };
            if (SkinJoints.IsEmpty && InverseBinds.IsEmpty && Influences.IsEmpty && Weights.IsEmpty)
            {
                return mesh;
            }
            long influenceCount = (long)Constants.MeshInfluences * Positions.Length;
            Require.Room(SkinJoints.Length, 1, $"{place}.SkinJoints");
            Require.Length(InverseBinds.Length, SkinJoints.Length, $"{place}.InverseBinds");
            Require.Length(Influences.Length, influenceCount, $"{place}.Influences");
            Require.Length(Weights.Length, influenceCount, $"{place}.Weights");
            mesh.SkinJointCount = SkinJoints.Length;
            mesh.SkinJoints = arena.CopyAll(SkinJoints.Span);
            mesh.InverseBinds = arena.CopyAll(InverseBinds.Span);
            mesh.Influences = arena.CopyAll(Influences.Span);
            mesh.Weights = arena.CopyAll(Weights.Span);
            return mesh;
        }
    }
}
