//! The measures of space syntax, as depthmapX defines them.

use super::Graph;
use super::clustering::{LANES, Triangles};
use super::depth::{Reach, SOURCES, Search};
use crate::base::{BadValue, Error};
use crate::survey::progress::{Progress, try_map};

/// How a node lies in its [`Graph`]. Below, it has `k` neighbours, and reaches `n` nodes with itself.
/// A measure that has no value is NaN.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GraphMeasures {
    /// `k`.
    pub connectivity: f64,
    /// The mean number of steps to the other nodes that it reaches.
    pub mean_depth: f64,
    /// Hillier and Hanson's: the relative asymmetry `2 (mean_depth − 1) / (n − 2)` of a diamond of
    /// `n` nodes, over its own. A node that sees all that it reaches has none.
    pub integration: f64,
    /// `−Σ p log₂ p`, where each `p` is the share of those others at one depth.
    pub entropy: f64,
    /// The share of the `k (k − 1)` ordered pairs of its neighbours that are joined.
    pub clustering: f64,
    /// The sum of `1 / k` over its neighbours.
    pub control: f64,
    /// `k` over the number of nodes that its neighbours see.
    pub controllability: f64,
}

impl GraphMeasures {
    /// The measures' names, in the order of [`Self::values`].
    pub const NAMES: [&str; 7] = [
        "connectivity",
        "mean_depth",
        "integration",
        "entropy",
        "clustering",
        "control",
        "controllability",
    ];

    /// The measures, in the order of [`Self::NAMES`].
    pub fn values(self) -> [f64; 7] {
        let Self { connectivity, mean_depth, integration, entropy, .. } = self;
        let Self { clustering, control, controllability, .. } = self;
        [connectivity, mean_depth, integration, entropy, clustering, control, controllability]
    }

    fn new(degree: u32, reach: Reach, joined: u64, control: f64) -> Self {
        // The bits of 0 / 0 differ between processors.
        let ratio = |part: f64, whole: f64| if whole > 0.0 { part / whole } else { f64::NAN };
        let (k, others) = (f64::from(degree), f64::from(reach.others));
        let (n, extra_steps) = (others + 1.0, reach.steps as f64 - others);
        let diamond = 2.0 * (n * (libm::log2((n + 2.0) / 3.0) - 1.0) + 1.0);
        Self {
            connectivity: k,
            mean_depth: ratio(reach.steps as f64, others),
            // Both asymmetries have the factor 1 / ((n − 1)(n − 2)).
            integration: ratio(diamond, 2.0 * extra_steps),
            entropy: ratio(others * libm::log2(others.max(1.0)) - reach.concentration, others),
            clustering: ratio(joined as f64, k * (k - 1.0)),
            control,
            controllability: ratio(k, reach.seen_by_neighbours.into()),
        }
    }
}

impl Graph {
    /// The measures of each node. With a `radius`, mean depth, integration and entropy count only
    /// the nodes within so many steps.
    ///
    /// # Errors
    /// The radius is 0, or [`Error::Stopped`].
    pub fn measures(
        &self,
        radius: Option<u32>,
        progress: &Progress,
    ) -> Result<Vec<GraphMeasures>, Error> {
        BadValue::check(radius != Some(0), "the radius", 0, "1 step or more")?;
        let mut controls = vec![0.0];
        for (node, &degree) in self.degrees.iter().enumerate() {
            controls.push(controls[node] + if degree > 0 { 1.0 / f64::from(degree) } else { 0.0 });
        }
        let nodes = self.nodes_by_place();
        let measure = |(search, triangles): &mut (Search, Triangles), sources: &[u32]| {
            let reaches = search.run(self, sources, radius.unwrap_or(u32::MAX), progress)?;
            let mut joined = Vec::new();
            for few in sources.chunks(LANES) {
                progress.advance(few.len())?;
                joined.extend(triangles.count(self, few));
            }
            let of_node = |((&node, reach), joined): ((&u32, _), _)| {
                let runs = self.neighbours(node as usize);
                let control =
                    runs.fold(0.0, |sum, it| sum + (controls[it.end] - controls[it.start]));
                GraphMeasures::new(self.degrees[node as usize], reach, joined, control)
            };
            Ok(Vec::from_iter(sources.iter().zip(reaches).zip(joined).map(of_node)))
        };
        progress.begin(nodes.len());
        let found = try_map(nodes.chunks(SOURCES).collect(), measure)?.into_iter().flatten();
        let mut all = vec![GraphMeasures::default(); nodes.len()];
        nodes.iter().zip(found).for_each(|(&node, measures)| all[node as usize] = measures);
        Ok(all)
    }
}
