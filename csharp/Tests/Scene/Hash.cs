using System;
using System.Runtime.InteropServices;

namespace Boresight.Tests.Scene
{
    /// <summary>The hash of tests/determinism/scene.c.</summary>
    internal unsafe struct Hash
    {
        public Hash(int salt)
        {
            Value = (ulong)salt;
        }

        public ulong Value { get; private set; }

        public void AddWord(ulong word)
        {
            Value = (Value ^ word) * 0x9e3779b97f4a7c15;
            Value ^= Value >> 32;
        }

        public void AddAll<T>(ReadOnlySpan<T> values)
            where T : unmanaged
        {
            ReadOnlySpan<byte> bytes = MemoryMarshal.AsBytes(values);
            for (; bytes.Length >= sizeof(ulong); bytes = bytes[sizeof(ulong)..])
            {
                AddWord(BitConverter.ToUInt64(bytes));
            }
            foreach (byte last in bytes)
            {
                AddWord(last);
            }
        }

        /// <summary>For a value without padding.</summary>
        public void Add<T>(T value)
            where T : unmanaged => AddFields(&value, &value);

        /// <summary>From the first to the last, which have no padding between them.</summary>
        public void AddFields<TLast>(void* first, TLast* last)
            where TLast : unmanaged => AddAll(new ReadOnlySpan<byte>(first, (int)((byte*)(last + 1) - (byte*)first)));
    }
}
