//! Bounced light: radiosity, with form factors read from exact views.
//!
//! The faces of walls are cut into *patches*, and the ground has *probes*. One view from each gives its
//! [links](links) to the patches that it sees. Links last until a wall in that view changes, so a frame is
//! only sparse sums. All of it is made when first needed, and no answer depends on what else has been made.

mod chunk;
mod edits;
mod faces;
mod links;
mod settings;
mod solve;

use foldhash::{HashMap, HashSet};

use crate::base::{BadValue, Color, Error, Point, Rect};
use crate::light::Lamps;
use crate::scene::{Channels, Rules, Scene};
use crate::sun::SunShadows;
use chunk::{CELLS, Chunk};
use faces::Faces;
pub use settings::{Bounce, MAX_PROBES};

/// By default this many probes lie along a level's longer side.
const PROBES_ACROSS: f64 = 80.0;
/// Chunks that have not been needed for this many solves are dropped.
const PATIENCE: u64 = 600;

/// A [`Bounce`], as it applies to one scene.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Setup {
    reflects: Color,
    sky: Color,
    channels: Channels,
    spacing: f64,
    reach: f64,
    /// The bounds or, without any, whole chunks beyond which there is only sky.
    world: Rect,
    is_bounded: bool,
    contact: f64,
    /// How often the patches gather each other's light.
    rounds: usize,
}

impl Setup {
    fn new(bounce: &Bounce, scene: &Scene) -> Result<Self, BadValue> {
        let Bounce { reflects, sky, channels, .. } = *bounce;
        let contents = || scene.occluders().filter_map(|(_, it)| it.bounds()).reduce(Rect::union);
        let level = scene
            .bounds()
            .or_else(contents)
            .filter(|it| it.extent() > 0.0)
            .unwrap_or(Rect::new([0, 0], [1, 1]));
        let spacing = bounce.spacing.unwrap_or(level.extent() / PROBES_ACROSS);
        let (reach, contact) =
            (bounce.reach.unwrap_or(1.01 * level.size().length()), scene.contact_tolerance());
        BadValue::check(
            spacing > 1e4 * contact,
            "the spacing",
            spacing,
            "at least 10,000 contact tolerances",
        )?;
        let (side, Rect { min, max }) = (spacing * f64::from(CELLS), level.padded(1.25 * reach));
        let whole = |corner: Point, round: fn(f64) -> f64| {
            Point::new(round(corner.x / side), round(corner.y / side)) * side
        };
        let world =
            scene.bounds().unwrap_or(Rect::new(whole(min, f64::floor), whole(max, f64::ceil)));
        let rounds = Self::rounds(reflects, scene);
        Ok(Self {
            reflects,
            sky,
            channels,
            spacing,
            reach,
            world,
            is_bounded: scene.bounds().is_some(),
            contact,
            rounds,
        })
    }

    /// The first guess already holds the light of all later bounces. These rounds move it to where
    /// it belongs, but for a tenth.
    fn rounds(reflects: Color, scene: &Scene) -> usize {
        let most = reflects.brightest_part().max(scene.registry().kinds().most_reflective);
        std::iter::successors(Some(most), |left| Some(left * most))
            .take(16)
            .take_while(|&left| left > 0.1)
            .count()
            .max(1)
    }

    /// Whether an occluder stops bounced light, and reflects it.
    fn is_wall(&self, rules: Rules) -> bool {
        let stands = rules.base == 0.0 && rules.height > 0.0 && !rules.open;
        stands && rules.blocks.intersects(self.channels) && !rules.is_glass_to(self.channels)
    }

    fn chunk_at(&self, point: Point) -> [i64; 2] {
        [point.x, point.y].map(|it| (it / (self.spacing * f64::from(CELLS))).floor() as i64)
    }

    /// The chunks that an area touches, row by row.
    fn chunks_in(&self, area: Rect) -> impl Iterator<Item = [i64; 2]> + Clone + use<> {
        let [[left, bottom], [right, top]] =
            [area.min, area.max].map(|it| self.chunk_at(self.world.clamp(it)));
        let rows = if area.overlaps(self.world) { bottom..top + 1 } else { 0..0 };
        rows.flat_map(move |y| (left..=right).map(move |x| [x, y]))
    }
}

/// The bounced light of a lighting, as far as it has been asked for.
#[derive(Clone, Debug)]
pub(crate) struct Radiosity {
    pub bounce: Bounce,
    /// With the scene's revision that the links are right for.
    setup: Option<(Setup, u64)>,
    /// The indices of occluders that were no walls when last looked at, so that their moves cost nothing.
    passing: HashSet<u32>,
    faces: Faces,
    chunks: HashMap<[i64; 2], Chunk>,
    /// The revisions of the lamps and the sun, and a number that changes with those and with the walls.
    lit_by: [u64; 2],
    pub epoch: u64,
    solves: u64,
}

impl Radiosity {
    pub fn new(bounce: Bounce) -> Self {
        let (setup, passing, faces, chunks, lit_by, epoch, solves) = Default::default();
        Self { bounce, setup, passing, faces, chunks, lit_by, epoch, solves }
    }

    /// Gets ready for questions within `area`. The sun must be up to date.
    pub fn cast_within(
        &mut self,
        scene: &Scene,
        lights: (&mut Lamps, &SunShadows),
        area: Rect,
    ) -> Result<(), Error> {
        let setup = self.follow(scene)?;
        let lit_by = [lights.0.revision, lights.1.stamp()];
        if std::mem::replace(&mut self.lit_by, lit_by) != lit_by {
            self.epoch = crate::base::fresh_revision();
        }
        let size = area.intersection(setup.world).size() / setup.spacing;
        let probes = if area.overlaps(setup.world) { (size.x + 1.0) * (size.y + 1.0) } else { 0.0 };
        if probes > MAX_PROBES as f64 {
            return Err(Error::TooManyProbes { spacing: setup.spacing, probes });
        }
        let is_due =
            |key: &[i64; 2]| self.chunks.get(key).is_none_or(|chunk| chunk.epoch != self.epoch);
        if setup.chunks_in(area).any(|key| is_due(&key)) {
            self.solves += 1;
            self.solve(scene, (&setup, area), lights)?;
            if self.solves.is_multiple_of(PATIENCE) {
                self.chunks.retain(|_, chunk| chunk.last_solve + PATIENCE > self.solves);
                self.faces.unlink_unused(self.solves - PATIENCE);
            }
        }
        Ok(())
    }

    /// What the ground gains at a point that has been cast for.
    pub fn light_at(&self, point: Point) -> Color {
        let Some((setup, _)) = &self.setup else { return Color::BLACK };
        match self.chunks.get(&setup.chunk_at(point)) {
            _ if !setup.world.contains(point) => setup.sky * f32::from(!setup.is_bounded),
            Some(chunk) => chunk.light_at(point),
            None => Color::BLACK,
        }
    }

    /// Visits lit triangles that cover the ground of an area that has been cast for.
    pub fn for_each_triangle(&self, area: Rect, mut visit: impl FnMut([(Point, Color); 3])) {
        let Some((setup @ Setup { world, sky, .. }, _)) = &self.setup else { return };
        for chunk in setup.chunks_in(area).filter_map(|key| self.chunks.get(&key)) {
            chunk.for_each_triangle(area, &mut visit);
        }
        let (all, Rect { min, max }) = (area.union(*world), *world);
        let round_world = [
            Rect::new(all.min, Point::new(all.max.x, min.y)),
            Rect::new(Point::new(all.min.x, max.y), all.max),
            Rect::new([all.min.x, min.y], [min.x, max.y]),
            Rect::new([max.x, min.y], [all.max.x, max.y]),
        ];
        for part in round_world.map(|it| it.intersection(area)) {
            if part.is_usable() && !setup.is_bounded && *sky != Color::BLACK {
                let [a, b, c, d] = part.corners().map(|corner| (corner, *sky));
                [[a, b, c], [a, c, d]].into_iter().for_each(&mut visit);
            }
        }
    }
}
