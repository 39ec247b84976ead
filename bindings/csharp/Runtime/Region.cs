using System;
using System.Buffers;
using System.Runtime.InteropServices;

namespace Lightmesh
{
    /// <summary>All that one eye sees. Keep one and refill it, so that its memory is reused.</summary>
    public sealed unsafe class Region : NativeObject
    {
        public Region() : base(Make(0, static (_, made) => Native.lm_region_new(made)), Native.lm_region_free) { }

        internal delegate Result Borrower<TArguments>(TArguments arguments, IntPtr* first, nuint count);

        /// <summary>Whether the eye could look at all, and if not, why the region is empty.</summary>
        public Status Status
        {
            get
            {
                Status status;
                Native.lm_region_status(Handle, &status).Check();
                return status;
            }
        }

        /// <summary>The area, with true arcs.</summary>
        public double Area
        {
            get
            {
                double area;
                Native.lm_region_area(Handle, &area).Check();
                return area;
            }
        }

        public Measures Measures()
        {
            Measures measures;
            Native.lm_region_measures(Handle, &measures).Check();
            return measures;
        }

        /// <summary>Whether the point is seen, the region's edge included.</summary>
        public bool Contains(Point point)
        {
            bool contains;
            Native.lm_region_contains(Handle, point, &contains).Check();
            return contains;
        }

        /// <summary>For each point, whether it is seen. Far faster than a call for each.</summary>
        public void ContainsEach(ReadOnlySpan<Point> points, Span<bool> contains)
        {
            Results.CheckLength(contains.Length, points.Length, nameof(contains));
            fixed (Point* point = points)
            fixed (bool* first = contains)
                Native.lm_region_contains_each(Handle, point, (nuint)points.Length, first).Check();
        }

        /// <summary>The share of a shape that is in view, from 0 to 1: of its area, or of an open path's length.</summary>
        public double VisibleFraction(Shape shape)
        {
            double fraction;
            Native.lm_region_visible_fraction(Handle, HandleOf(shape, nameof(shape)), &fraction).Check();
            return fraction;
        }

        /// <summary>The share of a true disc that is in view, from 0 to 1.</summary>
        public double VisibleFractionOfCircle(Point center, double radius)
        {
            double fraction;
            Native.lm_region_visible_fraction_of_circle(Handle, center, radius, &fraction).Check();
            return fraction;
        }

        /// <summary>Fills in the distances along evenly spread bearings: all round from the facing, or across the cone from right to left.</summary>
        public void RangeScan(Span<double> distances)
        {
            fixed (double* first = distances) Native.lm_region_range_scan(Handle, first, (nuint)distances.Length).Check();
        }

        /// <summary>What each beam of a range scan hits: the default id if the range or the bounds end it.</summary>
        public void RangeScanHits(Span<OccluderId> hits)
        {
            fixed (OccluderId* first = hits) Native.lm_region_range_scan_hits(Handle, first, (nuint)hits.Length).Check();
        }

        /// <summary>The direction from the eye to the centroid, from 0 to a full turn. If there is none, NaN.</summary>
        public double DriftAngle => Get<double>(static (region, angle) => Native.lm_region_drift_angle(region, angle));

        /// <summary>The corners, counter-clockwise, with arcs flattened. The first is not repeated.</summary>
        public ReadOnlySpan<Point> Outline(ref Point[] buffer) =>
            Results.List(ref buffer, Handle, static (handle, first, room, count) => Native.lm_region_outline(handle, first, room, count));

        /// <summary>The edges, counter-clockwise, each with what it runs along. Arcs stay whole.</summary>
        public ReadOnlySpan<Edge> Edges(ref Edge[] buffer) =>
            Results.List(ref buffer, Handle, static (handle, first, room, count) => Native.lm_region_edges(handle, first, room, count));

        /// <summary>
        /// Refills <paramref name="mesh"/> with white triangles round the eye, measured from <paramref name="origin"/>.
        /// In UV space the eye is at (0.5, 0.5), u grows in the direction that it faces, and the range is 0.5 away.
        /// </summary>
        public void Fan(MeshBuffers mesh, Point origin = default) =>
            MeshBuffers.Fill(mesh, (Handle, origin), static (it, target) => Native.lm_region_fan(it.Handle, it.origin, target));

        /// <summary>The region as polygons, laid out as a union is. Its holes are the dead ground of an eye with a target height.</summary>
        public Shape Shapes()
        {
            IntPtr made;
            return new Shape(Native.lm_region_shapes(Handle, &made), &made);
        }

        /// <summary>What it holds of a template, laid out as a union is.</summary>
        public Shape Within(Shape area)
        {
            IntPtr made;
            return new Shape(Native.lm_region_within(Handle, HandleOf(area, nameof(area)), &made), &made);
        }

        /// <summary>All that any of the regions holds: each outline, followed by its holes. Arcs are flattened.</summary>
        public static Shape Union(ReadOnlySpan<Region> regions)
        {
            IntPtr made;
            Lend(regions, (IntPtr)(&made), static (shape, first, count) => Native.lm_region_union(first, count, (IntPtr*)shape));
            return new Shape(Result.Ok, &made);
        }

        /// <summary>What every one of the regions holds, laid out as a union is.</summary>
        public static Shape Intersection(ReadOnlySpan<Region> regions)
        {
            IntPtr made;
            Lend(regions, (IntPtr)(&made), static (shape, first, count) => Native.lm_region_intersection(first, count, (IntPtr*)shape));
            return new Shape(Result.Ok, &made);
        }

        /// <summary>Makes a call with an array of the regions' pointers. None is freed until it ends.</summary>
        internal static void Lend<TArguments>(ReadOnlySpan<Region> regions, TArguments arguments, Borrower<TArguments> call)
        {
            // A copy, so that those released are those held, whatever another thread does to the span.
            SafeHandle[] held = ArrayPool<SafeHandle>.Shared.Rent(regions.Length);
            Span<IntPtr> pointers = regions.Length <= 256 ? stackalloc IntPtr[regions.Length] : new IntPtr[regions.Length];
            int count = 0;
            try
            {
                for (; count < regions.Length; count++)
                {
                    bool isHeld = false;
                    (held[count] = HandleOf(regions[count], nameof(regions))).DangerousAddRef(ref isHeld);
                    pointers[count] = held[count].DangerousGetHandle();
                }
                fixed (IntPtr* first = pointers) call(arguments, first, (nuint)count).Check();
            }
            finally
            {
                while (count > 0) held[--count].DangerousRelease();
                ArrayPool<SafeHandle>.Shared.Return(held, clearArray: true);
            }
        }
    }
}
