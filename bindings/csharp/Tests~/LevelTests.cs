using System.IO;
using System.Text;

static class LevelTests
{
    private static Level Parse(string name, string text, ReadOptions options = null) => Level.ReadFrom([(name, Encoding.UTF8.GetBytes(text))], options);

    /// <summary>The file has every key of the format, so every field makes its way to C# and back.</summary>
    public static void EveryRecordSurvivesBeingReadAndSet()
    {
        var atlas = new MemoryStream();
        new Picture(40, 10, Enumerable.Repeat((byte)200, 1600).ToArray()).WritePng(atlas);
        using var level = Level.ReadFrom([("a.json", File.ReadAllBytes("crates/lightmesh-levels/tests/formats/everything.json")), ("atlas.png", atlas.ToArray())]);
        Equal((level.Warnings.Length, level.YDown, level.Cell), (0, true, 2));
        using Scene scene = level.Scene();
        using Lighting lighting = level.Lighting();
        var (ids, lights, sprites) = ((OccluderId[])null, (LightId[])null, (Sprite[])null);
        foreach (OccluderId id in scene.Occluders(ref ids)) scene.SetRules(id, scene.GetRules(id));
        foreach (LightId id in lighting.Lights(ref lights)) lighting.Set(id, lighting.Light(id));
        lighting.SetSprites(lighting.Sprites(ref sprites));
        lighting.SetSun(lighting.Sun);
        lighting.SetBackground(lighting.Background);
        lighting.SetAmbient(lighting.Ambient);
        lighting.SetAmbientForShow(lighting.AmbientForShow);
        Picture cookie = lighting.Texture(lighting.Light(lights[0]).Cookie.Value);
        Equal((cookie.Width, cookie.Height, cookie.Rgba[0], lighting.Light(lights[1]).Cookie), (40, 10, 200, null));

        string before = level.Json();
        level.SetScene(scene);
        level.SetLighting(lighting);
        Equal(level.Json(), before);
    }

    public static void ALevelIsMadeFromASceneAndReadBack()
    {
        using Scene scene = Room(out OccluderId pillar);
        using var lighting = new Lighting();
        using var level = new Level();
        Equal((level.Frame, level.Cell, lighting.Sun, lighting.Background), (null, null, null, null));
        OccluderId gate = scene.Add(Shape.Polyline(new Point[] { (0, 0), (1, 0) }), Body.Wall, Transform.Pose((8, 9)), tag: "gâte");
        var (shape, body, transform) = scene.Occluder(gate);
        Equal((scene.Tag(gate), scene.Tag(pillar), shape.IsClosed, body, transform.Translation), ("gâte", null, false, Body.Wall, new Point(8, 9)));
        lighting.Add(Light.At((2, 5), 8) with { ForShow = true });
        level.SetScene(scene);
        level.SetLighting(lighting);
        foreach (var (name, text) in new[] { ("a.json", level.Json()), ("a.geojson", level.GeoJson()) })
        {
            using Level read = Parse(name, text);
            var (ids, lights) = ((OccluderId[])null, (LightId[])null);
            Equal(read.Scene().Tagged("gâte", ref ids).Length, 1);
            Equal(read.Scene().Sees(Eye.At((2, 5)), (8, 5)), false);
            Equal(read.Lighting().Light(read.Lighting().Lights(ref lights)[0]).ForShow, true);
        }
    }

    public static void ReadersTakeOptionsAndSayWhatTheyDid()
    {
        const string Square = "POLYGON ((12 41, 12.001 41, 12.001 41.001, 12 41.001, 12 41))";
        using Level town = Parse("a.wkt", Square, new ReadOptions { Polygons = Polygons.Solid, Coordinates = Coordinates.Degrees, Invert = true });
        Point middle = town.ToLevel((12.0005, 41.0005));
        Equal(town.Scene().IsSolid(Eye.At(middle)), true);
        Near(town.ToLevel((12.0005, 41.001)).Y - middle.Y, 55.5, 0.1);
        Near(town.ToFile(middle).X, 12.0005, 1e-9);
        Throws<ArgumentException>("latitude", () => town.ToLevel((0, 500)));
        Equal(town.Warnings.Single().Contains("the option Invert does not apply"), true);

        using var crypt = Level.Read("examples/crypt.tmx", new ReadOptions { SkipPictures = true });
        Equal((crypt.Notes.Any(note => note.Contains("`Walls = new[] { \"NAME\" }`")), crypt.Lighting().Background), (true, null));
        Throws<InvalidDataException>("no walls match \"moat\"", () => Level.Read("examples/crypt.tmx", new ReadOptions { Walls = ["none", "moat"] }));
        Throws<InvalidDataException>("a.json: lights[0]: it needs `range`", () => Parse("a.json", """{"lights": [{"at": [0, 0]}]}"""));
        Throws<InvalidDataException>("missing.json", () => Level.Read("missing.json"));
        Throws<ArgumentException>("no files", () => Level.ReadFrom([]));
        Throws<ArgumentException>("NUL", () => Level.Read("a\0.json"));
    }

    public static void OnlyPicturesInChosenFoldersAreCopied()
    {
        Directory.CreateDirectory("maps");
        using (Stream file = File.Create("outside.png")) new Picture(1, 1, new byte[4]).WritePng(file);
        File.WriteAllText("maps/a.json", """{"bounds": [0, 0, 1, 1], "background": {"picture": "../outside.png"}}""");
        Equal(Level.Read("maps/a.json").Json().Contains("data:"), false);
        Equal(Level.Read("maps/a.json", new ReadOptions { PictureRoots = ["."] }).Json().Contains("data:"), true);
    }

    public static void GapsAndSurveysCoverTheLevel()
    {
        using Level level = Parse("a.json", """{"bounds": [0, 0, 10, 10], "walls": [[[5, 0], [5, 9.99]]]}""");
        using Scene scene = level.Scene();
        Gap[] gaps = null;
        Gap gap = scene.LikelyGaps(out double sought, ref gaps).ToArray().Single();
        Near(gap.Width, 0.01);
        Equal((gap.Misses.IsNone, sought > gap.Width), (true, true));
        var lattice = new Lattice(new Rect((0, 0), (10.4, 2)), 2);
        var cells = new Measures[5];
        scene.Survey(lattice, Eye.At(default, range: 1), cells);
        Equal((lattice.Area.Max.X, double.IsNaN(cells[2].Area)), (10, true));
        Near(cells[4].Area, Math.PI);
        Throws<ArgumentException>("5 cells", () => scene.Survey(lattice, Eye.At(default), new Measures[4]));
        Throws<ArgumentException>("spacing", () => new Lattice(Bounds, 0));
    }
}
