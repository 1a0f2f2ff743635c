using System;
using Boresight.Interop;

namespace Boresight
{
    public unsafe partial struct CoordinateSpace
    {
        /// <summary>Forward +Z, right -X, up +Y, metres.</summary>
        public static CoordinateSpace Gltf
        {
            get { CoordinateSpace space; Native.bore_space_gltf(&space); return space; }
        }

        /// <summary>Forward -Z, right +X, up +Y, metres. Stride's is the same.</summary>
        public static CoordinateSpace Godot
        {
            get { CoordinateSpace space; Native.bore_space_godot(&space); return space; }
        }

        /// <summary>Forward +Z, right +X, up +Y, metres.</summary>
        public static CoordinateSpace Unity
        {
            get { CoordinateSpace space; Native.bore_space_unity(&space); return space; }
        }

        /// <summary>Forward +X, right +Y, up +Z, centimetres.</summary>
        public static CoordinateSpace Unreal
        {
            get { CoordinateSpace space; Native.bore_space_unreal(&space); return space; }
        }

        /// <summary>Turns (forward, right, up) into this space's own axes, at the same length.</summary>
        public readonly Vec3 ToModel(Offset offset)
        {
            CoordinateSpace space = Checked();
            Vec3 vector;
            Native.bore_space_to_model(&vector, &space, &offset);
            return vector;
        }

        /// <summary>The reverse of <see cref="ToModel"/>.</summary>
        public readonly Offset FromModel(Vec3 vector)
        {
            CoordinateSpace space = Checked();
            Offset offset;
            Native.bore_space_from_model(&offset, &space, &vector);
            return offset;
        }

        /// <summary>The library's pure functions can't refuse a space, and would answer nonsense.</summary>
        internal readonly CoordinateSpace Checked()
        {
            const int AllThreeLines = 0b111;
            if ((LineOf(Forward) | LineOf(Right) | LineOf(Up)) != AllThreeLines)
            {
                throw new ArgumentException(
                    $"The space {this} needs three different axes. Use one such as CoordinateSpace.Unity.");
            }
            return this;
        }

        private static int LineOf(Axis axis) => axis switch
        {
            Axis.PositiveX or Axis.NegativeX => 0b001,
            Axis.PositiveY or Axis.NegativeY => 0b010,
            Axis.PositiveZ or Axis.NegativeZ => 0b100,
            _ => 0,
        };
    }
}
