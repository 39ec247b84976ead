//! Finds walls that nearly meet.
//!
//! ```text
//!   ------+------     ------+------     ------------
//!         |                 |                 .        <- a gap
//!         |               --+--               |
//!      it meets        it overshoots    it stops short
//! ```
//!
//! Nearness alone proves nothing: an end that overshoots is near a wall, so is each corner of a
//! finely drawn curve, and so are the two faces of a wall that is drawn as two lines. A gap is a
//! bottleneck with room on both its sides. The walls are triangulated, and the triangles are joined
//! into spaces across ever shorter edges, so that each edge is judged by the spaces that it parts.

use foldhash::HashMap;

use crate::base::{BadValue, DisjointSets, Error, MAX_COORDINATE, OccluderId, Point, Rect};
use crate::geometry::{GridPoint, Pieces, Segment};
use crate::scene::{Body, Channels, Cover, Exit, Layout, Mesh, Registry, Role, Scene, node};

/// The spaces that a gap joins are on average more than this many times as wide as it.
const ROOMY: f64 = 2.0;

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
    /// Whether it lies at a loose end, which no other wall meets, and not only at corners.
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
    /// Doors count as shut, and a long slit counts once. Gaps that are sealed are not listed, nor
    /// are those inside solids or between the two lines of a thick wall, nor the narrows of one
    /// unbranched outline. It makes no difference how lines are grouped into occluders.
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
    /// The width is a bad number, or the walls split into too many pieces.
    pub fn gaps(&self, width: f64) -> Result<Vec<Gap>, Error> {
        BadValue::check_length("the gap width", width)?;
        let (layout, occluders) = (&self.stage_for(&[])?.layout, self.registry());
        let widest = width * layout.grid.scale + 1.0;
        let plan = Plan::new(node(occluders, |_| true, layout)?, occluders).with_feet(widest)?;
        let narrows = plan.bottlenecks(widest, self.likely_gap_width() * layout.grid.scale);
        let mut gaps = plan.gaps_among(&narrows, layout);
        gaps.retain(|gap| self.is_solid(gap.center()) == Ok(false));
        gaps.reverse();
        Ok(gaps)
    }

    /// The [gaps](Self::gaps) that are likely slips, and the width that they were sought up to: a
    /// tenth of a typical wall, and at most 1/100 of the scene. Corners often stand close on
    /// purpose, so only a fifth of that counts between them.
    pub fn likely_gaps(&self) -> (Vec<Gap>, f64) {
        let width = self.likely_gap_width().min(MAX_COORDINATE);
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
        let contents = || self.occluders().filter_map(|(_, it)| it.bounds()).reduce(Rect::union);
        let extent = self.bounds().or_else(contents).map_or(0.0, Rect::extent);
        (median.unwrap_or(0.0) / 10.0).min(extent / 100.0)
    }
}

/// All the walls, standing or moving, in one triangulation.
struct Plan<'a> {
    pieces: Pieces<Cover>,
    mesh: Mesh,
    occluders: &'a Registry,
}

/// Triangles that have been joined.
#[derive(Clone, Copy)]
struct Space {
    doubled_area: f64,
    perimeter: f64,
}

impl Space {
    /// That of a corridor with the same area and perimeter.
    fn mean_width(self) -> f64 {
        self.doubled_area / self.perimeter
    }
}

fn length(segment: Segment) -> f64 {
    segment.along().to_point().length()
}

impl<'a> Plan<'a> {
    fn new(pieces: Pieces<Cover>, occluders: &'a Registry) -> Self {
        let mesh = Mesh::new(pieces.segments(), |piece| pieces.least_label(piece).owner(occluders));
        Self { pieces, mesh, occluders }
    }

    /// Splits each wall where a corner comes near it, so that every bottleneck is an edge.
    fn with_feet(self, widest: f64) -> Result<Self, Error> {
        let (mut feet, mut ahead) = (Vec::new(), Vec::new());
        for triangle in 0..self.mesh.triangle_count() as u32 {
            let corners = self.mesh.corners(triangle);
            for (corner, (edge, exit)) in corners.into_iter().zip(self.mesh.exits(triangle)) {
                let sides = [edge.from, edge.to].map(|end| length(Segment::new(corner, end)));
                let reach = widest.min(sides[0]).min(sides[1]);
                ahead.push((edge, exit));
                while let Some((edge, exit)) = ahead.pop() {
                    let foot = GridPoint::nearest(edge.nearest_to(corner));
                    if foot == edge.from
                        || foot == edge.to
                        || length(Segment::new(corner, foot)) > reach
                    {
                        continue;
                    } else if exit.is_step() {
                        let (exits, entrance) = (self.mesh.exits(exit.0 / 3), exit.0 as usize % 3);
                        ahead.extend([1, 2].map(|k| exits[(entrance + k) % 3]));
                    } else {
                        feet.extend(exit.piece().map(|piece| (piece as u32, foot)));
                    }
                }
            }
        }
        if feet.is_empty() {
            Ok(self)
        } else {
            Ok(Self::new(self.pieces.split_at(feet)?, self.occluders))
        }
    }

    /// The edges up to `widest` that part roomy spaces, widest first. Spaces narrower than
    /// `thickest_wall` are the insides of walls, and a passage between two of those leaks nothing.
    fn bottlenecks(&self, widest: f64, thickest_wall: f64) -> Vec<Segment> {
        let (mut spaces, mut edges) = (Vec::new(), Vec::new());
        for triangle in 0..self.mesh.triangle_count() as u32 {
            let exits: [(Segment, Exit); 3] = self.mesh.exits(triangle);
            let doubled_area = exits[0].0.side(exits[1].0.to) as f64;
            spaces
                .push(Space { doubled_area, perimeter: exits.iter().map(|it| length(it.0)).sum() });
            let inner =
                exits.into_iter().filter(|(edge, exit)| exit.is_step() && edge.from < edge.to);
            edges.extend(inner.map(|(edge, exit)| (edge, [triangle, exit.0 / 3])));
        }
        edges.sort_unstable_by_key(|&(edge, _)| (-edge.along().dot(edge.along()), edge));
        let (mut joined, mut narrows) = (DisjointSets::new(spaces.len()), Vec::new());
        for (edge, triangles) in edges {
            let (roots, width) = (triangles.map(|it| joined.find(it as usize)), length(edge));
            let [a, b] = roots.map(|root| spaces[root]);
            if width <= widest
                && a.mean_width().min(b.mean_width()) > ROOMY * width
                && a.mean_width().max(b.mean_width()) > thickest_wall
            {
                narrows.push(edge);
            }
            let b =
                if roots[0] == roots[1] { Space { doubled_area: 0.0, perimeter: 0.0 } } else { b };
            spaces[joined.unite(roots[0], roots[1])] = Space {
                doubled_area: a.doubled_area + b.doubled_area,
                perimeter: a.perimeter + b.perimeter - 2.0 * width,
            };
        }
        narrows
    }

    /// Those of the bottlenecks that lie between two different walls which block.
    fn gaps_among(&self, narrows: &[Segment], layout: &Layout) -> Vec<Gap> {
        let mut meeting = HashMap::<GridPoint, Vec<usize>>::default();
        for (piece, segment) in self.pieces.segments().iter().enumerate() {
            [segment.from, segment.to]
                .iter()
                .for_each(|&end| meeting.entry(end).or_default().push(piece));
        }
        let mut outlines = DisjointSets::new(self.pieces.segments().len());
        for pair in meeting.values().filter(|pieces| pieces.len() == 2) {
            outlines.unite(pair[0], pair[1]);
        }
        let gap = |edge: &Segment| {
            if length(*edge) <= f64::from(layout.widest_seal) {
                return None;
            }
            let [a, b] = [edge.from, edge.to].map(|end| self.jamb_at(end, meeting.get(&end)?));
            let (a, b) = (a?, b?);
            let (own, other) = if a.rank() >= b.rank() { (a, b) } else { (b, a) };
            let is_one_body = own.owner == other.owner
                && self.occluders.get(own.owner).is_ok_and(|it| it.body() != Body::Wall);
            let is_one_outline = own
                .pieces
                .iter()
                .any(|&a| other.pieces.iter().any(|&b| outlines.find(a) == outlines.find(b)));
            let is_at_end = own.pieces.len() == 1;
            (own.owner != OccluderId::BOUNDS && (is_at_end || !(is_one_body || is_one_outline)))
                .then(|| Gap {
                    from: layout.grid.to_world(own.at.to_point()),
                    to: layout.grid.to_world(other.at.to_point()),
                    occluder: own.owner,
                    misses: Some(other.owner).filter(|&id| id != OccluderId::BOUNDS),
                    is_at_end,
                })
        };
        narrows.iter().filter_map(gap).collect()
    }

    /// `None` if nothing there would stop sight or light.
    fn jamb_at<'b>(&self, at: GridPoint, pieces: &'b [usize]) -> Option<Jamb<'b>> {
        let blocks = |cover: &&Cover| match self.occluders.at(cover.occluder) {
            Some(it) => {
                cover.role != Role::Pressed
                    && it.rules.blocks.intersects(Channels::SIGHT | Channels::LIGHT)
            }
            None => true,
        };
        let cover =
            pieces.iter().flat_map(|&piece| self.pieces.labels(piece)).filter(blocks).min()?;
        let segment = |piece: usize| self.pieces.segments()[piece];
        let is_straight = matches!(*pieces, [a, b] if segment(a).runs_along(segment(b)));
        Some(Jamb { at, pieces, owner: cover.owner(self.occluders), is_straight })
    }
}

/// One side of a bottleneck.
struct Jamb<'a> {
    at: GridPoint,
    /// Those that end there.
    pieces: &'a [usize],
    owner: OccluderId,
    /// Whether a wall only runs by.
    is_straight: bool,
}

impl Jamb<'_> {
    /// The side with the higher rank is the one that stops short.
    fn rank(&self) -> (bool, bool, bool) {
        (self.owner != OccluderId::BOUNDS, self.pieces.len() == 1, !self.is_straight)
    }
}
