//! Many lines of sight at once.

use super::eye::Eye;
use super::region::Region;
use crate::base::{BadValue, Error, IntoPoint, OccluderId, Point, Rect, map_in_parallel};
use crate::geometry::{Grid, GridBox, Segment, SegmentIndex};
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
    /// either of the two ignores, such as its body, does not block them. The work runs on rayon's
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
        let crowd = Crowd::new(agents);
        let look = move |(region, near): &mut (Region, Vec<_>), index: usize| {
            let agent = &agents[index];
            crowd.gather(index, near);
            let is_plain =
                |other: &Eye| other.height == agent.aim() && other.filter().ignored.is_empty();
            let mut seen = Vec::new();
            for (other, at) in near.extract_if(.., |(other, _)| !is_plain(&agents[*other])) {
                let bodies = agents[other].filter().ignored.iter().copied();
                let eye = bodies.fold(agent.clone(), Eye::ignoring);
                seen.extend(self.sees_point(&eye, at, agents[other].height)?.then_some(other));
            }
            seen.append(&mut self.pick_seen(agent, near, region)?);
            seen.sort_unstable();
            Ok(seen)
        };
        let rows = move |first: usize| {
            map_in_parallel((first..agents.len().min(first + ROWS)).collect(), &look)
        };
        Ok((0..agents.len()).step_by(ROWS).flat_map(rows))
    }

    fn pick_seen(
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

/// Finds the agents within one another's range.
struct Crowd<'a> {
    agents: &'a [Eye],
    grid: Grid,
    places: SegmentIndex,
}

impl<'a> Crowd<'a> {
    fn new(agents: &'a [Eye]) -> Self {
        let area = Rect::around(agents.iter().map(|agent| agent.position));
        let grid = area.map_or(Grid::default(), |area| Grid::covering(area.padded(1.0)));
        let grid_point = |index: usize| grid.snap(agents[index].position);
        let places = SegmentIndex::new(agents.len(), |index| {
            Segment::new(grid_point(index), grid_point(index))
        });
        Self { agents, grid, places }
    }

    /// Replaces `near` with the other agents that may be in this one's range.
    fn gather(&self, index: usize, near: &mut Vec<(usize, Point)>) {
        let Eye { position, range, .. } = self.agents[index];
        // The scene's grid may be coarser than this one.
        let range = range.map_or(f64::INFINITY, |range| 1.01 * range * self.grid.scale);
        near.clear();
        self.places.for_each_in(GridBox::within(range, self.grid.snap(position)), |other| {
            near.extend((other != index).then(|| (other, self.agents[other].position)));
        });
    }
}
