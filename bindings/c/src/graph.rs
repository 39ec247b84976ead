//! The cells of a floor, and their visibility graph.

use lightmesh::{Cells, Graph, GraphMeasures};

use crate::boundary::{In, New, Out, Owned, Ref};
use crate::progress::{LmProgress, watched};
use crate::records::LmEye;
use crate::result::{Failure, LmResult, Outcome, guard};
use crate::scene::LmScene;
use crate::shape::LmShape;
use crate::survey::LmLattice;
use crate::values::LmPoint;

/// Some cells of a lattice, row by row. An eye can stand at the centre of each.
pub struct LmCells(Cells);

/// Which cells see which. Its nodes are their places among the cells.
pub struct LmGraph(Graph);

/// How a node lies in its graph, by depthmapX's definitions. A measure that has no value is NaN.
#[repr(C)]
pub struct LmGraphMeasures {
    /// How many nodes it sees.
    pub connectivity: f64,
    /// The mean number of steps to the other nodes that it reaches.
    pub mean_depth: f64,
    /// Hillier and Hanson's.
    pub integration: f64,
    /// Of the shares of those others at each depth.
    pub entropy: f64,
    /// The share of the pairs of its neighbours that are joined.
    pub clustering: f64,
    /// The sum, over its neighbours, of 1 over their connectivity.
    pub control: f64,
    /// Its connectivity over the number of nodes that its neighbours see.
    pub controllability: f64,
}

impl From<GraphMeasures> for LmGraphMeasures {
    fn from(measures: GraphMeasures) -> Self {
        let [connectivity, mean_depth, integration, entropy, clustering, control, controllability] =
            measures.values();
        Self {
            connectivity,
            mean_depth,
            integration,
            entropy,
            clustering,
            control,
            controllability,
        }
    }
}

/// Writes what `job` finds for each of the graph's nodes, of which there must be `count`.
fn for_nodes<T, C>(
    graph: &Ref<LmGraph>,
    (out, count): (Out<C>, usize),
    job: impl FnOnce(&Graph) -> Outcome<Vec<T>>,
    convert: impl Fn(T) -> C,
) -> LmResult {
    guard(|| {
        let graph = &graph.get()?.0;
        let nodes = graph.cells().len();
        Failure::check(nodes == count, format_args!("there are {nodes} nodes, and not {count}"))?;
        out.put_all(job(graph)?.into_iter().map(convert))
    })
}

/// The cells on whose centres the eye can stand. With seeds, only those that can be walked to from
/// one; and unless `within` is NULL, only those in that polygon.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_cells(
    scene: Ref<LmScene>,
    lattice: In<LmLattice>,
    eye: In<LmEye>,
    seeds: In<LmPoint>,
    seed_count: usize,
    within: Ref<LmShape>,
    cells: New<LmCells>,
) -> LmResult {
    let find = || {
        let (scene, lattice, eye) = (&scene.get()?.0, lattice.get()?.get()?, eye.get()?.get()?);
        let found = match seeds.slice(seed_count)? {
            [] => scene.cells(&lattice, &eye)?,
            seeds => scene.cells_from(&lattice, &eye, seeds)?,
        };
        Ok(LmCells(within.optional()?.map(|it| found.within([it.0.clone()])).unwrap_or(Ok(found))?))
    };
    guard(|| cells.make(find))
}

/// Their centres.
#[unsafe(no_mangle)]
pub extern "C" fn lm_cells_centers(
    cells: Ref<LmCells>,
    centers: Out<LmPoint>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| centers.fill(capacity, count, cells.get()?.0.centers().map(Into::into)))
}

/// The place among them of the nearest cell that no wall parts from `point`.
#[unsafe(no_mangle)]
pub extern "C" fn lm_cells_nearest(
    cells: Ref<LmCells>,
    scene: Ref<LmScene>,
    eye: In<LmEye>,
    point: LmPoint,
    node: Out<u32>,
) -> LmResult {
    guard(|| {
        node.put(cells.get()?.0.nearest(&scene.get()?.0, &eye.get()?.get()?, &[point])?[0] as u32)
    })
}

/// Frees cells.
#[unsafe(no_mangle)]
pub extern "C" fn lm_cells_free(cells: Owned<LmCells>) {
    drop(cells);
}

/// Joins each cell to the others that the eye sees from it. This and the measures use all cores.
#[unsafe(no_mangle)]
pub extern "C" fn lm_scene_graph(
    scene: Ref<LmScene>,
    cells: Ref<LmCells>,
    eye: In<LmEye>,
    progress: Ref<LmProgress>,
    graph: New<LmGraph>,
) -> LmResult {
    let join = || {
        let (scene, cells, eye) = (scene.get()?, cells.get()?, eye.get()?.get()?);
        watched(&progress, |it| scene.0.graph(&cells.0, &eye, it)).map(LmGraph)
    };
    guard(|| graph.make(join))
}

/// The measures of each of the `count` nodes. Unless `radius` is 0, mean depth, integration and
/// entropy count only the nodes within so many steps.
#[unsafe(no_mangle)]
pub extern "C" fn lm_graph_measures(
    graph: Ref<LmGraph>,
    radius: u32,
    progress: Ref<LmProgress>,
    measures: Out<LmGraphMeasures>,
    count: usize,
) -> LmResult {
    let radius = (radius > 0).then_some(radius);
    let job = |graph: &Graph| watched(&progress, |it| graph.measures(radius, it));
    for_nodes(&graph, (measures, count), job, Into::into)
}

/// For each of the `count` nodes, how many edges between others pass through its cell.
#[unsafe(no_mangle)]
pub extern "C" fn lm_graph_through_vision(
    graph: Ref<LmGraph>,
    progress: Ref<LmProgress>,
    lines: Out<u64>,
    count: usize,
) -> LmResult {
    for_nodes(
        &graph,
        (lines, count),
        |graph| watched(&progress, |it| graph.through_vision(it)),
        |it| it,
    )
}

/// For each of the `count` nodes, the fewest steps to it from any of the sources, or -1.
#[unsafe(no_mangle)]
pub extern "C" fn lm_graph_step_depth(
    graph: Ref<LmGraph>,
    sources: In<u32>,
    source_count: usize,
    depths: Out<i32>,
    count: usize,
) -> LmResult {
    let job = |graph: &Graph| {
        let sources = sources.slice(source_count)?.iter().map(|&node| node as usize);
        Ok(graph.step_depth(&Vec::from_iter(sources))?)
    };
    for_nodes(&graph, (depths, count), job, |depth| depth.map_or(-1, |it| it as i32))
}

/// The nodes that this one sees, in rising order.
#[unsafe(no_mangle)]
pub extern "C" fn lm_graph_neighbours(
    graph: Ref<LmGraph>,
    node: u32,
    neighbours: Out<u32>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let all = Vec::from_iter(graph.get()?.0.neighbours(node as usize).flatten());
        neighbours.fill(capacity, count, all.into_iter().map(|other| other as u32))
    })
}

/// Frees a graph.
#[unsafe(no_mangle)]
pub extern "C" fn lm_graph_free(graph: Owned<LmGraph>) {
    drop(graph);
}
