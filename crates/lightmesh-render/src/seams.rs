//! Darkens a light map along walls, so that bilinear smoothing carries nothing across them.
//!
//! ```text
//!   +---+---+-|-+---+---+      Smoothing spreads a texel as far as its neighbours' middles. So each
//!   | a | x | |x| b |   |      texel x whose spread meets a wall takes the darker of a and b: the
//!   +---+---+-|-+---+---+      nearest texels that lie wholly on one side, with no other wall between.
//! ```
//!
//! A side that is too narrow to hold such a texel counts as unlit and unseen.

use lightmesh::{Point, Rect, Scene, Transform};

/// Where a clean texel is sought, in texels: past the nearest that can be clean, and along the wall.
const PROBES: [[f64; 2]; 6] =
    [[0.0, 0.0], [0.0, 1.5], [0.0, -1.5], [1.0, 0.0], [1.0, 2.5], [1.0, -2.5]];
/// In texels: far above rounding, and far below what a byte can show.
const HAIR: f64 = 1e-4;

type Texel = [u8; 4];

/// The walls on a map, in texels.
#[derive(Debug, Default)]
pub(crate) struct Seams {
    size: [u32; 2],
    walls: Vec<Wall>,
    /// For each texel, one more than the place of its first crossing. All are 0 between maps.
    firsts: Vec<u32>,
    crossings: Vec<Crossing>,
    /// For each end of each step of each wall, the darker of its two sides.
    darker: Vec<Texel>,
}

#[derive(Clone, Copy, Debug)]
struct Wall {
    from: Point,
    /// At most a texel along each axis.
    step: Point,
    steps: u32,
    normal: Point,
    /// How wide a texel is, measured along the normal.
    width: f64,
}

/// An item of a texel's list of the walls that touch it.
#[derive(Clone, Copy, Debug)]
struct Crossing {
    texel: u32,
    wall: u32,
    next: u32,
}

impl Wall {
    /// The part of a segment that lies on a map of this size. One along its very rim parts nothing.
    fn within([a, b]: [Point; 2], size: [u32; 2]) -> Option<Self> {
        let (along, mut first, mut last) = (b - a, 0.0_f64, 1.0_f64);
        for (start, run, side) in [(a.x, along.x, size[0]), (a.y, along.y, size[1])] {
            let [near, far] = [HAIR, f64::from(side) - HAIR].map(|rim| (rim - start) / run);
            (first, last) = (first.max(near.min(far)), last.min(near.max(far)));
        }
        let part = along * (last - first);
        let steps = part.x.abs().max(part.y.abs()).ceil();
        (first < last && steps >= 1.0).then(|| {
            let normal = along.left() / along.length();
            let width = normal.x.abs() + normal.y.abs();
            Self { from: a + along * first, step: part / steps, steps: steps as u32, normal, width }
        })
    }

    fn at(&self, steps: f64) -> Point {
        self.from + self.step * steps
    }

    /// Visits the texels whose middles are within `reach` of one step, along both axes.
    #[inline]
    fn for_each_near(&self, step: u32, reach: f64, size: [u32; 2], mut visit: impl FnMut(usize)) {
        let [a, b] = [step, step + 1].map(|step| self.at(step.into()));
        let span = |a: f64, b: f64, side: u32| {
            (a.min(b) - reach + 0.5) as u32..((a.max(b) + reach + 0.5) as u32).min(side)
        };
        for y in span(a.y, b.y, size[1]) {
            for x in span(a.x, b.x, size[0]) {
                if self.normal.dot(middle([x, y]) - a).abs() <= reach * self.width {
                    visit((y * size[0] + x) as usize);
                }
            }
        }
    }

    /// Whether it lies across the way from one point to another. One through the start does not.
    fn parts(&self, from: Point, to: Point) -> bool {
        let [start, end] = [from, to].map(|it| self.normal.dot(it - self.from));
        let side = |steps: f64| (to - from).cross(self.at(steps) - from);
        start.abs() > HAIR * HAIR
            && start * end < 0.0
            && side(-HAIR) * side(f64::from(self.steps) + HAIR) <= 0.0
    }
}

fn middle([x, y]: [u32; 2]) -> Point {
    Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
}

fn darker(a: Texel, b: Texel) -> Texel {
    [a[0].min(b[0]), a[1].min(b[1]), a[2].min(b[2]), a[3]]
}

impl Seams {
    /// Finds the walls in `area`, on a map of this size.
    pub fn place(&mut self, scene: &Scene, area: Rect, to_texels: &Transform, size: [u32; 2]) {
        let Self { walls, firsts, crossings, .. } = self;
        crossings.drain(..).for_each(|it| firsts[it.texel as usize] = 0);
        walls.clear();
        lightmesh::internals::for_each_opaque_edge(scene, area, |ends| {
            walls.extend(Wall::within(ends.map(|end| to_texels.apply(end)), size));
        });
        self.size = size;
        firsts.resize(size[0] as usize * size[1] as usize, 0);
        for (index, wall) in (0..).zip(walls.iter()) {
            for step in 0..wall.steps {
                wall.for_each_near(step, 0.5 + HAIR, size, |texel| {
                    let next = firsts[texel];
                    if next == 0 || crossings[next as usize - 1].wall != index {
                        crossings.push(Crossing { texel: texel as u32, wall: index, next });
                        firsts[texel] = crossings.len() as u32;
                    }
                });
            }
        }
    }

    /// `unlit` is the colour of a place that gets no light and is not seen.
    pub fn darken(&mut self, texels: &mut [Texel], unlit: Texel) {
        // All are read before any is written, or darkness would creep along a wall.
        let mut found = std::mem::take(&mut self.darker);
        found.clear();
        for (index, wall) in (0..).zip(&self.walls) {
            found.extend((0..=wall.steps).map(|step| {
                // The very ends lie on the walls that it meets.
                let at = wall.at(f64::from(step).clamp(0.01, f64::from(wall.steps) - 0.01));
                let beside =
                    |side| self.clean_texel(index, at, side).map_or(unlit, |it| texels[it]);
                darker(beside(1.0), beside(-1.0))
            }));
        }
        let mut rest = &found[..];
        for wall in &self.walls {
            let ends;
            (ends, rest) = rest.split_at(wall.steps as usize + 1);
            for (step, pair) in (0..).zip(ends.windows(2)) {
                let most = darker(pair[0], pair[1]);
                wall.for_each_near(step, 1.0, self.size, |it| {
                    texels[it] = darker(texels[it], most)
                });
            }
        }
        self.darker = found;
    }

    /// A texel that no wall touches, in plain view of a point on one side of a wall.
    fn clean_texel(&self, index: u32, at: Point, side: f64) -> Option<usize> {
        let (wall, [width, height]) = (&self.walls[index as usize], self.size);
        PROBES.iter().find_map(|&[out, along]| {
            let place =
                at + wall.normal * (side * (1.01 * wall.width + out)) + wall.normal.left() * along;
            let [x, y] = [place.x as u32, place.y as u32];
            let is_on_map = place.x >= 0.0 && place.y >= 0.0 && x < width && y < height;
            let texel = is_on_map.then(|| (y * width + x) as usize)?;
            (self.firsts[texel] == 0 && self.is_in_view(index, at, [x, y])).then_some(texel)
        })
    }

    fn is_in_view(&self, own_wall: u32, from: Point, texel: [u32; 2]) -> bool {
        let span = |from: f64, to: u32, side: u32| {
            let from = (from as u32).min(side - 1);
            from.min(to)..from.max(to) + 1
        };
        for y in span(from.y, texel[1], self.size[1]) {
            for x in span(from.x, texel[0], self.size[0]) {
                let mut link = self.firsts[(y * self.size[0] + x) as usize];
                while link != 0 {
                    let Crossing { wall, next, .. } = self.crossings[link as usize - 1];
                    if wall != own_wall && self.walls[wall as usize].parts(from, middle(texel)) {
                        return false;
                    }
                    link = next;
                }
            }
        }
        true
    }
}
