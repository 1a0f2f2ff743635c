namespace Boresight
{
    public partial struct Evidence
    {
        /// <summary>The first <see cref="Count"/> conclusions.</summary>
        public readonly Conclusion[] ToArray()
        {
            var all = Conclusions;
            var used = new Conclusion[Count];
            for (int i = 0; i < used.Length; i++)
            {
                used[i] = all[i];
            }
            return used;
        }
    }

    /// <summary>One thing that set-up concluded.</summary>
    public partial struct Conclusion
    {
        /// <inheritdoc/>
        public override readonly string ToString() => $"{Topic} ({Certainty}): {Text}";
    }
}
