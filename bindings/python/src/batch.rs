//! Many eyes at once.

use lightmesh::{Eye, Point, Region};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::convert::{raise, raise_at, value_error};
use crate::eye::Batch;
use crate::scene::Scene;
use crate::work;

/// Gives `keep` what `measure` makes of each view, with its index and in order.
pub fn views<T: Send>(
    py: Python,
    scene: &Scene,
    eyes: &Batch,
    measure: impl Fn(&Region) -> T + Send + Sync,
    mut keep: impl FnMut(usize, T) + Send,
) -> PyResult<()> {
    let (eyes, scene) = (eyes.eyes(scene.frame)?, &scene.scene);
    work::run(py, |interrupt| {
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
    eyes: &Batch,
    targets: &[Point],
) -> PyResult<Vec<bool>> {
    let eyes = eyes.eyes(None)?;
    work::run(py, |interrupt| {
        let mut answers = vec![false; targets.len()];
        for run in interrupt.runs(targets.len()) {
            let line = |offset| {
                let index = run.start + offset;
                let eye = Eye::from(eyes.nth(index));
                let height = eye.target_height.unwrap_or(eye.height);
                (eye, targets[index], height)
            };
            let outcome = scene.sees_each_into(&mut answers[run.clone()], line);
            outcome.map_err(|(offset, error)| raise_at("line", run.start + offset, error))?;
        }
        Ok(answers)
    })
}

pub fn is_on_wall_each(py: Python, scene: &lightmesh::Scene, eyes: &Batch) -> PyResult<Vec<bool>> {
    let eyes = eyes.eyes(None)?;
    work::run(py, |interrupt| {
        let is_on_wall =
            |index| scene.is_on_wall(eyes.nth(index)).map_err(|it| raise_at("eye", index, it));
        let runs = interrupt.runs(eyes.positions.len());
        runs.flat_map(|run| run.into_par_iter().map(is_on_wall).collect::<Vec<_>>()).collect()
    })
}

pub fn who_sees_whom(
    py: Python,
    scene: &lightmesh::Scene,
    agents: &Batch,
) -> PyResult<(Vec<i32>, Vec<i64>)> {
    let eyes = agents.eyes(None)?;
    i32::try_from(eyes.positions.len()).map_err(|_| value_error("there are over 2**31 agents"))?;
    work::run(py, |interrupt| {
        let agents: Vec<Eye> = eyes.iter().map(Into::into).collect();
        for (index, agent) in agents.iter().enumerate() {
            agent.check().map_err(|cause| raise_at("agent", index, cause.into()))?;
        }
        let (mut columns, mut starts) = (Vec::new(), vec![0]);
        for seen in interrupt.until(scene.seen_by_each(&agents).map_err(raise)?) {
            columns.extend(seen.map_err(raise)?.into_iter().map(|other| other as i32));
            starts.push(columns.len() as i64);
        }
        Ok((columns, starts))
    })
}
