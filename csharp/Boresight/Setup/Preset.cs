using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>One way, as set-up proposes it, for a character to hold a gun.</summary>
    public sealed class Preset
    {
        internal Preset(in NativePreset preset)
        {
            var mount = new Mount();
            mount.Take(preset.Mount);
            RigFile = new RigFile(preset.Rig) { Mounts = { mount } };
            PreviewTimeS = preset.PreviewTimeS;
            Reason = preset.Reason;
            Evidence = preset.Evidence.ToArray();
        }

        /// <summary>The rig, with this one mount.</summary>
        public RigFile RigFile { get; }

        /// <summary>The moment of the clip that it was made from.</summary>
        public double PreviewTimeS { get; }

        /// <summary>A sentence on why it was chosen.</summary>
        public string Reason { get; }

        /// <summary>What set-up concluded, from what, and how sure it is.</summary>
        public IReadOnlyList<Conclusion> Evidence { get; }
    }
}
