using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Boresight.Interop
{
    /// <summary>
    /// Collects a call's warnings, and hands them over when it is disposed of. The user's code doesn't run under the
    /// library's, since an exception can't unwind through that.
    /// </summary>
    internal sealed class WarningSink : IDisposable
    {
        // Ahead-of-time compilers can call back only to a static method. The field keeps its thunk from the collector.
        private static readonly ReportFunction Report = Collect;

        private readonly List<string> _messages = new();
        private readonly Action<string> _warn;
        private GCHandle _self;

        public WarningSink(Action<string> warn)
        {
            _warn = warn;
            _self = GCHandle.Alloc(this);
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void ReportFunction(IntPtr user, IntPtr message);

        public unsafe NativeWarnings Warnings =>
            new() { Report = Marshal.GetFunctionPointerForDelegate(Report), User = (void*)GCHandle.ToIntPtr(_self) };

        public void Dispose()
        {
            _self.Free();
            _messages.ForEach(_warn);
        }

        [MonoPInvokeCallback(typeof(ReportFunction))]
        private static unsafe void Collect(IntPtr user, IntPtr message)
        {
            var sink = (WarningSink)GCHandle.FromIntPtr(user).Target;
            sink._messages.Add(Utf8.Read((byte*)message) ?? "");
        }
    }

    /// <summary>IL2CPP and Mono's ahead-of-time compiler know this by its name, in any namespace.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType)
        {
            DelegateType = delegateType;
        }

        public Type DelegateType { get; }
    }
}
