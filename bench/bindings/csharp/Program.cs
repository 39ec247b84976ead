// Does the benchmark's tasks in C#; see ../src/runner.rs.

using System;
using System.Diagnostics;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Nodes;
using Lightmesh;

JsonNode setting = JsonNode.Parse(Console.ReadLine());
Func<string, double> run = setting["calls"] is null ? new Features(setting).Run : Calls.For(setting);
while (Console.ReadLine() is string task)
{
    var watch = Stopwatch.StartNew();
    double sum = run(task);
    Console.WriteLine(JsonSerializer.Serialize(new[] { watch.Elapsed.TotalSeconds, sum }));
}

internal static class Setting
{
    public static Point[] Points(this JsonNode list) => list.Deserialize<double[][]>().Select(it => new Point(it[0], it[1])).ToArray();

    public static Point[][] Paths(this JsonNode list) => list.AsArray().Select(Points).ToArray();

    public static Rect Rect(this JsonNode sides) => new(((double)sides[0], (double)sides[1]), ((double)sides[2], (double)sides[3]));
}
