// Bounce, heights, glass and upright sprites, against answers worked out by hand.
static class HeightTests
{
    static Light Lamp(double height) => Light.At((2, 5), 20) with { Falloff = Falloff.None, Height = height };

    static Scene Square(double low, double high, Body body, Rules rules)
    {
        using var builder = new SceneBuilder();
        using var shape = Shape.Rectangle((low, low), (high, high));
        builder.Add(shape, body, rules: rules);
        return builder.Build(Bounds);
    }

    public static void AClosedRoomGainsWhatItEmitsOverWhatItAbsorbs()
    {
        using Scene scene = Square(1, 9, Body.Wall, Rules.Default with { Emits = new Color(0.3f, 0.3f, 0), Reflects = new Color(0.5f, 0.25f, 0) });
        using var lighting = new Lighting();
        Equal(lighting.Bounce, null);
        lighting.SetBounce(Bounce.Default with { Spacing = 1 });
        Equal((lighting.Bounce.Value.Spacing, lighting.Bounce.Value.Reach), (1, null));
        Near(lighting.LightAt(scene, (5, 5)).R, 0.6, 0.006);
        Near(lighting.LightAt(scene, (5, 5)).G, 0.4, 0.004);
        var mesh = new TestMesh();
        lighting.Mesh(scene, Bounds, Layer.Bounce, mesh);
        Near(mesh.Colors.Take(mesh.VertexCount).Max(it => it.X), 0.6, 0.006);
        Throws<ArgumentException>("Bounce.Default", () => lighting.SetBounce(new Bounce()));
        lighting.SetBounce(null);
        Equal(lighting.LightAt(scene, (5, 5)).R, 0);
    }

    // From 4 up, a crate 1 high hides itself scaled by 4/3 about the eye, up to x = 7.33.
    public static void ARaisedLampAndEyeReachOverACrate()
    {
        using Scene scene = Room(out _, height: 1);
        using var lighting = new Lighting();
        lighting.Add(Lamp(4));
        Equal((lighting.LightAt(scene, (7, 5)).R, lighting.LightAtHeight(scene, (7, 5), 0.5).R, lighting.IsCut(scene, Bounds)), (0, 1, true));

        using var region = new Region();
        scene.View(Eye.At((2, 5)) with { Height = 4, TargetHeight = 0 }, region);
        using Shape seen = region.Shapes();
        Near(seen.Area(), 100 - 78 / 9.0, 1e-5);

        using var fog = new Fog(1);
        Throws<FormatException>("mine", () => fog.RememberWhere(region, _ => throw new FormatException("mine")));
        fog.RememberWhere(region, center => center.X < 3);
        Equal((fog.Remembers((2.5, 1.5)), fog.Remembers((3.5, 1.5))), (true, false));
    }

    public static void GlassTintsALampThatFlickers()
    {
        using Scene scene = Square(4, 6, Body.Solid, Rules.Default with { Tint = new Color(1, 0.5f, 0) });
        using var lighting = new Lighting();
        lighting.Add(Lamp(0) with { Flicker = 0.5f });
        Color At(double seconds)
        {
            lighting.SetTime(seconds);
            return lighting.LightAt(scene, (8, 5));
        }
        Color first = At(1);
        Near(first.R, 0.75, 0.25);
        Equal((first.G, first.B, At(2).R == first.R, At(1).R), (first.R / 2, 0, false, first.R));
    }

    // A card half as high as the lamp shades the ground up to twice its own distance: x = 8.
    public static void ASpriteStandsInALampsLightAndCastsItsShape()
    {
        using Scene scene = Square(0.5, 9.5, Body.Wall, Rules.Default);
        using var lighting = new Lighting();
        using var viewport = new Viewport();
        lighting.Add(Lamp(2));
        int white = lighting.AddTexture(Enumerable.Repeat((byte)255, 4 * 16 * 16).ToArray(), 16, 16);
        lighting.SetSprites([Sprite.At(white, (5, 5), (0.8, 1)) with { Emissive = white }]);
        Equal((lighting.LightAt(scene, (7.5, 5)).R, lighting.LightAt(scene, (8.5, 5)).R), (0, 1));
        Card[] cards = null;
        Silhouette[] shadows = null;
        Equal((lighting.Cards(scene, Bounds, ref cards).Length, lighting.Silhouettes(scene, Bounds, ref shadows).Length), (1, 1));
        Card card = viewport.Cards(lighting, scene, Bounds, ref cards)[0];
        Equal((card.Kind, card.Emissive, card.Normals, card.Right.Light.R), (CardKind.Upright, white, -1, 1));
        Equal((viewport.Silhouettes(lighting, scene, Bounds, ref shadows)[0].Mask, viewport.IsCut(lighting, scene, Bounds, Layer.Lights)), (1, false));
    }

    public static void ALayersTilesStandUp()
    {
        using var level = Level.Read("examples/crypt.tmx", new ReadOptions { Upright = ["Doors"] });
        using Lighting lighting = level.Lighting();
        Sprite[] sprites = null;
        Equal(lighting.Sprites(ref sprites).Length, 2);
    }
}
