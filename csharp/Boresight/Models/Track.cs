using System;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>The keys of one channel of one joint, as in glTF.</summary>
    public sealed unsafe class Track
    {
        private readonly NativeTrack _shape;
        private readonly ReadOnlyMemory<float> _timesS;
        private readonly ReadOnlyMemory<float> _values;

        /// <summary>The arrays are read when a clip is made.</summary>
        /// <param name="joint">An index into the skeleton.</param>
        /// <param name="channel">What it animates.</param>
        /// <param name="timesS">Ascending. Two keys at one time make a jump.</param>
        /// <param name="values">
        /// Four floats a value for rotations, otherwise three. A cubic key has three values.
        /// </param>
        /// <param name="interpolation">How it goes from key to key.</param>
        public Track(
            int joint,
            Channel channel,
            ReadOnlyMemory<float> timesS,
            ReadOnlyMemory<float> values,
            Interpolation interpolation = Interpolation.Linear)
        {
            long floatsPerKey = (channel == Channel.Rotation ? 4 : 3) * (interpolation == Interpolation.Cubic ? 3 : 1);
            Require.Length(values.Length, floatsPerKey * timesS.Length, nameof(values));
            _shape = new NativeTrack { Joint = joint, Channel = channel, Interpolation = interpolation };
            _timesS = timesS;
            _values = values;
        }

        internal NativeTrack Lend(Arena arena)
        {
            NativeTrack track = _shape;
            track.KeyCount = _timesS.Length;
            track.TimesS = arena.CopyAll(_timesS.Span);
            track.Values = arena.CopyAll(_values.Span);
            return track;
        }
    }
}
