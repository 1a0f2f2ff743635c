using System;

namespace Boresight
{
    /// <summary>The library refused something. Its message names the cause, with keys as a file spells them.</summary>
    public sealed class BoresightException : Exception
    {
        internal BoresightException(Status status, string message, Exception? cause = null)
            : base(message, cause)
        {
            Status = status;
        }

        private BoresightException(in ErrorInfo error)
            : this(error.Status, error.Message)
        {
            Line = error.Line;
            Column = error.Column;
        }

        /// <summary>What kind of refusal it is.</summary>
        public Status Status { get; }

        /// <summary>From 1, for an error in a file's text; otherwise 0.</summary>
        public int Line { get; }

        /// <summary>From 1, in characters, for an error in a file's text; otherwise 0.</summary>
        public int Column { get; }

        internal static unsafe void ThrowUnless(bool succeeded, ErrorInfo* error)
        {
            if (!succeeded)
            {
                throw new BoresightException(*error);
            }
        }
    }
}
