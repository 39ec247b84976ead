using System;
using System.Runtime.InteropServices;

namespace Lightmesh
{
    /// <summary>Triangles, in arrays that grow as needed and are then reused.</summary>
    public abstract unsafe class MeshBuffers
    {
        private int[] indices = Array.Empty<int>();

        private protected MeshBuffers() { }

        internal delegate Result Source<TArguments>(TArguments arguments, Mesh* target);

        /// <summary>Whether triangles wind clockwise where y points up, as Unity's and Godot's front faces do. The default is true.</summary>
        public bool Clockwise { get; set; } = true;

        /// <summary>Three vertices for each triangle. The first <see cref="IndexCount"/> are in use.</summary>
        public int[] Indices => indices;

        public int IndexCount { get; private set; }

        public int VertexCount { get; private set; }

        /// <summary>What has been taken from every position, so that floats hold far places. Put the mesh there.</summary>
        public Point Origin { get; private set; }

        internal static void Fill<TArguments>(MeshBuffers mesh, TArguments arguments, Source<TArguments> source)
        {
            if (mesh == null) throw new ArgumentNullException(nameof(mesh));
            var target = new Mesh { Clockwise = mesh.Clockwise };
            Result result;
            do
            {
                Span<byte> positions = mesh.Reserve(ref target, out Span<byte> uvs, out Span<byte> colors);
                fixed (byte* position = positions, uv = uvs, color = colors)
                fixed (int* index = mesh.indices)
                {
                    target.Positions = (float*)position;
                    target.Uvs = (float*)uv;
                    target.Colors = (float*)color;
                    target.Indices = index;
                    target.IndexCapacity = Results.Room(mesh.indices);
                    result = source(arguments, &target);
                }
            }
            while (result.Grew(ref mesh.indices, target.IndexCount));
            (mesh.VertexCount, mesh.IndexCount, mesh.Origin) = ((int)target.VertexCount, (int)target.IndexCount, target.Origin);
        }

        /// <summary>Makes room for the target's vertices, and gives the positions.</summary>
        private protected abstract Span<byte> Reserve(ref Mesh target, out Span<byte> uvs, out Span<byte> colors);
    }

    /// <summary>Triangles in your engine's own types. Of each array, the first <see cref="MeshBuffers.VertexCount"/> items are in use.</summary>
    /// <typeparam name="TPosition">Two floats, or three of which the last is 0.</typeparam>
    /// <typeparam name="TUv">Two floats.</typeparam>
    /// <typeparam name="TColor">Four floats: linear red, green, blue and alpha.</typeparam>
    public sealed unsafe class MeshBuffers<TPosition, TUv, TColor> : MeshBuffers
        where TPosition : unmanaged
        where TUv : unmanaged
        where TColor : unmanaged
    {
        private TPosition[] positions = Array.Empty<TPosition>();
        private TUv[] uvs = Array.Empty<TUv>();
        private TColor[] colors = Array.Empty<TColor>();

        public MeshBuffers()
        {
            if (sizeof(TPosition) is not (8 or 12) || sizeof(TUv) != 8 || sizeof(TColor) != 16)
                throw new ArgumentException("a position must be 2 or 3 floats, a UV 2, and a colour 4");
        }

        public TPosition[] Positions => positions;

        public TUv[] Uvs => uvs;

        public TColor[] Colors => colors;

        private protected override Span<byte> Reserve(ref Mesh target, out Span<byte> uvBytes, out Span<byte> colorBytes)
        {
            Results.Reserve(ref positions, target.VertexCount);
            Results.Reserve(ref uvs, target.VertexCount);
            Results.Reserve(ref colors, target.VertexCount);
            target.VertexCapacity = (nuint)Math.Min(positions.Length, Math.Min(uvs.Length, colors.Length));
            target.HasZ = sizeof(TPosition) == 12;
            uvBytes = MemoryMarshal.AsBytes(uvs.AsSpan());
            colorBytes = MemoryMarshal.AsBytes(colors.AsSpan());
            return MemoryMarshal.AsBytes(positions.AsSpan());
        }
    }
}
