using System;

namespace Lightmesh
{
    /// <summary>Collects the occluders that a scene starts with.</summary>
    public sealed unsafe class SceneBuilder : NativeObject
    {
        public SceneBuilder() : base(Make(0, static (_, made) => Native.lm_scene_builder_new(made)), Native.lm_scene_builder_free) { }

        /// <summary>Adds an occluder, and gives the id that it will have in the scene. Its tag is an id of your own.</summary>
        public OccluderId Add(Shape shape, Body body, Transform? transform = null, Rules? rules = null, string tag = null)
        {
            OccluderId id;
            var (placing, blocking) = (transform.GetValueOrDefault(), rules ?? Rules.Default);
            fixed (byte* text = Bytes.Of(tag))
                Native.lm_scene_builder_add_tagged(Handle, HandleOf(shape, nameof(shape)), body, transform.HasValue ? &placing : null, &blocking, text, &id).Check();
            return id;
        }

        /// <summary>
        /// Builds a scene that ends at <paramref name="bounds"/>; without any, a view needs a range.
        /// Every gap up to <paramref name="weld"/> wide between a wall's end or corner and another wall is sealed.
        /// </summary>
        public Scene Build(Rect? bounds = null, double weld = 0)
        {
            IntPtr made;
            Rect area = bounds.GetValueOrDefault();
            Native.lm_scene_builder_build(Handle, bounds.HasValue ? &area : null, weld, &made).Check();
            return new Scene(made);
        }
    }
}
