// The few members of Unity and Godot that the manual's samples use.

namespace UnityEngine
{
    record struct Vector2(float X, float Y);
    record struct Vector3(float X, float Y, float Z);
    record struct Color(float R, float G, float B, float A);
    enum IndexFormat { UInt16, UInt32 }
    enum TextureFormat { RGBA32 }

    class Texture2D(int width, int height, TextureFormat format, bool mipChain)
    {
        private byte[] loaded = [];
        public byte[] Shown { get; private set; } = [];
        public void LoadRawTextureData(byte[] data) => Equal(((loaded = data).Length, format, mipChain), (4 * width * height, TextureFormat.RGBA32, false));
        public void Apply() => Shown = loaded;
    }

    class Mesh
    {
        public IndexFormat indexFormat;
        private Vector3[] vertices = [];

        public int TriangleCount { get; private set; }

        public void Clear() => (vertices, TriangleCount) = ([], 0);
        public void SetVertices(Vector3[] all, int start, int length) => vertices = all[start..(start + length)];
        public void SetUVs(int channel, Vector2[] all, int start, int length) => Equal(all[start..(start + length)].Length, vertices.Length);
        public void SetColors(Color[] all, int start, int length) => Equal(all[start..(start + length)].Length, vertices.Length);
        public void SetTriangles(int[] all, int start, int length, int submesh) => TriangleCount = all[start..(start + length)].Select(index => vertices[index]).Count() / 3;
    }
}

namespace Godot
{
    record struct Vector2(float X, float Y);
    record struct Color(float R, float G, float B, float A);

    record struct Variant(Array Items)
    {
        public static implicit operator Variant(Span<Vector2> items) => new(items.ToArray());
        public static implicit operator Variant(Span<int> items) => new(items.ToArray());
    }

    class Mesh
    {
        public enum ArrayType { Vertex = 0, TexUV = 4, Index = 12, Max = 13 }
        public enum PrimitiveType { Triangles = 3 }
    }

    class Image
    {
        public enum Format { Rgba8 = 5 }
        public byte[] Data { get; private set; }
        public static Image CreateFromData(int width, int height, bool useMipmaps, Format format, byte[] data) => new() { Data = data[..(4 * width * height)] };
        public void SetData(int width, int height, bool useMipmaps, Format format, byte[] data) => Data = data[..(4 * width * height)];
    }

    class ImageTexture
    {
        public byte[] Shown { get; private set; }
        public static ImageTexture CreateFromImage(Image image) => new() { Shown = image.Data };
        public void Update(Image image) => Shown = image.Data;
    }

    class ArrayMesh : Mesh
    {
        public int TriangleCount { get; private set; }

        public void ClearSurfaces() => TriangleCount = 0;
        public void AddSurfaceFromArrays(PrimitiveType primitive, Collections.Array arrays) => TriangleCount += arrays[(int)ArrayType.Index].Items.Length / 3;
    }
}

namespace Godot.Collections
{
    class Array : List<Variant>
    {
        public void Resize(int count) => AddRange(new Variant[count - Count]);
    }
}
