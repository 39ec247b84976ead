using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Lightmesh
{
    /// <summary>
    /// What one player or team sees now, and what they remember, in square cells with a corner at the origin.
    /// A cell is remembered only once all of it has been seen at one time.
    /// </summary>
    public sealed unsafe class Fog : NativeObject
    {
        // Held here so that the collector keeps what the pointer calls.
        private static readonly NativeTest Relay = RelayTest;
        private static readonly IntPtr RelayPointer = Marshal.GetFunctionPointerForDelegate(Relay);

        [ThreadStatic] private static Func<Point, bool> current;
        [ThreadStatic] private static ExceptionDispatchInfo thrown;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte NativeTest(void* context, Point center);

        /// <summary>Fog over everything, in cells with sides of <paramref name="cellSize"/>.</summary>
        public Fog(double cellSize) : this(Make(cellSize, static (size, made) => Native.lm_fog_new(size, made))) { }

        private Fog(IntPtr made) : base(made, Native.lm_fog_free) { }

        public double CellSize => Get<double>(static (fog, size) => Native.lm_fog_cell_size(fog, size));

        /// <summary>Grows whenever what is remembered changes. It means nothing to another process.</summary>
        public ulong Revision => Get<ulong>(static (fog, revision) => Native.lm_fog_revision(fog, revision));

        public double RememberedArea => Get<double>(static (fog, area) => Native.lm_fog_remembered_area(fog, area));

        /// <summary>Reads what <see cref="Save"/> gave, in this release or an earlier one, and in any language.</summary>
        public static Fog Load(ReadOnlySpan<byte> bytes)
        {
            IntPtr made;
            fixed (byte* first = bytes) Native.lm_fog_load(first, (nuint)bytes.Length, &made).Check();
            return new Fog(made);
        }

        /// <summary>Makes these regions what is in view, in place of the last ones, and remembers them.</summary>
        public void See(ReadOnlySpan<Region> regions) =>
            Region.Lend(regions, Handle, static (fog, first, count) => Native.lm_fog_see(fog, first, count));

        /// <summary>Remembers a region, without putting it in view.</summary>
        public void Remember(Region region) => Native.lm_fog_remember(Handle, HandleOf(region, nameof(region))).Check();

        /// <summary>
        /// Remembers those cells of a region whose centres <paramref name="test"/> accepts: the lit ones, say.
        /// It is asked only about cells that are not yet remembered. What it throws is thrown from here.
        /// </summary>
        public void RememberWhere(Region region, Func<Point, bool> test)
        {
            Func<Point, bool> outer = current;
            current = test ?? throw new ArgumentNullException(nameof(test));
            try
            {
                Result result = Native.lm_fog_remember_where(Handle, HandleOf(region, nameof(region)), RelayPointer, null);
                thrown?.Throw();
                result.Check();
            }
            finally
            {
                (current, thrown) = (outer, null);
            }
        }

        /// <summary>Remembers every cell that lies wholly inside a shape.</summary>
        public void Reveal(Shape shape) => Native.lm_fog_reveal(Handle, HandleOf(shape, nameof(shape))).Check();

        /// <summary>Forgets every cell that a shape reaches into. What is in view stays in view.</summary>
        public void Hide(Shape shape) => Native.lm_fog_hide(Handle, HandleOf(shape, nameof(shape))).Check();

        /// <summary>Forgets everything, and ends the current views.</summary>
        public void Clear() => Native.lm_fog_clear(Handle).Check();

        /// <summary>Also remembers all that another fog does. The cell sizes must match.</summary>
        public void Merge(Fog other) => Native.lm_fog_merge(Handle, HandleOf(other, nameof(other))).Check();

        /// <summary>What is known of a point. Being in view is exact; being remembered goes by its cell.</summary>
        public FogState State(Point point)
        {
            FogState state;
            Native.lm_fog_state(Handle, point, &state).Check();
            return state;
        }

        /// <summary>Whether the cell that holds the point is remembered.</summary>
        public bool Remembers(Point point)
        {
            bool remembers;
            Native.lm_fog_remembers(Handle, point, &remembers).Check();
            return remembers;
        }

        /// <summary>What is remembered within an area: 255 for a remembered cell and 0 for another, row by row from the least y.</summary>
        public ReadOnlySpan<byte> Raster(Rect area, out FogRaster raster, ref byte[] buffer)
        {
            FogRaster found;
            Span<byte> cells = Results.List(
                ref buffer,
                (Handle, area, found: (IntPtr)(&found)),
                static (it, first, room, count) => Native.lm_fog_raster(it.Handle, it.area, (FogRaster*)it.found, first, room, count));
            raster = found;
            return cells;
        }

        /// <summary>All that is remembered. The current views are not saved.</summary>
        public byte[] Save() => Get<Bytes>(static (fog, bytes) => Native.lm_fog_save(fog, bytes)).Take();

        /// <summary>What has changed since the fog had this <see cref="Revision"/>, for <see cref="Apply"/>.</summary>
        public byte[] SaveSince(ulong revision)
        {
            Bytes bytes;
            Native.lm_fog_save_since(Handle, revision, &bytes).Check();
            return bytes.Take();
        }

        /// <summary>Remembers just what the fog that saved the bytes did, from a whole save or a delta. If it throws, nothing changes.</summary>
        public void Apply(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* first = bytes) Native.lm_fog_apply(Handle, first, (nuint)bytes.Length).Check();
        }

        [MonoPInvokeCallback(typeof(NativeTest))]
        private static byte RelayTest(void* context, Point center)
        {
            try
            {
                return thrown == null && current(center) ? (byte)1 : (byte)0;
            }
            catch (Exception exception)
            {
                // An exception must not cross native code.
                thrown = ExceptionDispatchInfo.Capture(exception);
                return 0;
            }
        }
    }
}
