using Boresight.Interop;

namespace Boresight
{
    public unsafe partial struct Frame
    {
        /// <summary>At a position, facing the space's forward axis and then turned.</summary>
        public static Frame At(CoordinateSpace space, Vec3 position, Angles turnDeg = default)
        {
            space.Checked();
            Frame frame;
            Native.bore_frame_at(&frame, &space, &position, &turnDeg);
            return frame;
        }

        /// <summary>This frame turned about its own axes, at the same position.</summary>
        public readonly Frame Turned(CoordinateSpace space, Angles turnDeg)
        {
            space.Checked();
            Frame self = this, turned;
            Native.bore_frame_turn(&turned, &space, &self, &turnDeg);
            return turned;
        }

        /// <summary>
        /// A vector along this frame's (forward, right, up), such as a pellet, in the space's own axes.
        /// </summary>
        public readonly Vec3 ToModel(CoordinateSpace space, Offset offset)
        {
            space.Checked();
            Frame self = this;
            Vec3 vector;
            Native.bore_frame_to_model(&vector, &space, &self, &offset);
            return vector;
        }

        /// <summary>The reverse of <see cref="ToModel"/>.</summary>
        public readonly Offset FromModel(CoordinateSpace space, Vec3 vector)
        {
            space.Checked();
            Frame self = this;
            Offset offset;
            Native.bore_frame_from_model(&offset, &space, &self, &vector);
            return offset;
        }
    }
}
