static class ShapeTests
{
    public static void EachShapeHasItsArea()
    {
        Point[] framed = [(0, 0), (4, 0), (4, 4), (0, 4), (1, 1), (2, 1), (2, 2), (1, 2)];
        Equal(Shape.Polygon(framed, [4]).Area(), 15);
        Equal(Shape.Polygon(framed, [4]).ConvexHull().Area(), 16);
        Equal(Shape.MeshOutline(framed, [0, 1, 2, 0, 2, 3]).Area(), 16);
        Near(Shape.Circle((1, 2), 2, 1e-5).Area(), 4 * Math.PI, 1e-3);
        Near(Shape.Ellipse((1, 2), (2, 3), 1, 1e-5).Area(), 6 * Math.PI, 1e-3);
        Near(Shape.Capsule((0, 0), (3, 0), 1, 1e-5).Area(), 6 + Math.PI, 1e-3);
        Equal(Shape.Polyline(new Point[] { (0, 0), (1, 0.01), (2, 0) }).Simplified(0.1).Rings()[0].Length, 2);
        Throws<ArgumentException>("holes", () => Shape.Polygon(framed, [-1]));
    }

    public static void SpritesAreTraced()
    {
        byte[] alpha = [0, 255, 0, 255, 255, 255];
        Tracer exact = Tracer.Default with { Tolerance = 0 };
        Equal(Shape.Trace(alpha, 3, 2, exact).Area(), 4);
        Equal(Shape.Trace(alpha.SelectMany(it => new byte[] { 9, 9, 9, it }).ToArray(), 3, 2, exact with { PixelsPerUnit = 2 }).Area(), 1);
        Equal(Shape.Trace(alpha, 3, 2, exact, new Frame { Top = 1, Width = 3, Height = 1 }).Area(), 3);
        Equal(Shape.Trace(new byte[6], 3, 2).Rings().Length, 0);
        Throws<ArgumentException>("", () => Shape.Trace(alpha, 3, 3));
        Throws<ArgumentException>("", () => Shape.Trace(alpha, -3, -2));
    }

    public static void TilesAnswerAloneAndInAScene()
    {
        using var map = new TileMap(5, 3, "..#....#....#..".Select(tile => tile == '#').ToArray(), tileSize: 2);
        using Scene scene = new SceneBuilder().Build(map.Bounds);
        using var region = new Region();
        Tile[] tiles = null;
        map.View(Eye.At((1, 3)), region);
        map.Sync(scene);
        Equal((region.Area, scene.AreaFrom(Eye.At((1, 3))), map.Shape().Area()), (24, 24, 12));
        Equal((map.CellsIn(region, ref tiles).Length, map.CellsSeenFrom((0, 1), 9, ref tiles).Length), (9, 9));
        map[2, 1] = false;
        map.Sync(scene, map.Bounds);
        Equal((map[2, 1], map[2, 0], map[-1, 0], scene.Sees(Eye.At((1, 3)), (9, 3))), (false, true, false, true));
        Throws<ArgumentException>("", () => map[5, 0] = true);
        Throws<ArgumentException>("solid", () => new TileMap(2, 2, [true]));
    }

    public static void RayScansCallBack()
    {
        using var region = new Region();
        Edge[] edges = null;
        RayHit? Wall(Point from, Point direction, double range) =>
            direction.X > 0 ? new RayHit { Distance = (3 - from.X) / direction.X, Normal = (-1, 0), Collider = 7 } : null;
        foreach (RayScan scan in new[] { RayScan.Plain(720), RayScan.Bisected(90), RayScan.Corners() })
        {
            scan.View(Wall, Eye.At((0, 0), 5), region, corners: [(3, 4), (3, -4)]);
            Near(region.Area, 25 * (Math.PI - Math.Acos(0.6)) + 12, 0.01);
            Equal(region.Edges(ref edges).ToArray().First(edge => edge.Kind == EdgeKind.Wall).Occluder.Index, 7);
        }
        Throws<FormatException>("mine", () => RayScan.Plain(8).View((_, _, _) => throw new FormatException("mine"), Eye.At((0, 0), 5), region));
        Throws<InvalidOperationException>("in use", () => RayScan.Plain(8).View((_, _, _) => new RayHit { Distance = region.Area }, Eye.At((0, 0), 5), region));
        RayScan.Plain(8).View(Wall, Eye.At((1, 1)), region, bounds: Bounds, isInside: true);
        Equal(region.Status, Status.InsideSolid);
    }
}
