//! Turns a ray once round the eye, keeping the walls that it crosses in order of nearness.

use super::region::{Stop, Wedge};
use crate::base::OccluderId;
use crate::geometry::{GridPoint, NudgedRay, Segment};
use crate::scene::Effect;

/// The ray at which the turn starts and ends; [`GridPoint::bearing`] counts from it.
const START: GridPoint = GridPoint::AXES[3];

/// ViewScratch space for the sweep. Its walls face the eye and meet only at their ends.
#[derive(Debug, Default)]
pub(crate) struct AngularSweep {
    walls: Vec<(Stop, Effect)>,
    /// A bearing in the upper half; in the lower, twice a wall's index, plus one for its right end.
    events: Vec<u64>,
    /// The open walls as a binary heap, nearest first, and each wall's place in it.
    heap: Vec<u32>,
    places: Vec<u32>,
}

impl AngularSweep {
    pub fn clear(&mut self) {
        self.walls.clear();
        self.events.clear();
        self.heap.clear();
    }

    #[inline]
    pub fn add(&mut self, wall: Segment, owner: OccluderId, effect: Effect) {
        let number = 2 * self.walls.len() as u64;
        let event = |end: GridPoint, number| u64::from(end.bearing()) << 32 | number;
        self.events.extend([event(wall.to, number), event(wall.from, number + 1)]);
        self.walls.push((Stop { wall, owner }, effect));
    }

    /// Replaces `wedges` with the view of the walls that were added.
    pub fn sweep(&mut self, wedges: &mut Vec<Wedge>) {
        self.sort_events();
        self.places.resize(self.walls.len(), 0);
        // Walls across the start begin open, so that one turn is enough.
        for index in 0..self.walls.len() {
            if NudgedRay::right_of(START).crosses(self.walls[index].0.wall) {
                self.open(index as u32);
            }
        }
        wedges.clear();
        let mut next = 0;
        // The axes keep a wedge that nothing stops under half a turn.
        for (quarter, axis) in [3, 0, 1, 2].map(|k| GridPoint::AXES[k]).into_iter().enumerate() {
            let mut ray = axis;
            loop {
                while let Some(&event) =
                    self.events.get(next).filter(|&&it| self.ray(it).is_along(ray))
                {
                    let wall = event as u32 >> 1;
                    if event & 1 == 1 {
                        self.open(wall)
                    } else {
                        self.close(wall)
                    }
                    next += 1;
                }
                let end = self.nearest();
                let is_new_quarter = ray == axis && !end.owner.is_wall();
                if is_new_quarter || wedges.last().is_none_or(|last| last.end != end) {
                    wedges.push(Wedge { ray, end });
                }
                match self.events.get(next).map(|&event| self.ray(event)) {
                    Some(ahead)
                        if ahead.cross(GridPoint::AXES[quarter]) > 0 && axis.cross(ahead) > 0 =>
                    {
                        ray = ahead
                    }
                    _ => break,
                }
            }
        }
    }

    #[inline]
    fn ray(&self, event: u64) -> GridPoint {
        let wall = self.walls[event as u32 as usize >> 1].0.wall;
        if event & 1 == 1 { wall.from } else { wall.to }
    }

    /// By angle, and on one ray the walls that end before those that begin.
    fn sort_events(&mut self) {
        let mut events = std::mem::take(&mut self.events);
        events.sort_unstable();
        // Bearings are rounded, so exact comparisons settle their ties.
        for ties in events.chunk_by_mut(|a, b| a >> 32 == b >> 32) {
            ties.sort_unstable_by(|&a, &b| {
                0.cmp(&self.ray(a).cross(self.ray(b))).then((a & 1).cmp(&(b & 1)))
            });
        }
        self.events = events;
    }

    fn nearest(&self) -> Stop {
        let wall = |place: usize| self.heap.get(place).map(|&index| self.walls[index as usize]);
        let place = match wall(0) {
            Some((_, Effect::Terrain)) => self.nearer_child(0),
            _ => 0,
        };
        wall(place).map_or(Stop::bare(OccluderId::OPEN), |wall| wall.0)
    }

    /// Of two open walls that do not cross, one lies wholly to one side of the other's line.
    #[inline]
    fn is_nearer(&self, a: u32, b: u32) -> bool {
        let [a, b] = [a, b].map(|index| self.walls[index as usize].0.wall);
        let lead = |line: Segment, other: Segment| {
            line.side(other.from).signum() + line.side(other.to).signum()
        };
        match lead(b, a) {
            0 => lead(a, b) < 0,
            side => side > 0,
        }
    }

    #[inline]
    fn nearer_child(&self, place: usize) -> usize {
        let first = 2 * place + 1;
        let pair = self.heap.get(first..first + 2);
        first + usize::from(pair.is_some_and(|pair| self.is_nearer(pair[1], pair[0])))
    }

    fn open(&mut self, wall: u32) {
        self.heap.push(wall);
        self.sift(self.heap.len() - 1, wall);
    }

    fn close(&mut self, wall: u32) {
        let place = self.places[wall as usize] as usize;
        if let Some(last) = self.heap.pop().filter(|&last| last != wall) {
            self.sift(place, last);
        }
    }

    /// Puts `wall` into the gap at `place`, then up or down to where it belongs.
    #[inline]
    fn sift(&mut self, start: usize, wall: u32) {
        let mut place = start;
        while place > 0 && self.is_nearer(wall, self.heap[(place - 1) / 2]) {
            place = self.fill(place, (place - 1) / 2);
        }
        while place >= start
            && let child = self.nearer_child(place)
            && self.heap.get(child).is_some_and(|&child| self.is_nearer(child, wall))
        {
            place = self.fill(place, child);
        }
        (self.heap[place], self.places[wall as usize]) = (wall, place as u32);
    }

    /// Moves the wall at `from` into the gap, and returns the new gap.
    #[inline]
    fn fill(&mut self, gap: usize, from: usize) -> usize {
        self.heap[gap] = self.heap[from];
        self.places[self.heap[gap] as usize] = gap as u32;
        from
    }
}
