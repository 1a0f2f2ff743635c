using System;
using System.Runtime.InteropServices;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// Something that the library has compiled. It is immutable, so any number of characters and threads may share it.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private NativeObject? _part;

        private protected NativeObject()
        {
            Handle = new NativeHandle(GetType().Name);
        }

        /// <summary>For a function of <see cref="Native"/> that this package doesn't wrap.</summary>
        public SafeHandle SafeHandle => Handle;

        internal NativeHandle Handle { get; }

        /// <summary>
        /// Ends this object's use, and that of its instances. The memory is freed once the calls that are under way
        /// have returned, and the objects that were made from it have gone. Without this, the collector frees it.
        /// </summary>
        public void Dispose()
        {
            _part?.Dispose();
            Handle.Dispose();
            GC.SuppressFinalize(this);
        }

        /// <summary>Has <paramref name="part"/> disposed of along with this.</summary>
        private protected T Including<T>(T part)
            where T : NativeObject
        {
            _part = part;
            return part;
        }
    }
}
