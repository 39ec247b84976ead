using System;

namespace Lightmesh
{
    /// <summary>A grid of solid and free tiles that answers what can be seen with nothing to build.</summary>
    public sealed unsafe class TileMap : NativeObject
    {
        /// <param name="solid">Each tile, row by row. By default all are free.</param>
        /// <param name="origin">The least corner of tile (0, 0).</param>
        /// <param name="rules">What the tiles block once they are in a scene.</param>
        public TileMap(int width, int height, ReadOnlySpan<bool> solid = default, Point origin = default, double tileSize = 1, Rules? rules = null)
            : base(Make(width, height, solid, origin, tileSize, rules ?? Rules.Default), Native.lm_tile_map_free) { }

        /// <summary>The part of the world that the map covers.</summary>
        public Rect Bounds => Get<Rect>(static (map, bounds) => Native.lm_tile_map_bounds(map, bounds));

        /// <summary>Whether a tile is solid. None outside the map is.</summary>
        public bool this[int x, int y]
        {
            get
            {
                bool isSolid;
                Native.lm_tile_map_is_solid(Handle, (x, y), &isSolid).Check();
                return isSolid;
            }
            set => Native.lm_tile_map_set(Handle, (x, y), value).Check();
        }

        /// <summary>Replaces <paramref name="region"/> with what an eye sees. Tiles block every channel, at every height.</summary>
        public void View(Eye eye, Region region) => Native.lm_tile_map_view(Handle, &eye, HandleOf(region, nameof(region))).Check();

        /// <summary>The tiles seen from the centre of a tile, within <paramref name="radius"/> tiles of it. Sight is mutual.</summary>
        public ReadOnlySpan<Tile> CellsSeenFrom(Tile tile, double radius, ref Tile[] buffer) =>
            Results.List(
                ref buffer,
                (Handle, tile, radius),
                static (it, first, room, count) => Native.lm_tile_map_cells_seen_from(it.Handle, it.tile, it.radius, first, room, count));

        /// <summary>The free tiles of which the region covers any part, and the solid tiles whose sides it lights.</summary>
        public ReadOnlySpan<Tile> CellsIn(Region region, ref Tile[] buffer) =>
            Results.List(
                ref buffer,
                (Handle, region: HandleOf(region, nameof(region))),
                static (it, first, room, count) => Native.lm_tile_map_cells_in(it.Handle, it.region, first, room, count));

        /// <summary>The outline of the solid tiles, with straight runs merged.</summary>
        public Shape Shape()
        {
            IntPtr made;
            return new Shape(Native.lm_tile_map_shape(Handle, &made), &made);
        }

        /// <summary>Puts the tiles in a scene, or brings them up to date there: all, or the chunks that <paramref name="area"/> overlaps. A map serves one scene.</summary>
        public void Sync(Scene scene, Rect? area = null)
        {
            Rect part = area.GetValueOrDefault();
            Native.lm_tile_map_sync(Handle, HandleOf(scene, nameof(scene)), area.HasValue ? &part : null).Check();
        }

        private static IntPtr Make(int width, int height, ReadOnlySpan<bool> solid, Point origin, double tileSize, Rules rules)
        {
            IntPtr made;
            if (!solid.IsEmpty) Results.CheckLength(solid.Length, unchecked(width * height), nameof(solid));
            fixed (bool* first = solid) Native.lm_tile_map_new(width, height, (byte*)first, origin, tileSize, &rules, &made).Check();
            return made;
        }
    }
}
