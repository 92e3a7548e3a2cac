// Undercroft's generators, for Unity, Godot .NET and any other C#. docs/runtime.md has the rest.
//
//   using (var project = new Undercroft.Project(File.ReadAllBytes("game.ucpack")))
//       json = project.GenerateJson("cavern", 42, "{\"size\": [80, 50]}");
//
// Results are JSON text, since each engine has a parser of its own.

using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Undercroft
{
    /// <summary>A pack could not be opened, or a level could not be made.</summary>
    public sealed class UndercroftException : Exception
    {
        public UndercroftException(string message) : base(message) { }
    }

    /// <summary>A pack that <c>undercroft pack</c> wrote. Several threads may use one at once.</summary>
    public sealed class Project : IDisposable
    {
        readonly Native.ProjectHandle handle;

        public Project(byte[] pack)
        {
            if (pack == null) throw new ArgumentNullException(nameof(pack));
            handle = Native.uc_open(pack, (UIntPtr)pack.Length);
            if (handle.IsInvalid) throw LastError();
        }

        /// <summary>The names of the presets, as a JSON array.</summary>
        public string PresetsJson() => TakeText(Native.uc_presets(handle));

        /// <summary>The map file of a preset and a seed, or for a world with no place the world file.</summary>
        /// <param name="options">A JSON object.</param>
        public string GenerateJson(string preset, ulong seed, string options = "{}") =>
            TakeText(Native.uc_generate(handle, Utf8(preset, nameof(preset)), seed, Utf8(options, nameof(options))));

        /// <summary>The PNG of a sheet, by the <c>image</c> that a map's art gives it.</summary>
        public byte[] Sheet(string image)
        {
            IntPtr result = Native.uc_sheet(handle, Utf8(image, nameof(image)), out UIntPtr length);
            if (result == IntPtr.Zero) throw LastError();
            try
            {
                var png = new byte[(int)length];
                Marshal.Copy(result, png, 0, png.Length);
                return png;
            }
            finally { Native.uc_free(result); }
        }

        public void Dispose() => handle.Dispose();

        static string TakeText(IntPtr result)
        {
            if (result == IntPtr.Zero) throw LastError();
            try { return Marshal.PtrToStringUTF8(result); }
            finally { Native.uc_free(result); }
        }

        static byte[] Utf8(string text, string parameter)
        {
            if (text == null) throw new ArgumentNullException(parameter);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("It must have no NUL in it.", parameter);
            return Encoding.UTF8.GetBytes(text + '\0');
        }

        static UndercroftException LastError() => new UndercroftException(Marshal.PtrToStringUTF8(Native.uc_error()));
    }

    /// <summary>The functions of undercroft.h.</summary>
    static class Native
    {
        const string Library = "undercroft_runtime";

        internal sealed class ProjectHandle : SafeHandle
        {
            public ProjectHandle() : base(IntPtr.Zero, ownsHandle: true) { }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                uc_close(handle);
                return true;
            }
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern ProjectHandle uc_open(byte[] pack, UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr uc_generate(ProjectHandle project, byte[] preset, ulong seed, byte[] options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr uc_presets(ProjectHandle project);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr uc_sheet(ProjectHandle project, byte[] image, out UIntPtr length);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern IntPtr uc_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void uc_free(IntPtr result);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        internal static extern void uc_close(IntPtr project);
    }
}
