using System.Globalization;
using System.IO;

/// <summary>bindings/reference/src/scene.rs describes the questions and their answers.</summary>
static class ReferenceTests
{
    public static void TheTestSceneGivesTheSameBitsAsRust()
    {
        var lines = File.ReadLines(Environment.GetEnvironmentVariable("LIGHTMESH_ANSWERS")).Select(line => line.Split(' '))
            .ToDictionary(words => words[0], words => Array.ConvertAll(words[1..], word => double.Parse(word, CultureInfo.InvariantCulture)));
        double[] Take(string name) => lines.Remove(name, out double[] numbers) ? numbers : throw new Exception($"there is no line {name}");
        T[] Each<T>(string name, int size, Func<double[], T> make) => Take(name).Chunk(size).Select(make).ToArray();
        void Same(string name, IEnumerable<double> found) => Equal(Bits(name, found), Bits(name, Take(name)));

        Eye[] eyes = Each("eyes", 6, EyeOf);
        Point[] points = Each("points", 2, it => new Point(it[0], it[1]));
        Viewer[] viewers = Each("viewers", 8, it => new Viewer(EyeOf(it)) { Darkvision = it[6], Threshold = (float)it[7] });
        Target[] targets = Each("targets", 4, it => Target.At((it[0], it[1])) with { Height = it[2], Radius = it[3] });
        var (clip, block) = (Each("clip", 4, RectOf)[0], Each("block", 4, RectOf)[0]);
        var (ids, outline, gaps, pairs, tiles) = ((OccluderId[])null, (Point[])null, (Gap[])null, (Sighting[])null, (Tile[])null);

        using var level = Level.Read("bindings/reference/scene.json");
        using Scene scene = level.Scene();
        Rect bounds = level.Frame.Value;
        Region[] views = Array.ConvertAll(eyes, _ => new Region());
        foreach (var (eye, view) in eyes.Zip(views)) scene.View(eye, view);
        Same("tagged", scene.Tagged("crate", ref ids).ToArray().Select(id => (double)id.Index));
        Same("measures", views.SelectMany(Values));
        Same("outline", Flat(views[0].Outline(ref outline).ToArray()));
        Same("clipped", eyes.Select(eye => scene.AreaFrom(eye with { Clip = clip })));
        Same("sees", eyes.SelectMany(eye => points.Select(point => Truth(scene.Sees(eye, point)))));
        Same("is_on_wall", points.Select(point => Truth(scene.IsOnWall(Eye.At(point)))));
        using Shape union = Region.Union(views);
        Same("union", Rings(union));
        Same("union_area", [union.Rings().SelectMany(ring => ring.Zip(ring.Skip(1).Append(ring[0]), (a, b) => a.X * b.Y - a.Y * b.X)).Sum() / 2]);
        Same("gaps", scene.Gaps(0.5, ref gaps).ToArray().SelectMany(it => Flat([it.From, it.To]).Append(it.Occluder.Index).Append(Truth(it.IsAtEnd))));
        var lattice = new Lattice(bounds, 4);
        var cells = new Measures[lattice.Columns * lattice.Rows];
        scene.Survey(lattice, Eye.At(default), cells);
        Same("survey", cells.Select(cell => double.IsNaN(cell.Area) ? -1 : cell.Area));

        using Lighting lighting = level.Lighting();
        var (lights, each) = (new Color[points.Length], new bool[targets.Length]);
        lighting.LightAtEach(scene, points, lights);
        Same("light_at", lights.SelectMany(it => new double[] { it.R, it.G, it.B }));
        Same("perceives", viewers.SelectMany(viewer =>
        {
            lighting.PerceivesEach(scene, viewer, targets, each);
            Equal(each.SequenceEqual(targets.Select(target => lighting.Perceives(scene, viewer, target))), true);
            return each.Select(Truth);
        }));
        Same("who_perceives_whom", lighting.WhoPerceivesWhom(scene, viewers, targets, ref pairs).ToArray().SelectMany(it => new double[] { it.Seer, it.Seen }));

        using var viewport = new Viewport();
        using var fog = new Fog(0.5);
        using var renderer = new Renderer();
        foreach (Viewer[] team in new[] { viewers, viewers[..1] })
        {
            viewport.SetViewers(team);
            viewport.Explore(lighting, scene, fog);
        }
        Same("fog_area", [fog.RememberedArea]);
        Same("fog_states", points.Select(point => (double)fog.State(point)));
        Same("fog_bytes", fog.Save().Select(it => (double)it));
        Same("picture", [Checksum(renderer.Render(lighting, scene, bounds, 64, 48))]);
        Same("picture_with_fog", [Checksum(renderer.Render(lighting, scene, bounds, 64, 48, viewport, fog))]);

        scene.SetOpen(scene.Tagged("door", ref ids)[0], true);
        Same("opened", eyes.Select(scene.AreaFrom));
        scene.Reshape(scene.Tagged("pillar", ref ids)[0], Shape.Rectangle(block.Min, block.Max));
        Same("reshaped", eyes.Select(scene.AreaFrom));

        using var map = new TileMap(8, 6, Each("tile_rows", 1, it => it[0] == 1));
        map.View(Eye.At((1.5, 1.5)), views[0]);
        Same("tile_measures", Values(views[0]));
        Same("tile_cells", map.CellsSeenFrom((1, 1), 5, ref tiles).ToArray().SelectMany(it => new double[] { it.X, it.Y }));
        Same("traced", Rings(Shape.Trace(Each("alpha", 1, it => (byte)it[0]), 8, 8)));
        Equal(string.Join(" ", lines.Keys), "");
    }

    // "R" tells any two numbers apart, and 0 from -0.
    private static string Bits(string name, IEnumerable<double> numbers) => $"{name} {string.Join(" ", numbers.Select(it => it.ToString("R")))}";

    private static Eye EyeOf(double[] it) => Eye.At((it[0], it[1]), it[2]).Cone(it[3], it[4]) with { Height = it[5] };

    private static Rect RectOf(double[] it) => new((it[0], it[1]), (it[2], it[3]));

    private static double Truth(bool truth) => truth ? 1 : 0;

    private static double Checksum(Picture picture) => picture.Rgba.Aggregate(0u, (sum, each) => unchecked(31 * sum + each));

    private static IEnumerable<double> Flat(Point[] points) => points.SelectMany(it => new[] { it.X, it.Y });

    private static IEnumerable<double> Rings(Shape shape) => shape.Rings().SelectMany(ring => Flat(ring).Prepend(ring.Length));

    private static double[] Values(Region region)
    {
        Measures it = region.Measures();
        return [it.Area, it.Perimeter, it.Occlusivity, it.Compactness, it.Drift, it.Nearest, it.Farthest];
    }
}
