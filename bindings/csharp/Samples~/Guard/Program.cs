// A guard sweeps a cone across a yard while a door opens, and reports when the thief is seen.

using System;
using System.Numerics;
using Lightmesh;

using var builder = new SceneBuilder();
using var panel = Shape.Polyline(new Point[] { (0, 0), (0, 4) });
builder.Add(panel, Body.Wall, Transform.Pose((10, 0)));
OccluderId door = builder.Add(panel, Body.Wall, Transform.Pose((10, 4)));
builder.Add(panel, Body.Wall, Transform.Pose((10, 8)));
using Scene scene = builder.Build(new Rect((0, 0), (20, 12)));

// These two are made once, and refilled in every frame.
using var view = new Region();
var mesh = new MeshBuffers<Vector3, Vector2, Vector4>();

Point thief = (15, 6);
for (int frame = 0; frame < 8; frame++)
{
    scene.SetOpen(door, frame >= 3);
    scene.View(Eye.At((3, 6), range: 14).Cone(facing: 0.25 * (frame - 4), fov: 0.9), view);
    view.Fan(mesh);
    Console.WriteLine($"frame {frame}: {mesh.IndexCount / 3} triangles, thief seen: {view.Contains(thief)}");
}
