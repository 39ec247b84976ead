static class LightingTests
{
    public static void LightsFallWhereTheirMeshesLie()
    {
        using Scene scene = Room(out OccluderId pillar);
        using var lighting = new Lighting();
        var (mesh, data, vertices, patches) = (new TestMesh(), (LightData[])null, (LightVertex[])null, (Patch[])null);
        Light torch = Light.At((2, 5), 20) with { Falloff = Falloff.Linear, Color = Color.Srgb(255, 0, 0), Intensity = 2 };
        LightId id = lighting.Add(torch);
        lighting.SetAmbient(new Color(0, 0, 0.25f));
        Near(lighting.LightAt(scene, (2, 9)).R, 1.6);
        Equal(lighting.LightAt(scene, (8, 5)), new Color(0, 0, 0.25f));
        lighting.Mesh(scene, Bounds, Layer.Lights, mesh);
        Near(mesh.Area(), 70, 1e-3);
        Equal(mesh.Colors[0], new Vector4(2, 0, 0, 1));
        Vector2 offset = new Vector2(mesh.Positions[1].X + (float)mesh.Origin.X - 2, mesh.Positions[1].Y + (float)mesh.Origin.Y - 5);
        Near(Vector2.Distance(mesh.Uvs[1], new Vector2(0.5f) + offset / 40), 0);
        Equal((lighting.LightData(scene, Bounds, ref data)[0].Range, lighting.LightVertices(scene, Bounds, ref vertices).Length), (20, mesh.VertexCount));

        Equal(lighting.Patches(scene, Bounds, ref patches).Length, 0);
        lighting.Set(id, torch with { SourceRadius = 0.5 });
        Equal(lighting.Patches(scene, Bounds, ref patches).Length > 0, true);
        lighting.Set(id, torch with { SpotInner = 1, SpotOuter = 1.2 }, [pillar]);
        Near(lighting.LightAt(scene, (8, 5)).R, 1.4);
        Equal(lighting.LightAt(scene, (2, 9)).R, 0);
        lighting.Remove(id);
        Throws<KeyNotFoundException>("removed", () => lighting.Set(id, torch));
        Throws<ArgumentException>("Light.At", () => lighting.Add(new Light { Range = 1 }));
    }

    public static void TheSunCastsOutlinesAndSilhouettes()
    {
        using Scene scene = Room(out OccluderId pillar, height: 3);
        using var lighting = new Lighting();
        var (mesh, batches) = (new TestMesh(), (Batch[])null);
        lighting.SetSun(Sun.At(0, Math.PI / 4));
        Equal((lighting.Shade(scene, (8.9, 5)), lighting.Shade(scene, (9.1, 5))), (1, 0));
        lighting.Mesh(scene, Bounds, Layer.Outlines, mesh);
        Near(mesh.Positions.Take(mesh.VertexCount).Max(it => it.X) + mesh.Origin.X, 9, 1e-5);
        Equal(mesh.Colors[0], Vector4.UnitW);
        scene.SetRules(pillar, scene.GetRules(pillar) with { Lit = true });
        lighting.Mesh(scene, Bounds, Layer.Roofs, mesh);
        Near(Math.Abs(mesh.Area()), 4);

        lighting.AddTexture([0, 0, 0, 0], 1, 1);
        int texture = lighting.AddTexture([0, 255, 0, 255], 1, 1);
        lighting.SetSprites([Sprite.At(texture, (1, 1), (1, 2)) with { Shadow = SpriteShadow.Turned }]);
        Equal((lighting.Shade(scene, (2.9, 1)), lighting.Shade(scene, (3.1, 1))), (1, 0));
        foreach (Layer layer in new[] { Layer.Silhouettes, Layer.Sprites })
        {
            lighting.Mesh(scene, Bounds, layer, mesh);
            Near(Math.Abs(mesh.Area()), 2, 1e-5);
            Equal(lighting.Batches(scene, Bounds, layer, ref batches).ToArray().Single(), new Batch { Texture = 1, Length = mesh.IndexCount });
        }
        Throws<ArgumentException>("no texture 2", () => lighting.SetSprites([Sprite.At(2, (1, 1), (1, 2))]));
        lighting.SetSun(null);
        Equal(lighting.Shade(scene, (9.5, 9.5)), 1);
    }

    public static void GlassTintsTheSun()
    {
        using Scene scene = Room(out OccluderId pillar, height: 3);
        using var lighting = new Lighting();
        var (mesh, red) = (new TestMesh(), new Color(1, 0, 0));
        Equal(scene.GetRules(pillar).Tint, null);
        scene.SetRules(pillar, scene.GetRules(pillar) with { Tint = red });
        lighting.SetSun(Sun.At(0, Math.PI / 4));
        lighting.Mesh(scene, Bounds, Layer.Tints, mesh);
        Equal((scene.GetRules(pillar).Tint, lighting.LightAt(scene, (8, 5)), mesh.Colors[0]), (red, red, new Vector4(1, 0, 0, 1)));
    }

    public static void AWarmFrameMakesNoGarbage()
    {
        using Scene scene = Room(out OccluderId pillar, height: 3);
        using var lighting = new Lighting();
        using var region = new Region();
        using var map = new TileMap(8, 8);
        var (mesh, outline, tiles, sightings) = (new TestMesh(), (Point[])null, (Tile[])null, (Sighting[])null);
        Eye[] agents = [Eye.At((1, 1)), Eye.At((1, 9))];
        LightId torch = lighting.Add(Light.At((2, 5), 7));
        using var fog = new Fog(0.5);
        using var viewport = new Viewport();
        using var renderer = new Renderer();
        var (team, rgba) = (new[] { region }, new byte[4 * 16 * 16]);
        Cast cast = (_, _, _) => new RayHit { Distance = 1 };
        long Frames()
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 50; frame++)
            {
                Eye eye = Eye.At((1 + frame / 25.0, 5), 7).Cone(frame, 2);
                scene.Place(pillar, Transform.Pose((frame / 50.0, 0)));
                scene.SetRules(pillar, Rules.Default);
                scene.View(eye, region);
                _ = (scene.Sees(eye, (9, 9)), scene.Raycast(eye, (1, 0)), region.Contains((3, 3)), region.Area);
                scene.WhoSeesWhom(agents, ref sightings);
                region.Fan(mesh);
                region.Outline(ref outline);
                map.CellsIn(region, ref tiles);
                fog.See(team);
                viewport.SetViewers([new Viewer(eye)]);
                viewport.Explore(lighting, scene, fog);
                renderer.RenderInto(lighting, scene, Bounds, 16, 16, rgba, viewport, fog);
                _ = (lighting.Perceives(scene, new Viewer(eye), (3, 3)), fog.State((3, 3)), fog.Revision, scene.SettleIfDue());
                RayScan.Plain(8).View(cast, eye, region);
                lighting.Set(torch, Light.At(eye.Position, 7));
                lighting.SetSun(Sun.At(frame, 1));
                lighting.Mesh(scene, Bounds, Layer.Lights, mesh);
                lighting.Mesh(scene, Bounds, Layer.Outlines, mesh);
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Frames();
        Equal(Frames(), 0);
    }
}
