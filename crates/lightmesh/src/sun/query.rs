//! The shade at a point, read from the very triangles that are drawn.

use std::ops::Range;

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::bins::{Bins, Layer, Patch};
use super::casters::Roof;
use super::{SilhouetteVertex, Sun, SunMesh, SunMeshes, SunShadows, clamp_uv};
use crate::{BadValue, Color, Error, Image, IntoPoint, Point, Scene};

/// The most indices in a patch, so that one huge caster is not searched whole.
const PATCH: u32 = 3 * 12;

impl SunShadows {
    /// The share of sunlight that the picture lacks at `point`, from 0 in the open to 1 in full
    /// shadow or with no sun. On a sprite or a roof it is the shade of that.
    pub fn shade(&self, point: impl IntoPoint) -> f32 {
        if !self.is_day {
            return 1.0;
        }
        let (SunMeshes { roofs, sprites, origin, .. }, mut shade) = (&self.meshes, 0.0_f32);
        let point = point.into_point() - *origin;
        for patch in self.bins().over(point) {
            match patch.layer {
                Layer::Outlines | Layer::Silhouettes if shade >= 1.0 => {}
                Layer::Outlines | Layer::Silhouettes => {
                    shade = shade.max(self.cast_by(patch, point))
                }
                Layer::Roofs => {
                    let mut hits = hits(roofs, patch, point, |vertex| vertex.position);
                    shade = hits.next().map_or(shade, |hit| hit.corners[0].shade);
                }
                Layer::Sprites => {
                    if let Some(hit) = hits(sprites, patch, point, |vertex| vertex.position).next()
                    {
                        let uv = [0, 1].map(|axis| hit.blend(|vertex| vertex.uv[axis]));
                        let alpha =
                            image(sprites, patch).alpha(clamp_uv(uv, hit.corners[0].uv_bounds));
                        shade += (hit.corners[0].shade - shade) * alpha;
                    }
                }
            }
        }
        shade
    }

    /// As [`Self::shade`], but on the ground, whatever sprite or roof is drawn over it.
    pub fn ground_shade(&self, point: impl IntoPoint) -> f32 {
        if self.is_day { self.cast_on(point.into_point() - self.meshes.origin, None) } else { 1.0 }
    }

    /// Whether the [shade](Self::shade) is at least a half.
    pub fn in_shade(&self, point: impl IntoPoint) -> bool {
        self.shade(point) >= 0.5
    }

    /// The sun's share of the light at `point`.
    pub fn sunlight(&self, point: impl IntoPoint) -> Color {
        self.meshes.shading.light * (1.0 - self.shade(point))
    }

    /// The shade on the ground from all but one sprite.
    pub(super) fn cast_on(&self, point: Point, but: Option<u32>) -> f32 {
        let mut shade = 0.0_f32;
        for patch in self.bins().over(point) {
            if patch.layer != Layer::Silhouettes || Some(patch.owner) != but {
                shade = shade.max(self.cast_by(patch, point));
            }
            if shade >= 1.0 {
                break;
            }
        }
        shade
    }

    /// The ray that strikes the roof would go on to the ground. What it passes before the roof
    /// casts there from at least as far away as the roof does.
    pub(super) fn roof_shade(&self, roof: &Roof) -> f32 {
        let (casters, throw, SunMeshes { outlines, shading, .. }) =
            (&self.casters.casters, &self.throw, &self.meshes);
        let (height, [_, length]) =
            (throw.height(&casters[roof.caster]), throw.lengths(&casters[roof.caster]));
        let ground = roof.middle + throw.direction.into_point() * f64::from(length);
        let is_higher = |patch: &&Patch| {
            patch.layer == Layer::Outlines && throw.height(&casters[patch.owner as usize]) > height
        };
        let mut around = self.bins().over(roof.middle).filter(is_higher);
        let is_under_foot = |patch| {
            hits(outlines, patch, roof.middle, |v| v.position)
                .any(|hit| hit.corners.iter().all(|v| v.distance == 0.0 && v.edge == 0.0))
        };
        if around.any(is_under_foot) {
            return 1.0;
        }
        let patches = self.bins().over(ground).filter(is_higher);
        let hits = patches.flat_map(|patch| hits(outlines, patch, ground, |v| v.position));
        hits.map(|hit| (hit.blend(|v| v.edge), hit.blend(|v| v.distance) - length))
            .filter(|&(_, distance)| distance >= 0.0)
            .fold(0.0, |most, (edge, distance)| shading.outline_shade(edge, distance).max(most))
    }

    #[inline]
    fn cast_by(&self, patch: &Patch, point: Point) -> f32 {
        let SunMeshes { outlines, silhouettes, shading, .. } = &self.meshes;
        match patch.layer {
            Layer::Outlines => hits(outlines, patch, point, |vertex| vertex.position)
                .map(|hit| shading.outline_shade(hit.blend(|v| v.edge), hit.blend(|v| v.distance)))
                .fold(0.0, f32::max),
            Layer::Silhouettes => {
                hits(silhouettes, patch, point, |v| shading.place(v)).next().map_or(0.0, |hit| {
                    let at = SilhouetteVertex {
                        uv: [0, 1].map(|axis| hit.blend(|vertex| vertex.uv[axis])),
                        mask_uv: [0, 1].map(|axis| hit.blend(|vertex| vertex.mask_uv[axis])),
                        ..hit.corners[0]
                    };
                    shading.silhouette_shade(image(silhouettes, patch), &at, point.into())
                })
            }
            Layer::Roofs | Layer::Sprites => 0.0,
        }
    }

    #[inline]
    fn bins(&self) -> &Bins {
        self.bins.get(|bins| {
            let SunMeshes { outlines, silhouettes, roofs, sprites, shading, .. } = &self.meshes;
            bins.begin(shading.direction);
            let casters = (0..self.casters.casters.len() as u32).cycle();
            let runs = casters.zip(self.outline_ends.iter().copied());
            add_runs(bins, Layer::Outlines, outlines, runs, |vertex| vertex.position);
            let runs = self.silhouette_owners.iter().copied().zip((6..).step_by(6));
            add_runs(bins, Layer::Silhouettes, silhouettes, runs, |vertex| shading.place(vertex));
            let runs = self.casters.roofs.iter().scan(0, |end, roof| {
                *end += self.casters.casters[roof.caster].fill.len() as u32;
                Some((roof.caster as u32, *end))
            });
            add_runs(bins, Layer::Roofs, roofs, runs, |vertex| vertex.position);
            let runs = self.sprite_order.iter().copied().zip((6..).step_by(6));
            add_runs(bins, Layer::Sprites, sprites, runs, |vertex| vertex.position);
            bins.finish();
        })
    }
}

impl Scene {
    /// How long each point lies in shade, given suns and how long each shines. Suns below the
    /// horizon count for nothing, and a soft or faded shadow counts in part.
    ///
    /// With the `threads` feature it uses all cores; the result does not depend on their number.
    ///
    /// # Errors
    /// A point, a sun or a duration has a bad number.
    pub fn shade_hours<P: IntoPoint + Sync>(
        &self,
        points: &[P],
        suns: impl IntoIterator<Item = (Sun, f64)>,
    ) -> Result<Vec<f64>, Error> {
        if let Some(index) = points.iter().position(|point| !point.into_point().is_usable()) {
            BadValue::check_point(&format!("point {index}"), points[index].into_point())?;
        }
        let (mut shadows, mut totals) = (SunShadows::default(), vec![0.0; points.len()]);
        for (index, (sun, hours)) in suns.into_iter().enumerate() {
            let checked = sun.check().and(BadValue::check_length("the duration", hours));
            checked.map_err(|cause| Error::BadSun { index, cause })?;
            if !sun.is_up() {
                continue;
            }
            shadows.set_sun(sun)?;
            shadows.update(self);
            shadows.bins();
            #[cfg(feature = "threads")]
            let pairs = totals.par_iter_mut().zip(points).with_min_len(1024);
            #[cfg(not(feature = "threads"))]
            let pairs = totals.iter_mut().zip(points);
            pairs.for_each(|(total, point)| *total += hours * f64::from(shadows.shade(point)));
        }
        Ok(totals)
    }
}

/// Adds a mesh's runs of indices, given as their owners and ends.
fn add_runs<V>(
    bins: &mut Bins,
    layer: Layer,
    mesh: &SunMesh<V>,
    runs: impl Iterator<Item = (u32, u32)>,
    position: impl Fn(&V) -> [f32; 2],
) {
    let mut start = 0;
    for (owner, end) in runs {
        while start < end {
            let patch: Range<u32> = start..end.min(start + PATCH);
            let indices = mesh.indices[super::casters::span(&patch)].iter();
            start = patch.end;
            bins.add((layer, owner), patch, indices.map(|&i| position(&mesh.vertices[i as usize])));
        }
    }
}

fn image<'a, V>(mesh: &'a SunMesh<V>, patch: &Patch) -> &'a Image {
    let batch = mesh.batches.partition_point(|batch| batch.indices.end <= patch.indices.start);
    &mesh.batches[batch].texture
}

/// A triangle that holds a point.
struct Hit<V> {
    corners: [V; 3],
    weights: [f32; 3],
}

impl<V> Hit<V> {
    /// Exact where the corners agree.
    #[inline]
    fn blend(&self, value: impl Fn(&V) -> f32) -> f32 {
        let [a, b, c] = self.corners.each_ref().map(value);
        a + (b - a) * self.weights[1] + (c - a) * self.weights[2]
    }
}

#[inline]
fn hits<V: Copy>(
    mesh: &SunMesh<V>,
    patch: &Patch,
    point: Point,
    position: impl Fn(&V) -> [f32; 2],
) -> impl Iterator<Item = Hit<V>> {
    mesh.triangles_in(patch.indices.clone()).filter_map(move |corners| {
        let [a, b, c] = corners.each_ref().map(|corner| position(corner).into_point() - point);
        // Neighbours get exactly opposite values for their shared edge, so no point slips between.
        let [u, v, w] = [b.cross(c), c.cross(a), a.cross(b)];
        let is_inside =
            ((u >= 0.0) & (v >= 0.0) & (w >= 0.0)) ^ ((u <= 0.0) & (v <= 0.0) & (w <= 0.0));
        is_inside
            .then(|| Hit { corners, weights: [u, v, w].map(|part| (part / (u + v + w)) as f32) })
    })
}
