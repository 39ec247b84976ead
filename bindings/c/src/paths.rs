//! Shortest paths, hiding, and the graph of corners.

use lightmesh::{CornerGraph, Path, Pathfinder};

use crate::boundary::{In, Mut, New, Out, Owned, Ref};
use crate::lighting::LmLighting;
use crate::moves::walker_of;
use crate::records::{LmViewer, LmWalker};
use crate::result::{LmResult, Outcome, guard};
use crate::scene::LmScene;
use crate::values::LmPoint;
use crate::viewport::all_viewers;

/// Finds shortest paths for one kind of walker. It keeps what it learns of a scene's corners, and
/// follows the scene's edits. Each thread needs its own.
pub struct LmPathfinder {
    finder: Pathfinder,
    /// Kept for its memory.
    path: Path,
}

/// Places just outside the corners that jut, and the straight moves between them.
pub struct LmCornerGraph(CornerGraph);

/// A straight move that hits nothing, as places among the points of a graph of corners.
#[repr(C)]
pub struct LmLink {
    pub start: u32,
    pub end: u32,
}

/// An empty path stands for none.
fn put_path(
    path: &Path,
    length: Out<f64>,
    (points, capacity, count): (Out<LmPoint>, usize, Out<usize>),
) -> Outcome {
    points.fill(capacity, count, path.points.iter().map(|&point| point.into()))?;
    length.offer(if path.points.is_empty() { f64::INFINITY } else { path.length })
}

/// A finder that knows nothing yet.
#[unsafe(no_mangle)]
pub extern "C" fn lm_pathfinder_new(walker: In<LmWalker>, finder: New<LmPathfinder>) -> LmResult {
    let make = || {
        let walker = walker_of(&walker)?;
        walker.check()?;
        Ok(LmPathfinder { finder: Pathfinder::new(walker), path: Path::default() })
    };
    guard(|| finder.make(make))
}

/// The shortest path: the start, the points to head for in turn, and the goal. If there is no way,
/// there are no points and the length is infinite. `length` may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn lm_pathfinder_path(
    finder: Mut<LmPathfinder>,
    scene: Ref<LmScene>,
    start: LmPoint,
    goal: LmPoint,
    length: Out<f64>,
    points: Out<LmPoint>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let LmPathfinder { finder, path } = &mut *finder.get()?;
        finder.path_into(&scene.get()?.0, start, goal, path)?;
        put_path(path, length, (points, capacity, count))
    })
}

/// The length of the shortest path, or infinity.
#[unsafe(no_mangle)]
pub extern "C" fn lm_pathfinder_distance(
    finder: Mut<LmPathfinder>,
    scene: Ref<LmScene>,
    start: LmPoint,
    goal: LmPoint,
    length: Out<f64>,
) -> LmResult {
    guard(|| {
        let found = finder.get()?.finder.distance(&scene.get()?.0, start, goal)?;
        length.put(found.unwrap_or(f64::INFINITY))
    })
}

/// The length of the shortest path to each of `count` targets, in one search. It is infinite where
/// there is none within `limit`, which may be infinite too.
#[unsafe(no_mangle)]
pub extern "C" fn lm_pathfinder_distances(
    finder: Mut<LmPathfinder>,
    scene: Ref<LmScene>,
    start: LmPoint,
    targets: In<LmPoint>,
    count: usize,
    limit: f64,
    lengths: Out<f64>,
) -> LmResult {
    guard(|| {
        let (scene, targets) = (scene.get()?, targets.slice(count)?);
        let found = finder.get()?.finder.distances(&scene.0, start, targets, limit)?;
        lengths.put_all(found.into_iter().map(|length| length.unwrap_or(f64::INFINITY)))
    })
}

/// The shortest path, within `limit`, to a place where none of the viewers perceives the walker. It
/// is given as by `lm_pathfinder_path`. If `lighting` is NULL, all that is in view is perceived.
#[unsafe(no_mangle)]
pub extern "C" fn lm_pathfinder_hide(
    finder: Mut<LmPathfinder>,
    scene: Ref<LmScene>,
    start: LmPoint,
    viewers: In<LmViewer>,
    viewer_count: usize,
    lighting: Mut<LmLighting>,
    limit: f64,
    length: Out<f64>,
    points: Out<LmPoint>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let (viewers, mut lighting) = (all_viewers(viewers, viewer_count)?, lighting.optional()?);
        let lighting = lighting.as_mut().map(|it| &mut it.lighting);
        let path = finder.get()?.finder.hide(&scene.get()?.0, start, &viewers, lighting, limit)?;
        put_path(&path.unwrap_or_default(), length, (points, capacity, count))
    })
}

/// Works out every corner's links now, so that no path has to. Answers stay the same.
#[unsafe(no_mangle)]
pub extern "C" fn lm_pathfinder_prepare(
    finder: Mut<LmPathfinder>,
    scene: Ref<LmScene>,
) -> LmResult {
    guard(|| Ok(finder.get()?.finder.prepare(&scene.get()?.0)?))
}

/// The visibility graph of the corners, for searches of your own.
#[unsafe(no_mangle)]
pub extern "C" fn lm_pathfinder_corner_graph(
    finder: Mut<LmPathfinder>,
    scene: Ref<LmScene>,
    graph: New<LmCornerGraph>,
) -> LmResult {
    guard(|| graph.make(|| Ok(LmCornerGraph(finder.get()?.finder.corner_graph(&scene.get()?.0)?))))
}

/// Frees a finder.
#[unsafe(no_mangle)]
pub extern "C" fn lm_pathfinder_free(finder: Owned<LmPathfinder>) {
    drop(finder);
}

/// Where the walker can stand, just outside each corner.
#[unsafe(no_mangle)]
pub extern "C" fn lm_corner_graph_points(
    graph: Ref<LmCornerGraph>,
    points: Out<LmPoint>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| points.fill(capacity, count, graph.get()?.0.points.iter().map(|&it| it.into())))
}

/// The moves between those points, in rising order. They come both ways, but for one-way walls.
#[unsafe(no_mangle)]
pub extern "C" fn lm_corner_graph_edges(
    graph: Ref<LmCornerGraph>,
    edges: Out<LmLink>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    let link = |&[start, end]: &[u32; 2]| LmLink { start, end };
    guard(|| edges.fill(capacity, count, graph.get()?.0.edges.iter().map(link)))
}

/// Frees a graph of corners.
#[unsafe(no_mangle)]
pub extern "C" fn lm_corner_graph_free(graph: Owned<LmCornerGraph>) {
    drop(graph);
}
