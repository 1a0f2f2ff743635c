using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Boresight.Interop
{
    /// <summary>
    /// All that a call at load time lends the library: native copies, objects, an error and warnings.
    /// </summary>
    internal sealed unsafe class Arena : IDisposable
    {
        private readonly Stack<Action> _releases = new();
        private readonly WarningSink? _sink;

        public Arena(Action<string>? warn = null)
        {
            Library.Check();
            _sink = warn is null ? null : new WarningSink(warn);
            Error = Allocate<ErrorInfo>();
        }

        public ErrorInfo* Error { get; }

        public NativeWarnings Warnings => _sink?.Warnings ?? default;

        /// <summary>Zeroed, and never null.</summary>
        public T* Allocate<T>(int count = 1)
            where T : unmanaged
        {
            IntPtr memory = Marshal.AllocHGlobal((IntPtr)((long)Math.Max(count, 1) * sizeof(T)));
            Defer(() => Marshal.FreeHGlobal(memory));
            new Span<T>((T*)memory, count).Clear();
            return (T*)memory;
        }

        public T* Copy<T>(in T value)
            where T : unmanaged
        {
            T* copy = Allocate<T>();
            *copy = value;
            return copy;
        }

        public T* CopyAll<T>(ReadOnlySpan<T> values)
            where T : unmanaged
        {
            T* copy = Allocate<T>(values.Length);
            values.CopyTo(new Span<T>(copy, values.Length));
            return copy;
        }

        public byte* Text(string? text) => text is null ? null : CopyAll<byte>(Utf8.Terminated(text));

        public byte** Texts(IReadOnlyList<string?> texts)
        {
            byte** list = (byte**)Allocate<IntPtr>(texts.Count);
            for (int i = 0; i < texts.Count; i++)
            {
                list[i] = Text(texts[i]);
            }
            return list;
        }

        public IntPtr Use(NativeObject? shared)
        {
            if (shared is null)
            {
                return IntPtr.Zero;
            }
            Lease lease = shared.Handle.Lease();
            Defer(lease.Dispose);
            return lease.Pointer;
        }

        /// <summary>These run last first, so each may use the memory that was allocated before it.</summary>
        public void Defer(Action release) => _releases.Push(release);

        public void Check(bool succeeded) => BoresightException.ThrowUnless(succeeded, Error);

        public IntPtr Check(IntPtr created)
        {
            Check(created != IntPtr.Zero);
            return created;
        }

        public void Dispose()
        {
            while (_releases.Count > 0)
            {
                _releases.Pop()();
            }
            _sink?.Dispose();
        }
    }
}
