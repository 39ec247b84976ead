//! Finds walls that nearly meet.
//!
//! ```text
//!   ------+------     ------+------     ------------
//!         |                 |                 .        <- a gap
//!         |               --+--               |
//!      it meets        it overshoots    it stops short
//! ```
//!
//! Nearness alone proves nothing: an end that overshoots is near a wall, and so is each corner of a
//! finely drawn curve. So a gap is a wall near a corner that no chain of touching walls nearby
//! connects to it.

use crate::geometry::clip::clip_path;
use crate::geometry::{Cell, Grid, Segment, SegmentIndex};
use crate::{BadValue, Channels, Error, Occluder, OccluderId, Point, Rect, Scene};

/// Where more walls than this are nearer, a gap is no longer a near miss.
const CROWD: usize = 128;
/// The search round a corner starts this many cells out, about 1/4000 of the scene, and doubles.
const FIRST_REACH: f64 = (1 << 18) as f64;
const LAST_REACH: f64 = (1 << 28) as f64;

/// A narrow opening between two walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    /// The end or corner that stops short.
    pub from: Point,
    /// The nearest point of what it misses.
    pub to: Point,
    /// The occluder that stops short.
    pub occluder: OccluderId,
    /// The occluder that it misses, or `None` for the bounds.
    pub misses: Option<OccluderId>,
    /// Whether it lies at an end of an open wall, and not only at corners.
    pub is_at_end: bool,
}

impl Gap {
    /// A [weld](crate::SceneBuilder::weld) of this distance closes it.
    pub fn width(&self) -> f64 {
        (self.to - self.from).length()
    }

    /// Its middle.
    pub fn center(&self) -> Point {
        (self.from + self.to) / 2.0
    }
}

impl Scene {
    /// The gaps up to `width` wide through which sight or light would leak, narrowest first.
    ///
    /// Doors count as shut. Gaps that the contact tolerance seals, and those inside solids, are
    /// not listed, nor are the narrows of a single closed shape.
    ///
    /// ```
    /// use lightmesh::{Occluder, Scene, Shape};
    ///
    /// let walls = [Shape::segment([0, 0], [10, 0]), Shape::segment([5.0, 0.25], [5.0, 9.0])];
    /// let gaps = Scene::new(walls.map(Occluder::wall))?.gaps(0.5)?;
    /// assert_eq!(gaps.iter().map(|gap| gap.width()).collect::<Vec<_>>(), [0.25]);
    /// # Ok::<(), lightmesh::Error>(())
    /// ```
    ///
    /// # Errors
    /// The width is a bad number.
    pub fn gaps(&self, width: f64) -> Result<Vec<Gap>, Error> {
        BadValue::check_length("the gap width", width)?;
        let Some(mut search) = Search::new(self, width) else { return Ok(Vec::new()) };
        let mut gaps = distinct(search.all());
        gaps.retain(|gap| self.is_solid(gap.center()) == Ok(false));
        gaps.sort_by(|a, b| a.width().total_cmp(&b.width()));
        Ok(gaps)
    }

    /// The [gaps](Self::gaps) that are likely slips, and the width that they were sought up to: a
    /// tenth of a typical wall, and at most 1/100 of the scene. Corners often stand close on
    /// purpose, so only a fifth of that counts between them.
    pub fn likely_gaps(&self) -> (Vec<Gap>, f64) {
        let width = self.likely_gap_width().min(crate::MAX_COORDINATE);
        let mut gaps = self.gaps(width).unwrap_or_default();
        gaps.retain(|gap| gap.is_at_end || gap.width() <= width / 5.0);
        (gaps, width)
    }

    fn likely_gap_width(&self) -> f64 {
        let edges = self.occluders().flat_map(|(_, occluder)| occluder.edges());
        let mut lengths: Vec<f64> = edges.map(|[a, b]| (b - a).length()).collect();
        lengths.sort_unstable_by(f64::total_cmp);
        // The median by length, so that a few finely drawn objects do not decide it.
        let mut left = lengths.iter().sum::<f64>() / 2.0;
        let median = lengths.into_iter().find(|length| {
            left -= length;
            left <= 0.0
        });
        (median.unwrap_or(0.0) / 10.0).min(self.surveyed_area().map_or(0.0, Rect::extent) / 100.0)
    }

    fn surveyed_area(&self) -> Option<Rect> {
        let contents = || self.occluders().filter_map(|(_, it)| it.bounds()).reduce(Rect::union);
        self.bounds().or_else(contents)
    }
}

/// A gap is found from every wall that ends there, and from both of its sides.
fn distinct(mut gaps: Vec<Gap>) -> Vec<Gap> {
    /// In this order a gap's twin is among its last few neighbours.
    const NEIGHBOURS: usize = 16;
    let place = |gap: &Gap| [gap.from.x, gap.from.y].map(f64::to_bits);
    gaps.sort_by_key(|gap| (place(gap), !gap.is_at_end));
    gaps.dedup_by_key(|gap| place(gap));
    let pair = |gap: &Gap| (gap.misses.min(Some(gap.occluder)), gap.misses.max(Some(gap.occluder)));
    gaps.sort_by(|a, b| pair(a).cmp(&pair(b)).then(a.center().x.total_cmp(&b.center().x)));
    let mut kept: Vec<Gap> = Vec::new();
    for gap in gaps {
        let is_twin = |other: &&mut Gap| {
            pair(other) == pair(&gap)
                && (other.center() - gap.center()).length() <= other.width().max(gap.width())
        };
        match kept.iter_mut().rev().take(NEIGHBOURS).find(is_twin) {
            Some(twin) => {
                let is_at_end = twin.is_at_end || gap.is_at_end;
                *twin = Gap { is_at_end, ..if gap.width() < twin.width() { gap } else { *twin } };
            }
            None => kept.push(gap),
        }
    }
    kept
}

#[derive(Clone, Copy)]
struct Owner {
    id: Option<OccluderId>,
    blocks: bool,
    is_closed: bool,
}

struct Search {
    grid: Grid,
    segments: Vec<Segment>,
    index: SegmentIndex,
    owners: Vec<Owner>,
    /// In cells.
    tolerance: i32,
    width: f64,
    /// The edges round the corner in hand, with their distances; those connected to it come first.
    near: Vec<(usize, f64)>,
}

impl Search {
    fn new(scene: &Scene, width: f64) -> Option<Self> {
        let area = scene.surveyed_area()?;
        let (grid, mut segments, mut owners) = (Grid::covering(area), Vec::new(), Vec::new());
        let mut add = |id, occluder: &Occluder| {
            let blocks = occluder.rules.blocks.intersects(Channels::SIGHT | Channels::LIGHT);
            for ring in occluder.rings() {
                clip_path(ring, area, |from, to, edge| {
                    if edge.is_some() && grid.snap(from) != grid.snap(to) {
                        segments.push(Segment::new(grid.snap(from), grid.snap(to)));
                        owners.push(Owner { id, blocks, is_closed: occluder.shape().is_closed() });
                    }
                });
            }
        };
        scene.occluders().for_each(|(id, occluder)| add(Some(id), occluder));
        if let Some(bounds) = scene.bounds() {
            add(None, &Occluder::wall(crate::Shape::rectangle(bounds.min, bounds.max)));
        }
        let tolerance =
            (scene.contact_tolerance() * grid.scale).clamp(2.0, LAST_REACH).round() as i32;
        let width = (width * grid.scale + 1.0).min(LAST_REACH);
        let index = SegmentIndex::new(segments.len(), |index| segments[index]);
        Some(Self { grid, segments, index, owners, tolerance, width, near: Vec::new() })
    }

    fn all(&mut self) -> Vec<Gap> {
        let mut gaps = Vec::new();
        for index in 0..self.owners.len() {
            let (Segment { from, to }, owner) = (self.segments[index], self.owners[index]);
            let Some(occluder) = owner.id.filter(|_| owner.blocks) else { continue };
            let beside = |other: usize| {
                self.segments.get(other).filter(|_| self.owners[other].id == owner.id)
            };
            let is_first = beside(index.wrapping_sub(1)).is_none_or(|before| before.to != from);
            let is_last = beside(index + 1).is_none_or(|after| after.from != to);
            for (corner, is_end) in
                [(from, is_first)].into_iter().chain(is_last.then_some((to, true)))
            {
                // Only the loose end of an open path can miss its own occluder.
                let excluded = (owner.is_closed || !is_end).then_some(occluder);
                gaps.extend(self.missed_by(corner, excluded).map(|other| Gap {
                    from: self.grid.to_world(corner.to_point()),
                    to: self.grid.to_world(self.segments[other].nearest_to(corner)),
                    occluder,
                    misses: self.owners[other].id,
                    is_at_end: is_end && !owner.is_closed,
                }));
            }
        }
        gaps
    }

    /// The nearest edge that is not connected to `corner` within twice the reach that finds it.
    fn missed_by(&mut self, corner: Cell, excluded: Option<OccluderId>) -> Option<usize> {
        let mut reach = FIRST_REACH.min(self.width);
        loop {
            self.near.clear();
            let margin = (2.0 * reach) as i32 + 1;
            self.index.for_each_near(Segment::new(corner, corner), margin, |index, edge| {
                let distance = (edge.nearest_to(corner) - corner.to_point()).length();
                self.near.extend((distance <= 2.0 * reach).then_some((index, distance)));
            });
            let is_crowded = self.near.len() > CROWD;
            if is_crowded {
                self.near.select_nth_unstable_by(CROWD, |a, b| a.1.total_cmp(&b.1));
                reach = self.near[CROWD].1 / 2.0;
                self.near.truncate(CROWD);
            }
            let Self { near, owners, segments, tolerance, .. } = self;
            let is_candidate = |&&(index, distance): &&(usize, f64)| {
                let Owner { id, blocks, .. } = owners[index];
                blocks && distance <= reach && (excluded.is_none() || id != excluded)
            };
            if near.iter().any(|edge| is_candidate(&edge)) {
                let connected = connect(near, segments, corner, *tolerance);
                let apart = near[connected..].iter().filter(is_candidate);
                if let Some(&(index, _)) = apart.min_by(|a, b| a.1.total_cmp(&b.1)) {
                    return Some(index);
                }
            }
            if is_crowded || reach >= self.width {
                return None;
            }
            reach = (2.0 * reach).min(self.width);
        }
    }
}

/// Moves the edges that are connected to `corner` to the front, and returns how many they are.
fn connect(near: &mut [(usize, f64)], segments: &[Segment], corner: Cell, tolerance: i32) -> usize {
    let (mut done, mut connected, mut source) = (0, 0, Segment::new(corner, corner));
    loop {
        let apart = connected..near.len();
        for other in apart {
            if touch(source, segments[near[other].0], tolerance) {
                near.swap(connected, other);
                connected += 1;
            }
        }
        if done == connected {
            return connected;
        }
        (source, done) = (segments[near[done].0], done + 1);
    }
}

/// Whether a scene with this contact tolerance joins the two.
fn touch(a: Segment, b: Segment, tolerance: i32) -> bool {
    let ends_near =
        |a: Segment, b: Segment| b.is_near(a.from, tolerance) || b.is_near(a.to, tolerance);
    a.bounds().padded(tolerance).overlaps(b.bounds())
        && (ends_near(a, b) || ends_near(b, a) || a.crosses(b))
}
