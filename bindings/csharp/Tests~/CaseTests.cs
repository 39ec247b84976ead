using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;

static class CaseTests
{
    /// <summary>The file is what bindings/reference prints.</summary>
    public static void TheSharedCasesGiveTheSameBitsAsRust()
    {
        string[] words = File.ReadAllText(Environment.GetEnvironmentVariable("LIGHTMESH_REFERENCE")).Split(new[] { ' ', '\n' }, StringSplitOptions.RemoveEmptyEntries);
        var numbers = new Queue<double>(words.Select(word => double.Parse(word, CultureInfo.InvariantCulture)));
        T[] Repeat<T>(double count, Func<T> read) => Enumerable.Range(0, (int)count).Select(_ => read()).ToArray();
        Point ReadPoint() => new(numbers.Dequeue(), numbers.Dequeue());
        Point[] ReadPoints() => Repeat(numbers.Dequeue(), ReadPoint);

        using var region = new Region();
        Point[] outline = null;
        double cases = numbers.Dequeue();
        Equal(cases >= 62, true);
        while (cases-- > 0)
        {
            var bounds = new Rect(ReadPoint(), ReadPoint());
            using var builder = new SceneBuilder();
            foreach (Point[] wall in Repeat(numbers.Dequeue(), ReadPoints)) builder.Add(Shape.Polyline(wall), Body.Wall);
            using Scene scene = builder.Build(bounds);
            Point[] eyes = ReadPoints();
            var batch = new Measures[eyes.Length];
            scene.Measures(eyes.Select(eye => Eye.At(eye)).ToArray(), batch);
            foreach (var (eye, measures) in eyes.Zip(batch))
            {
                double[] expected = Repeat(7, numbers.Dequeue);
                scene.View(Eye.At(eye), region);
                SameBits<Measures, double>([region.Measures()], expected);
                SameBits<Measures, double>([measures], expected);
                SameBits<Point, Point>(region.Outline(ref outline), ReadPoints());
                Equal(scene.AreaFrom(Eye.At(eye, (bounds.Max.X - bounds.Min.X) / 3).Cone(1, 2)), numbers.Dequeue());
                foreach (Point other in eyes) Equal(scene.Sees(Eye.At(eye), other), numbers.Dequeue() == 1);
            }
        }
        Equal(numbers.Count, 0);
    }

    private static void SameBits<A, B>(ReadOnlySpan<A> found, ReadOnlySpan<B> expected) where A : struct where B : struct =>
        Equal(Convert.ToHexString(MemoryMarshal.AsBytes(found)), Convert.ToHexString(MemoryMarshal.AsBytes(expected)));
}
