using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Lightmesh
{
    /// <summary>The first thing within <paramref name="range"/> along a unit vector, as a physics engine finds it.</summary>
    public delegate RayHit? Cast(Point from, Point direction, double range);

    public unsafe partial struct RayScan
    {
        // Held here so that the collector keeps what the pointer calls.
        private static readonly NativeCast Relay = RelayCast;
        private static readonly IntPtr RelayPointer = Marshal.GetFunctionPointerForDelegate(Relay);

        [ThreadStatic] private static Cast current;
        [ThreadStatic] private static ExceptionDispatchInfo thrown;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte NativeCast(void* context, Point from, Point direction, double range, RayHit* hit);

        /// <summary>Even rays alone, their hits joined by straight lines.</summary>
        public static RayScan Plain(int rays) => Native.lm_ray_scan_plain(rays);

        /// <summary>Even rays, with each gap between two that disagree halved up to 8 times.</summary>
        public static RayScan Bisected(int rays) => Native.lm_ray_scan_bisected(rays);

        /// <summary>Rays at each given corner and a hair to either side, with some even and bisecting ones.</summary>
        public static RayScan Corners() => Native.lm_ray_scan_corners();

        /// <summary>
        /// Replaces <paramref name="region"/> with an approximate view, joined up from the rays that <paramref name="cast"/> answers.
        /// What <paramref name="cast"/> throws is thrown from here.
        /// </summary>
        /// <param name="corners">The corners of the colliders near the eye, for a scan that aims at them.</param>
        /// <param name="bounds">The edge of the world. Without it, the eye needs a range.</param>
        /// <param name="isInside">Whether the eye is inside a collider. It then gets an empty region that says so.</param>
        public readonly void View(Cast cast, Eye eye, Region region, ReadOnlySpan<Point> corners = default, Rect? bounds = null, bool isInside = false)
        {
            var (scan, area, outer) = (this, bounds.GetValueOrDefault(), current);
            current = cast ?? throw new ArgumentNullException(nameof(cast));
            try
            {
                fixed (Point* first = corners)
                {
                    var caster = new Caster
                    {
                        Cast = RelayPointer,
                        Corners = first,
                        CornerCount = (nuint)corners.Length,
                        Bounds = bounds.HasValue ? &area : null,
                        IsInside = isInside,
                    };
                    Result result = Native.lm_ray_scan_view(&scan, &caster, &eye, NativeObject.HandleOf(region, nameof(region)));
                    thrown?.Throw();
                    result.Check();
                }
            }
            finally
            {
                (current, thrown) = (outer, null);
            }
        }

        [MonoPInvokeCallback(typeof(NativeCast))]
        private static byte RelayCast(void* context, Point from, Point direction, double range, RayHit* hit)
        {
            try
            {
                if (current(from, direction, range) is not RayHit found) return 0;
                *hit = found;
            }
            catch (Exception exception)
            {
                // An exception must not cross native code. A bad distance ends the scan instead.
                thrown = ExceptionDispatchInfo.Capture(exception);
                hit->Distance = double.NaN;
            }
            return 1;
        }
    }
}
