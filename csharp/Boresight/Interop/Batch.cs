using System;

namespace Boresight.Interop
{
    /// <summary>An instance that the library can update many of in one call.</summary>
    internal unsafe interface IBatched<TSelf, TJob>
        where TSelf : class, IBatched<TSelf, TJob>
        where TJob : unmanaged
    {
        /// <summary>Pins this instance's memory, and calls the batch's Add while it is pinned.</summary>
        void Join(ref Batch<TSelf, TJob> batch);

        /// <summary>Calls the library, for this instance and those that joined before it.</summary>
        void Solve(TJob* jobs, nuint count, double dtS, JointTransform* scratch);
    }

    /// <summary>
    /// Gathers instances for one call. Only <c>fixed</c> pins memory at no cost, and only within its own block. So each
    /// instance has the next one join from within that block, and the last calls the library.
    /// </summary>
    internal unsafe ref struct Batch<TInstance, TJob>
        where TInstance : class, IBatched<TInstance, TJob>
        where TJob : unmanaged
    {
        /// <summary>Enough to fill the widest groups from a mix of solvers, in a modest depth of stack.</summary>
        private const int MostAtOnce = 128;

        private readonly ReadOnlySpan<TInstance> _instances;
        private readonly TJob* _jobs;
        private int _count;
        private JointTransform[]? _largestScratch;

        private Batch(ReadOnlySpan<TInstance> instances, TJob* jobs, double dtS)
        {
            _instances = instances;
            _jobs = jobs;
            _count = 0;
            _largestScratch = null;
            DtS = dtS;
        }

        public double DtS { get; }

        public static void Update(TInstance instance, double dtS)
        {
            TJob job;
            var batch = new Batch<TInstance, TJob>(default, &job, dtS);
            instance.Join(ref batch);
        }

        public static void Update(ReadOnlySpan<TInstance> instances, double dtS)
        {
            for (int i = 0; i < instances.Length; i++)
            {
                if (instances[i] is null)
                {
                    throw new ArgumentException($"instances[{i}] is null.", nameof(instances));
                }
            }
            TJob* jobs = stackalloc TJob[Math.Min(instances.Length, MostAtOnce)];
            for (int first = 0; first < instances.Length; first += MostAtOnce)
            {
                int count = Math.Min(instances.Length - first, MostAtOnce);
                var batch = new Batch<TInstance, TJob>(instances.Slice(first, count), jobs, dtS);
                instances[first].Join(ref batch);
            }
        }

        /// <summary>Returns once the job is done.</summary>
        public void Add(TInstance instance, in TJob job, JointTransform[]? scratch = null)
        {
            _jobs[_count++] = job;
            if (_largestScratch is null || scratch?.Length > _largestScratch.Length)
            {
                _largestScratch = scratch;
            }
            if (_count < _instances.Length)
            {
                _instances[_count].Join(ref this);
                return;
            }
            fixed (JointTransform* room = _largestScratch)
            {
                instance.Solve(_jobs, (nuint)_count, DtS, room);
            }
        }
    }
}
