using System;
using System.Linq;
using System.Numerics;
using System.Text.Json;
using System.Text.Json.Nodes;
using Lightmesh;

/// <summary>The tasks of ../src/world.rs.</summary>
internal sealed partial class Features
{
    private readonly Rect bounds;
    private readonly (Point[] Points, Body Body)[] paths;
    private readonly Point[] points;
    private readonly Eye[] eyes, ranged;
    private readonly double range;
    private readonly int some, side, width;
    private readonly bool[] rock;
    private readonly OccluderId[] ids;
    private readonly Scene scene, moving;
    private readonly Region region = new();
    private readonly Region[] kept;
    private readonly Lighting lighting = new(), sunlight = new();
    private readonly LightId[] lights;
    private readonly MeshBuffers<Vector2, Vector2, Vector4> mesh = new();
    private Point[] outline;
    private Sighting[] sightings;
    private Tile[] cells;
    private double shift;

    public Features(JsonNode setting)
    {
        (bounds, range, some, side) = (setting["bounds"].Rect(), (double)setting["range"], (int)setting["some"], (int)setting["side"]);
        width = (int)setting["width"];
        paths = [.. setting["solids"].Paths().Select(it => (it, Body.Solid)), .. setting["walls"].Paths().Select(it => (it, Body.Wall))];
        (points, rock, ids) = (setting["eyes"].Points(), setting["rock"].Deserialize<bool[]>(), new OccluderId[paths.Length]);
        (eyes, ranged) = (Array.ConvertAll(points, at => Eye.At(at)), Array.ConvertAll(points, at => Eye.At(at, range)));
        (scene, moving) = (Build(), Build());
        kept = Array.ConvertAll(ranged[..(int)setting["few"]], _ => new Region());
        for (int at = 0; at < kept.Length; at++) scene.View(ranged[at], kept[at]);
        lights = Array.ConvertAll(points[..(int)setting["lights"]], at => lighting.Add(Light.At(at, range)));
    }

    public double Run(string task)
    {
        shift += 1.0 / 1024;
        double sum = 0;
        switch (task)
        {
            case "build":
                using (Scene built = Build()) return Area(built, 0);
            case "move every occluder":
                foreach (OccluderId id in ids) moving.Place(id, Transform.Pose((shift, 0)));
                return Area(moving, 0);
            case "add and remove":
                OccluderId[] added = [.. paths.Take(some).Select(path => Add(path, (shape, body) => moving.Add(shape, body)))];
                Array.ForEach(added, moving.Remove);
                return added.Length;
            case "doors":
                for (int at = 0; at < Math.Min(some, ids.Length); at++)
                {
                    scene.SetOpen(ids[at], true);
                    sum += Area(scene, at);
                    scene.SetOpen(ids[at], false);
                }
                return sum;
            case "views":
                foreach (Eye eye in ranged)
                {
                    scene.View(eye, region);
                    sum += region.Outline(ref outline).Length;
                }
                return sum;
            case "ask kept regions":
                var contains = new bool[points.Length];
                foreach (Region each in kept)
                {
                    each.ContainsEach(points, contains);
                    sum += contains.AsSpan().Count(true);
                }
                return sum;
            case "lines and rays":
                for (int at = 1; at < eyes.Length; at++)
                    sum += (scene.Sees(eyes[at - 1], points[at]) ? 1 : 0) + (scene.Raycast(eyes[at - 1], (3, 1))?.Distance ?? 0);
                return sum;
            case "batch of measures":
                var measures = new Measures[eyes.Length];
                scene.Measures(ranged, measures);
                return measures.Sum(it => it.Area);
            case "batch of lines":
                var sees = new bool[eyes.Length - 1];
                scene.SeesEach(eyes.AsSpan(..^1), points.AsSpan(1), sees);
                return sees.AsSpan().Count(true);
            case "who sees whom":
                return scene.WhoSeesWhom(ranged, ref sightings).Length;
            case "shade":
                sunlight.SetSun(Sun.At(shift, 1) with { DefaultHeight = 3 });
                return points.Sum(at => sunlight.Shade(scene, at));
            case "tiles":
                return Dig();
            case "fog":
                using (var fog = new Fog(0.5))
                {
                    foreach (Eye eye in ranged.AsSpan(0, some))
                    {
                        scene.View(eye, region);
                        fog.See([region]);
                    }
                    return fog.Save().Length;
                }
            case not ("light levels" or "light meshes" or "picture"):
                return RunForPlayers(task);
        }
        lighting.Set(lights[0], Light.At((points[0].X + shift, points[0].Y), range));
        if (task == "light levels") return points.Sum(at => (double)lighting.LightAt(scene, at).G);
        if (task == "picture")
        {
            using var renderer = new Renderer();
            byte[] rgba = renderer.Render(lighting, scene, bounds, width, width).Rgba;
            for (int at = 1; at < rgba.Length; at += 4) sum += rgba[at];
            return sum;
        }
        lighting.Mesh(scene, bounds, Layer.Lights, mesh);
        return mesh.IndexCount;
    }

    private static OccluderId Add((Point[] Points, Body Body) path, Func<Shape, Body, OccluderId> add)
    {
        using Shape shape = path.Body == Body.Solid ? Shape.Polygon(path.Points) : Shape.Polyline(path.Points);
        return add(shape, path.Body);
    }

    private Scene Build()
    {
        using var builder = new SceneBuilder();
        Func<Shape, Body, OccluderId> add = (shape, body) => builder.Add(shape, body);
        for (int at = 0; at < paths.Length; at++) ids[at] = Add(paths[at], add);
        return builder.Build(bounds);
    }

    private double Area(Scene within, int eye)
    {
        within.View(ranged[eye], region);
        return region.Area;
    }

    private double Dig()
    {
        using var map = new TileMap(side, side, rock);
        double sum = 0;
        for (int at = 0; at < side; at++)
        {
            map[at, at] = false;
            sum += map.CellsSeenFrom((at, at), range, ref cells).Length;
        }
        using var builder = new SceneBuilder();
        using Scene tiled = builder.Build(map.Bounds);
        map.Sync(tiled);
        return sum;
    }
}
