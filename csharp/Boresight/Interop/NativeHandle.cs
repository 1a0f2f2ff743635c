using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Boresight.Interop
{
    /// <summary>Counts the users of a native object, and destroys it after the last.</summary>
    internal sealed class NativeHandle : SafeHandle
    {
        private readonly string _ownerName;
        private readonly List<Lease> _needs = new();
        private Action<IntPtr>? _destroy;

        // IsClosed stays false while anything holds a lease.
        private volatile bool _isDisposed;

        public NativeHandle(string ownerName)
            : base(IntPtr.Zero, ownsHandle: true)
        {
            _ownerName = ownerName;
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public void Own(IntPtr pointer, Action<IntPtr> destroy)
        {
            _destroy = destroy;
            SetHandle(pointer);
        }

        /// <summary>For an object that is part of another, and is destroyed with it.</summary>
        public void Borrow(IntPtr pointer, NativeHandle whole)
        {
            SetHandle(pointer);
            Keep(whole);
        }

        /// <summary>Has <paramref name="needed"/> outlive this. Call it once there is a pointer.</summary>
        public void Keep(NativeHandle needed) => _needs.Add(needed.Lease());

        public Lease Lease()
        {
            ThrowIfDisposed();
            bool added = false;
            DangerousAddRef(ref added);
            return new Lease(this);
        }

        public void ThrowIfDisposed()
        {
            if (_isDisposed)
            {
                throw new ObjectDisposedException(_ownerName);
            }
        }

        protected override void Dispose(bool disposing)
        {
            _isDisposed = true;
            base.Dispose(disposing);
        }

        protected override bool ReleaseHandle()
        {
            _destroy?.Invoke(handle);
            foreach (Lease needed in _needs)
            {
                needed.Dispose();
            }
            return true;
        }
    }
}
