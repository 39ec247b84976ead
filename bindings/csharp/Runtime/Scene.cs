using System;

namespace Lightmesh
{
    /// <summary>
    /// Walls and solids, ready to answer what can be seen from where. Any number of threads may ask at once; an edit needs the scene to itself.
    /// A parameter named <c>ignoring</c> lists occluders that the eye sees through, besides <see cref="Eye.Ignored"/>.
    /// </summary>
    public sealed unsafe partial class Scene : NativeObject
    {
        // A list that does not fit is sought again, and a search for gaps is slow.
        private const int UsualGaps = 256;

        internal Scene(IntPtr made) : base(made, Native.lm_scene_free) { }

        /// <summary>A number that changes with every edit.</summary>
        public ulong Revision => Get<ulong>(static (scene, revision) => Native.lm_scene_revision(scene, revision));

        /// <summary>Adds an occluder, in time for its own edges only. Its tag is an id of your own.</summary>
        public OccluderId Add(Shape shape, Body body, Transform? transform = null, Rules? rules = null, string tag = null)
        {
            OccluderId id;
            var (placing, blocking) = (transform.GetValueOrDefault(), rules ?? Rules.Default);
            fixed (byte* text = Bytes.Of(tag))
                Native.lm_scene_add_tagged(Handle, HandleOf(shape, nameof(shape)), body, transform.HasValue ? &placing : null, &blocking, text, &id).Check();
            return id;
        }

        public void Remove(OccluderId id) => Native.lm_scene_remove(Handle, id).Check();

        /// <summary>Moves, turns or scales an occluder: the transform replaces the one that placed its shape.</summary>
        public void Place(OccluderId id, Transform transform) => Native.lm_scene_place(Handle, id, &transform).Check();

        /// <summary>Gives an occluder another outline. It keeps its id, its transform, its rules and its tag.</summary>
        public void Reshape(OccluderId id, Shape shape) => Native.lm_scene_reshape(Handle, id, HandleOf(shape, nameof(shape))).Check();

        /// <summary>Every occluder, in the order of their indices.</summary>
        public ReadOnlySpan<OccluderId> Occluders(ref OccluderId[] buffer) =>
            Results.List(ref buffer, Handle, static (handle, first, room, count) => Native.lm_scene_occluders(handle, first, room, count));

        /// <summary>The occluders that have this tag. It looks at them all.</summary>
        public ReadOnlySpan<OccluderId> Tagged(string tag, ref OccluderId[] buffer) =>
            Results.List(ref buffer, (Handle, tag: Bytes.Of(tag ?? throw new ArgumentNullException(nameof(tag)))), static (it, first, room, count) =>
            {
                fixed (byte* text = it.tag) return Native.lm_scene_tagged(it.Handle, text, first, room, count);
            });

        /// <summary>An occluder's tag, or null.</summary>
        public string Tag(OccluderId id)
        {
            Bytes tag;
            Native.lm_scene_tag(Handle, id, &tag).Check();
            return tag.TakeText();
        }

        /// <summary>A copy of an occluder's outline before it is placed, what that encloses, and where it stands.</summary>
        public (Shape Shape, Body Body, Transform Transform) Occluder(OccluderId id)
        {
            IntPtr made;
            Body body;
            Transform transform;
            return (new Shape(Native.lm_scene_occluder(Handle, id, &body, &transform, &made), &made), body, transform);
        }

        public Rules GetRules(OccluderId id)
        {
            Rules rules;
            Native.lm_scene_rules(Handle, id, &rules).Check();
            return rules;
        }

        public void SetRules(OccluderId id, Rules rules) => Native.lm_scene_set_rules(Handle, id, &rules).Check();

        /// <summary>Opens or shuts a door, or any other occluder.</summary>
        public void SetOpen(OccluderId id, bool open) => Native.lm_scene_set_open(Handle, id, open).Check();

        /// <summary>Rebuilds, so that answers come faster once many added or moved occluders are at rest.</summary>
        public void Settle() => Native.lm_scene_settle(Handle).Check();

        /// <summary>Call this once a frame, after the edits. It settles the scene when enough has lain still to pay for that, and says whether it did.</summary>
        public bool SettleIfDue() => Get<bool>(static (scene, did) => Native.lm_scene_settle_if_due(scene, did));

        /// <summary>Replaces <paramref name="region"/> with what an eye sees.</summary>
        public void View(in Eye eye, Region region, ReadOnlySpan<OccluderId> ignoring = default)
        {
            fixed (OccluderId* ids = ignoring)
            {
                Eye pinned = eye.Through(ids, ignoring.Length);
                Native.lm_scene_view(Handle, &pinned, HandleOf(region, nameof(region))).Check();
            }
        }

        /// <summary>Whether taking the region's view again would give the same. False may be a false alarm.</summary>
        public bool IsCurrent(Region region)
        {
            bool isCurrent;
            Native.lm_scene_is_current(Handle, HandleOf(region, nameof(region)), &isCurrent).Check();
            return isCurrent;
        }

        /// <summary>Whether the eye sees the target, along the line from the eye's height to its target height.</summary>
        public bool Sees(in Eye eye, Point target, ReadOnlySpan<OccluderId> ignoring = default) => SeesAtHeight(eye, target, eye.TargetHeight ?? eye.Height, ignoring);

        /// <summary>Whether the eye sees a target at <paramref name="height"/>.</summary>
        public bool SeesAtHeight(in Eye eye, Point target, double height, ReadOnlySpan<OccluderId> ignoring = default)
        {
            bool sees;
            fixed (OccluderId* ids = ignoring)
            {
                Eye pinned = eye.Through(ids, ignoring.Length);
                Native.lm_scene_sees_at_height(Handle, &pinned, target, height, &sees).Check();
            }
            return sees;
        }

        /// <summary>Whether the eye is inside a solid, off every floor or outside the bounds.</summary>
        public bool IsSolid(Eye eye)
        {
            bool isSolid;
            Native.lm_scene_is_solid(Handle, &eye, &isSolid).Check();
            return isSolid;
        }

        /// <summary>Whether the eye stands on a wall, a solid's edge or the bounds. On a thin wall it sees both sides.</summary>
        public bool IsOnWall(Eye eye)
        {
            bool isOnWall;
            Native.lm_scene_is_on_wall(Handle, &eye, &isOnWall).Check();
            return isOnWall;
        }

        /// <summary>The first thing within the eye's range that stops a ray.</summary>
        public Hit? Raycast(in Eye eye, Point direction, ReadOnlySpan<OccluderId> ignoring = default)
        {
            bool isHit;
            Hit hit;
            fixed (OccluderId* ids = ignoring)
            {
                Eye pinned = eye.Through(ids, ignoring.Length);
                Native.lm_scene_raycast(Handle, &pinned, direction, &isHit, &hit).Check();
            }
            return isHit ? hit : null;
        }

        /// <summary>The indices of the targets that the eye sees, in rising order.</summary>
        public ReadOnlySpan<int> VisibleTargets(Eye eye, ReadOnlySpan<Point> targets, ref int[] buffer)
        {
            nuint count;
            Results.Reserve(ref buffer, (nuint)targets.Length);
            fixed (Point* target = targets)
            fixed (int* first = buffer)
                Native.lm_scene_visible_targets(Handle, &eye, target, (nuint)targets.Length, first, Results.Room(buffer), &count).Check();
            return buffer.AsSpan(0, (int)count);
        }

        /// <summary>Every agent that sees another, in rising order. It uses all cores.</summary>
        public ReadOnlySpan<Sighting> WhoSeesWhom(ReadOnlySpan<Eye> agents, ref Sighting[] buffer)
        {
            Result result;
            nuint count;
            fixed (Eye* agent = agents)
            {
                do fixed (Sighting* first = buffer) result = Native.lm_scene_who_sees_whom(Handle, agent, (nuint)agents.Length, first, Results.Room(buffer), &count);
                while (result.Grew(ref buffer, count));
            }
            return buffer.AsSpan(0, (int)count);
        }

        /// <summary>For each eye, whether it sees the target with the same index. It uses all cores.</summary>
        public void SeesEach(ReadOnlySpan<Eye> eyes, ReadOnlySpan<Point> targets, Span<bool> sees)
        {
            Results.CheckLength(targets.Length, eyes.Length, nameof(targets));
            Results.CheckLength(sees.Length, eyes.Length, nameof(sees));
            fixed (Eye* eye = eyes)
            fixed (Point* target = targets)
            fixed (bool* first = sees)
                Native.lm_scene_sees_each(Handle, eye, target, (nuint)eyes.Length, first).Check();
        }

        /// <summary>The measures of each eye's view. It uses all cores.</summary>
        public void Measures(ReadOnlySpan<Eye> eyes, Span<Measures> measures)
        {
            Results.CheckLength(measures.Length, eyes.Length, nameof(measures));
            fixed (Eye* eye = eyes)
            fixed (Measures* first = measures)
                Native.lm_scene_measures(Handle, eye, (nuint)eyes.Length, first).Check();
        }

        /// <summary>
        /// The measures of the view from each cell's centre, row by row from the least y. They are NaN where one cannot stand: in a solid, or on a wall.
        /// The eye gives the range, the height and the channels. It uses all cores.
        /// </summary>
        public void Survey(Lattice lattice, Eye eye, Span<Measures> measures)
        {
            fixed (Measures* first = measures) Native.lm_scene_survey(Handle, &lattice, &eye, first, (nuint)measures.Length).Check();
        }

        /// <summary>The gaps up to <paramref name="width"/> wide through which sight or light would leak, narrowest first. Doors count as shut.</summary>
        public ReadOnlySpan<Gap> Gaps(double width, ref Gap[] buffer)
        {
            Results.Reserve(ref buffer, UsualGaps);
            return Results.List(ref buffer, (Handle, width), static (it, first, room, count) => Native.lm_scene_gaps(it.Handle, it.width, first, room, count));
        }

        /// <summary>The gaps that are likely slips, and the width that they were sought up to.</summary>
        public ReadOnlySpan<Gap> LikelyGaps(out double width, ref Gap[] buffer)
        {
            double sought;
            Results.Reserve(ref buffer, UsualGaps);
            Span<Gap> gaps = Results.List(
                ref buffer,
                (Handle, sought: (IntPtr)(&sought)),
                static (it, first, room, count) => Native.lm_scene_likely_gaps(it.Handle, (double*)it.sought, first, room, count));
            width = sought;
            return gaps;
        }
    }
}
