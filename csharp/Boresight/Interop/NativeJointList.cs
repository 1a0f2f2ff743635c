using System;

namespace Boresight.Interop
{
    public unsafe partial struct NativeJointList
    {
        internal delegate void Getter(NativeJointList* list, IntPtr solver);

        internal static int[] Copy(Getter getter, IntPtr solver)
        {
            NativeJointList list;
            getter(&list, solver);
            return new ReadOnlySpan<int>(list.Joints, list.Count).ToArray();
        }
    }
}
