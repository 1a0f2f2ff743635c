using System;
using System.IO;
using System.Text;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>The text of a settings file, from a string or from the file's bytes. Either converts to it.</summary>
    public readonly struct FileText
    {
        private readonly ReadOnlyMemory<byte> _bytes;

        /// <summary>UTF-8, or UTF-16 that has a byte-order mark.</summary>
        /// <param name="bytes">As they are on disk.</param>
        /// <param name="name">The file's, for messages.</param>
        public FileText(ReadOnlyMemory<byte> bytes, string? name = null)
        {
            _bytes = bytes;
            Name = name;
        }

        /// <summary>From text that is already decoded.</summary>
        /// <param name="text">The file's content, and not its path.</param>
        /// <param name="name">The file's, for messages.</param>
        public FileText(string text, string? name = null)
            : this(Utf8.Bytes(Require.NotNull(text, nameof(text))), name)
        {
        }

        /// <summary>The file's, for messages.</summary>
        public string? Name { get; }

        /// <summary>Takes the string as the file's content.</summary>
        public static implicit operator FileText(string text) => new(text);

        /// <summary>Takes the bytes as the file's content.</summary>
        public static implicit operator FileText(byte[] bytes) => new(Require.NotNull(bytes, nameof(bytes)));

        /// <summary>Reads a file from disk. Messages name it by this path.</summary>
        public static FileText Load(string path) => new(File.ReadAllBytes(path), path);

        internal FileText Named(string fallback) => new(_bytes, Name ?? fallback);

        /// <summary>Bytes that aren't UTF-16 stay as they are, for the library to judge.</summary>
        internal ReadOnlySpan<byte> ToUtf8()
        {
            ReadOnlySpan<byte> bytes = _bytes.Span;
            int mark = bytes.Length < 2 ? 0 : bytes[0] << 8 | bytes[1];
            if (mark is not (0xfeff or 0xfffe))
            {
                return bytes;
            }
            try
            {
                var utf16 =
                    new UnicodeEncoding(bigEndian: mark == 0xfeff, byteOrderMark: false, throwOnInvalidBytes: true);
                return Utf8.Bytes(utf16.GetString(bytes));
            }
            catch (DecoderFallbackException cause)
            {
                throw new BoresightException(Status.Damaged, $"{Name ?? "<text>"}: its UTF-16 breaks off", cause);
            }
        }

        internal unsafe LentText Lend(Arena arena)
        {
            ReadOnlySpan<byte> utf8 = ToUtf8();
            var options = new NativeReadOptions { FileName = arena.Text(Name), Warnings = arena.Warnings };
            byte* bytes = arena.CopyAll(utf8);
            return new LentText { Bytes = bytes, Size = (nuint)utf8.Length, Options = arena.Copy(options) };
        }
    }

    internal unsafe struct LentText
    {
        public byte* Bytes;
        public nuint Size;
        public NativeReadOptions* Options;
    }
}
