//! Objects: their templates, shapes and places.

use lightmesh::{Occluder, Point, Shape, Transform};

use super::layout::Layout;
use super::model::{Object, Orientation};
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

    pub fn class(&self) -> &'a str {
        self.get(|it| it.kind.as_deref().or(it.class.as_deref())).unwrap_or_default()
    }

    /// Its names and properties, over those of its tile and its layer.
    pub fn thing(&self, layer: &Thing<'a>) -> Thing<'a> {
        let name = self.get(|it| it.name.as_deref()).unwrap_or_default();
        let inherited = self.tile.map_or_else(|| layer.clone(), |tile| tile.thing(layer));
        inherited.and(&[], &self.base.properties).and(&[name, self.class()], &self.own.properties)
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

    /// What it blocks as, in those coordinates. Points and text have no outline.
    pub fn outlines(&self) -> Vec<Occluder> {
        let Some(tile) = self.tile else { return self.shape().into_iter().collect() };
        let shapes = tile.collision_shapes();
        let whole = || Occluder::solid(Shape::rectangle(Point::ZERO, tile.area().max));
        if shapes.is_empty() { vec![whole()] } else { shapes }
    }

    fn shape(&self) -> Option<Occluder> {
        let is = |flag: fn(&Object) -> bool| flag(self.own) || flag(self.base);
        if let Some(points) = self.get(|it| it.polygon.as_ref()) {
            return Some(Occluder::solid(Shape::polygon(points.iter().map(Xy::point))));
        }
        if let Some(points) = self.get(|it| it.polyline.as_ref()) {
            return Some(Occluder::wall(Shape::polyline(points.iter().map(Xy::point))));
        }
        let size = self.size();
        let radii = [size.x.abs() / 2.0, size.y.abs() / 2.0];
        let (least, most) = (radii[0].min(radii[1]), radii[0].max(radii[1]));
        if is(|it| it.point || it.text.is_some()) || most == 0.0 {
            return None;
        }
        Some(if least == 0.0 {
            Occluder::wall(Shape::segment(Point::ZERO, size))
        } else if is(|it| it.ellipse) {
            Occluder::solid(Shape::ellipse(size / 2.0, radii, 0.0, Shape::default_tolerance(most)))
        } else if is(|it| it.capsule) {
            let end = Point::new(least.copysign(size.x), least.copysign(size.y));
            Occluder::solid(Shape::capsule(end, size - end, least, Shape::default_tolerance(least)))
        } else {
            Occluder::solid(Shape::rectangle(Point::ZERO, size))
        })
    }
}

impl<'a> Placed<'a> {
    /// Its class and properties, over its layer's.
    pub fn thing(&self, layer: &Thing<'a>) -> Thing<'a> {
        self.tile
            .map_or_else(|| layer.clone(), |it| layer.and(&[&it.kind, &it.class], &it.properties))
    }

    /// Its collision shapes, placed in its own pixels.
    pub fn collision_shapes(&self) -> Vec<Occluder> {
        let (grid, group) = (&self.set.grid, self.tile.and_then(|tile| tile.objectgroup.as_ref()));
        // In an isometric tileset they are drawn on one cell, at the foot of the picture.
        let mut layout = Layout::isometric(Point::new(grid.width.into(), grid.height.into()), 1);
        layout.objects = match grid.orientation {
            Orientation::Isometric => {
                layout.objects.translated([0.0, self.area().max.y - layout.tile.y])
            }
            _ => Transform::IDENTITY,
        };
        let objects = group.iter().flat_map(|group| &group.objects);
        let instances = objects.map(|own| Instance { own, base: own, tile: None });
        instances.filter_map(|it| Some(it.shape()?.placed(it.place(&layout)))).collect()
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
