using System;
using System.Globalization;
using System.Text;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// A weapon, a rig or a pattern. It is managed memory, which needs no disposal. What is made from it takes a copy,
    /// so a later change takes effect only in a new solver, gun or shooter.
    /// </summary>
    public abstract unsafe class SettingsFile
    {
        private protected SettingsFile()
        {
        }

        /// <summary>
        /// As snprintf: returns the whole text's length, whether it fits or not; or 0 where it fails.
        /// </summary>
        private protected delegate nuint Writer(byte* text, nuint capacity);

        /// <summary>One setting, group or list as a line of JSON, such as <c>80</c> or <c>"semi"</c>.</summary>
        /// <param name="key">As a file spells it, such as "fire_modes[0].rounds_per_minute".</param>
        public string Get(string key)
        {
            using var arena = new Arena();
            return WriteText(arena, Getter(arena, arena.Text(Require.NotNull(key, nameof(key)))));
        }

        /// <summary>Changes one setting, group or list. Where it throws, nothing has changed.</summary>
        /// <param name="key">As a file spells it, such as "tracking.max_yaw_deg".</param>
        /// <param name="value">JSON, which needs no quotes: "80", "semi" or "0,0,0.4".</param>
        public void Set(string key, string value)
        {
            using var arena = new Arena();
            byte* path = arena.Text(Require.NotNull(key, nameof(key)));
            Set(arena, path, arena.Text(Require.NotNull(value, nameof(value))));
        }

        /// <summary>The same for a number, whatever the culture's decimal mark.</summary>
        public void Set(string key, double value) => Set(key, value.ToString("R", CultureInfo.InvariantCulture));

        /// <summary>The same for a switch.</summary>
        public void Set(string key, bool value) => Set(key, value ? "true" : "false");

        /// <summary>
        /// The text of a new file, which reads back to the same bits. It throws for a field that is out of range.
        /// </summary>
        public string Write()
        {
            using var arena = new Arena();
            return Encoding.UTF8.GetString(Readable(WriteBytes(arena, FileWriter(arena))));
        }

        /// <summary>
        /// The UTF-8 to save over a file that a person wrote. Only the values that differ change, so its comments,
        /// unknown keys and line ends stay.
        /// </summary>
        public byte[] Rewrite(FileText old)
        {
            using var arena = new Arena();
            return Readable(WriteBytes(arena, Rewriter(arena, old.Lend(arena))));
        }

        private protected static string WriteText(Writer write)
        {
            using var arena = new Arena();
            return WriteText(arena, write);
        }

        private protected static string WriteText(Arena arena, Writer write) =>
            Encoding.UTF8.GetString(WriteBytes(arena, write));

        private protected static void IgnoreWarning(string _)
        {
        }

        private protected abstract void ReadBack(FileText text);

        private protected abstract void Set(Arena arena, byte* key, byte* value);

        private protected abstract Writer Getter(Arena arena, byte* key);

        private protected abstract Writer FileWriter(Arena arena);

        private protected abstract Writer Rewriter(Arena arena, LentText old);

        private protected static ReadOnlySpan<byte> WriteBytes(Arena arena, Writer write)
        {
            int length = checked((int)write(null, 0));
            arena.Check(length > 0);
            byte* text = arena.Allocate<byte>(length + 1);
            arena.Check(write(text, (nuint)length + 1) > 0);
            return new ReadOnlySpan<byte>(text, length);
        }

        /// <summary>A field can be given any value, and a file that won't open mustn't replace one that did.</summary>
        private byte[] Readable(ReadOnlySpan<byte> written)
        {
            byte[] bytes = written.ToArray();
            ReadBack(new FileText(bytes, "<the file to be written>"));
            return bytes;
        }
    }
}
