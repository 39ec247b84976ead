using System;
using System.Runtime.InteropServices;

namespace Lightmesh
{
    /// <summary>The viewers and the meshes of one camera or one player. Any number of viewports share the lights and the shadows of a <see cref="Lighting"/>.</summary>
    public sealed unsafe class Viewport : NativeObject
    {
        /// <summary>One with no viewers, which shows everything.</summary>
        public Viewport() : base(Make(0, static (_, made) => Native.lm_viewport_new(made)), Native.lm_viewport_free) { }

        /// <summary>Shows only what these viewers see. With none, it shows nothing.</summary>
        public void SetViewers(ReadOnlySpan<Viewer> viewers)
        {
            fixed (Viewer* first = viewers) Native.lm_viewport_set_viewers(Handle, first, (nuint)viewers.Length).Check();
        }

        /// <summary>Shows everything again.</summary>
        public void RemoveViewers() => Native.lm_viewport_remove_viewers(Handle).Check();

        /// <summary>Sets how the ground that no viewer sees is drawn.</summary>
        public void SetFogColors(FogColors colors) => Native.lm_viewport_set_fog_colors(Handle, &colors).Check();

        /// <summary>Puts the viewers' regions in view in the fog, which remembers the cells that they perceive: ground that is dark to them stays unexplored.</summary>
        public void Explore(Lighting lighting, Scene scene, Fog fog) =>
            Native.lm_viewport_explore(Handle, HandleOf(lighting, nameof(lighting)), HandleOf(scene, nameof(scene)), HandleOf(fog, nameof(fog))).Check();

        /// <summary>As <see cref="Lighting.Mesh"/>, from this viewport's own buffers.</summary>
        public void Mesh(Lighting lighting, Scene scene, Rect area, Layer layer, MeshBuffers mesh) =>
            MeshBuffers.Fill(mesh, Shot(lighting, scene, area, layer), static (it, target) =>
                Native.lm_viewport_mesh(it.Viewport, it.Lighting, it.Scene, it.Area, it.Layer, target));

        /// <summary>As <see cref="Lighting.Batches"/>.</summary>
        public ReadOnlySpan<Batch> Batches(Lighting lighting, Scene scene, Rect area, Layer layer, ref Batch[] buffer) =>
            Results.List(ref buffer, Shot(lighting, scene, area, layer), static (it, first, room, count) =>
                Native.lm_viewport_batches(it.Viewport, it.Lighting, it.Scene, it.Area, it.Layer, first, room, count));

        /// <summary>As <see cref="Lighting.LightData"/>, for <see cref="Layer.Lights"/> or <see cref="Layer.Sight"/>.</summary>
        public ReadOnlySpan<LightData> LightData(Lighting lighting, Scene scene, Rect area, Layer layer, ref LightData[] buffer) =>
            Results.List(ref buffer, Shot(lighting, scene, area, layer), static (it, first, room, count) =>
                Native.lm_viewport_light_data(it.Viewport, it.Lighting, it.Scene, it.Area, it.Layer, first, room, count));

        /// <summary>As <see cref="Lighting.LightVertices"/>, for <see cref="Layer.Lights"/> or <see cref="Layer.Sight"/>.</summary>
        public ReadOnlySpan<LightVertex> LightVertices(Lighting lighting, Scene scene, Rect area, Layer layer, ref LightVertex[] buffer) =>
            Results.List(ref buffer, Shot(lighting, scene, area, layer), static (it, first, room, count) =>
                Native.lm_viewport_light_vertices(it.Viewport, it.Lighting, it.Scene, it.Area, it.Layer, first, room, count));

        /// <summary>As <see cref="Lighting.Patches"/>, for <see cref="Layer.Lights"/> or <see cref="Layer.Sight"/>.</summary>
        public ReadOnlySpan<Patch> Patches(Lighting lighting, Scene scene, Rect area, Layer layer, ref Patch[] buffer) =>
            Results.List(ref buffer, Shot(lighting, scene, area, layer), static (it, first, room, count) =>
                Native.lm_viewport_patches(it.Viewport, it.Lighting, it.Scene, it.Area, it.Layer, first, room, count));

        /// <summary>As <see cref="Lighting.Cards"/>.</summary>
        public ReadOnlySpan<Card> Cards(Lighting lighting, Scene scene, Rect area, ref Card[] buffer) =>
            Results.List(ref buffer, Shot(lighting, scene, area, Layer.Sprites), static (it, first, room, count) =>
                Native.lm_viewport_cards(it.Viewport, it.Lighting, it.Scene, it.Area, first, room, count));

        /// <summary>As <see cref="Lighting.Silhouettes"/>.</summary>
        public ReadOnlySpan<Silhouette> Silhouettes(Lighting lighting, Scene scene, Rect area, ref Silhouette[] buffer) =>
            Results.List(ref buffer, Shot(lighting, scene, area, Layer.Lights), static (it, first, room, count) =>
                Native.lm_viewport_silhouettes(it.Viewport, it.Lighting, it.Scene, it.Area, first, room, count));

        /// <summary>As <see cref="Lighting.IsCut"/>, for <see cref="Layer.Lights"/> or <see cref="Layer.Sight"/>.</summary>
        public bool IsCut(Lighting lighting, Scene scene, Rect area, Layer layer)
        {
            bool isCut;
            Native.lm_viewport_is_cut(Handle, HandleOf(lighting, nameof(lighting)), HandleOf(scene, nameof(scene)), area, layer, &isCut).Check();
            return isCut;
        }

        private (SafeHandle Viewport, SafeHandle Lighting, SafeHandle Scene, Rect Area, Layer Layer) Shot(Lighting lighting, Scene scene, Rect area, Layer layer) =>
            (Handle, HandleOf(lighting, nameof(lighting)), HandleOf(scene, nameof(scene)), area, layer);
    }
}
