using System;
using System.Runtime.InteropServices;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>The native library that does the work.</summary>
    public static unsafe class Library
    {
        internal const string Name = "boresight";

        /// <summary>The release of this assembly, and so of the native library that it needs.</summary>
        public static string Version => Native.Version;

        /// <summary>
        /// Loads the native library, and throws unless it is of this release. The first use of anything else does so
        /// too, but there the runtime wraps the cause in a <see cref="TypeInitializationException"/>.
        /// </summary>
        public static void Check()
        {
            if (IntPtr.Size != sizeof(long))
            {
                throw new PlatformNotSupportedException("Boresight's structs are laid out for a 64-bit process.");
            }
            string found = NativeVersion();
            if (found != Version)
            {
                throw new BoresightException(
                    Status.Unsupported,
                    $"Boresight.Managed.dll is version {Version}, and the native library is {found}. " +
                    "Their structs differ, so take both from one package.");
            }
        }

        private static string NativeVersion()
        {
            try
            {
                return Utf8.Read(bore_ffi_version()) ?? "";
            }
            catch (DllNotFoundException cause)
            {
                throw new DllNotFoundException(
                    "Boresight's native library didn't load. Put this platform's boresight.dll, libboresight.so or " +
                    "libboresight.dylib, from the package's runtimes folder, beside Boresight.Managed.dll.",
                    cause);
            }
        }

        // Native has this too, but calls Check before it runs anything.
        [DllImport(Name, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        private static extern byte* bore_ffi_version();
    }
}
