// What a tabletop and a game engine ask for.
static class EngineTests
{
    public static void ATabletopsQuestionsAreAnswered()
    {
        using var level = Level.Read("examples/inn.json");
        Equal((level.Grid.Value.Kind, level.Grid.Value.Distance, level.GridUnit), (GridKind.Square, 5, "ft"));

        using Scene scene = Room(out _);
        using var lighting = new Lighting();
        lighting.Add(Light.At((2, 5), 20) with { Falloff = Falloff.None });
        Equal((lighting.IlluminationAt(scene, (3, 5)), lighting.IlluminationAt(scene, (8, 5))), (Illumination.Bright, Illumination.Dark));
        var viewer = new Viewer(Eye.At((2, 5)));
        using Shape perceived = lighting.Perceived(scene, viewer);
        Near(perceived.Area(), 70, 1e-4);

        using Level told = lighting.Disclose(scene, [viewer]);
        using Scene client = told.Scene();
        using var region = new Region();
        client.View(viewer.Eye, region);
        using Shape line = Shape.Rectangle((2, 4.5), (9, 5.5)), reached = region.Within(line);
        Near(reached.Area(), 2, 1e-4);
    }

    public static void ALightMapLeavesASpriteItsOwnLight()
    {
        using Scene scene = Room(out _);
        using var lighting = new Lighting();
        using var renderer = new Renderer();
        lighting.Add(Light.At((2, 5), 20) with { Falloff = Falloff.None, Color = new Color(1, 0, 0) });
        lighting.SetSprites([Sprite.At(lighting.AddTexture([255, 255, 255, 255], 1, 1), (2, 8), (0.5, 1))]);
        var map = new byte[4 * 20 * 20];
        renderer.LightMapInto(lighting, scene, Bounds, 20, 20, map);
        SpriteLight[] buffer = null;
        SpriteLight light = renderer.SpriteLights(ref buffer)[0];
        Equal((map[4 * (10 * 20 + 2)], map[4 * (10 * 20 + 16)], light.R, light.G), (255, 0, 255, 0));
    }

    // As Godot's editor loads it.
    public static void AnAssemblyLoadedFromMemoryFindsTheLibrary()
    {
        using var bytes = System.IO.File.OpenRead(typeof(Region).Assembly.Location);
        var assembly = new System.Runtime.Loader.AssemblyLoadContext("editor").LoadFromStream(bytes);
        object region = Activator.CreateInstance(assembly.GetType("Lightmesh.Region"));
        Equal((assembly.Location, (double)region.GetType().GetProperty("Area").GetValue(region)), ("", 0));
    }
}
