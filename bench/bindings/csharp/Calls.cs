using System;
using System.Linq;
using System.Text.Json.Nodes;
using Lightmesh;

/// <summary>The tasks of ../src/main.rs.</summary>
internal static class Calls
{
    public static Func<string, double> For(JsonNode setting)
    {
        using var builder = new SceneBuilder();
        foreach (Point[] ring in setting["rings"].Paths()) builder.Add(Shape.Polyline(ring), Body.Wall);
        Scene scene = builder.Build(setting["bounds"].Rect());
        var region = new Region();
        Point[] points = setting["eyes"].Points(), targets = [.. points[1..], points[0]];
        Eye[] eyes = points.Select(point => Eye.At(point)).ToArray();
        int calls = (int)setting["calls"];
        var (measures, sees) = (new Measures[eyes.Length], new bool[eyes.Length]);

        return task =>
        {
            double sum = 0;
            switch (task)
            {
                case "measures":
                    scene.Measures(eyes, measures);
                    foreach (Measures each in measures) sum += each.Area;
                    return sum;
                case "sight lines":
                    scene.SeesEach(eyes, targets, sees);
                    return sees.AsSpan().Count(true);
                case "sees":
                    for (int i = 0; i < calls; i++) sum += scene.Sees(Eye.At(points[i]), targets[i]) ? 1 : 0;
                    return sum;
                case "view into":
                    foreach (Point point in points.AsSpan(0, calls))
                    {
                        scene.View(Eye.At(point), region);
                        sum += region.Area;
                    }
                    return sum;
                default:
                    throw new ArgumentException($"there is no task {task}");
            }
        };
    }
}
