using System;

namespace Lightmesh
{
    public partial struct Walker
    {
        /// <summary>A disc on <see cref="Channels.Movement"/>.</summary>
        public static Walker Disc(double radius)
        {
            Walker walker = Default;
            walker.Radius = radius;
            return walker;
        }

        /// <summary>A copy that also passes through these occluders, for as long as they stay pinned.</summary>
        internal readonly unsafe Walker Through(OccluderId* ids, int count)
        {
            Walker walker = this;
            walker.AlsoIgnored = ids;
            walker.AlsoIgnoredCount = (nuint)count;
            return walker;
        }
    }

    /// <summary>Finds shortest paths for one kind of walker. It keeps what it learns of a scene's corners, and follows the scene's edits. Each thread needs its own.</summary>
    public sealed unsafe class Pathfinder : NativeObject
    {
        // A path that does not fit is sought again.
        private const int UsualPoints = 64;

        /// <summary>The walker passes through <paramref name="ignoring"/>, besides <see cref="Walker.Ignored"/>.</summary>
        public Pathfinder(Walker walker, ReadOnlySpan<OccluderId> ignoring = default) : base(New(walker, ignoring), Native.lm_pathfinder_free) { }

        private static IntPtr New(Walker walker, ReadOnlySpan<OccluderId> ignoring)
        {
            fixed (OccluderId* ids = ignoring)
                return Make(walker.Through(ids, ignoring.Length), static (pinned, made) => Native.lm_pathfinder_new(&pinned, made));
        }

        /// <summary>The start, the points to head for in turn, and the goal. If there is no way, there are none and the length is infinite.</summary>
        public ReadOnlySpan<Point> Path(Scene scene, Point start, Point goal, out double length, ref Point[] buffer)
        {
            double found;
            Results.Reserve(ref buffer, UsualPoints);
            Span<Point> points = Results.List(
                ref buffer,
                (Handle, scene: HandleOf(scene, nameof(scene)), start, goal, found: (IntPtr)(&found)),
                static (it, first, room, count) => Native.lm_pathfinder_path(it.Handle, it.scene, it.start, it.goal, (double*)it.found, first, room, count));
            length = found;
            return points;
        }

        /// <summary>The length of the shortest path, or infinity.</summary>
        public double Distance(Scene scene, Point start, Point goal)
        {
            double length;
            Native.lm_pathfinder_distance(Handle, HandleOf(scene, nameof(scene)), start, goal, &length).Check();
            return length;
        }

        /// <summary>The distance to each target, in one search. It is infinite where there is no way within the limit.</summary>
        public void Distances(Scene scene, Point start, ReadOnlySpan<Point> targets, Span<double> lengths, double limit = double.PositiveInfinity)
        {
            Results.CheckLength(lengths.Length, targets.Length, nameof(lengths));
            fixed (Point* target = targets)
            fixed (double* first = lengths)
                Native.lm_pathfinder_distances(Handle, HandleOf(scene, nameof(scene)), start, target, (nuint)targets.Length, limit, first).Check();
        }

        /// <summary>As <see cref="Path"/>, to the nearest place where none of the viewers perceives the walker. With no lighting, all that is in view is perceived.</summary>
        public ReadOnlySpan<Point> Hide(
            Scene scene, Point start, ReadOnlySpan<Viewer> viewers, out double length, ref Point[] buffer, Lighting lighting = null, double limit = double.PositiveInfinity)
        {
            Result result;
            nuint count;
            double found;
            Results.Reserve(ref buffer, UsualPoints);
            fixed (Viewer* viewer = viewers)
            {
                do fixed (Point* first = buffer)
                    result = Native.lm_pathfinder_hide(
                        Handle, HandleOf(scene, nameof(scene)), start, viewer, (nuint)viewers.Length, lighting?.Handle ?? None, limit, &found, first, Results.Room(buffer), &count);
                while (result.Grew(ref buffer, count));
            }
            length = found;
            return buffer.AsSpan(0, (int)count);
        }

        /// <summary>Works out every corner's links now, so that no path has to. Answers stay the same.</summary>
        public void Prepare(Scene scene) => Native.lm_pathfinder_prepare(Handle, HandleOf(scene, nameof(scene))).Check();

        /// <summary>Places just outside the corners that jut, and the straight moves between them.</summary>
        public (Point[] Points, Link[] Edges) CornerGraph(Scene scene)
        {
            IntPtr made;
            Native.lm_pathfinder_corner_graph(Handle, HandleOf(scene, nameof(scene)), &made).Check();
            using var graph = new Corners(made);
            (Point[] points, Link[] edges) = (null, null);
            return (
                Results.List(ref points, graph.Handle, static (handle, first, room, count) => Native.lm_corner_graph_points(handle, first, room, count)).ToArray(),
                Results.List(ref edges, graph.Handle, static (handle, first, room, count) => Native.lm_corner_graph_edges(handle, first, room, count)).ToArray());
        }

        private sealed class Corners : NativeObject
        {
            public Corners(IntPtr made) : base(made, Native.lm_corner_graph_free) { }
        }
    }

    public sealed unsafe partial class Scene
    {
        /// <summary>Moves a body straight toward the target, and stops it at the first wall. It never ends on or beyond one.</summary>
        public Move MoveAndStop(in Walker walker, Point start, Point target, ReadOnlySpan<OccluderId> ignoring = default)
        {
            Move moved;
            fixed (OccluderId* ids = ignoring)
            {
                Walker pinned = walker.Through(ids, ignoring.Length);
                Native.lm_scene_move_and_stop(Handle, &pinned, start, target, &moved).Check();
            }
            return moved;
        }

        /// <summary>As <see cref="MoveAndStop"/>, but at a wall the body goes on with the part of its motion that runs along the wall.</summary>
        public Move MoveAndSlide(in Walker walker, Point start, Point target, ReadOnlySpan<OccluderId> ignoring = default)
        {
            Move moved;
            fixed (OccluderId* ids = ignoring)
            {
                Walker pinned = walker.Through(ids, ignoring.Length);
                Native.lm_scene_move_and_slide(Handle, &pinned, start, target, &moved).Check();
            }
            return moved;
        }

        /// <summary>The nearest point of any wall or of the bounds within the eye's range, hidden or not.</summary>
        public Hit? NearestWall(Eye eye)
        {
            bool isHit;
            Hit hit;
            Native.lm_scene_nearest_wall(Handle, &eye, &isHit, &hit).Check();
            return isHit ? hit : null;
        }

        /// <summary>Every wall that a ray crosses within the eye's range and that would stop it, nearest first.</summary>
        public ReadOnlySpan<Hit> RaycastAll(Eye eye, Point direction, ref Hit[] buffer) =>
            Results.List(ref buffer, (Handle, eye, direction), static (it, first, room, count) => Native.lm_scene_raycast_all(it.Handle, &it.eye, it.direction, first, room, count));

        /// <summary>The ground on which the walker's middle can stand: each outline, followed by its holes.</summary>
        public Shape FreeSpace(Walker walker)
        {
            IntPtr made;
            return new Shape(Native.lm_scene_free_space(Handle, &walker, &made), &made);
        }

        /// <summary>The union of the solids that stop the walker: each outline, followed by its holes.</summary>
        public Shape Solids(Walker walker)
        {
            IntPtr made;
            return new Shape(Native.lm_scene_solids(Handle, &walker, &made), &made);
        }
    }
}
