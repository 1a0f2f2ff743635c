using Boresight.Interop;

namespace Boresight
{
    public unsafe partial struct ZoomResult
    {
        /// <summary><see cref="FovDeg"/> as the vertical angle that most engines' cameras take.</summary>
        public readonly float VerticalFovDeg => Native.bore_fov_vertical(FovDeg);

        /// <summary>The same for <see cref="ViewmodelFovDeg"/>.</summary>
        public readonly float ViewmodelVerticalFovDeg => Native.bore_fov_vertical(ViewmodelFovDeg);

        /// <summary>
        /// What to apply to the posed arms and weapon before they are drawn, in the camera's coordinates.
        /// </summary>
        public readonly AffineMatrix ViewmodelMatrix(Frame camera, ViewmodelPass pass)
        {
            ZoomResult self = this;
            AffineMatrix matrix;
            Native.bore_viewmodel_matrix(&matrix, &self, &camera, pass);
            return matrix;
        }

        /// <summary>
        /// The place in the world that covers a point of the viewmodel on the screen, as for a tracer.
        /// </summary>
        public readonly Vec3 ViewmodelToWorld(Frame camera, Vec3 point)
        {
            ZoomResult self = this;
            Vec3 place;
            Native.bore_viewmodel_to_world(&place, &self, &camera, &point);
            return place;
        }
    }
}
