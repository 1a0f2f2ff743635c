using System;
using System.Collections.Generic;
using System.Text;
using System.Text.RegularExpressions;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// A recoil pattern. To use it, assign its <see cref="Def"/> to a weapon's <c>Def.Spray.Pattern</c>.
    /// </summary>
    public sealed unsafe class Pattern : SettingsFile
    {
        private const string SpaceOrComments = @"(?>\s+|//[^\r\n]*|/\*(?s:.*?)\*/)*";

        /// <summary>A CSV's title may start with a brace or a comment too, but no key in quotes follows.</summary>
        private const string StartOfJson = "^\uFEFF?" + SpaceOrComments + @"\{" + SpaceOrComments + "[\"}]";

        private PatternDef _def;

        /// <summary>With one centred point.</summary>
        public Pattern()
            : this(PatternDef.Default)
        {
        }

        /// <summary>With a copy of these points, such as a weapon's.</summary>
        public Pattern(in PatternDef def)
        {
            _def = def;
        }

        /// <summary>Such as "smg" and "assault_rifle".</summary>
        public static IReadOnlyList<string> BuiltInNames => Utf8.Names(Native.bore_pattern_preset_name);

        /// <summary>The file's JSON Schema.</summary>
        public static string Schema => WriteText(Native.bore_pattern_schema);

        /// <summary>The points, to read or change in place.</summary>
        public ref PatternDef Def => ref _def;

        /// <summary>A new copy of one of <see cref="BuiltInNames"/>.</summary>
        public static Pattern BuiltIn(string name)
        {
            using var arena = new Arena();
            PatternDef* def = arena.Copy(PatternDef.Default);
            arena.Check(Native.bore_pattern_preset(def, arena.Text(Require.NotNull(name, nameof(name))), arena.Error));
            return new Pattern(*def);
        }

        /// <summary>Reads a pattern file; or CSV, unless it is named .json or starts as JSON does.</summary>
        /// <param name="text">The file's content.</param>
        /// <param name="warn">Is given each warning. Without it, a misspelt key is an error.</param>
        /// <param name="csvValues">What a CSV's rows are.</param>
        public static Pattern Read(FileText text, Action<string>? warn = null, CsvValues csvValues = CsvValues.Absolute)
        {
            using var arena = new Arena(warn);
            LentText lent = text.Lend(arena);
            PatternDef* def = arena.Copy(PatternDef.Default);
            arena.Check(IsJson(text)
                ? Native.bore_pattern_read(def, lent.Bytes, lent.Size, lent.Options, arena.Error)
                : Native.bore_pattern_read_csv(def, lent.Bytes, lent.Size, csvValues, lent.Options, arena.Error));
            return new Pattern(*def);
        }

        /// <summary>A row for each point. CSV has no place for <c>Loop</c>.</summary>
        public string WriteCsv(CsvValues values = CsvValues.Absolute)
        {
            RequireSoundPoints();
            using var arena = new Arena();
            PatternDef* def = arena.Copy(_def);
            return WriteText(arena, (text, capacity) => Native.bore_pattern_write_csv(def, values, text, capacity));
        }

        /// <summary>
        /// As <see cref="SettingsFile.Rewrite"/>, for CSV. It throws where a title or notes would be lost.
        /// </summary>
        public byte[] RewriteCsv(FileText old, CsvValues values = CsvValues.Absolute)
        {
            RequireSoundPoints();
            using var arena = new Arena();
            PatternDef* def = arena.Copy(_def);
            LentText lent = old.Lend(arena);
            Writer write = (text, capacity) =>
                Native.bore_pattern_rewrite_csv(def, values, lent.Bytes, lent.Size, text, capacity, arena.Error);
            return WriteBytes(arena, write).ToArray();
        }

        private protected override void ReadBack(FileText text) => Read(text, IgnoreWarning);

        private protected override void Set(Arena arena, byte* key, byte* value)
        {
            PatternDef* def = arena.Copy(_def);
            arena.Check(Native.bore_pattern_set(def, key, value, arena.Error));
            _def = *def;
        }

        private protected override Writer Getter(Arena arena, byte* key)
        {
            PatternDef* def = arena.Copy(_def);
            return (text, capacity) => Native.bore_pattern_get(def, key, text, capacity, arena.Error);
        }

        private protected override Writer FileWriter(Arena arena)
        {
            PatternDef* def = arena.Copy(_def);
            return (text, capacity) => Native.bore_pattern_write(def, text, capacity);
        }

        private protected override Writer Rewriter(Arena arena, LentText old)
        {
            PatternDef* def = arena.Copy(_def);
            return (text, capacity) =>
                Native.bore_pattern_rewrite(def, old.Bytes, old.Size, text, capacity, arena.Error);
        }

        /// <summary>By way of JSON, since CSV's reader passes over some rows that aren't numbers.</summary>
        private void RequireSoundPoints() => Write();

        private static bool IsJson(FileText text) =>
            text.Name?.EndsWith(".json", StringComparison.OrdinalIgnoreCase) == true ||
            Regex.IsMatch(Encoding.UTF8.GetString(text.ToUtf8()), StartOfJson);
    }
}
