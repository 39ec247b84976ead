//! Many eyes at once.

use lightmesh::{Eye, Point, Region};
use pyo3::prelude::*;

use crate::convert::{raise, raise_at, value_error};
use crate::eye::GivenEyes;
use crate::scene::Scene;
use crate::work;

/// Gives `keep` what `measure` makes of each view, with its index and in order.
pub fn views<T: Send>(
    py: Python,
    scene: &Scene,
    eyes: &GivenEyes,
    measure: impl Fn(&Region) -> T + Send + Sync,
    mut keep: impl FnMut(usize, T) + Send,
) -> PyResult<()> {
    let eyes = eyes.get()?;
    work::run(py, |interrupt| {
        let scene = scene.for_views(|| eyes.have_ranges())?;
        for run in interrupt.runs(eyes.positions.len()) {
            let views = scene.views(run.clone().map(|index| eyes.nth(index)), &measure);
            for (index, view) in run.zip(views) {
                keep(index, view.map_err(|error| raise_at("eye", index, error))?);
            }
        }
        Ok(())
    })
}

pub fn sees_each(
    py: Python,
    scene: &lightmesh::Scene,
    eyes: &GivenEyes,
    targets: &[Point],
    heights: Option<&[f64]>,
) -> PyResult<Vec<bool>> {
    let eyes = eyes.get()?;
    work::run(py, |interrupt| {
        let mut answers = vec![false; targets.len()];
        for run in interrupt.runs(targets.len()) {
            let line = |offset| {
                let index = run.start + offset;
                let eye = Eye::from(eyes.nth(index));
                let height = heights.map_or(eye.height, |heights| heights[index]);
                (eye, targets[index], height)
            };
            let outcome = scene.sees_each_into(&mut answers[run.clone()], line);
            outcome.map_err(|(offset, error)| raise_at("line", run.start + offset, error))?;
        }
        Ok(answers)
    })
}

pub fn who_sees_whom(
    py: Python,
    scene: &Scene,
    agents: &GivenEyes,
) -> PyResult<(Vec<i32>, Vec<i64>)> {
    let eyes = agents.get()?;
    i32::try_from(eyes.positions.len()).map_err(|_| value_error("there are over 2**31 agents"))?;
    work::run(py, |interrupt| {
        let agents: Vec<Eye> = eyes.iter().map(Into::into).collect();
        for (index, agent) in agents.iter().enumerate() {
            agent.check().map_err(|cause| raise_at("agent", index, cause.into()))?;
        }
        // Within bounds the engine can use regions, which is far faster than a line to each.
        let is_framed =
            scene.frame.is_some_and(|it| eyes.positions.iter().all(|at| it.contains(at)));
        let scene = scene.for_views(|| !is_framed || eyes.have_ranges())?;
        let (mut columns, mut starts) = (Vec::new(), vec![0]);
        for seen in interrupt.until(scene.seen_by_each(&agents).map_err(raise)?) {
            columns.extend(seen.map_err(raise)?.into_iter().map(|other| other as i32));
            starts.push(columns.len() as i64);
        }
        Ok((columns, starts))
    })
}
