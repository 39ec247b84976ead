static class PathTests
{
    public static void AMoveStopsOrSlides()
    {
        using Scene scene = Room(out OccluderId pillar);
        Move stopped = scene.MoveAndStop(Walker.Disc(1), (2, 4), (4, 6));
        Equal((stopped.IsHit, stopped.IsStuck, stopped.Hit.Occluder), (true, false, pillar));
        Near(stopped.Position.Y, 5);
        Near(scene.MoveAndSlide(Walker.Disc(1), (2, 4), (4, 6)).Position.Y, 6);
        Equal(scene.MoveAndSlide(Walker.Default, (2, 5), (8, 5), new[] { pillar }).IsHit, false);
        Throws<ArgumentException>("Walker.Default", () => scene.MoveAndStop(default, (1, 1), (2, 2)));
    }

    public static void APathGoesRoundOrHides()
    {
        using Scene scene = Room(out OccluderId pillar);
        using var finder = new Pathfinder(Walker.Default);
        using var ghost = new Pathfinder(Walker.Default, new[] { pillar });
        Point[] points = null;
        finder.Prepare(scene);
        Equal(finder.Path(scene, (2, 5), (8, 5), out double length, ref points).Length, 4);
        Near(length, 2 + 2 * Math.Sqrt(5));
        Equal(ghost.Distance(scene, (2, 5), (8, 5)), 6);
        Equal((finder.Path(scene, (2, 5), (5, 5), out length, ref points).Length, length), (0, double.PositiveInfinity));
        var lengths = new double[2];
        finder.Distances(scene, (2, 5), new Point[] { (2, 6), (8, 5) }, lengths, limit: 6);
        Equal((lengths[0], lengths[1]), (1, double.PositiveInfinity));

        var guards = new[] { new Viewer(Eye.At((1, 6))) };
        Near(finder.Hide(scene, (8, 8), guards, out length, ref points)[^1].Y, 6, 1e-4);
        using var night = new Lighting();
        finder.Hide(scene, (8, 8), guards, out length, ref points, night);
        Equal(length, 0);
        var (corners, edges) = finder.CornerGraph(scene);
        Equal((corners.Length, edges.Length, edges[7].Start), (4, 8, 3));
    }

    public static void SmallQuestionsAreAnswered()
    {
        using Scene scene = Room(out OccluderId pillar);
        Hit[] hits = null;
        Equal(scene.NearestWall(Eye.At((3, 5)))?.Occluder, pillar);
        Equal(scene.NearestWall(Eye.At((3, 5), 0.5)), null);
        Equal(string.Join(",", scene.RaycastAll(Eye.At((3, 5)), (1, 0), ref hits).ToArray().Select(hit => hit.Distance)), "1,3,7");
        using Shape free = scene.FreeSpace(Walker.Default), solids = scene.Solids(Walker.Default);
        Equal((free.Area(), solids.Area()), (96, 4));
    }
}
