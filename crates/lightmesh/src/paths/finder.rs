//! Shortest paths, and what is kept from one to the next.

use super::search::{Origin, Search, Way};
use super::tangent::{Bend, direction_of};
use super::walker::Walker;
use super::walls::Walls;
use crate::base::{BadValue, Error, IntoPoint, Point, Rect};
use crate::geometry::{Grid, GridPoint};
use crate::scene::Scene;

/// A way from one point to another.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    /// The start, the points to head for in turn, and the goal. A move from each to the next hits
    /// nothing. A disc gets a point for every 15° that it turns round a corner.
    pub points: Vec<Point>,
    /// The length of the shortest way, with true arcs.
    pub length: f64,
}

/// Finds shortest paths for one kind of [`Walker`].
///
/// It needs no preparation. It keeps what it learns of a scene's corners, and after an edit looks
/// again only from those that had the edit in view.
///
/// ```
/// use lightmesh::{Occluder, Pathfinder, Scene, Shape, Walker};
///
/// let scene = Scene::new([Occluder::wall(Shape::segment([3, -9], [3, 4]))])?;
/// let mut finder = Pathfinder::new(Walker::point());
/// assert_eq!(finder.path(&scene, [0, 0], [6, 0])?.unwrap().length, 10.0);
/// # Ok::<(), lightmesh::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pathfinder {
    pub(super) walker: Walker,
    pub(super) memory: Memory,
}

/// What is known of one scene.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    revision: u64,
    /// By index, whether an occluder was in the walker's way at that revision.
    heeded: Vec<bool>,
    /// How many points the scene's outlines had when it was first met.
    corners: usize,
    /// One for each grid: a scene without bounds has wider ones for questions from afar.
    searches: Vec<(Grid, Search)>,
}

impl Memory {
    /// Takes in the scene's edits, and gives the search for the grid of `walls`.
    #[inline]
    pub fn search(&mut self, scene: &Scene, walls: &Walls) -> &mut Search {
        let is_stale =
            |(_, it): &(Grid, Search)| it.is_spent() || it.graph.is_cluttered(self.corners);
        let is_stale = self.searches.iter().any(is_stale);
        if is_stale || (self.revision != scene.revision() && self.follow(scene, walls).is_none()) {
            let heeds = |index| scene.registry().at(index).is_some_and(|it| walls.heeds(index, it));
            self.heeded = (0..scene.registry().span() as u32).map(heeds).collect();
            self.corners = scene.occluders().map(|(_, it)| it.shape().points().len()).sum();
            self.searches.clear();
        }
        self.revision = scene.revision();
        let grid = walls.query.stage.layout.grid;
        let known = self.searches.iter().position(|search| search.0 == grid);
        let place = known.unwrap_or_else(|| {
            self.searches.push((grid, Search::default()));
            self.searches.len() - 1
        });
        &mut self.searches[place].1
    }

    fn follow(&mut self, scene: &Scene, walls: &Walls) -> Option<()> {
        let (changes, occluders) = (scene.changes(), scene.registry());
        let heeds = |index| occluders.at(index).is_some_and(|it| walls.heeds(index, it));
        self.heeded.resize(occluders.span().max(self.heeded.len()), false);
        for (place, index) in
            changes.since(self.revision)?.zip(changes.edited_since(self.revision)?)
        {
            if place != Rect::NOWHERE && (self.heeded[index as usize] || heeds(index)) {
                self.searches.retain(|search| search.0 == walls.query.stage.layout.grid);
                self.searches.iter_mut().for_each(|search| search.1.graph.note_edit(walls, place));
            }
        }
        for index in changes.edited_since(self.revision)? {
            self.heeded[index as usize] = heeds(index);
        }
        // Any edit may have renumbered the triangles.
        self.searches.iter_mut().for_each(|search| search.1.islands = None);
        Some(())
    }
}

impl Pathfinder {
    /// A finder that knows nothing yet. A bad number in the walker is reported by each question.
    pub fn new(walker: Walker) -> Self {
        Self { walker, memory: Memory::default() }
    }

    /// The walker whose paths it finds.
    pub fn walker(&self) -> &Walker {
        &self.walker
    }

    /// The shortest path. `None` if there is no way, or the walker does not fit at one of the ends.
    ///
    /// # Errors
    /// A bad number, a walker that ignores a removed occluder, or [`Error::TooManyLinks`].
    pub fn path(
        &mut self,
        scene: &Scene,
        from: impl IntoPoint,
        to: impl IntoPoint,
    ) -> Result<Option<Path>, Error> {
        let mut path = Path::default();
        Ok(self.path_into(scene, from, to, &mut path)?.then_some(path))
    }

    /// Replaces `path` with [`Self::path`] and returns true, or empties it.
    ///
    /// # Errors
    /// As [`Self::path`].
    pub fn path_into(
        &mut self,
        scene: &Scene,
        from: impl IntoPoint,
        to: impl IntoPoint,
        path: &mut Path,
    ) -> Result<bool, Error> {
        path.points.clear();
        path.length = 0.0;
        let ends = [from.into_point(), to.into_point()];
        let trace =
            |search: &Search, walls: &Walls, way: Way| search.trace(walls, &way, ends, path);
        Ok(self.solve(scene, ends, trace)?.is_some())
    }

    /// The length of the shortest path.
    ///
    /// # Errors
    /// As [`Self::path`].
    pub fn distance(
        &mut self,
        scene: &Scene,
        from: impl IntoPoint,
        to: impl IntoPoint,
    ) -> Result<Option<f64>, Error> {
        let ends = [from.into_point(), to.into_point()];
        self.solve(scene, ends, |search, walls, way| search.measure(walls, &way, ends))
    }

    fn solve<T>(
        &mut self,
        scene: &Scene,
        [from, to]: [Point; 2],
        report: impl FnOnce(&Search, &Walls, Way) -> T,
    ) -> Result<Option<T>, Error> {
        BadValue::check_point("the start", from)?;
        BadValue::check_point("the goal", to)?;
        let walls = walls_round(scene, &self.walker, Rect::new(from, to))?;
        let (search, goal) = (self.memory.search(scene, &walls), walls.to_units(to));
        search.start(&walls, walls.to_units(from), Some(goal));
        Ok(search.way_to(&walls, goal, f64::INFINITY)?.map(|way| report(search, &walls, way)))
    }

    /// The lengths of the shortest paths from one point to many, in one search. Those that are longer
    /// than `limit`, which may be infinite, are `None`.
    ///
    /// # Errors
    /// As [`Self::path`]; the error names the target.
    pub fn distances<P: IntoPoint>(
        &mut self,
        scene: &Scene,
        from: impl IntoPoint,
        targets: &[P],
        limit: f64,
    ) -> Result<Vec<Option<f64>>, Error> {
        let from = from.into_point();
        BadValue::check_point("the start", from)?;
        BadValue::check_points("target", targets)?;
        BadValue::check(limit >= 0.0, "the limit", limit, "0 or more")?;
        let targets = targets.iter().map(IntoPoint::into_point);
        let near = targets.clone().filter(|&to| (to - from).length() <= limit);
        let area = near.fold(Rect::new(from, from), |area, to| area.union(Rect::new(to, to)));
        let walls = walls_round(scene, &self.walker, area)?;
        let search = self.memory.search(scene, &walls);
        search.start(&walls, walls.to_units(from), None);
        // A point's way round each corner is a hair longer than its length says.
        let reach = limit * walls.scale() + 1024.0 * walls.radii.least;
        let measure = |to: Point| {
            let way = if area.contains(to) {
                search.way_to(&walls, walls.to_units(to), reach)?
            } else {
                None
            };
            Ok(way
                .map(|way| search.measure(&walls, &way, [from, to]))
                .filter(|&length| length <= limit))
        };
        targets.map(measure).collect()
    }

    /// Works out every corner's links now, so that no path has to. Answers stay the same.
    ///
    /// # Errors
    /// As [`Self::path`].
    pub fn prepare(&mut self, scene: &Scene) -> Result<(), Error> {
        let walls = Walls::new(scene, &self.walker, &[])?;
        let graph = &mut self.memory.search(scene, &walls).graph;
        let corners = graph.find_all_corners(&walls);
        corners.iter().try_for_each(|&corner| graph.update_links(&walls, corner))?;
        for corner in corners {
            for bend in Bend::BOTH {
                for link in 0..graph.nodes[corner as usize].links[bend as usize].len() {
                    graph.is_clear(&walls, (corner, bend), link);
                }
            }
        }
        Ok(())
    }

    /// About how many bytes it holds.
    pub fn memory(&self) -> usize {
        self.memory.heeded.len()
            + self.memory.searches.iter().map(|it| it.1.heap_bytes()).sum::<usize>()
    }
}

/// The walls on a grid that holds `area`, and is wider than the walker.
pub(super) fn walls_round<'a>(
    scene: &'a Scene,
    walker: &'a Walker,
    area: Rect,
) -> Result<Walls<'a>, Error> {
    let walls = Walls::new(scene, walker, &[area.min, area.max])?;
    if walls.radii.path < GridPoint::LIMIT.into() {
        return Ok(walls);
    }
    let Rect { min, max } = area.padded(walker.radius);
    Walls::new(scene, walker, &[min, max])
}

impl Search {
    /// A way's length in the user's units. A point's is measured through the corners themselves.
    pub(super) fn measure(&self, walls: &Walls, way: &Way, [from, to]: [Point; 2]) -> f64 {
        if !walls.radii.is_point() && matches!(way.origin, Origin::Arrival(_)) {
            return way.length / walls.scale();
        }
        let corners = self.bends(way).map(|(it, _)| self.graph.nodes[it.corner as usize].corner.at);
        let points = corners.map(GridPoint::to_point).map(|it| walls.to_world(it)).chain([from]);
        points.scan(to, |next, point| Some((std::mem::replace(next, point) - point).length())).sum()
    }

    /// Writes a way into an empty path.
    pub(super) fn trace(
        &self,
        walls: &Walls,
        way: &Way,
        ends @ [from, to]: [Point; 2],
        path: &mut Path,
    ) {
        let (points, radius) = (&mut path.points, walls.radii.path);
        let (mut origin, mut next) = (way.origin, way.last.to);
        // The points go in from last to first, and in grid units.
        points.push(next);
        for (arrival, turn) in self.bends(way) {
            let corner = &self.graph.nodes[arrival.corner as usize].corner;
            let (middle, normal) = (corner.at.to_point(), arrival.bend.normal(arrival.heading));
            // An end that is inside the circle is not on the tangent.
            let is_inside = |end: Point| (end - middle).length() < radius;
            points.extend(is_inside(next).then_some(way.last.from));
            let first = points.len();
            corner.for_each_point(walls, (arrival.bend, normal), turn, |point| points.push(point));
            points[first..].reverse();
            (origin, next) = (arrival.origin, Point::new(f64::INFINITY, 0.0));
            if matches!(origin, Origin::Start(index) if is_inside(self.starts[index as usize])) {
                points.push(middle + direction_of(normal) * radius);
            }
        }
        if let Origin::Start(index) = origin {
            points.push(self.starts[index as usize]);
        }
        points.reverse();
        // An end that had to be pushed clear is followed by the place that it was pushed to.
        let [keeps_start, keeps_goal] = [(points[0], from), (way.last.to, to)]
            .map(|(used, given)| used == walls.to_units(given));
        points.iter_mut().for_each(|point| *point = walls.to_world(*point));
        points.truncate(points.len() - usize::from(keeps_goal));
        points.push(to);
        points.splice(..usize::from(keeps_start), [from]);
        path.length = self.measure(walls, way, ends);
    }
}
