//! Many lines of sight at once.

use std::ops::Range;

use super::eye::Eye;
use super::region::Region;
use super::runs::RunFinder;
use crate::base::{BadValue, Error, IntoPoint, OccluderId, Point, Rect, map_in_parallel};
use crate::geometry::{PointRows, ones};
use crate::scene::Scene;

/// From this many targets on, one region costs less than a line to each.
const WORTH_A_REGION: usize = 48;
/// Agents taken at a time.
const ROWS: usize = 256;

impl Scene {
    /// The positions in `targets` of those that the eye [sees](Self::sees), in rising order.
    ///
    /// # Errors
    /// As [`Self::sees`].
    pub fn visible_targets<P: IntoPoint>(
        &self,
        eye: impl Into<Eye>,
        targets: &[P],
    ) -> Result<Vec<usize>, Error> {
        let targets: Vec<_> =
            targets.iter().map(|target| target.into_point()).enumerate().collect();
        BadValue::check_points("target", targets.iter().map(|&(_, target)| target))?;
        self.pick_seen(&eye.into(), &targets, &mut Region::default())
    }

    /// Every `[a, b]` such that agent `a` sees another agent `b`, in rising order.
    ///
    /// Each looks with its own range and cone, along the line from its height to the other's. What
    /// either of the two ignores, such as its body, does not block them. For agents
    /// of one height and with no bodies, the time follows the pairs that are found. The work runs on rayon's
    /// current thread pool.
    ///
    /// # Errors
    /// As [`Self::sees`].
    pub fn who_sees_whom(&self, agents: &[Eye]) -> Result<Vec<[usize; 2]>, Error> {
        let mut pairs = Vec::new();
        for (index, seen) in self.seen_by_each(agents)?.enumerate() {
            pairs.extend(seen?.into_iter().map(|other| [index, other]));
        }
        Ok(pairs)
    }

    /// [`Self::who_sees_whom`] as a stream: for each agent in turn, the others that it sees.
    ///
    /// # Errors
    /// As [`Self::sees`].
    pub fn seen_by_each(
        &self,
        agents: &[Eye],
    ) -> Result<impl Iterator<Item = Result<Vec<usize>, Error>>, Error> {
        agents.iter().try_for_each(Eye::check)?;
        BadValue::check(agents.len() < 1 << 31, "the crowd", agents.len(), "under 2³¹ agents")?;
        let crowd = Crowd::new(self, agents);
        let look = move |scratch: &mut Scratch, index: usize| crowd.seen_by(index, scratch);
        let rows = move |first: usize| {
            map_in_parallel((first..agents.len().min(first + ROWS)).collect(), &look)
        };
        Ok((0..agents.len()).step_by(ROWS).flat_map(rows))
    }

    /// The numbers of those that the eye sees, in the order given.
    pub(crate) fn pick_seen(
        &self,
        eye: &Eye,
        targets: &[(usize, Point)],
        region: &mut Region,
    ) -> Result<Vec<usize>, Error> {
        let mut has_region = targets.len() >= WORTH_A_REGION
            && (eye.range.is_some() || self.bounds().is_some())
            && eye.clip.is_none()
            && !eye.is_sloped();
        if has_region {
            self.fill_region(eye, region)?;
            // Between two points on one solid, only a line knows.
            has_region = region.wedges.iter().all(|wedge| wedge.end.owner != OccluderId::SOLID);
        }
        let mut seen = Vec::new();
        for &(index, target) in targets {
            let is_seen = match has_region.then(|| region.contains_clearly(target)).flatten() {
                Some(is_seen) => is_seen,
                None => self.sees_point(eye, target, eye.aim())?,
            };
            seen.extend(is_seen.then_some(index));
        }
        Ok(seen)
    }
}

impl Eye {
    /// A square that holds all that is in its range, on any grid.
    pub(super) fn reach(&self) -> Rect {
        let range = self.range.map_or(f64::INFINITY, |range| 1.01 * range);
        Rect::new(self.position, self.position).padded(range + 1e-9 * self.position.magnitude())
    }
}

/// Agents by place. Most are alike: of one height, and with no body. One region tells which of
/// those are seen, and each of the others takes a line.
struct Crowd<'s, 'a> {
    scene: &'s Scene,
    agents: &'a [Eye],
    height: f64,
    alike: PointRows,
    others: PointRows,
    /// Ends the views that nothing else would.
    frame: Option<Rect>,
}

#[derive(Default)]
struct Scratch {
    finder: RunFinder,
    near: Vec<(usize, Point)>,
    bits: Vec<u64>,
}

impl<'s, 'a> Crowd<'s, 'a> {
    fn new(scene: &'s Scene, agents: &'a [Eye]) -> Self {
        let mut heights: Vec<f64> = agents.iter().map(|agent| agent.height).collect();
        heights.sort_unstable_by(f64::total_cmp);
        let height = heights.chunk_by(f64::eq).max_by_key(|it| it.len()).map_or(0.0, |it| it[0]);
        let is_alike = |agent: &Eye| agent.height == height && agent.filter().ignored.is_empty();
        let [alike, others] = [true, false].map(|wanted| {
            let chosen = (0..).zip(agents).filter(|(_, agent)| is_alike(agent) == wanted);
            let (indices, points): (Vec<u32>, Vec<_>) =
                chosen.map(|(index, agent)| (index, agent.position)).unzip();
            let mut rows = PointRows::new(&points);
            rows.places.iter_mut().for_each(|place| *place = indices[*place as usize]);
            rows
        });
        let area = Rect::around(agents.iter().map(|agent| agent.position));
        let frame = area.map(|area| area.padded(area.extent() / 16.0));
        let frame = frame.filter(|frame| frame.is_usable() && scene.bounds().is_none());
        Self { scene, agents, height, alike, others, frame }
    }

    fn seen_by(&self, index: usize, scratch: &mut Scratch) -> Result<Vec<usize>, Error> {
        let Self { scene, agents, alike, others, .. } = self;
        let (mut eye, mut seen) = (agents[index].clone(), Vec::new());
        // Each line ends at the other's own height.
        eye.target_height = None;
        let (plain, reach) = (eye.clone(), eye.reach());
        if eye.range.is_none() {
            eye.clip = eye.clip.or(self.frame);
        }
        let near = match eye.range {
            Some(_) => alike.near(reach).map(|run| run.len()).sum(),
            None => alike.places.len(),
        };
        let is_filled = eye.height == self.height
            && near >= WORTH_A_REGION
            && (eye.range.is_some() || eye.clip.or(scene.bounds()).is_some());
        if is_filled {
            let add =
                |run: Range<usize>| seen.extend(alike.places[run].iter().map(|&it| it as usize));
            scratch.finder.for_each_run(scene, &eye, (alike, near), add)?;
        }
        scratch.near.clear();
        for rows in [others].into_iter().chain((!is_filled).then_some(alike)) {
            for other in rows.near(reach).flat_map(|run| &rows.places[run]).map(|&it| it as usize) {
                let Eye { position, height, .. } = agents[other];
                let bodies = agents[other].filter().ignored;
                if height == eye.height && bodies.is_empty() {
                    scratch.near.push((other, position));
                } else if other != index {
                    let eye = bodies.iter().copied().fold(plain.clone(), Eye::ignoring);
                    seen.extend(scene.sees_point(&eye, position, height)?.then_some(other));
                }
            }
        }
        seen.append(&mut scene.pick_seen(&plain, &scratch.near, &mut scratch.finder.region)?);
        sort(&mut seen, agents.len(), &mut scratch.bits);
        if let Ok(own) = seen.binary_search(&index) {
            seen.remove(own);
        }
        Ok(seen)
    }
}

/// Sorts distinct numbers below `limit`: where they are many, by setting and reading bits.
fn sort(numbers: &mut Vec<usize>, limit: usize, bits: &mut Vec<u64>) {
    if numbers.len() < limit / 512 || numbers.is_sorted() {
        return numbers.sort_unstable();
    }
    bits.resize(limit.div_ceil(64), 0);
    numbers.drain(..).for_each(|number| bits[number / 64] |= 1 << (number % 64));
    for (start, word) in (0..).step_by(64).zip(bits) {
        numbers.extend(ones(std::mem::take(word)).map(|bit| start + bit));
    }
}
