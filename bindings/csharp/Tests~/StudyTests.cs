static class StudyTests
{
    public static void AGraphHasItsMeasures()
    {
        using Scene scene = Room(out _);
        Eye eye = Eye.At((0, 0));
        using Cells cells = scene.Cells(new Lattice(new Rect((2, 2), (8, 8)), 2), eye, new Point[] { (3, 3) });
        using var progress = new Progress();
        using Graph graph = scene.Graph(cells, eye, progress);
        Point[] centers = null;
        int[] neighbours = null, depths = new int[8];
        Equal(cells.Centers(ref centers).Length, 8);
        Equal(string.Join(",", graph.Neighbours(0, ref neighbours).ToArray()), "1,2,3,5");
        graph.StepDepth(new[] { cells.Nearest(scene, eye, (6.9, 6.9)) }, depths);
        Equal(string.Join(",", depths), "2,2,1,2,1,1,1,0");
        var (measures, lines) = (new GraphMeasures[8], new ulong[8]);
        graph.Measures(measures, progress: progress);
        graph.ThroughVision(lines);
        Equal((measures[0].MeanDepth, lines[1], progress.Share), (10 / 7.0, 2UL, 1.0));
        progress.Stop();
        Throws<OperationCanceledException>("stopped", () => graph.Measures(measures, progress: progress));
        Equal(Lattice.OfMultiples(Bounds, 4).Area.Min, new Point(-2, -2));
    }

    public static void ABlockHasSunOnItsRoofAndShadeBesideIt()
    {
        using Scene scene = Room(out OccluderId pillar, height: 1);
        var (sky, day) = (Sky.Over((0, 0)), new DateTime(2025, 3, 20));
        var found = new Sunshine[2];
        scene.SunHours(new Sensor[] { new((7, 5)), new((5, 5)) }, sky.Path(day, day), found);
        Near(found[0].ShadeHours, 3.03, 0.03);
        Equal((found[1].Surface, found[1].Occluder, found[1].ShadeHours), (Surface.Roof, pillar, 0.0));
        Sensor[] facades = null;
        Equal(scene.Facades(1, ref facades).Length, 8);
        using Shape shadow = scene.Shadows(sky.SunAt(new DateTimeOffset(2025, 3, 20, 16, 7, 24, TimeSpan.FromHours(1))), pillar);
        Near(shadow.Area(), 6, 0.01);
        using var region = new Region();
        scene.View(Eye.At((2, 5)), region);
        var hits = new OccluderId[2];
        region.RangeScanHits(hits);
        Equal((hits[0], hits[1]), (pillar, default(OccluderId)));
        Near(Math.Cos(region.DriftAngle), 1);
    }
}
