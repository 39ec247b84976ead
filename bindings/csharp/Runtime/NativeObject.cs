using System;
using System.Runtime.InteropServices;

namespace Lightmesh
{
    /// <summary>Owns memory in the native library, until it is disposed or collected.</summary>
    public abstract class NativeObject : IDisposable
    {
        private protected NativeObject(IntPtr pointer, Action<IntPtr> free) => Handle = new Owned(pointer, free);

        internal SafeHandle Handle { get; }

        /// <summary>Frees the memory. A later use throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose() => Handle.Dispose();

        internal static SafeHandle HandleOf(NativeObject given, string name) =>
            (given ?? throw new ArgumentNullException(name)).Handle;

        private sealed class Owned : SafeHandle
        {
            private readonly Action<IntPtr> free;

            public Owned(IntPtr pointer, Action<IntPtr> free) : base(IntPtr.Zero, true)
            {
                this.free = free;
                SetHandle(pointer);
            }

            public override bool IsInvalid => handle == IntPtr.Zero;

            protected override bool ReleaseHandle()
            {
                free(handle);
                return true;
            }
        }
    }
}
