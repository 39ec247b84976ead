using System.Threading.Tasks;

static class SceneTests
{
    private static readonly Eye West = Eye.At((2, 5));

    public static void EditsShowAtOnce()
    {
        using Scene scene = Room(out OccluderId pillar);
        using var region = new Region();
        scene.View(West, region);
        Equal((region.Area, scene.IsCurrent(region)), (70, true));
        ulong revision = scene.Revision;
        scene.SetOpen(pillar, true);
        Equal((scene.AreaFrom(West), scene.GetRules(pillar).Open), (100, true));
        Equal((scene.IsCurrent(region), scene.Revision == revision), (false, false));
        scene.SetRules(pillar, Rules.Default with { Blocks = Channels.Light });
        Equal((scene.AreaFrom(West), scene.AreaFrom(West with { Channels = Channels.Light })), (100, 70));
        scene.Remove(pillar);
        Throws<KeyNotFoundException>("removed", () => scene.Remove(pillar));

        using var line = Shape.Polyline(new Point[] { (0, 0), (10, 0) });
        OccluderId wall = scene.Add(line, Body.Wall, Transform.Pose((5, 0), Math.PI / 2), Rules.Default with { OneWay = Side.Left });
        Equal((wall.Index, wall == pillar), (0, false));
        Equal((scene.AreaFrom(West), scene.AreaFrom(Eye.At((8, 5)))), (50, 100));
        scene.Place(wall, Transform.Pose((0, 2)));
        scene.Settle();
        Equal(scene.AreaFrom(West), 80);
        scene.SetRules(wall, Rules.Default);
        Equal(scene.AreaFrom(Eye.At((5, 2)) with { Mount = (0, -1) }), 20);
    }

    public static void LinesAndRaysHeedHeightsAndIgnoredOccluders()
    {
        using Scene scene = Room(out OccluderId pillar, height: 3);
        Equal((scene.Sees(West, (8, 5)), scene.Sees(West, (8, 5), [pillar]), scene.Sees(West with { Ignored = pillar }, (8, 5))), (false, true, true));
        Equal((scene.SeesAtHeight(West, (8, 5), 8), scene.SeesAtHeight(West, (8, 5), 10)), (false, true));
        var sees = new bool[2];
        scene.SeesEach([West with { TargetHeight = 8 }, West with { TargetHeight = 10 }], [(8, 5), (8, 5)], sees);
        Equal((sees[0], sees[1], scene.Sees(West with { TargetHeight = 10 }, (8, 5))), (false, true, true));
        Equal((scene.IsSolid(West), scene.IsSolid(Eye.At((5, 5)))), (false, true));
        Equal(scene.Raycast(West, (1, 0)), new Hit { Point = (4, 5), Normal = (-1, 0), Distance = 2, Occluder = pillar });
        Equal(scene.Raycast(West, (1, 0), [pillar]).Value.Occluder.IsNone, true);
        Equal(scene.Raycast(Eye.At((2, 5), range: 1), (1, 0)), null);
    }

    public static void BatchesKeepTheirOrder()
    {
        using Scene scene = Room(out _);
        var (indices, sightings, sees) = ((int[])null, (Sighting[])null, new bool[2]);
        Equal(string.Join(" ", scene.VisibleTargets(West, [(1, 1), (8, 5), (3, 9)], ref indices).ToArray()), "0 2");
        var seen = scene.WhoSeesWhom([West, Eye.At((8, 5)), Eye.At((2, 9), range: 1)], ref sightings).ToArray();
        Equal(string.Join(" ", seen.Select(it => $"{it.Seer}>{it.Seen}")), "0>2 1>2");
        scene.SeesEach([West, West], [(8, 5), (1, 1)], sees);
        Equal((sees[0], sees[1]), (false, true));
        Throws<ArgumentException>("targets", () => scene.SeesEach([West, West], [(8, 5)], sees));
        Throws<ArgumentException>("eye 1: the eye is zeroed", () => scene.SeesEach([West, default], [(8, 5), (1, 1)], sees));
        Throws<ArgumentException>("eye 1", () => scene.Measures([West, Eye.At((1, 1), -1)], new Measures[2]));
    }

    public static void RegionsDescribeThemselves()
    {
        using Scene scene = Room(out OccluderId pillar);
        using var region = new Region();
        using var path = Shape.Polyline(new Point[] { (1, 5), (9, 5) });
        var (edges, distances) = ((Edge[])null, new double[4]);
        scene.View(West, region);
        region.RangeScan(distances);
        Equal(string.Join(" ", distances.Select(distance => Math.Round(distance, 6))), "2 5 2 5");
        Equal(region.Edges(ref edges).ToArray().Single(edge => edge.Kind == EdgeKind.Wall).Occluder, pillar);
        var contains = new bool[3];
        region.ContainsEach([(1, 1), (8, 5), (8, 0.5)], contains);
        Equal(string.Join(" ", contains), "True False True");
        Near(region.VisibleFraction(path), 3.0 / 8);
        Near(region.VisibleFractionOfCircle((0, 5), 1), 0.5);
        scene.View(Eye.At((5, 5)), region);
        Equal((region.Status, region.Contains((5, 5))), (Status.InsideSolid, false));
    }

    public static void FansFillAnyVectorTypes()
    {
        using Scene scene = Room(out _);
        using var region = new Region();
        var (mesh, flat) = (new TestMesh(), new MeshBuffers<Vector2, Vector2, Vector4>());
        scene.View(West, region);
        region.Fan(mesh);
        Equal((mesh.Area(), mesh.Uvs[0], mesh.Colors[0]), (70, new Vector2(0.5f), Vector4.One));
        mesh.Clockwise = false;
        region.Fan(mesh);
        Equal(mesh.Area(), -70);
        region.Fan(flat, origin: (2, 5));
        Equal(new Vector3(flat.Positions[3] + new Vector2(2, 5), 0), mesh.Positions[3]);
        Throws<ArgumentException>("floats", () => new MeshBuffers<Point, Vector2, Vector4>());
    }

    public static void JunctionsComputedInFloatsAreSealed()
    {
        var (a, b) = (new Vector2(0, 1.1f), new Vector2(10, 4.7f));
        for (float share = 0.1f; share < 0.9f; share += 0.037f)
        {
            Vector2 foot = Vector2.Lerp(a, b, share);
            using var builder = new SceneBuilder();
            builder.Add(Shape.Polyline(new[] { a, b }), Body.Wall);
            builder.Add(Shape.Polyline(new[] { foot, foot with { Y = 10 } }), Body.Wall);
            using Scene scene = builder.Build(Bounds);
            using var region = new Region();
            scene.View(Eye.At(Vector2.Lerp(a, b, 0.01f) + new Vector2(0, 1e-4f)), region);
            Equal(region.Measures().Occlusivity < 1e-4, true);
        }
    }

    public static void BadInputThrowsTheUsualExceptions()
    {
        Scene scene = Room(out _);
        Throws<ArgumentException>("range", () => scene.AreaFrom(Eye.At((1, 1), double.NaN)));
        Throws<ArgumentException>("Eye.At", () => scene.AreaFrom(new Eye { Position = (1, 1) }));
        Throws<ArgumentException>("zeroed", () => scene.Add(Shape.Circle((1, 1), 1, 0.1), Body.Solid, rules: new Rules()));
        Throws<ArgumentException>("no value 5", () => scene.Add(Shape.Circle((1, 1), 1, 0.1), (Body)5));
        Throws<ArgumentException>("±1e15", () => Shape.Rectangle((0, 0), (1e300, 1)));
        Throws<ArgumentException>("needs a range", () => new SceneBuilder().Build().AreaFrom(West));
        Throws<ArgumentNullException>("region", () => scene.View(West, null));
        scene.Dispose();
        scene.Dispose();
        Throws<ObjectDisposedException>("", () => scene.Settle());
    }

    public static void ThreadsShareAScene()
    {
        using Scene scene = Room(out _);
        Parallel.For(0, 2000, _ => Equal(scene.AreaFrom(West), 70));
    }
}
