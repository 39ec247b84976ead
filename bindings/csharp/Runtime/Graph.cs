using System;

namespace Lightmesh
{
    /// <summary>Lets another thread watch a long job, or stop it.</summary>
    public sealed unsafe class Progress : NativeObject
    {
        public Progress() : base(Make(0, static (_, made) => Native.lm_progress_new(made)), Native.lm_progress_free) { }

        /// <summary>How much of the latest job is done, from 0 to 1.</summary>
        public double Share => Get<double>(static (progress, share) => Native.lm_progress_share(progress, share));

        /// <summary>Makes its job, and any later one, end soon with an <see cref="OperationCanceledException"/>.</summary>
        public void Stop() => Native.lm_progress_stop(Handle).Check();
    }

    /// <summary>Some cells of a lattice, row by row. An eye can stand at the centre of each.</summary>
    public sealed unsafe class Cells : NativeObject
    {
        internal Cells(IntPtr made) : base(made, Native.lm_cells_free) { }

        public ReadOnlySpan<Point> Centers(ref Point[] buffer) =>
            Results.List(ref buffer, Handle, static (cells, first, room, count) => Native.lm_cells_centers(cells, first, room, count));

        /// <summary>The place among them of the nearest cell that no wall parts from the point.</summary>
        public int Nearest(Scene scene, Eye eye, Point point)
        {
            int node;
            Native.lm_cells_nearest(Handle, HandleOf(scene, nameof(scene)), &eye, point, &node).Check();
            return node;
        }
    }

    /// <summary>Which cells see which. Its nodes are their places among the cells, and each span to fill has an item for each.</summary>
    public sealed unsafe class Graph : NativeObject
    {
        internal Graph(IntPtr made) : base(made, Native.lm_graph_free) { }

        /// <summary>Unless <paramref name="radius"/> is 0, mean depth, integration and entropy count only the nodes within so many steps.</summary>
        public void Measures(Span<GraphMeasures> measures, int radius = 0, Progress progress = null)
        {
            if (radius < 0) throw new ArgumentOutOfRangeException(nameof(radius));
            fixed (GraphMeasures* first = measures)
                Native.lm_graph_measures(Handle, radius, progress?.Handle ?? None, first, (nuint)measures.Length).Check();
        }

        /// <summary>How many edges between other nodes pass through each one's cell.</summary>
        public void ThroughVision(Span<ulong> lines, Progress progress = null)
        {
            fixed (ulong* first = lines) Native.lm_graph_through_vision(Handle, progress?.Handle ?? None, first, (nuint)lines.Length).Check();
        }

        /// <summary>The fewest steps to each node from any of the sources, or -1.</summary>
        public void StepDepth(ReadOnlySpan<int> sources, Span<int> depths)
        {
            fixed (int* source = sources, first = depths)
                Native.lm_graph_step_depth(Handle, source, (nuint)sources.Length, first, (nuint)depths.Length).Check();
        }

        /// <summary>The nodes that this one sees, in rising order.</summary>
        public ReadOnlySpan<int> Neighbours(int node, ref int[] buffer) =>
            Results.List(ref buffer, (Handle, node), static (it, first, room, count) => Native.lm_graph_neighbours(it.Handle, it.node, first, room, count));
    }

    public sealed unsafe partial class Scene
    {
        /// <summary>The cells on whose centres the eye can stand: with seeds, only those that can be walked to from one; with a polygon, only those in it.</summary>
        public Cells Cells(Lattice lattice, Eye eye, ReadOnlySpan<Point> seeds = default, Shape within = null)
        {
            IntPtr made;
            fixed (Point* seed = seeds) Native.lm_scene_cells(Handle, &lattice, &eye, seed, (nuint)seeds.Length, within?.Handle ?? None, &made).Check();
            return new Cells(made);
        }

        /// <summary>Joins each cell to the others that the eye sees from it. This and the measures use all cores.</summary>
        public Graph Graph(Cells cells, Eye eye, Progress progress = null)
        {
            IntPtr made;
            Native.lm_scene_graph(Handle, HandleOf(cells, nameof(cells)), &eye, progress?.Handle ?? None, &made).Check();
            return new Graph(made);
        }
    }
}
