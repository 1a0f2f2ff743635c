using System;
using System.Collections.Generic;
using Boresight.Interop;

namespace Boresight
{
    /// <summary>
    /// One character, and a mount for each gun that it can hold. Set-up makes one, and a game can ship it.
    /// </summary>
    public sealed unsafe class RigFile : SettingsFile
    {
        private readonly List<Mount> _mounts = new();
        private RigDef _rig;

        /// <summary>With every setting at its default, and no arm or mount.</summary>
        public RigFile()
            : this(RigDef.Default)
        {
        }

        internal RigFile(in RigDef rig)
        {
            _rig = rig;
        }

        internal RigFile(NativeRigFile* file) => Take(file);

        /// <summary>The file's JSON Schema, with each key's unit, default, range and help.</summary>
        public static string Schema => WriteText(Native.bore_rig_file_schema);

        /// <summary>What all the mounts share, to read or change in place.</summary>
        public ref RigDef Rig => ref _rig;

        /// <summary>Up to <see cref="Constants.MaxMounts"/>.</summary>
        public IList<Mount> Mounts => _mounts;

        /// <summary>Reads a rig file. A missing key takes its default.</summary>
        /// <param name="text">The file's content.</param>
        /// <param name="warn">Is given each warning. Without it, a misspelt key is an error.</param>
        public static RigFile Read(FileText text, Action<string>? warn = null)
        {
            using var arena = new Arena(warn);
            LentText lent = text.Lend(arena);
            NativeRigFile* file = NewFile(arena);
            arena.Check(Native.bore_rig_file_read(file, lent.Bytes, lent.Size, lent.Options, arena.Error));
            return new RigFile(file);
        }

        internal NativeRigFile* Lend(Arena arena)
        {
            NativeRigFile* file = NewFile(arena);
            file->Rig = _rig;
            foreach (Mount mount in Require.Items(_mounts, nameof(Mounts), Constants.MaxMounts))
            {
                file->Mounts[file->MountCount++] = mount.Lend(arena);
            }
            return file;
        }

        internal Mount MountAt(int mount) =>
            Require.NotNull(_mounts[Require.Index(mount, _mounts.Count, nameof(mount))], nameof(mount));

        private protected override void ReadBack(FileText text) => Read(text, IgnoreWarning);

        private protected override void Set(Arena arena, byte* key, byte* value)
        {
            NativeRigFile* file = Lend(arena);
            arena.Check(Native.bore_rig_file_set(file, key, value, arena.Error));
            Take(file);
        }

        private protected override Writer Getter(Arena arena, byte* key)
        {
            NativeRigFile* file = Lend(arena);
            return (text, capacity) => Native.bore_rig_file_get(file, key, text, capacity, arena.Error);
        }

        private protected override Writer FileWriter(Arena arena)
        {
            NativeRigFile* file = Lend(arena);
            return (text, capacity) => Native.bore_rig_file_write(file, text, capacity);
        }

        private protected override Writer Rewriter(Arena arena, LentText old)
        {
            NativeRigFile* file = Lend(arena);
            return (text, capacity) =>
                Native.bore_rig_file_rewrite(file, old.Bytes, old.Size, text, capacity, arena.Error);
        }

        private static NativeRigFile* NewFile(Arena arena)
        {
            NativeRigFile* file = arena.Allocate<NativeRigFile>();
            Native.bore_default_rig_file(file);
            arena.Defer(() => Native.bore_rig_file_release(file));
            return file;
        }

        /// <summary>A mount stays the same object, so that whoever holds one sees the change.</summary>
        private void Take(NativeRigFile* file)
        {
            _rig = file->Rig;
            for (int i = 0; i < file->MountCount; i++)
            {
                if (i == _mounts.Count)
                {
                    _mounts.Add(new Mount());
                }
                _mounts[i].Take(file->Mounts[i]);
            }
            _mounts.RemoveRange(file->MountCount, _mounts.Count - file->MountCount);
        }
    }
}
