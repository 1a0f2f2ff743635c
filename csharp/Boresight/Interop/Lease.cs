using System;

namespace Boresight.Interop
{
    /// <summary>
    /// A native object's address, which stays good until this is disposed of, whatever other threads do.
    /// </summary>
    internal readonly struct Lease : IDisposable
    {
        private readonly NativeHandle _handle;

        public Lease(NativeHandle handle)
        {
            _handle = handle;
        }

        public IntPtr Pointer => _handle.DangerousGetHandle();

        public void Dispose() => _handle.DangerousRelease();
    }
}
