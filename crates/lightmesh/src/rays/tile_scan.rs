use super::aim::corners_in_range;
use super::caster::{Caster, RayHit};
use super::faces::{Face, Facing};
use super::ray_scan::{RayScan, reach};
use crate::base::{BadValue, Error, OccluderId, Point, Rect};
use crate::geometry::GridPoint;
use crate::scene::{Channels, Layout, Scene};
use crate::sight::{Eye, Ground, Query, Region};
use crate::tiles::{TILES, TileEdge, TileMap};

/// The per-tile method of top-down stealth games: one more caster for a [`RayScan`].
///
/// When the eye enters a tile, the edges in range that face any point of that tile are listed by
/// distance. Each view then casts its rays against that list alone. Keep one for each viewer.
///
/// ```
/// use lightmesh::{Eye, RayScan, TileMap, TileScan};
///
/// let map = TileMap::from_rows(&["..#..", "..#..", "..#.."])?;
/// let mut guard = TileScan::new(RayScan::corners());
/// let region = guard.view(&map, Eye::at([0.5, 1.5]).range(8.0))?;
/// assert!((region.area() - 6.0).abs() < 1e-5);
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileScan {
    /// How the rays are aimed, and which were cast last.
    pub scan: RayScan,
    /// What the list was made for.
    key: Option<ListKey>,
    ignored: Vec<OccluderId>,
    /// Each face after the least distance that it has from any point of the tile.
    list: Vec<(f64, Face)>,
    facing: Facing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct ListKey {
    revision: u64,
    tile: Rect,
    range: f64,
    channels: Channels,
    height: f64,
}

/// What the method needs to know of a map or a scene.
struct World<'a> {
    revision: u64,
    layout: &'a Layout,
    bounds: Option<Rect>,
    origin: Point,
    tile_size: f64,
    /// Where the eye stands.
    at: GridPoint,
    /// Whether it sees through a thin wall that it touches.
    sees_both_sides: bool,
    /// Whether a ray starts into a solid.
    is_solid_toward: &'a dyn Fn(Point) -> bool,
}

impl TileScan {
    /// Casts the rays of `scan`: [`RayScan::corners`] aims at the edges' ends.
    pub fn new(scan: RayScan) -> Self {
        Self { scan, key: None, ignored: Vec::new(), list: Vec::new(), facing: Facing::default() }
    }

    /// The edges listed for the eye's tile, nearest first. Each faces to its right.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = [Point; 2]> {
        self.list.iter().map(|(_, face)| [face.from, face.to])
    }

    /// What the eye sees of a tile map.
    ///
    /// # Errors
    /// The eye or the scan has a bad number.
    pub fn view(&mut self, map: &TileMap, eye: impl Into<Eye>) -> Result<Region, Error> {
        let mut region = Region::default();
        self.view_into(map, eye, &mut region).map(|()| region)
    }

    /// Replaces `region` with [`Self::view`].
    ///
    /// # Errors
    /// As [`Self::view`]; the region is left empty.
    pub fn view_into(
        &mut self,
        map: &TileMap,
        eye: impl Into<Eye>,
        region: &mut Region,
    ) -> Result<(), Error> {
        let eye = &eye.into();
        self.scan.begin(eye, region)?;
        let Ok(at) = map.stand(eye).inspect_err(|&status| region.status = status) else {
            return Ok(());
        };
        let world = World {
            revision: map.revision(),
            layout: &map.layout,
            bounds: Some(map.bounds()),
            origin: map.bounds().min,
            tile_size: map.tile_size(),
            at,
            sees_both_sides: false,
            is_solid_toward: &|direction| map.is_solid_toward(at, direction),
        };
        self.fill(&world, eye, region, |area, visit| {
            map.for_each_edge_in(area, |TileEdge { from, to, .. }| {
                // On the grid, as the eye is, so that an eye on an edge is exactly on it.
                let grid = map.layout.grid;
                let [from, to] = [from, to].map(|end| grid.to_world(grid.to_units(end)));
                visit(Face { from, to, owner: TILES, is_terrain: false, is_solid: true });
            });
        })
    }

    /// Replaces `region` with what the eye sees of a scene, over which lie square tiles of this
    /// size, with a corner at the origin. Any edit of the scene makes a new list.
    ///
    /// # Errors
    /// As [`Scene::view`], or the scan or the size has a bad number.
    pub fn view_scene_into(
        &mut self,
        scene: &Scene,
        tile_size: f64,
        eye: impl Into<Eye>,
        region: &mut Region,
    ) -> Result<(), Error> {
        let eye = &eye.into();
        self.scan.begin(eye, region)?;
        BadValue::check(
            (1e-15..=1e15).contains(&tile_size),
            "the tile size",
            tile_size,
            "from 1e-15 to 1e15",
        )?;
        let query = Query::new(scene, eye, &[eye.position])?;
        let stance = query.stand(eye.position, eye.mount());
        let Ok(stance) = stance.inspect_err(|&status| region.status = status) else {
            return Ok(());
        };
        let world = World {
            revision: scene.revision(),
            layout: &query.stage.layout,
            bounds: scene.bounds(),
            origin: Point::ZERO,
            tile_size,
            at: stance.at,
            sees_both_sides: stance.sees_both_sides(),
            is_solid_toward: &|direction| {
                stance.may_touch() && !query.is_free_toward(stance.at, GridPoint::ray(direction))
            },
        };
        self.fill(&world, eye, region, |area, visit| query.for_each_face(area, |_| true, visit))
    }

    fn fill(
        &mut self,
        world: &World,
        eye: &Eye,
        region: &mut Region,
        faces_in: impl FnOnce(Rect, &mut dyn FnMut(Face)),
    ) -> Result<(), Error> {
        let &World { revision, layout, bounds, origin, tile_size, .. } = world;
        let at = layout.grid.to_world(world.at.to_point());
        let tolerance = f64::from(layout.tolerance) / layout.grid.scale;
        let index = (at - origin) / tile_size;
        let corner = origin + Point::new(index.x.floor(), index.y.floor()) * tile_size;
        let tile = Rect::new(corner, corner + Point::new(tile_size, tile_size)).padded(tolerance);
        let range = reach(eye, bounds)?;
        let key = ListKey { revision, tile, range, channels: eye.channels, height: eye.height };
        if self.key.replace(key) != Some(key) || self.ignored != eye.filter().ignored {
            eye.filter().ignored.clone_into(&mut self.ignored);
            self.list.clear();
            let (center, half) = (tile.center(), tile.size() * 0.5);
            faces_in(tile.padded(range), &mut |face| {
                let along = face.to - face.from;
                let sway = along.x.abs() * half.y + along.y.abs() * half.x;
                if along.cross(center - face.from) < sway {
                    let nearest = (face.distance_to(center) - half.length()).max(0.0);
                    self.list.extend((nearest <= range).then_some((nearest, face)));
                }
            });
            self.list.sort_unstable_by_key(|(nearest, _)| nearest.to_bits());
        }
        self.facing.set(&self.list, at, tolerance, world.sees_both_sides);
        let mut caster = Listed { world, at, list: &self.list, facing: &mut self.facing };
        let mut eye = Eye::from(eye);
        eye.position = bounds.map_or(at, |bounds| bounds.clamp(at));
        self.scan.fill(&mut caster, &eye, region)?;
        region.stamp.set(revision);
        Ok(())
    }
}

/// The list, as a caster for the eye that it was turned toward.
struct Listed<'a> {
    world: &'a World<'a>,
    at: Point,
    list: &'a [(f64, Face)],
    facing: &'a mut Facing,
}

impl Caster for Listed<'_> {
    fn cast(&mut self, _: Point, direction: Point, range: f64) -> Option<RayHit> {
        if (self.world.is_solid_toward)(direction) {
            return Some(RayHit { distance: 0.0, normal: None, owner: OccluderId::SOLID });
        }
        self.facing.cast(direction, range)
    }

    fn corners(&mut self, from: Point, range: f64, visit: &mut dyn FnMut(Point)) {
        let edges = self.list.iter().map(|(_, face)| [face.from - self.at, face.to - self.at]);
        for edge in edges.filter(|[from, to]| to.cross(*from) >= 0.0) {
            corners_in_range(edge, Point::ZERO, range, &mut |offset| visit(from + offset));
        }
    }

    fn bounds(&self) -> Option<Rect> {
        self.world.bounds
    }
}
