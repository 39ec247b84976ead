//! Hours of sun on the ground, on roofs and on walls.
//!
//! Points are taken a patch at a time, in rows. For each sun, each face that is near enough lays
//! its shadow over those rows, and only the points under it are asked how high it is there.

use super::casters::{Block, Casters, Face};
use super::lattice::MAX_SAMPLES;
use super::progress::{Progress, try_map};
use crate::base::{BadValue, Error, IntoPoint, OccluderId, Point, Rect};
use crate::geometry::{PointRows, Row};
use crate::scene::{Scene, Side};
use crate::sun::{MAX_SHADOW_STRETCH, Sun};

/// The most points in a patch: few enough for the cache, and enough to pay for finding its faces.
const PATCH: usize = 1 << 14;

/// A place at which sunshine is measured. Any point converts into one that lies on the ground or,
/// within a solid that stands there, on its roof.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sensor {
    /// Where it is.
    pub position: Point,
    /// How high above the ground it is, unless it lies on the ground or the roof.
    pub height: Option<f64>,
}

impl<P: IntoPoint> From<P> for Sensor {
    fn from(position: P) -> Self {
        Self { position: position.into_point(), height: None }
    }
}

/// What a [`Sensor`] lies on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// The ground.
    Ground,
    /// The top of a solid.
    Roof,
    /// The side of a solid, which shades it while the sun is behind.
    Facade,
    /// Nothing.
    Air,
    /// It is inside a solid, where no sun comes.
    Indoors,
}

impl Surface {
    /// The names that files use, in the order of the variants.
    pub const NAMES: [&str; 5] = ["ground", "roof", "facade", "air", "indoors"];

    /// Its name among [`Self::NAMES`].
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// What a [`Sensor`] measures. Its two times add up to the daylight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sunshine {
    /// How high above the ground it is.
    pub height: f64,
    /// What it lies on.
    pub surface: Surface,
    /// The solid that it lies on or in.
    pub occluder: Option<OccluderId>,
    /// How long the middle of the sun is in view.
    pub sun_hours: f64,
    /// How long the sun is up, and hidden.
    pub shade_hours: f64,
}

impl Scene {
    /// The sunshine at each sensor, given suns and how long each shines, as [`Sky::path`](crate::Sky::path)
    /// gives them. Shadows are hard and do not fade. The first sun's `channels` and `default_height`
    /// hold for all. It runs on rayon's current thread pool, and gives the same bits on any.
    ///
    /// ```
    /// use lightmesh::{Occluder, Progress, Scene, Shape, Sun};
    ///
    /// let block = |x, height| Occluder::solid(Shape::rectangle([x, 0], [x + 9, 9])).height(height);
    /// let town = Scene::new([block(0, 14.0), block(9, 10.0)])?;
    /// let evening = [(Sun::new(0.0, 45_f64.to_radians()), 2.0)];
    /// let roof = town.sun_hours(&[[12, 5].into(), [14, 5].into()], &evening, &Progress::new())?;
    /// assert_eq!((roof[0].height, roof[0].sun_hours, roof[1].sun_hours), (10.0, 0.0, 2.0));
    /// # Ok::<(), lightmesh::Error>(())
    /// ```
    ///
    /// # Errors
    /// A sensor, a sun or a duration has a bad number; [`Error::NoHeights`]; or [`Error::Stopped`].
    pub fn sun_hours(
        &self,
        sensors: &[Sensor],
        suns: &[(Sun, f64)],
        progress: &Progress,
    ) -> Result<Vec<Sunshine>, Error> {
        BadValue::check_points("point", sensors.iter().map(|it| it.position))?;
        for (index, height) in (0_usize..).zip(sensors.iter().map(|it| it.height.unwrap_or(0.0))) {
            BadValue::check_length("", height).or_else(|_| {
                BadValue::check_length(&format!("the height of point {index}"), height)
            })?;
        }
        for (index, (sun, hours)) in suns.iter().enumerate() {
            let checked = sun.check().and(BadValue::check_length("the duration", *hours));
            checked.map_err(|cause| Error::BadSun { index, cause })?;
        }
        let settings = suns.first().map_or(Sun::new(0.0, 0.0), |it| it.0.clone());
        suns.iter().take(1).try_for_each(|it| self.check_heights(&it.0))?;
        let (casters, tolerance) = (Casters::new(self, &settings), self.contact_tolerance());
        let rays: Vec<_> = suns.iter().filter(|it| it.0.is_up()).map(Rays::new).collect();
        let mut places: Vec<usize> = (0..sensors.len()).collect();
        let mut patches = Vec::new();
        split(&mut places, sensors, &mut patches);
        progress.begin(sensors.len() * rays.len());
        let found = try_map(patches, |(): &mut (), places| {
            Patch::new(places, sensors, &casters, tolerance).measure(&casters, &rays, progress)
        })?;
        let mut found: Vec<_> = found.into_iter().flatten().collect();
        found.sort_unstable_by_key(|it| it.0);
        Ok(found.into_iter().map(|it| it.1).collect())
    }

    /// Sensors about `spacing` apart over the sides of the solids that cast shadows under this sun,
    /// but for what another solid covers.
    ///
    /// # Errors
    /// The spacing gives over [`MAX_SAMPLES`], or a solid has no height.
    pub fn facades(&self, spacing: f64, sun: &Sun) -> Result<Vec<Sensor>, Error> {
        let sun = sun.clone().max_length(f64::INFINITY);
        self.check_heights(&sun)?;
        let mut faces = Casters::new(self, &sun).faces;
        faces.retain(|face| face.is_solid && face.ends[0] != face.ends[1]);
        let size = |&Face { ends: [a, b], base, top, .. }: &Face| {
            [(b - a).length(), top - base].map(|side| (side / spacing).round().max(1.0))
        };
        let count: f64 = faces.iter().map(size).map(|[columns, rows]| columns * rows).sum();
        let is_good = spacing > 0.0 && count <= MAX_SAMPLES as f64;
        BadValue::check(is_good, "the spacing", spacing, "one that gives at most 67108864 points")?;
        let (mut sensors, mut before) = (Vec::new(), Vec::new());
        let shares = |count: f64| (0..count as u32).map(move |it| (f64::from(it) + 0.5) / count);
        for face @ &Face { ends: [a, b], base, top, .. } in &faces {
            let outward = (a - b).left() * (16.0 * self.contact_tolerance() / (b - a).length());
            for position in shares(size(face)[0]).map(|share| a + (b - a) * share) {
                for height in shares(size(face)[1]).map(|share| Some(base + (top - base) * share)) {
                    sensors.push(Sensor { position, height });
                    before.push(Sensor { position: position + outward, height });
                }
            }
        }
        let night = [(Sun { elevation: -1.0, ..sun }, 0.0)];
        let [own, before] =
            [&sensors, &before].map(|it| self.sun_hours(it, &night, &Progress::new()));
        let mut pairs = own?.into_iter().zip(before?).map(|(a, b)| [a.surface, b.surface]);
        sensors.retain(|_| pairs.next().is_some_and(|it| !it.contains(&Surface::Indoors)));
        Ok(sensors)
    }
}

/// Halves the sensors across their longer side until they make patches.
fn split<'a>(places: &'a mut [usize], sensors: &[Sensor], patches: &mut Vec<&'a [usize]>) {
    let Some(area) = Rect::around(places.iter().map(|&it| sensors[it].position)) else { return };
    if places.len() <= PATCH {
        return patches.push(places);
    }
    let axis = usize::from(area.size().y > area.size().x);
    let along = |place: &usize| <[f64; 2]>::from(sensors[*place].position)[axis];
    places.select_nth_unstable_by(places.len() / 2, |a, b| along(a).total_cmp(&along(b)));
    let (first, second) = places.split_at_mut(places.len() / 2);
    split(first, sensors, patches);
    split(second, sensors, patches);
}

/// The light of one sun.
struct Rays {
    /// The unit vector along which shadows fall.
    along: Point,
    stretch: f64,
    max_length: f64,
    hours: f64,
}

impl Rays {
    fn new(&(ref sun, hours): &(Sun, f64)) -> Self {
        let along = Point::from_angle(sun.shadow_direction);
        // At 0, an endless height would throw NaN.
        Self { along, stretch: sun.stretch().max(1e-30), max_length: sun.max_length, hours }
    }

    /// How far away something falls that is this much higher.
    #[inline(always)]
    fn throw(&self, rise: f64) -> f64 {
        let length = rise * self.stretch;
        if length < self.max_length { length } else { self.max_length }
    }
}

/// Sensors that lie close together. Their positions are measured from their middle.
struct Patch {
    middle: Point,
    area: Rect,
    rows: PointRows,
    /// In the order of the rows, each with its place among all the sensors.
    found: Vec<(usize, Sunshine)>,
    heights: Vec<f64>,
    lowest: f64,
    tolerance: f64,
}

impl Patch {
    fn new(places: &[usize], sensors: &[Sensor], casters: &Casters, tolerance: f64) -> Self {
        let positions = || places.iter().map(|&place| sensors[place].position);
        let whole = Rect::around(positions()).unwrap_or(Rect::NOWHERE);
        let middle = whole.center();
        let rows = PointRows::new(&Vec::from_iter(positions().map(|at| at - middle)));
        let unplaced = |place: usize| {
            let height = sensors[place].height.unwrap_or(0.0);
            let surface = if height > 0.0 { Surface::Air } else { Surface::Ground };
            (place, Sunshine { height, surface, occluder: None, sun_hours: 0.0, shade_hours: 0.0 })
        };
        let mut found: Vec<_> =
            rows.places.iter().map(|&it| unplaced(places[it as usize])).collect();
        for block in casters.blocks.iter().filter(|it| it.area.padded(tolerance).overlaps(whole)) {
            for index in rows.near(shifted(block.area.padded(tolerance), -middle)).flatten() {
                let (place, found) = &mut found[index];
                settle(sensors[*place], block, tolerance, found);
            }
        }
        let heights: Vec<_> = found.iter().map(|it| it.1.height).collect();
        let lowest = heights.iter().copied().fold(f64::INFINITY, f64::min);
        Self { middle, area: shifted(whole, -middle), rows, found, heights, lowest, tolerance }
    }

    fn measure(
        mut self,
        casters: &Casters,
        suns: &[Rays],
        progress: &Progress,
    ) -> Result<Vec<(usize, Sunshine)>, Error> {
        // Each with the least stretch at which its shadow may reach the patch.
        let faces = casters.faces.iter().filter(|it| it.top > self.lowest).filter_map(|face| {
            let ends = face.ends.map(|end| end - self.middle);
            let stretch = self.distance_to(Rect::around(ends)?) / (face.top - self.lowest);
            (stretch <= MAX_SHADOW_STRETCH).then_some((stretch, Face { ends, ..*face }))
        });
        let mut faces: Vec<_> = faces.collect();
        faces.sort_by(|a, b| a.0.total_cmp(&b.0));
        let is_overhead = |it: &&Block| {
            let distance = self.distance_to(shifted(it.area, -self.middle));
            it.base > self.lowest && distance <= (it.base - self.lowest) * MAX_SHADOW_STRETCH
        };
        let overhead: Vec<_> = casters.blocks.iter().filter(is_overhead).collect();
        let is_indoors: Vec<_> =
            self.found.iter().map(|it| it.1.surface == Surface::Indoors).collect();
        let (mut is_shaded, mut hours) = (is_indoors.clone(), vec![[0.0; 2]; is_indoors.len()]);
        for rays in suns {
            progress.advance(is_shaded.len())?;
            is_shaded.copy_from_slice(&is_indoors);
            let asides = self.area.corners().map(|corner| rays.along.cross(corner));
            let sides = [f64::min, f64::max].map(|pick| asides.into_iter().fold(asides[0], pick));
            for (_, face) in faces.iter().take_while(|it| it.0 <= rays.stretch) {
                self.cast_face(face, rays, sides, &mut is_shaded);
            }
            overhead.iter().for_each(|block| self.cast_underside(block, rays, &mut is_shaded));
            hours
                .iter_mut()
                .zip(&is_shaded)
                .for_each(|(it, &is)| it[usize::from(is)] += rays.hours);
        }
        for ((_, found), [sun, shade]) in self.found.iter_mut().zip(hours) {
            (found.sun_hours, found.shade_hours) = (sun, shade);
        }
        Ok(self.found)
    }

    /// A little less than the distance from the patch to a box.
    fn distance_to(&self, Rect { min, max }: Rect) -> f64 {
        let grown = Rect::new(self.area.min - (max - min), self.area.max);
        ((grown.clamp(min) - min).length() - 2.0 * self.tolerance).max(0.0)
    }

    /// The patch's `sides` are how far to the left of the light it starts and ends.
    #[inline]
    fn cast_face(&self, face: &Face, rays: &Rays, sides: [f64; 2], is_shaded: &mut [bool]) {
        let (&Face { ends: [a, b], base, top, .. }, along) = (face, rays.along);
        // How far each end lies to the left of the light. Faces that meet agree on it to the bit.
        let (from, to) = (along.cross(a), along.cross(b));
        let sun_side = if to > from { Side::Left } else { Side::Right };
        let is_beside = (from < sides[0]) & (to < sides[0]) | (from > sides[1]) & (to > sides[1]);
        if is_beside || from == to || face.sun_side.is_some_and(|side| side != sun_side) {
            return;
        }
        let length = rays.throw(top - self.lowest);
        let foot = Rect::new([a.x.min(b.x), a.y.min(b.y)], [a.x.max(b.x), a.y.max(b.y)]);
        let area = foot.union(shifted(foot, along * length)).padded(self.tolerance);
        if !area.overlaps(self.area) {
            return;
        }
        // A point lies `normal · point − offset` behind the face, along the light.
        let normal = (a - b).left() / (to - from);
        let (offset, slack) = (normal.dot(a), self.tolerance * normal.length());
        let (right, left, least) =
            (from.min(to), from.max(to), if face.is_solid { -slack } else { slack });
        let strips = [
            Strip::new(along.left(), right - self.tolerance, left + self.tolerance),
            Strip::new(normal, offset - slack, offset + length + slack),
        ];
        for row in self.rows.between(area.min.y, area.max.y) {
            let [first, second] = strips.each_ref().map(|strip| strip.across(row));
            let (start, end) = (first[0].max(second[0]), first[1].min(second[1]));
            if start > self.area.max.x || end < self.area.min.x {
                continue;
            }
            let run = self.rows.few(row, start, end);
            let places = self.rows.xs[run.clone()].iter().zip(&self.rows.ys[run.clone()]);
            let points = places.zip(&self.heights[run.clone()]);
            for (is_shaded, ((&x, &y), &height)) in is_shaded[run].iter_mut().zip(points) {
                let point = Point::new(x, y);
                let (aside, behind) = (along.cross(point), normal.dot(point) - offset);
                *is_shaded |= (right <= aside)
                    & (aside <= left)
                    & (behind >= least)
                    & (behind + slack >= (base - height) * rays.stretch)
                    & (behind < rays.throw(top - height))
                    & (height < top);
            }
        }
    }

    fn cast_underside(&self, block: &Block, rays: &Rays, is_shaded: &mut [bool]) {
        let area = shifted(block.area, -self.middle);
        let area = area.union(shifted(area, rays.along * rays.throw(block.base - self.lowest)));
        for index in self.rows.near(area).flatten() {
            let length = (block.base - self.heights[index]) * rays.stretch;
            is_shaded[index] |= (0.0..=rays.max_length).contains(&length)
                && length > 0.0
                && block.holds(self.rows.point(index) - rays.along * length + self.middle);
        }
    }
}

/// Lifts a sensor onto a solid, or finds it on its side or within it. Solids come from the lowest up.
fn settle(sensor: Sensor, block: &Block, tolerance: f64, found: &mut Sunshine) {
    if !(block.base..=block.top).contains(&found.height) || found.surface == Surface::Indoors {
        return;
    }
    found.surface = if block.is_on_side(sensor.position, tolerance) {
        if found.height == block.top || sensor.height.is_none() { return } else { Surface::Facade }
    } else if !block.holds(sensor.position) {
        return;
    } else if found.height == block.top || sensor.height.is_none() && block.top.is_finite() {
        found.height = block.top;
        Surface::Roof
    } else {
        Surface::Indoors
    };
    found.occluder = Some(block.id);
}

fn shifted(area: Rect, by: Point) -> Rect {
    Rect::new(area.min + by, area.max + by)
}

/// The points between two parallel lines: at `y`, those whose x is in `xs + slope × y`.
struct Strip {
    xs: [f64; 2],
    slope: f64,
}

impl Strip {
    /// Where `normal · point` is from `least` to `most`.
    #[inline]
    fn new(normal: Point, least: f64, most: f64) -> Self {
        // So nearly level, it hardly limits x, and rounding would.
        if normal.x.abs() <= 1e-4 * normal.y.abs() {
            return Self { xs: [f64::NEG_INFINITY, f64::INFINITY], slope: 0.0 };
        }
        let [a, b] = [least / normal.x, most / normal.x];
        Self { xs: [a.min(b), a.max(b)], slope: -normal.y / normal.x }
    }

    #[inline]
    fn across(&self, row: &Row) -> [f64; 2] {
        let (a, b) = (self.slope * row.low, self.slope * row.high);
        [self.xs[0] + a.min(b), self.xs[1] + a.max(b)]
    }
}
