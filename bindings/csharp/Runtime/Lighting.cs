using System;

namespace Lightmesh
{
    /// <summary>
    /// Lights, the sun and sprites, with the shadows that they cast in a scene.
    /// A shadow is cast again only after its light has moved or a wall in its range has changed. Use it from one thread at a time.
    /// </summary>
    public sealed unsafe class Lighting : NativeObject
    {
        /// <param name="yDown">Whether y grows down the screen, and so which way sprites stand.</param>
        public Lighting(bool yDown = false) : base(Make(yDown), Native.lm_lighting_free) { }

        /// <summary>Adds a light, which also shines through <paramref name="ignoring"/>.</summary>
        public LightId Add(in Light light, ReadOnlySpan<OccluderId> ignoring = default)
        {
            LightId id;
            fixed (OccluderId* ids = ignoring)
            {
                Light pinned = light.Through(ids, ignoring.Length);
                Native.lm_lighting_add(Handle, &pinned, &id).Check();
            }
            return id;
        }

        /// <summary>Replaces a light. A new colour, intensity or falloff keeps its shadows.</summary>
        public void Set(LightId id, in Light light, ReadOnlySpan<OccluderId> ignoring = default)
        {
            fixed (OccluderId* ids = ignoring)
            {
                Light pinned = light.Through(ids, ignoring.Length);
                Native.lm_lighting_set(Handle, id, &pinned).Check();
            }
        }

        public void Remove(LightId id) => Native.lm_lighting_remove(Handle, id).Check();

        /// <summary>Sets the light that falls everywhere.</summary>
        public void SetAmbient(Color ambient) => Native.lm_lighting_set_ambient(Handle, ambient).Check();

        /// <summary>Replaces the sun, or with null takes it away.</summary>
        public void SetSun(Sun? sun)
        {
            Sun settings = sun.GetValueOrDefault();
            Native.lm_lighting_set_sun(Handle, sun.HasValue ? &settings : null).Check();
        }

        /// <summary>Copies a picture for sprites to show, and gives its number. It has four bytes a pixel, row by row from the top.</summary>
        public int AddTexture(ReadOnlySpan<byte> rgba, int width, int height)
        {
            int texture;
            fixed (byte* first = rgba) Native.lm_lighting_add_texture(Handle, first, (nuint)rgba.Length, width, height, &texture).Check();
            return texture;
        }

        /// <summary>Replaces all the sprites.</summary>
        public void SetSprites(ReadOnlySpan<Sprite> sprites)
        {
            fixed (Sprite* first = sprites) Native.lm_lighting_set_sprites(Handle, first, (nuint)sprites.Length).Check();
        }

        /// <summary>All the light on the ground at a point: ambient, sun and lamps.</summary>
        public Color LightAt(Scene scene, Point point)
        {
            Color light;
            Native.lm_lighting_light_at(Handle, HandleOf(scene, nameof(scene)), point, &light).Check();
            return light;
        }

        /// <summary>The share of sunlight that a point lacks, from 0 in the open to 1 in full shadow or with no sun.</summary>
        public float Shade(Scene scene, Point point)
        {
            float shade;
            Native.lm_lighting_shade(Handle, HandleOf(scene, nameof(scene)), point, &shade).Check();
            return shade;
        }

        /// <summary>Refills <paramref name="mesh"/> with one layer, for a screen that shows <paramref name="area"/>.</summary>
        public void Mesh(Scene scene, Rect area, Layer layer, MeshBuffers mesh) =>
            MeshBuffers.Fill(
                mesh,
                (lighting: Handle, scene: HandleOf(scene, nameof(scene)), area, layer),
                static (it, target) => Native.lm_lighting_mesh(it.lighting, it.scene, it.area, it.layer, target));

        /// <summary>The draw calls of the silhouettes or the sprites.</summary>
        public ReadOnlySpan<Batch> Batches(Scene scene, Rect area, Layer layer, ref Batch[] buffer) =>
            Results.List(
                ref buffer,
                (Handle, scene: HandleOf(scene, nameof(scene)), area, layer),
                static (it, first, room, count) => Native.lm_lighting_batches(it.Handle, it.scene, it.area, it.layer, first, room, count));

        /// <summary>For a shader of your own: the lights that reach <paramref name="area"/>.</summary>
        public ReadOnlySpan<LightData> LightData(Scene scene, Rect area, ref LightData[] buffer) =>
            Results.List(
                ref buffer,
                (Handle, scene: HandleOf(scene, nameof(scene)), area),
                static (it, first, room, count) => Native.lm_lighting_light_data(it.Handle, it.scene, it.area, first, room, count));

        /// <summary>For a shader of your own: the vertices of <see cref="Layer.Lights"/>, in the same order.</summary>
        public ReadOnlySpan<LightVertex> LightVertices(Scene scene, Rect area, ref LightVertex[] buffer) =>
            Results.List(
                ref buffer,
                (Handle, scene: HandleOf(scene, nameof(scene)), area),
                static (it, first, room, count) => Native.lm_lighting_light_vertices(it.Handle, it.scene, it.area, first, room, count));

        /// <summary>For a shader of your own: the penumbrae, and light that has soaked into solids.</summary>
        public ReadOnlySpan<Patch> Patches(Scene scene, Rect area, ref Patch[] buffer) =>
            Results.List(
                ref buffer,
                (Handle, scene: HandleOf(scene, nameof(scene)), area),
                static (it, first, room, count) => Native.lm_lighting_patches(it.Handle, it.scene, it.area, first, room, count));

        private static IntPtr Make(bool yDown)
        {
            IntPtr made;
            Native.lm_lighting_new(yDown, &made).Check();
            return made;
        }
    }
}
