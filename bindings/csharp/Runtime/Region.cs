using System;

namespace Lightmesh
{
    /// <summary>All that one eye sees. Keep one and refill it, so that its memory is reused.</summary>
    public sealed unsafe class Region : NativeObject
    {
        public Region() : base(Make(), Native.lm_region_free) { }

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

        private static IntPtr Make()
        {
            IntPtr made;
            Native.lm_region_new(&made).Check();
            return made;
        }
    }
}
