// Does the benchmark's tasks in C#; see ../src/runner.rs.

using System;
using System.Diagnostics;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Nodes;
using Lightmesh;

JsonNode setting = JsonNode.Parse(Console.ReadLine());
Point[] Points(JsonNode list) => list.Deserialize<double[][]>().Select(it => new Point(it[0], it[1])).ToArray();

using var builder = new SceneBuilder();
foreach (JsonNode ring in setting["rings"].AsArray()) builder.Add(Shape.Polyline(Points(ring)), Body.Wall);
double[] sides = setting["bounds"].Deserialize<double[]>();
using Scene scene = builder.Build(new Rect((sides[0], sides[1]), (sides[2], sides[3])));
using var region = new Region();
Point[] points = Points(setting["eyes"]), targets = [.. points[1..], points[0]];
Eye[] eyes = points.Select(point => Eye.At(point)).ToArray();
int calls = (int)setting["calls"];
var (measures, sees) = (new Measures[eyes.Length], new bool[eyes.Length]);

double Do(string task)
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
}

while (Console.ReadLine() is string task)
{
    var watch = Stopwatch.StartNew();
    double sum = Do(task);
    Console.WriteLine(JsonSerializer.Serialize(new[] { watch.Elapsed.TotalSeconds, sum }));
}
