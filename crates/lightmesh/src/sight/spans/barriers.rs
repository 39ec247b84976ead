//! The walls that do not simply end a line: low, floating, tinted or terrain.

use smallvec::SmallVec;

use super::attenuation::pushed_back;
use super::path::{Path, Tint};
use crate::base::{Error, OccluderId, Point};
use crate::geometry::{GridBox, GridPoint, NudgedRay, Segment};
use crate::scene::{Body, Cover, Effect, Filter, Occluder, Role, Scene, Side, snap};
use crate::sight::query::Query;
use crate::sight::{Eye, Region};

/// The heights of the two ends of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Slope {
    pub from: f64,
    pub to: f64,
}

impl Slope {
    /// The shares of the line's length between which it runs from one height to another. They may
    /// lie past its ends.
    #[inline]
    pub(super) fn through(self, base: f64, top: f64) -> Option<[f64; 2]> {
        let Self { from, to } = self;
        if from == to {
            return (base..top).contains(&from).then_some([0.0, 1.0]);
        }
        let [a, b] = [base, top].map(|height| (height - from) / (to - from));
        let (first, last) = (a.min(b), a.max(b));
        (first < last && first < 1.0 && last > 0.0).then_some([first, last])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Matter {
    Opaque,
    Terrain,
    Glass(Tint),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// It acts on lines that come from its left, and from its right.
    Thin([bool; 2]),
    /// It has lids.
    Solid,
    /// It has lids, and shades only what lies beyond it.
    Lit,
}

/// What an occluder is made of, and between which heights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slab {
    pub owner: OccluderId,
    pub matter: Matter,
    pub form: Form,
    pub base: f64,
    pub top: f64,
    /// Where the eye's lines go [through](Slope::through) its heights.
    pub shares: [f64; 2],
}

impl Slab {
    /// Whether no line that crosses it gets over or under it.
    #[inline]
    pub fn is_in_every_way(&self) -> bool {
        self.shares[0] <= 0.0 && self.shares[1] >= 1.0
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Barrier {
    /// In grid units from the eye. A solid lies on its left.
    pub ends: [Point; 2],
    /// The unit vector toward its left, and how near it comes to the eye.
    pub normal: Point,
    pub distance: f64,
    pub(super) slab: Slab,
    /// Whether it is an edge of a solid that touches the eye, and whether it passes exactly through it.
    pub(super) is_underfoot: bool,
    pub(super) is_under_eye: bool,
}

impl Barrier {
    fn new(wall: Segment, slab: Slab, is_underfoot: bool) -> Self {
        let is_under_eye = is_underfoot && wall.is_near(GridPoint::ZERO, 0);
        let ends = [wall.from, wall.to].map(GridPoint::to_point);
        Self { is_underfoot, is_under_eye, ..Self::between(ends, slab) }
    }

    /// One that is clear of the eye.
    fn between(ends @ [from, to]: [Point; 2], slab: Slab) -> Self {
        Self {
            ends,
            normal: (to - from).left() / (to - from).length(),
            distance: Point::ZERO.squared_distance_to(ends).sqrt(),
            slab,
            is_underfoot: false,
            is_under_eye: false,
        }
    }
    /// Lines start a hair to the right of the eye, so an edge under it is bent to pass on its left.
    #[inline]
    pub(super) fn as_seen(&self) -> impl Iterator<Item = [Point; 2]> {
        let ([from, to], bend) =
            (self.ends.map(|end| end / (1_u64 << 40) as f64), Point::new(-1e-6, -1e-18));
        let parts = if self.is_under_eye { [[from, bend], [bend, to]] } else { [self.ends; 2] };
        parts.into_iter().take(1 + usize::from(self.is_under_eye))
    }

    pub fn is_terrain(&self) -> bool {
        self.slab.matter == Matter::Terrain
    }
    /// Whether a level line at this height meets it.
    pub fn is_level_with(&self, height: f64) -> bool {
        (self.slab.base..self.slab.top).contains(&height)
    }

    pub fn has_lids(&self) -> bool {
        !matches!(self.slab.form, Form::Thin(_))
    }
}

/// The barriers round one eye.
#[derive(Debug, Default)]
pub(crate) struct Barriers {
    pub all: Vec<Barrier>,
    pub slope: Slope,
    /// The contact tolerance in grid units.
    contact: f64,
    /// Whether glass counts, as it does for a lamp and not for an eye.
    is_light: bool,
    /// Whether a line to the inside of a low solid ends on its top, as in a picture.
    pub(super) shows_tops: bool,
    /// The path of a line that has only just left the eye.
    pub start: Path,
}

impl Barriers {
    /// Whether the scene may hold any barrier for this eye, other than terrain that its hull heeds.
    #[inline]
    pub fn may_cut(scene: &Scene, eye: &Eye, is_light: bool) -> bool {
        let kinds = scene.registry().kinds();
        (kinds.has_heights && eye.is_sloped())
            || (kinds.has_glass && is_light)
            || kinds.has_attenuation
    }

    pub fn clear(&mut self) {
        self.all.clear();
        self.start = Path::default();
    }

    /// Whether the eye's hull is not yet what it sees.
    pub fn cut_the_hull(&self) -> bool {
        let is_heeded = |slab: &Slab| slab.matter == Matter::Terrain && slab.is_in_every_way();
        !(self.start.steady() == Some(Some(Tint::default()))
            && self.all.iter().all(|barrier| is_heeded(&barrier.slab)))
    }

    /// Whether two lie on one line, so that a line of sight crosses both at one point.
    #[inline]
    pub(super) fn coincide(&self, one: u32, other: u32) -> bool {
        let [a, b] = [one, other].map(|index| &self.all[index as usize]);
        let holds = |a: &Barrier, b: &Barrier| {
            b.ends.iter().all(|&end| a.normal.dot(end - a.ends[0]).abs() <= self.contact)
        };
        one == other || holds(a, b) || holds(b, a)
    }

    /// Takes those within `reach` of the eye whose hull this is.
    pub fn gather(
        &mut self,
        scene: &Scene,
        (eye, hull): (&Eye, &Region),
        reach: f64,
        is_light: bool,
    ) -> Result<(), Error> {
        let query = Query::for_view(scene, eye)?;
        let (stage, at) = (query.stage, query.stage.layout.grid.snap(hull.eye));
        let slope = Slope { from: eye.height, to: eye.aim() };
        (self.slope, self.is_light, self.shows_tops) =
            (slope, is_light, is_light && slope.to == 0.0);
        self.contact = hull.tolerance.into();
        self.all.clear();
        let reach = reach * hull.grid.scale + 2.0;
        let area = GridBox::within(reach, at);
        let mut add = |wall: Segment, cover: Cover, occluder: Option<&Occluder>| {
            let wall = cover.directed(wall).seen_from(at);
            let through =
                occluder.map_or(0.0, |it| query.filter.reach_through(it)) * hull.grid.scale;
            if let Some(occluder) = occluder.filter(|_| through > 0.0) {
                if through < reach && !wall.is_beyond(reach) {
                    self.attenuate(&query, (wall, cover, occluder), through);
                }
            } else if let Some(slab) = occluder.and_then(|it| self.slab_of(&query, cover, it))
                && !wall.is_beyond(reach)
            {
                self.add(wall, slab, eye.mount().is_none());
            }
        };
        stage.pieces.tree.for_each_in(area, |piece, wall| {
            for &cover in stage.pieces.labels(piece) {
                add(wall, cover, stage.live(query.occluders, cover.occluder));
            }
        });
        stage.movers.for_each_in(area, |run| {
            query.for_each_edge(run, area, |wall, cover| {
                add(wall, cover, query.occluders.at(cover.occluder));
            });
        });
        self.start = Path::default();
        for (slab, winding) in self.solids_over(&query, at) {
            // None of its edges need be in reach, so it gets one of no length.
            self.start.start_in((self.all.len() as u32, &slab), winding);
            self.all.push(Barrier::new(Segment::default(), slab, false));
        }
        Ok(())
    }

    /// Ends the lines through a wall at `reach`, if it would stop them but for its threshold.
    #[cold]
    fn attenuate(
        &mut self,
        query: &Query,
        (wall, cover, occluder): (Segment, Cover, &Occluder),
        reach: f64,
    ) {
        let effects = Filter { source: None, ..query.filter }.effects(cover.occluder, occluder);
        let side = usize::from(wall.side(GridPoint::ZERO) < 0);
        if (Cover { is_forward: true, ..cover }).effect(effects, side) == Effect::Blocks
            && !wall.is_underfoot(GridPoint::ZERO, self.contact as i32)
        {
            let slab = Slab {
                owner: query.occluders.id_at(cover.occluder),
                matter: Matter::Opaque,
                form: Form::Thin([true; 2]),
                base: 0.0,
                top: f64::INFINITY,
                shares: [0.0, 1.0],
            };
            let corners = pushed_back([wall.from, wall.to].map(GridPoint::to_point), reach);
            self.all.extend(corners.windows(2).map(|it| Barrier::between([it[0], it[1]], slab)));
        }
    }

    fn add(&mut self, wall: Segment, mut slab: Slab, sees_both_sides: bool) {
        // Glass that no line gets over has tinted it for good on the way in.
        if slab.form == Form::Solid && slab.is_in_every_way() {
            slab.form = Form::Thin([false, true]);
        }
        let is_thin = matches!(slab.form, Form::Thin(_));
        let is_underfoot = wall.is_underfoot(GridPoint::ZERO, self.contact as i32);
        if !(is_thin && is_underfoot && sees_both_sides) {
            self.all.push(Barrier::new(wall, slab, is_underfoot && !is_thin));
        }
    }

    fn slab_of(&self, query: &Query, cover: Cover, occluder: &Occluder) -> Option<Slab> {
        let rules = occluder.rules;
        let matter = match query.filter.strength_at_any_height(cover.occluder, rules) {
            Effect::Passes => return None,
            _ if rules.is_glass_to(query.filter.channels) => {
                Matter::Glass(Tint::of(rules.tint.filter(|_| self.is_light)?))
            }
            Effect::Terrain => Matter::Terrain,
            Effect::Blocks => Matter::Opaque,
        };
        let is_solid = occluder.body() == Body::Solid;
        let form = match (rules.one_way, matter) {
            _ if cover.role == Role::Seal => Form::Thin([true; 2]),
            (Some(side), _) => Form::Thin([side == Side::Left, side == Side::Right]),
            _ if !is_solid => Form::Thin([true; 2]),
            (_, Matter::Terrain) => Form::Thin([true, !rules.lit]),
            (_, Matter::Opaque) if rules.lit => Form::Lit,
            _ => Form::Solid,
        };
        let owner = query.occluders.id_at(cover.occluder);
        let shares = self.slope.through(rules.base, rules.height)?;
        let slab = Slab { owner, matter, form, base: rules.base, top: rules.height, shares };
        let ends_hull = matter == Matter::Opaque && slab.is_in_every_way();
        let only_closes_ring = cover.role == Role::Pressed && matches!(form, Form::Thin(_));
        (!ends_hull && !only_closes_ring).then_some(slab)
    }

    /// The path of a line that starts at `point`, and not at the eye.
    pub fn path_at(&self, scene: &Scene, eye: &Eye, point: Point) -> Result<Path, Error> {
        let query = Query::for_view(scene, eye)?;
        let mut path = Path::default();
        for (slab, winding) in
            query.stage.layout.place(point).iter().flat_map(|&at| self.solids_over(&query, at))
        {
            if let Some(barrier) = self.all.iter().position(|it| it.slab == slab) {
                path.start_in((barrier as u32, &slab), winding);
            }
        }
        Ok(path)
    }

    /// The solids with lids that hold the place a hair to the right of `at`, each with its winding there.
    fn solids_over(&self, query: &Query, at: GridPoint) -> SmallVec<[(Slab, i32); 2]> {
        let (stage, ray) = (query.stage, NudgedRay::left_of(GridPoint::AXES[0]));
        let mut found = SmallVec::new();
        let mut enter = |index: u32, occluder: Option<&Occluder>, winding: &dyn Fn(&_) -> i32| {
            let cover = Cover { role: Role::Outline, occluder: index, is_forward: true };
            if let Some(occluder) = occluder
                && let Some(slab) = self.slab_of(query, cover, occluder)
                && !matches!(slab.form, Form::Thin(_))
            {
                found.push((slab, winding(occluder)));
            }
        };
        let holds_ray =
            |triangle, edge: Segment, _| ray.crosses(edge.seen_from(at)).then_some(triangle);
        let triangle = stage.mesh.around(at, stage.mesh.locate(at), holds_ray);
        let solids: SmallVec<[u32; 4]> =
            triangle.map(|it| stage.rooms.solids_over(it)).unwrap_or_default();
        for index in solids {
            enter(index, stage.live(query.occluders, index), &|occluder| {
                let mut winding = 0;
                snap(index, occluder, &stage.layout, |edge, cover| {
                    winding += cover.winding(edge.seen_from(at), ray);
                });
                // Rounding may have bent the standing outline over the place.
                if winding == 0 { 1 } else { winding }
            });
        }
        stage.movers.for_each_in(GridBox::at(at), |run| {
            if run.spans_occluder() {
                let occluder = query.occluders.at(run.id.index);
                enter(run.id.index, occluder, &|_| stage.movers.winding(run, at, ray));
            }
        });
        found
    }
}
