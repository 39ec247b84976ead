using System;
using System.Linq;
using System.Text;
using Lightmesh;

/// <summary>The tasks of ../src/world/players.rs.</summary>
internal sealed partial class Features
{
    private Gap[] gaps;

    private double RunForPlayers(string task)
    {
        Target[] Targets() => Array.ConvertAll(points, Target.At);
        double sum = 0;
        switch (task)
        {
            case "light_at_each":
                var colors = new Color[points.Length];
                lighting.LightAtEach(scene, points, colors);
                foreach (Color color in colors) sum += color.G;
                return sum;
            case "perceives, one by one":
                foreach (Eye eye in ranged) sum += lighting.Perceives(scene, new Viewer(eye), (eye.Position.X + 3, eye.Position.Y + 1)) ? 1 : 0;
                return sum;
            case "perceives_each":
                var each = new bool[points.Length];
                lighting.PerceivesEach(scene, new Viewer(ranged[0]), Targets(), each);
                return each.AsSpan().Count(true);
            case "who_perceives_whom":
                return lighting.WhoPerceivesWhom(scene, Array.ConvertAll(ranged[..some], eye => new Viewer(eye)), Targets(), ref sightings).Length;
            case "explore on a walk":
                using (var viewport = new Viewport())
                using (var fog = new Fog(0.5))
                {
                    foreach (Eye eye in ranged.AsSpan(0, kept.Length))
                    {
                        viewport.SetViewers([new Viewer(eye)]);
                        viewport.Explore(lighting, scene, fog);
                    }
                    return fog.RememberedArea;
                }
            case "is_on_wall and settle_if_due":
                foreach (Eye eye in eyes) sum += (scene.IsOnWall(eye) ? 1 : 0) + (scene.SettleIfDue() ? 1 : 0);
                return sum;
            case "reshape some":
                foreach (var (id, at) in ids.Zip(points.Skip(1).Take(some)))
                {
                    using var square = Shape.Rectangle(at, (at.X + 0.5, at.Y + 0.5));
                    moving.Reshape(id, square);
                }
                return Area(moving, 0);
            case "union of the kept":
                using (Shape union = Region.Union(kept)) return union.Rings().Sum(ring => ring.Length);
            case "gaps up to 0.1":
                return scene.Gaps(0.1, ref gaps).Length;
            case "survey of a lattice":
                var lattice = new Lattice(bounds, Math.Min(bounds.Max.X - bounds.Min.X, bounds.Max.Y - bounds.Min.Y) / 32);
                var cells = new Measures[lattice.Columns * lattice.Rows];
                scene.Survey(lattice, Eye.At(default, range), cells);
                foreach (Measures cell in cells) sum += double.IsNaN(cell.Area) ? 0 : cell.Area;
                return sum;
            case "write and read a level":
                using (var level = new Level())
                {
                    level.SetScene(scene);
                    byte[] text = Encoding.UTF8.GetBytes(level.Json());
                    using (Level.ReadFrom([("a.json", text)])) return text.Length;
                }
            default:
                throw new ArgumentException($"there is no task {task}");
        }
    }
}
