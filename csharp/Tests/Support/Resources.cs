using System.IO;

namespace Boresight.Tests
{
    /// <summary>The repository's files that Tests.csproj embeds.</summary>
    internal static class Resources
    {
        public static string Text(string name)
        {
            using var reader = new StreamReader(
                typeof(Resources).Assembly.GetManifestResourceStream(name) ?? throw new FileNotFoundException(name));
            return reader.ReadToEnd();
        }
    }
}
