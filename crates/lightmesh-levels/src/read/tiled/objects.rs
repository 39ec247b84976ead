//! Objects: their templates, shapes and places.

use lightmesh::{Occluder, Point, Shape, Transform};

use super::classes::Classes;
use super::layout::Layout;
use super::model::{Object, Orientation, Tile};
use super::tiles::{Library, Placed};
use crate::json::Xy;
use crate::read::picker::Thing;

/// An object over its template.
#[derive(Clone, Copy)]
pub(super) struct Instance<'a> {
    own: &'a Object,
    base: &'a Object,
    pub tile: Option<Placed<'a>>,
}

impl<'a> Instance<'a> {
    pub fn new(own: &'a Object, library: &'a Library) -> Result<Self, String> {
        let template = own.template.as_ref().and_then(|name| library.templates.get(name));
        let tile = match (own.gid, template) {
            (Some(gid @ 1..), _) => Some(library.tile(gid)?),
            (_, Some((Object { gid: Some(gid), .. }, range))) => {
                Some(library.tile_in(*range, *gid)?)
            }
            _ => None,
        };
        Ok(Self { own, base: template.map_or(own, |it| &it.0), tile })
    }

    pub fn get<T>(&self, key: impl Fn(&'a Object) -> Option<T>) -> Option<T> {
        key(self.own).or_else(|| key(self.base))
    }

    /// Its names and properties, over those of its template, its tile, its class and `outer`.
    pub fn thing(&self, outer: Thing<'a>, classes: &'a Classes) -> Thing<'a> {
        let text = |text: &'a Option<String>| text.as_deref().filter(|text| !text.is_empty());
        let class = self.get(|it| text(&it.kind).or(text(&it.class)));
        let tile = self.tile.and_then(|tile| tile.tile);
        let thing = match (class, tile) {
            (None, None) => outer,
            (None, Some(tile)) => tile.thing(outer, classes),
            (Some(class), None) => classes.classed(outer, class, "object"),
            // It keeps the name of its tile's class, but not the defaults.
            (Some(class), Some(tile)) => {
                let thing = classes.classed(outer.named(tile.class()), class, "object");
                classes.with(thing, &tile.properties)
            }
        };
        let thing = classes.with(classes.with(thing, &self.base.properties), &self.own.properties);
        thing.named(self.get(|it| text(&it.name)).unwrap_or_default())
    }

    pub fn size(&self) -> Point {
        let default = self.tile.map_or(Point::ZERO, |tile| tile.area().max);
        let side =
            |given: Option<f64>, default| given.filter(|&side| side != 0.0).unwrap_or(default);
        Point::new(
            side(self.get(|it| it.width), default.x),
            side(self.get(|it| it.height), default.y),
        )
    }

    /// From its own coordinates, or its tile's pixels, to those of its layer on screen. It turns
    /// about its position, after any slanting.
    pub fn place(&self, layout: &Layout) -> Transform {
        let (size, position) = (self.size(), layout.objects.apply([self.own.x, self.own.y]));
        let unturned = match self.tile {
            Some(tile) => {
                let share = tile.alignment(layout);
                tile.in_box(size, layout).translated([-share.x * size.x, -share.y * size.y])
            }
            None => Transform { translation: Point::ZERO, ..layout.objects },
        };
        unturned.then(turn(self.get(|it| it.rotation).unwrap_or(0.0))).translated(position)
    }

    /// Its middle, in the coordinates that [`Self::place`] takes.
    pub fn middle(&self) -> Point {
        self.tile.map_or(self.size(), |tile| tile.area().max) / 2.0
    }

    /// What it blocks as, in those coordinates, unless it is a tile. Points and text have no outline.
    pub fn shape(&self) -> Option<Occluder> {
        let form = if self.own.has_shape() { self.own } else { self.base };
        if let Some(points) = &form.polyline {
            return Some(Occluder::wall(Shape::polyline(points.iter().map(Xy::point))));
        }
        if let Some(points) = &form.polygon {
            return Some(Occluder::solid(Shape::polygon(points.iter().map(Xy::point))));
        }
        let size = self.size();
        let radii = [size.x.abs() / 2.0, size.y.abs() / 2.0];
        let (least, most) = (radii[0].min(radii[1]), radii[0].max(radii[1]));
        if form.point || form.text.is_some() || most == 0.0 {
            return None;
        }
        Some(if least == 0.0 {
            Occluder::wall(Shape::segment(Point::ZERO, size))
        } else if form.ellipse {
            Occluder::solid(Shape::ellipse(size / 2.0, radii, 0.0, Shape::default_tolerance(most)))
        } else if form.capsule {
            let end = Point::new(least.copysign(size.x), least.copysign(size.y));
            Occluder::solid(Shape::capsule(end, size - end, least, Shape::default_tolerance(least)))
        } else {
            Occluder::solid(Shape::rectangle(Point::ZERO, size))
        })
    }
}

impl Tile {
    fn class(&self) -> &str {
        if self.kind.is_empty() { &self.class } else { &self.kind }
    }

    /// Its class and properties, over those of `outer`.
    pub fn thing<'a>(&'a self, outer: Thing<'a>, classes: &'a Classes) -> Thing<'a> {
        let thing = classes.classed(outer, self.class(), "tile");
        // Before Tiled 1.1, the group of its collision shapes had properties too.
        let groups = self.objectgroup.iter().map(|group| &group.properties);
        groups.chain([&self.properties]).fold(thing, |thing, it| classes.with(thing, it))
    }
}

impl<'a> Placed<'a> {
    /// What its collision editor holds, each with its place in the tile's own pixels.
    pub fn objects(&self) -> impl Iterator<Item = (Instance<'a>, Transform)> + use<'a> {
        let (grid, group) = (&self.set.grid, self.tile.and_then(|tile| tile.objectgroup.as_ref()));
        // In an isometric tileset they are drawn on one cell, at the foot of the picture.
        let mut layout = Layout::isometric(Point::new(grid.width.into(), grid.height.into()), 1);
        layout.objects = match grid.orientation {
            Orientation::Isometric => {
                layout.objects.translated([0.0, self.area().max.y - layout.tile.y])
            }
            _ => Transform::IDENTITY,
        };
        let objects = group.into_iter().flat_map(|group| &group.objects);
        objects
            .map(|own| Instance { own, base: own, tile: None })
            .map(move |it| (it, it.place(&layout)))
    }
}

/// A turn in degrees. Right angles are exact, so that turned shapes still meet their neighbours.
fn turn(degrees: f64) -> Transform {
    let mut turn = Transform::IDENTITY.rotated(degrees.to_radians());
    if degrees % 90.0 == 0.0 {
        turn.x_axis = Point::new(turn.x_axis.x.round(), turn.x_axis.y.round());
        turn.y_axis = turn.x_axis.left();
    }
    turn
}
