using System;
using System.Numerics;

namespace Lightmesh
{
    /// <summary>
    /// An outline: one open path, or closed rings. A scene copies the shapes that it is given.
    /// Give <see cref="Vector2"/> points if they were computed as floats: a scene then seals the gaps that their rounding leaves.
    /// </summary>
    public sealed unsafe class Shape : NativeObject
    {
        internal Shape(Result result, IntPtr* made) : base(*made, Native.lm_shape_free) => result.Check();

        /// <summary>Whether it is rings, and not an open path.</summary>
        public bool IsClosed => Get<bool>(static (shape, isClosed) => Native.lm_shape_is_closed(shape, isClosed));

        /// <summary>An open path.</summary>
        public static Shape Polyline(ReadOnlySpan<Point> points)
        {
            IntPtr made;
            fixed (Point* first = points) return new Shape(Native.lm_shape_polyline(first, (nuint)points.Length, &made), &made);
        }

        public static Shape Polyline(ReadOnlySpan<Vector2> points) => Polyline(Widened(points)).OfFloats();

        /// <summary>A closed ring of either winding, and then any holes, which begin at the indices <paramref name="holeStarts"/>.</summary>
        public static Shape Polygon(ReadOnlySpan<Point> points, ReadOnlySpan<int> holeStarts = default)
        {
            IntPtr made;
            fixed (Point* first = points)
            fixed (int* starts = holeStarts)
                return new Shape(Native.lm_shape_polygon(first, (nuint)points.Length, starts, (nuint)holeStarts.Length, &made), &made);
        }

        public static Shape Polygon(ReadOnlySpan<Vector2> points, ReadOnlySpan<int> holeStarts = default) =>
            Polygon(Widened(points), holeStarts).OfFloats();

        /// <summary>The upright rectangle with these opposite corners.</summary>
        public static Shape Rectangle(Point corner, Point opposite)
        {
            IntPtr made;
            return new Shape(Native.lm_shape_rectangle(new Rect(corner, opposite), &made), &made);
        }

        public static Shape Rectangle(Vector2 corner, Vector2 opposite) => Rectangle((Point)corner, opposite).OfFloats();

        /// <summary>A circle, as a polygon that is nowhere more than <paramref name="tolerance"/> inside it.</summary>
        public static Shape Circle(Point center, double radius, double tolerance)
        {
            IntPtr made;
            return new Shape(Native.lm_shape_circle(center, radius, tolerance, &made), &made);
        }

        /// <summary>An ellipse whose first radius lies at <paramref name="angle"/>, flattened like a circle.</summary>
        public static Shape Ellipse(Point center, Point radii, double angle, double tolerance)
        {
            IntPtr made;
            return new Shape(Native.lm_shape_ellipse(center, radii, angle, tolerance, &made), &made);
        }

        /// <summary>All that is within <paramref name="radius"/> of a line, flattened like a circle.</summary>
        public static Shape Capsule(Point a, Point b, double radius, double tolerance)
        {
            IntPtr made;
            return new Shape(Native.lm_shape_capsule(a, b, radius, tolerance, &made), &made);
        }

        /// <summary>The outline of a triangle mesh, holes and islands included.</summary>
        public static Shape MeshOutline(ReadOnlySpan<Point> positions, ReadOnlySpan<int> indices)
        {
            IntPtr made;
            fixed (Point* position = positions)
            fixed (int* index = indices)
                return new Shape(Native.lm_shape_mesh_outline(position, (nuint)positions.Length, index, (nuint)indices.Length, &made), &made);
        }

        public static Shape MeshOutline(ReadOnlySpan<Vector2> positions, ReadOnlySpan<int> indices) =>
            MeshOutline(Widened(positions), indices).OfFloats();

        /// <summary>
        /// The outline of a picture's opaque pixels, or of those in one frame of a sheet.
        /// <paramref name="bytes"/> runs row by row from the top, with either the alpha or the RGBA of each pixel.
        /// </summary>
        public static Shape Trace(ReadOnlySpan<byte> bytes, int width, int height, Tracer? tracer = null, Frame? frame = null)
        {
            IntPtr made;
            var (settings, part) = (tracer ?? Tracer.Default, frame.GetValueOrDefault());
            fixed (byte* first = bytes)
                return new Shape(Native.lm_shape_trace(&settings, first, (nuint)bytes.Length, width, height, frame.HasValue ? &part : null, &made), &made);
        }

        /// <summary>A shape with fewer corners, nowhere more than <paramref name="tolerance"/> from this one.</summary>
        public Shape Simplified(double tolerance)
        {
            IntPtr made;
            return new Shape(Native.lm_shape_simplified(Handle, tolerance, &made), &made);
        }

        /// <summary>The smallest convex polygon that holds this shape.</summary>
        public Shape ConvexHull()
        {
            IntPtr made;
            return new Shape(Native.lm_shape_convex_hull(Handle, &made), &made);
        }

        /// <summary>The points of the path, or of each ring. Outlines run counter-clockwise and holes clockwise.</summary>
        public Point[][] Rings()
        {
            Point[] points = null;
            int[] buffer = null;
            Results.List(ref points, Handle, static (handle, first, room, count) => Native.lm_shape_points(handle, first, room, count));
            Span<int> sizes = Results.List(ref buffer, Handle, static (handle, first, room, count) => Native.lm_shape_ring_sizes(handle, first, room, count));

            var rings = new Point[sizes.Length][];
            for (int ring = 0, start = 0; ring < rings.Length; start += sizes[ring++])
                rings[ring] = points.AsSpan(start, sizes[ring]).ToArray();
            return rings;
        }

        private static Point[] Widened(ReadOnlySpan<Vector2> points) => Array.ConvertAll(points.ToArray(), point => (Point)point);

        private Shape OfFloats()
        {
            Native.lm_shape_set_f32(Handle, true).Check();
            return this;
        }
    }
}
