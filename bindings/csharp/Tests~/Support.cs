global using System;
global using System.Collections.Generic;
global using System.Linq;
global using System.Numerics;
global using Lightmesh;
global using static Support;
global using TestMesh = Lightmesh.MeshBuffers<System.Numerics.Vector3, System.Numerics.Vector2, System.Numerics.Vector4>;

static class Support
{
    public static readonly Rect Bounds = new((0, 0), (10, 10));

    /// <summary>A room with a pillar from (4, 4) to (6, 6), of which (2, 5) sees an area of 70.</summary>
    public static Scene Room(out OccluderId pillar, double height = double.PositiveInfinity)
    {
        using var builder = new SceneBuilder();
        using var shape = Shape.Rectangle((4, 4), (6, 6));
        pillar = builder.Add(shape, Body.Solid, rules: Rules.Default with { Height = height });
        return builder.Build(Bounds);
    }

    public static double AreaFrom(this Scene scene, Eye eye)
    {
        using var region = new Region();
        scene.View(eye, region);
        return region.Area;
    }

    /// <summary>Positive where triangles wind clockwise.</summary>
    public static double Area(this TestMesh mesh) =>
        mesh.Indices.Take(mesh.IndexCount).Select(index => mesh.Positions[index]).Chunk(3)
            .Sum(corners => Vector3.Cross(corners[2] - corners[0], corners[1] - corners[0]).Z / 2.0);

    public static double Area(this Shape shape) =>
        shape.Rings().Sum(ring => ring.Zip(ring.Skip(1).Append(ring[0]), (a, b) => a.X * b.Y - a.Y * b.X).Sum() / 2);

    public static void Equal<T>(T found, T expected)
    {
        if (!EqualityComparer<T>.Default.Equals(found, expected)) throw new Exception($"{found} is not {expected}");
    }

    public static void Near(double found, double expected, double tolerance = 1e-6) =>
        Equal(Math.Abs(found - expected) <= tolerance ? expected : found, expected);

    public static void Throws<T>(string words, Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception) when (exception.Message.Contains(words))
        {
            return;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }
}
