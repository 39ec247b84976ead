#if NET
using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Lightmesh
{
    internal static partial class Native
    {
        // Godot's editor loads assemblies from memory, so .NET does not know to look beside them.
        static Native() => NativeLibrary.SetDllImportResolver(typeof(Native).Assembly, static (name, _, _) =>
        {
            string file = OperatingSystem.IsWindows() ? $"{name}.dll" : OperatingSystem.IsMacOS() ? $"lib{name}.dylib" : $"lib{name}.so";
            return NativeLibrary.TryLoad(Path.Combine(AppContext.BaseDirectory, file), out IntPtr library) ? library : IntPtr.Zero;
        });
    }
}
#endif
