using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Boresight.Interop
{
    /// <summary>Between strings and the library's text.</summary>
    internal static unsafe class Utf8
    {
        /// <summary>
        /// Refuses half a surrogate pair, where the usual encoder would put another character in silence.
        /// </summary>
        private static readonly UTF8Encoding Strict =
            new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);

        public delegate byte* NameAt(int index);

        public static byte[] Bytes(string text) => Strict.GetBytes(text);

        public static byte[] Terminated(string text)
        {
            if (text.Contains('\0'))
            {
                throw new ArgumentException(
                    $"\"{text.Replace('\0', '?')}\" holds a zero character, which no name may.");
            }
            return Bytes(text + '\0');
        }

        public static string? Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        public static string Read(byte* field, int size)
        {
            int length = new ReadOnlySpan<byte>(field, size).IndexOf((byte)0);
            return Encoding.UTF8.GetString(field, length < 0 ? size : length);
        }

        public static void Write(string text, byte* field, int size, string fieldName)
        {
            byte[] bytes = Terminated(Require.NotNull(text, fieldName));
            if (bytes.Length > size)
            {
                throw new ArgumentException(
                    $"{fieldName} holds {size - 1} bytes, and \"{text}\" has {bytes.Length - 1}.");
            }
            var room = new Span<byte>(field, size);
            room.Clear();
            bytes.CopyTo(room);
        }

        /// <summary>Of a function that gives null past its last name.</summary>
        public static IReadOnlyList<string> Names(NameAt nameAt)
        {
            var names = new List<string>();
            while (Read(nameAt(names.Count)) is string name)
            {
                names.Add(name);
            }
            return names;
        }
    }
}
