//! The nearest place, by path, in which no viewer perceives a body.
//!
//! Such a place is out of every view, or in the dark. The first kind is found exactly: a shortest
//! way to it ends at the edge of the views, grown by the body's radius, and there it either meets that
//! edge squarely or is held by a wall. Light has no edges, so the second kind is sampled.

use std::f64::consts::TAU;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::float::simplify::SimplifyShape;

use super::finder::{Path, Pathfinder, walls_round};
use super::search::{Best, Origin, Search};
use super::space::grown;
use super::sweep::Sweep;
use super::walls::Walls;
use crate::base::{BadValue, Error, IntoPoint, MAX_COORDINATE, Point, Rect};
use crate::light::{Target, Viewer};
use crate::lighting::Lighting;
use crate::scene::Scene;
use crate::sight::{Eye, Region};

/// Darkness is sampled on rings round the start, this many points to a ring and as far between rings.
const SAMPLES: u32 = 128;

/// The first ring's radius, as a share of the last one's.
const FIRST_RING: f64 = 1.0 / 1024.0;

/// How far outside the views a hiding place lies, in grid units: more than `f32` rounds by.
const MARGIN: f64 = 1024.0;

impl Pathfinder {
    /// The shortest path to a place where none of the viewers [perceives](Lighting::perceives) the
    /// walker, unless there is none within `limit`, which may be infinite. With no lighting, all that
    /// is in view is perceived. A walker that is hidden already gets a path of no length.
    ///
    /// Cover is found exactly. Darkness is sampled, and a patch that is narrower than a twentieth of
    /// its distance may be missed.
    ///
    /// # Errors
    /// As [`Self::path`], and as [`Scene::view`] for each viewer.
    pub fn hide(
        &mut self,
        scene: &Scene,
        from: impl IntoPoint,
        viewers: &[Viewer],
        lighting: Option<&mut Lighting>,
        limit: f64,
    ) -> Result<Option<Path>, Error> {
        let (from, walker) = (from.into_point(), &self.walker);
        BadValue::check_point("the start", from)?;
        BadValue::check(limit >= 0.0, "the limit", limit, "0 or more")?;
        walker.check()?;
        viewers.iter().try_for_each(Viewer::check)?;
        let height = Some(walker.height).filter(|&height| height > 0.0);
        let body = Target {
            position: from,
            height,
            radius: walker.radius,
            ignored: walker.ignored.to_vec(),
        };
        let view = |viewer: &Viewer| {
            let mut eye = body.ignored.iter().copied().fold(viewer.eye.clone(), Eye::ignoring);
            eye.target_height = height.or(eye.target_height);
            // The chords of its outline then lie outside the true arcs.
            (eye.range, eye.arc_tolerance) =
                (eye.range.map(|it| (it * 1.0006).min(MAX_COORDINATE)), None);
            scene.view(eye)
        };
        let views = viewers.iter().map(view).collect::<Result<Vec<_>, _>>()?;
        let here = Rect::new(from, from);
        let seen = views
            .iter()
            .filter_map(Region::bounds)
            .fold(here, Rect::union)
            .padded(2.0 * walker.radius);
        let area = seen.padded(seen.extent() / 64.0).intersection(here.padded(limit));
        let walls = walls_round(scene, walker, here)?;
        let levels =
            lighting.map(|it| it.update_within(scene, area.padded(walker.radius))).transpose()?;
        let is_hidden = |units: Point| {
            let body = Target { position: walls.to_world(units), ..body.clone() };
            viewers.iter().try_fold(true, |is_hidden, viewer| match levels {
                _ if !is_hidden => Ok::<_, Error>(false),
                Some(levels) => Ok(!levels.perceives(scene, viewer, &body)?),
                None => Ok(!body.is_seen_where(scene, &viewer.eye, |_| Ok(true))?),
            })
        };

        let (search, start) = (self.memory.search(scene, &walls), walls.to_units(from));
        search.start(&walls, start, None);
        let mut best = Best { way: None, limit: limit * walls.scale() };
        if is_hidden(start)? {
            best.way = search.way_to(&walls, start, f64::INFINITY)?;
        } else {
            let radius = walker.radius * walls.scale();
            search.find_cover(
                &walls,
                &edges_of_cover(&walls, &views, radius),
                &is_hidden,
                &mut best,
            )?;
            if levels.is_some() {
                search.find_darkness(
                    &walls,
                    start,
                    1.5 * area.extent() * walls.scale(),
                    &is_hidden,
                    &mut best,
                )?;
            }
        }
        Ok(best.way.map(|way| {
            let (mut path, goal) = (Path::default(), way.last.to);
            let to = if goal == start { from } else { walls.to_world(goal) };
            search.trace(&walls, &way, [from, to], &mut path);
            // The place was not given, so it needs no point but its own.
            path.points.dedup();
            path.points.resize(path.points.len().max(2), to);
            path
        }))
    }
}

/// The edges of the ground on which some of a body is in view.
fn edges_of_cover(walls: &Walls, views: &[Region], radius: f64) -> Vec<[Point; 2]> {
    let ring = |view: &Region| {
        Vec::from_iter(view.outline().into_iter().map(|it| <[f64; 2]>::from(walls.to_units(it))))
    };
    let rings: Vec<_> = views.iter().map(ring).collect();
    // Growing rounds to a grid of its own, and the chords that it makes lie inside their arcs.
    let farthest = rings.iter().flatten().map(|it| it.into_point().magnitude()).fold(0.0, f64::max);
    let margin = MARGIN.max(farthest * 1e-6) + walls.radii.least + 0.002 * radius;
    let rings = grown(&rings.simplify_shape(FillRule::NonZero), radius + margin).concat();
    let edges = rings.iter().flat_map(|ring| ring.iter().zip(ring.iter().cycle().skip(1)));
    edges.map(|(a, b)| [a.into_point(), b.into_point()]).collect()
}

type IsHidden<'a> = &'a dyn Fn(Point) -> Result<bool, Error>;

impl Search {
    fn find_cover(
        &mut self,
        walls: &Walls,
        edges: &[[Point; 2]],
        is_hidden: IsHidden,
        best: &mut Best,
    ) -> Result<(), Error> {
        let mut stretches: Vec<Option<Vec<[Point; 2]>>> = vec![None; edges.len()];
        let mut starts = (0..self.starts.len() as u32).map(Origin::Start);
        self.set_out(walls);
        loop {
            let origin = match starts.next() {
                Some(start) => start,
                None => match self.advance(walls, best.limit)? {
                    Some(index) => Origin::Arrival(index),
                    None => return Ok(()),
                },
            };
            let (middle, offset, length) = self.pivot(walls, origin);
            for (&edge, stretches) in edges.iter().zip(&mut stretches) {
                if length + middle.squared_distance_to(edge).sqrt() - offset.abs() > best.limit {
                    continue;
                }
                for &[a, b] in
                    stretches.get_or_insert_with(|| walls.stretches_with_room(edge)).iter()
                {
                    let (along, span) = ((b - a) / (b - a).length(), (b - a).length());
                    // The views are on the left, so a path that leaves them has `along` on its left.
                    let foot = a + along * (along.dot(middle - a) - offset).clamp(0.0, span);
                    // A disc may also cross the edge while it is going round the corner.
                    for place in [foot, a, b] {
                        let mut better = *best;
                        self.try_finish(walls, origin, &[place], &mut better);
                        if better.limit < best.limit && is_hidden(place)? {
                            *best = better;
                        }
                    }
                }
            }
        }
    }

    fn find_darkness(
        &mut self,
        walls: &Walls,
        start: Point,
        reach: f64,
        is_hidden: IsHidden,
        best: &mut Best,
    ) -> Result<(), Error> {
        let step = TAU / f64::from(SAMPLES);
        let bearings = Vec::from_iter((0..SAMPLES).map(|k| Point::from_angle(f64::from(k) * step)));
        let mut radius = (best.limit.min(reach) * FIRST_RING).max(MARGIN);
        // A sample beyond the best place may still lead to darkness that begins before it.
        while radius < best.limit.min(reach) * (1.0 + step) {
            for place in bearings.iter().map(|&bearing| start + bearing * radius) {
                if walls.footholds(place).is_empty() || !is_hidden(place)? {
                    continue;
                }
                let Some(way) = self.way_to(walls, place, best.limit + radius * step)? else {
                    continue;
                };
                let (mut lit, mut dark) = (way.last.from, place);
                for _ in 0..16 {
                    let middle = (lit + dark) / 2.0;
                    *(if is_hidden(middle)? { &mut dark } else { &mut lit }) = middle;
                }
                self.try_finish(walls, way.origin, &[dark], best);
            }
            radius *= 1.0 + step;
        }
        Ok(())
    }
}

impl Walls<'_> {
    /// The parts of an edge on which the walker fits.
    fn stretches_with_room(&self, [a, b]: [Point; 2]) -> Vec<[Point; 2]> {
        let radius = self.radii.rest + 1.0;
        let (forth, back) = (Sweep::new(a, b, radius), Sweep::new(b, a, radius));
        let mut blocked = vec![[forth.length; 2]];
        self.for_each_near([a, b], radius, |wall| {
            let entry = |sweep: Sweep| {
                if wall.offset(sweep.from).0 <= radius { 0.0 } else { sweep.entry(wall) }
            };
            let span = [entry(forth), forth.length - entry(back)];
            blocked.extend((!wall.is_one_way && span[0] <= span[1]).then_some(span));
        });
        blocked.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let (mut stretches, mut free_from) = (Vec::new(), 0.0_f64);
        for [first, last] in blocked {
            stretches.extend(
                (first > free_from + 1.0)
                    .then(|| [free_from, first].map(|it| a + forth.heading * it)),
            );
            free_from = free_from.max(last);
        }
        stretches
    }
}
