using System;

namespace Lightmesh
{
    /// <summary>Unity's IL2CPP finds callbacks by this attribute's name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type _) { }
    }
}
