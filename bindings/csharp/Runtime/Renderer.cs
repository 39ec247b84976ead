using System;
using System.IO;

namespace Lightmesh
{
    /// <summary>Draws pictures on the CPU, on all cores. Keep one from picture to picture, so that its buffers stay warm.</summary>
    public sealed unsafe class Renderer : NativeObject
    {
        private Look look = Look.Default;

        public Renderer() : base(Make(0, static (_, made) => Native.lm_renderer_new(made)), Native.lm_renderer_free) { }

        /// <summary>How light becomes pixels.</summary>
        public Look Look
        {
            get => look;
            set
            {
                Native.lm_renderer_set_look(Handle, &value).Check();
                look = value;
            }
        }

        /// <summary>
        /// Draws what a camera shows into opaque RGBA bytes, row by row from the top.
        /// With a viewport, it shows only what its viewers see, and elsewhere what the fog remembers.
        /// </summary>
        public void RenderInto(Lighting lighting, Scene scene, Camera camera, int width, int height, Span<byte> rgba, Viewport viewport = null, Fog fog = null)
        {
            var (lights, walls) = (HandleOf(lighting, nameof(lighting)), HandleOf(scene, nameof(scene)));
            fixed (byte* first = rgba)
                Native.lm_renderer_render_into(Handle, lights, walls, viewport?.Handle ?? None, fog?.Handle ?? None, camera, width, height, first, (nuint)rgba.Length).Check();
        }

        /// <summary>As <see cref="RenderInto"/>, but the light and the veil alone: a light map, to stretch over your own picture and multiply it by.</summary>
        public void LightMapInto(Lighting lighting, Scene scene, Camera camera, int width, int height, Span<byte> rgba, Viewport viewport = null, Fog fog = null)
        {
            var (lights, walls) = (HandleOf(lighting, nameof(lighting)), HandleOf(scene, nameof(scene)));
            fixed (byte* first = rgba)
                Native.lm_renderer_light_map_into(Handle, lights, walls, viewport?.Handle ?? None, fog?.Handle ?? None, camera, width, height, first, (nuint)rgba.Length).Check();
        }

        /// <summary>The light on each upright sprite that the last light map's camera shows, from back to front.</summary>
        public ReadOnlySpan<SpriteLight> SpriteLights(ref SpriteLight[] buffer) =>
            Results.List(ref buffer, Handle, static (handle, first, room, count) => Native.lm_renderer_sprite_lights(handle, first, room, count));

        /// <summary>As <see cref="RenderInto"/>, as a new picture.</summary>
        public Picture Render(Lighting lighting, Scene scene, Camera camera, int width, int height, Viewport viewport = null, Fog fog = null)
        {
            // The library refuses a size that is out of range, and says why.
            long count = 4L * width * height;
            var picture = new Picture(width, height, new byte[count is > 0 and <= 1 << 29 ? count : 0]);
            RenderInto(lighting, scene, camera, width, height, picture.Rgba, viewport, fog);
            return picture;
        }
    }

    /// <summary>sRGB pixels of four bytes, row by row from the top.</summary>
    public sealed unsafe class Picture
    {
        public Picture(int width, int height, byte[] rgba) => (Width, Height, Rgba) = (width, height, rgba);

        public int Width { get; }

        public int Height { get; }

        public byte[] Rgba { get; }

        /// <summary>Encodes it as an opaque PNG file.</summary>
        public void WritePng(Stream stream)
        {
            Bytes png;
            if (stream == null) throw new ArgumentNullException(nameof(stream));
            fixed (byte* first = Rgba) Native.lm_picture_write_png(first, Results.Room(Rgba), Width, Height, &png).Check();
            stream.Write(png.Take());
        }
    }
}
