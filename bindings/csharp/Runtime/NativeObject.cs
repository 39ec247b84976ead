using System;
using System.Runtime.InteropServices;

namespace Lightmesh
{
    /// <summary>Owns memory in the native library, until it is disposed or collected.</summary>
    public abstract unsafe class NativeObject : IDisposable
    {
        private protected NativeObject(IntPtr pointer, Action<IntPtr> free) => Handle = new Owned(pointer, free);

        private protected delegate Result Maker<TArguments>(TArguments arguments, IntPtr* made);

        private protected delegate Result Getter<T>(SafeHandle handle, T* value) where T : unmanaged;

        internal SafeHandle Handle { get; }

        /// <summary>NULL, for a handle that a call can do without.</summary>
        private protected static SafeHandle None { get; } = new Owned(IntPtr.Zero, null);

        /// <summary>Frees the memory. A later use throws <see cref="ObjectDisposedException"/>.</summary>
        public void Dispose() => Handle.Dispose();

        internal static SafeHandle HandleOf(NativeObject given, string name) =>
            (given ?? throw new ArgumentNullException(name)).Handle;

        private protected static IntPtr Make<TArguments>(TArguments arguments, Maker<TArguments> make)
        {
            IntPtr made;
            make(arguments, &made).Check();
            return made;
        }

        /// <summary>What a call says of this object. It costs a delegate's call, so those made for every point do without it.</summary>
        private protected T Get<T>(Getter<T> get) where T : unmanaged
        {
            T value;
            get(Handle, &value).Check();
            return value;
        }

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
