using System;

namespace Lightmesh
{
    /// <summary>Collects the occluders that a scene starts with.</summary>
    public sealed unsafe class SceneBuilder : NativeObject
    {
        public SceneBuilder() : base(Make(), Native.lm_scene_builder_free) { }

        /// <summary>Adds an occluder, and gives the id that it will have in the scene.</summary>
        public OccluderId Add(Shape shape, Body body, Transform? transform = null, Rules? rules = null)
        {
            OccluderId id;
            var (placing, blocking) = (transform.GetValueOrDefault(), rules ?? Rules.Default);
            Native.lm_scene_builder_add(Handle, HandleOf(shape, nameof(shape)), body, transform.HasValue ? &placing : null, &blocking, &id).Check();
            return id;
        }

        /// <summary>
        /// Builds a scene that ends at <paramref name="bounds"/>; without any, a view needs a range.
        /// A wall end within <paramref name="weld"/> of another wall seals against it.
        /// </summary>
        public Scene Build(Rect? bounds = null, double weld = 0)
        {
            IntPtr made;
            Rect area = bounds.GetValueOrDefault();
            Native.lm_scene_builder_build(Handle, bounds.HasValue ? &area : null, weld, &made).Check();
            return new Scene(made);
        }

        private static IntPtr Make()
        {
            IntPtr made;
            Native.lm_scene_builder_new(&made).Check();
            return made;
        }
    }
}
