using System.IO;

static class FogTests
{
    public static void FogIsEditedSavedAndSent()
    {
        using Scene scene = Room(out _);
        using Region west = new(), east = new();
        using Fog fog = new(1), other = new(1);
        scene.View(Eye.At((2, 5)), west);
        scene.View(Eye.At((8, 5)), east);
        Near(Region.Union([west, east]).Area() + Region.Intersection([west, east]).Area(), 140);
        fog.Remember(east);
        fog.See([west]);
        Equal((fog.State((1, 1)), fog.State((8.5, 5)), fog.State((5, 5)), fog.Remembers((8.5, 5))), (FogState.InView, FogState.Remembered, FogState.Unseen, true));

        using Fog client = Fog.Load(fog.Save());
        var (sent, area, cells) = (fog.Revision, fog.RememberedArea, (byte[])null);
        other.Reveal(Shape.Rectangle((20, 0), (23, 2)));
        other.Hide(Shape.Rectangle((20.2, 0.2), (20.8, 0.8)));
        fog.Merge(other);
        client.Apply(fog.SaveSince(sent));
        Equal((client.RememberedArea, client.CellSize), (area + 5, 1));
        byte[] picture = other.Raster(new Rect((20.5, 0.5), (22.5, 1.5)), out FogRaster raster, ref cells).ToArray();
        Equal((raster.Area.Min, raster.Width, raster.Height), (new Point(19, -1), 5, 4));
        Equal(string.Join(" ", picture[5..10]), "0 0 255 255 0");
        fog.Clear();
        Equal((fog.RememberedArea, fog.State((1, 1))), (0, FogState.Unseen));

        Throws<ArgumentException>("fog", () => Fog.Load([1, 2, 3]));
        Throws<ArgumentNullException>("regions", () => fog.See([west, null]));
        east.Dispose();
        Throws<ObjectDisposedException>("", () => fog.See([west, east]));
        Equal(west.Area, 70);
    }

    public static void ViewportsShowWhatTheirViewersSee()
    {
        using Scene scene = Room(out OccluderId pillar);
        using var lighting = new Lighting();
        using var viewport = new Viewport();
        using var renderer = new Renderer();
        var (mesh, data, vertices, patches, batches) = (new TestMesh(), (LightData[])null, (LightVertex[])null, (Patch[])null, (Batch[])null);
        var viewer = new Viewer(Eye.At((2, 5), 20));
        byte[] Pixel(int x, int y) => renderer.Render(lighting, scene, Bounds, 10, 10, viewport).Rgba.AsSpan(4 * (10 * y + x), 3).ToArray();

        lighting.SetAmbientForShow(new Color(1, 1, 1));
        Equal(lighting.Perceives(scene, viewer, (3, 3)), false);
        lighting.SetAmbient(new Color(1, 1, 1));
        Equal((lighting.Perceives(scene, viewer, (3, 3)), lighting.Perceives(scene, viewer, (5, 5))), (true, false));
        Equal(lighting.Perceives(scene, viewer, Target.At((5, 5)) with { Ignored = pillar }), true);
        Throws<ArgumentException>("viewer 1: the eye is zeroed", () => viewport.SetViewers([viewer, default]));

        viewport.SetViewers([viewer with { Soak = 0.5 }]);
        viewport.SetFogColors(FogColors.Default with { Unseen = new Color(1, 0, 0) });
        Equal(string.Join(" ", Pixel(1, 5).Concat(Pixel(8, 5))), "255 255 255 255 0 0");
        viewport.Mesh(lighting, scene, Bounds, Layer.Sight, mesh);
        Near(mesh.Area(), 70, 1e-3);
        Equal(viewport.LightVertices(lighting, scene, Bounds, Layer.Sight, ref vertices).Length, mesh.VertexCount);
        Equal((viewport.LightData(lighting, scene, Bounds, Layer.Sight, ref data)[0].Range, viewport.LightData(lighting, scene, Bounds, Layer.Lights, ref data).Length), (20, 0));
        Equal(viewport.Patches(lighting, scene, Bounds, Layer.Sight, ref patches).Length > 0, true);
        viewport.RemoveViewers();
        renderer.Look = Look.Default with { Exposure = 0.5f, ToneMap = ToneMap.Reinhard };
        Equal(Pixel(8, 5)[1], 188);
        viewport.Mesh(lighting, scene, Bounds, Layer.Sight, mesh);
        Equal(mesh.IndexCount, 0);

        lighting.SetSun(Sun.At(0, 1));
        lighting.SetSprites([Sprite.At(lighting.AddTexture([9, 9, 9, 255], 1, 1), (1, 1), (1, 2))]);
        lighting.SetSprite(0, Sprite.At(0, (8, 1), (1, 2)) with { Shadow = SpriteShadow.Blob, ShadowRadii = (1, 1) });
        int blob = viewport.Batches(lighting, scene, Bounds, Layer.Silhouettes, ref batches)[0].Texture;
        Equal((blob, lighting.Texture(blob).Width > 1), (1, true));

        Throws<ArgumentException>("pixel size", () => renderer.Look = default);
        Throws<ArgumentException>("400 bytes", () => renderer.RenderInto(lighting, scene, Bounds, 10, 10, new byte[4]));
        Throws<ArgumentException>("32768", () => renderer.Render(lighting, scene, Bounds, 40000, 1));
        Throws<ArgumentException>("viewport", () => renderer.Render(lighting, scene, Bounds, 1, 1, fog: new Fog(1)));
    }

    public static void CookiesTintTheirLights()
    {
        using Scene scene = Room(out _);
        using var lighting = new Lighting();
        var (png, data, shares) = (new MemoryStream(), (LightData[])null, (LightShare[])null);
        new Picture(1, 1, [0, 255, 0, 255]).WritePng(png);
        lighting.AddTexture([0, 0, 0, 0], 1, 1);
        LightId id = lighting.Add(Light.At((2, 5), 9) with { Falloff = Falloff.None, Cookie = lighting.DecodeImage(png.ToArray()) });
        Equal(lighting.LightsAt(scene, (2, 8), ref shares).ToArray().Single(), new LightShare { Id = id, Color = new Color(0, 1, 0) });
        Equal(lighting.LightData(scene, Bounds, ref data)[0].Cookie, 1);
        Throws<InvalidDataException>("decoded", () => lighting.DecodeImage([1, 2, 3]));
        Equal(new Camera((5, 5), (10, 10)).ToScene(100, 100).Translation, new Point(0, 10));
    }

    public static void OptionalFieldsAreNullable()
    {
        Equal((Target.At((1, 1)).Height, Eye.At((1, 1)).Clip, Sun.At(0, 1).Blob), (null, null, null));
        Equal(((Target.At((1, 1)) with { Height = 0 }).Height, (Eye.At((1, 1)) with { Clip = Bounds }).Clip), (0, Bounds));
        Equal((Sun.At(0, 1) with { Blob = 0 } with { Blob = null }).Blob, null);
    }

    public static void ASceneSettlesOnceALevelHasArrived()
    {
        using Scene scene = Room(out _);
        Equal(scene.SettleIfDue(), false);
        for (int at = 0; at < 2000; at++) scene.Add(Shape.Circle((at % 50 / 5.0, at / 200.0), 0.01, 0.01), Body.Solid);
        Equal(Enumerable.Range(0, 200).Count(_ => scene.SettleIfDue()), 1);
    }
}
