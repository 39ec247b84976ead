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
        public Lighting(bool yDown = false) : this(Make(yDown, static (down, made) => Native.lm_lighting_new(down, made))) { }

        internal Lighting(IntPtr made) : base(made, Native.lm_lighting_free) { }

        /// <summary>The light that falls everywhere.</summary>
        public Color Ambient => Get<Color>(static (lighting, color) => Native.lm_lighting_ambient(lighting, color, null));

        /// <summary>The ambient light that is only drawn.</summary>
        public Color AmbientForShow => Get<Color>(static (lighting, color) => Native.lm_lighting_ambient(lighting, null, color));

        /// <summary>The sun, if there is one.</summary>
        public Sun? Sun
        {
            get
            {
                bool hasSun;
                Sun sun;
                Native.lm_lighting_sun(Handle, &hasSun, &sun).Check();
                return hasSun ? sun : null;
            }
        }

        /// <summary>The ground, unless it is plain white.</summary>
        public Background? Background
        {
            get
            {
                bool hasBackground;
                Background background;
                Native.lm_lighting_background(Handle, &hasBackground, &background).Check();
                return hasBackground ? background : null;
            }
        }

        /// <summary>How light bounces, if it does.</summary>
        public Bounce? Bounce
        {
            get
            {
                bool hasBounce;
                Bounce bounce;
                Native.lm_lighting_bounce(Handle, &hasBounce, &bounce).Check();
                return hasBounce ? bounce : null;
            }
        }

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

        /// <summary>Replaces a light. A new colour, intensity, falloff or cookie keeps its shadows.</summary>
        public void Set(LightId id, in Light light, ReadOnlySpan<OccluderId> ignoring = default)
        {
            fixed (OccluderId* ids = ignoring)
            {
                Light pinned = light.Through(ids, ignoring.Length);
                Native.lm_lighting_set(Handle, id, &pinned).Check();
            }
        }

        public void Remove(LightId id) => Native.lm_lighting_remove(Handle, id).Check();

        /// <summary>The light with this id. Of the occluders that it ignores, it gives only the first.</summary>
        public Light Light(LightId id)
        {
            Light light;
            Native.lm_lighting_light(Handle, id, &light).Check();
            return light;
        }

        /// <summary>Every light, in the order of adding until one is removed.</summary>
        public ReadOnlySpan<LightId> Lights(ref LightId[] buffer) =>
            Results.List(ref buffer, Handle, static (handle, first, room, count) => Native.lm_lighting_lights(handle, first, room, count));

        /// <summary>Sets the light that falls everywhere.</summary>
        public void SetAmbient(Color ambient) => Native.lm_lighting_set_ambient(Handle, ambient).Check();

        /// <summary>Adds light everywhere to pictures, so that players can make out a dark level. No question counts it, and no fog.</summary>
        public void SetAmbientForShow(Color ambient) => Native.lm_lighting_set_ambient_for_show(Handle, ambient).Check();

        /// <summary>Sets the ground, or with null makes it white.</summary>
        public void SetBackground(Background? background)
        {
            Background settings = background.GetValueOrDefault();
            Native.lm_lighting_set_background(Handle, background.HasValue ? &settings : null).Check();
        }

        /// <summary>Replaces the sun, or with null takes it away.</summary>
        public void SetSun(Sun? sun)
        {
            Sun settings = sun.GetValueOrDefault();
            Native.lm_lighting_set_sun(Handle, sun.HasValue ? &settings : null).Check();
        }

        /// <summary>Lets light bounce, walls glow and the sky shine, or with null stops that.</summary>
        public void SetBounce(Bounce? bounce)
        {
            Bounce settings = bounce.GetValueOrDefault();
            Native.lm_lighting_set_bounce(Handle, bounce.HasValue ? &settings : null).Check();
        }

        /// <summary>Sets the time that lights flicker by. The same time always gives the same light.</summary>
        public void SetTime(double seconds) => Native.lm_lighting_set_time(Handle, seconds).Check();

        /// <summary>Copies a picture for sprites, cookies and backgrounds, and gives its number. It has four bytes a pixel, row by row from the top.</summary>
        public int AddTexture(ReadOnlySpan<byte> rgba, int width, int height)
        {
            int texture;
            fixed (byte* first = rgba) Native.lm_lighting_add_texture(Handle, first, (nuint)rgba.Length, width, height, &texture).Check();
            return texture;
        }

        /// <summary>Adds a texture from the bytes of a PNG, JPEG, WebP, GIF, BMP or PGM file, and gives its number.</summary>
        public int DecodeImage(ReadOnlySpan<byte> file)
        {
            int texture;
            fixed (byte* first = file) Native.lm_lighting_decode_image(Handle, first, (nuint)file.Length, &texture).Check();
            return texture;
        }

        /// <summary>A copy of a texture, such as one that came with a level.</summary>
        public Picture Texture(int texture)
        {
            int width, height;
            nuint count;
            Result result = Native.lm_lighting_texture(Handle, texture, &width, &height, null, 0, &count);
            if (result != Result.TooSmall) result.Check();
            var rgba = new byte[count];
            fixed (byte* first = rgba) Native.lm_lighting_texture(Handle, texture, &width, &height, first, count, &count).Check();
            return new Picture(width, height, rgba);
        }

        /// <summary>The sprites, in the order in which they were given.</summary>
        public ReadOnlySpan<Sprite> Sprites(ref Sprite[] buffer) =>
            Results.List(ref buffer, Handle, static (handle, first, room, count) => Native.lm_lighting_sprites(handle, first, room, count));

        /// <summary>Replaces one sprite: to move it, or to show its next frame.</summary>
        public void SetSprite(int index, Sprite sprite) => Native.lm_lighting_set_sprite(Handle, index, &sprite).Check();

        /// <summary>Replaces all the sprites.</summary>
        public void SetSprites(ReadOnlySpan<Sprite> sprites)
        {
            fixed (Sprite* first = sprites) Native.lm_lighting_set_sprites(Handle, first, (nuint)sprites.Length).Check();
        }

        /// <summary>All the light on the ground at a point, but none that is only for show.</summary>
        public Color LightAt(Scene scene, Point point)
        {
            Color light;
            Native.lm_lighting_light_at(Handle, HandleOf(scene, nameof(scene)), point, &light).Check();
            return light;
        }

        /// <summary>As <see cref="LightAt"/>, this high above the ground.</summary>
        public Color LightAtHeight(Scene scene, Point point, double height)
        {
            Color light;
            Native.lm_lighting_light_at_height(Handle, HandleOf(scene, nameof(scene)), point, height, &light).Check();
            return light;
        }

        /// <summary>The light at each point. It uses all cores.</summary>
        public void LightAtEach(Scene scene, ReadOnlySpan<Point> points, Span<Color> lights)
        {
            Results.CheckLength(lights.Length, points.Length, nameof(lights));
            fixed (Point* point = points)
            fixed (Color* first = lights)
                Native.lm_lighting_light_at_each(Handle, HandleOf(scene, nameof(scene)), point, (nuint)points.Length, first).Check();
        }

        /// <summary>The lights that reach a point, each with what it adds there.</summary>
        public ReadOnlySpan<LightShare> LightsAt(Scene scene, Point point, ref LightShare[] buffer) =>
            Results.List(
                ref buffer,
                (Handle, scene: HandleOf(scene, nameof(scene)), point),
                static (it, first, room, count) => Native.lm_lighting_lights_at(it.Handle, it.scene, it.point, first, room, count));

        /// <summary>Whether the ground at a point is bright, dim or dark. No number of dim lights makes it bright.</summary>
        public Illumination IlluminationAt(Scene scene, Point point)
        {
            Illumination illumination;
            Native.lm_lighting_illumination_at(Handle, HandleOf(scene, nameof(scene)), point, &illumination).Check();
            return illumination;
        }

        /// <summary>The ground that the viewer perceives: each outline, followed by its holes.</summary>
        public Shape Perceived(Scene scene, Viewer viewer)
        {
            IntPtr made;
            return new Shape(Native.lm_lighting_perceived(Handle, HandleOf(scene, nameof(scene)), &viewer, &made), &made);
        }

        /// <summary>The walls and the lights from which a client draws what these viewers see, and no more.</summary>
        public Level Disclose(Scene scene, ReadOnlySpan<Viewer> viewers)
        {
            IntPtr made;
            fixed (Viewer* first = viewers) Native.lm_lighting_disclose(Handle, HandleOf(scene, nameof(scene)), first, (nuint)viewers.Length, &made).Check();
            return new Level(made);
        }

        /// <summary>Whether some of the target is in the viewer's view, and lit there or within its darkvision.</summary>
        public bool Perceives(Scene scene, Viewer viewer, Target target)
        {
            bool perceives;
            Native.lm_lighting_perceives(Handle, HandleOf(scene, nameof(scene)), &viewer, &target, &perceives).Check();
            return perceives;
        }

        /// <summary>For each target, whether the viewer perceives it. It uses all cores.</summary>
        public void PerceivesEach(Scene scene, Viewer viewer, ReadOnlySpan<Target> targets, Span<bool> perceives)
        {
            Results.CheckLength(perceives.Length, targets.Length, nameof(perceives));
            fixed (Target* target = targets)
            fixed (bool* first = perceives)
                Native.lm_lighting_perceives_each(Handle, HandleOf(scene, nameof(scene)), &viewer, target, (nuint)targets.Length, first).Check();
        }

        /// <summary>Every viewer that perceives a target, in rising order. It uses all cores.</summary>
        public ReadOnlySpan<Sighting> WhoPerceivesWhom(Scene scene, ReadOnlySpan<Viewer> viewers, ReadOnlySpan<Target> targets, ref Sighting[] buffer)
        {
            Result result;
            nuint count;
            fixed (Viewer* viewer = viewers)
            fixed (Target* target = targets)
            {
                do fixed (Sighting* first = buffer)
                    result = Native.lm_lighting_who_perceives_whom(Handle, HandleOf(scene, nameof(scene)), viewer, (nuint)viewers.Length, target, (nuint)targets.Length, first, Results.Room(buffer), &count);
                while (result.Grew(ref buffer, count));
            }
            return buffer.AsSpan(0, (int)count);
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

        /// <summary>For a shader of your own: the sprites and the faces of walls, from back to front.</summary>
        public ReadOnlySpan<Card> Cards(Scene scene, Rect area, ref Card[] buffer) =>
            Results.List(
                ref buffer,
                (Handle, scene: HandleOf(scene, nameof(scene)), area),
                static (it, first, room, count) => Native.lm_lighting_cards(it.Handle, it.scene, it.area, first, room, count));

        /// <summary>For a shader of your own: the shadows that sprites cast from lamps, lamp by lamp.</summary>
        public ReadOnlySpan<Silhouette> Silhouettes(Scene scene, Rect area, ref Silhouette[] buffer) =>
            Results.List(
                ref buffer,
                (Handle, scene: HandleOf(scene, nameof(scene)), area),
                static (it, first, room, count) => Native.lm_lighting_silhouettes(it.Handle, it.scene, it.area, first, room, count));

        /// <summary>Whether heights or glass have cut a light up, so that a corner of <see cref="Layer.Lights"/> may lie on another triangle's edge.</summary>
        public bool IsCut(Scene scene, Rect area)
        {
            bool isCut;
            Native.lm_lighting_is_cut(Handle, HandleOf(scene, nameof(scene)), area, &isCut).Check();
            return isCut;
        }
    }
}
