//! Adds a [`LightMesh`] to a band.

use std::ops::Range;

use fearless_simd::{f32x16, prelude::*};
use fearless_simd_macros::simd;
use lightmesh::{Color, IntoPoint, LightData, LightMesh, Patch, Point, Texture, Transform};

use crate::edges::{Edges, Figure, RESIDUE};
use crate::lanes::{Column, NO_COLUMNS, Ramp, Rows, meeting_band, union};
use crate::masks::Masks;
use crate::reader::Reader;
use crate::screen::Screen;
use crate::shine::Shine;
use crate::tabletop::Tally;

/// The lights of a mesh, in pixels.
#[derive(Debug, Default)]
pub(crate) struct Lights {
    edges: Edges,
    /// Apart from the rest, because every band reads them all.
    rows: Vec<Rows>,
    lights: Vec<PlacedLight>,
    patches: Vec<PlacedPatch>,
    patch_rows: Vec<Rows>,
    masks: Masks,
    pub has_haze: bool,
    pub has_tallies: bool,
}

#[derive(Debug)]
struct PlacedLight {
    data: LightData,
    /// The offset from it along and across its axis, as shares of its range.
    local: [Ramp; 2],
    cookie: Option<Texture>,
    fans: Figure,
    patches: Range<usize>,
}

#[derive(Debug)]
struct PlacedPatch {
    figure: Figure,
    ratio: [Ramp; 2],
    cubic: [f32; 4],
    /// The place across the band, and the overlap; see [`Patch::fade`].
    fade: Option<(Ramp, f32)>,
}

/// The planes that lights are drawn with and into. `normals` is empty for flat ground, and the last two if
/// no light needs them.
pub(crate) struct Targets<'a> {
    pub normals: &'a [[Column; 3]],
    pub light: &'a mut [[Column; 3]],
    pub haze: &'a mut [[Column; 3]],
    pub tallies: &'a mut [Tally],
}

/// Planes of a band that are all zero between uses.
#[derive(Debug, Default)]
pub(crate) struct Shares {
    /// See [`Edges::accumulate`].
    pub changes: Vec<Column>,
    /// What has been summed so far.
    pub sums: Vec<Column>,
    /// The share of a lamp that sprites stop.
    pub mask: Vec<Column>,
}

impl Lights {
    pub fn place(&mut self, mesh: &LightMesh, screen: &Screen) {
        self.edges.reset(screen.size);
        self.rows.clear();
        self.lights.clear();
        self.patches.clear();
        self.patch_rows.clear();
        self.masks.place(mesh, screen);
        self.has_haze = mesh.lights.iter().any(|light| light.haze > 0.0);
        self.has_tallies = mesh.lights.iter().any(is_tallied);
        let (to_pixels, from_pixels) = screen.maps(mesh.origin);
        for (data, [outlines, patches]) in mesh.lights.iter().zip(&mesh.parts) {
            let mut fans = self.edges.figure();
            for outline in &mesh.outlines[outlines.start as usize..outlines.end as usize] {
                let ring = &mesh.vertices[outline.start as usize..outline.end as usize];
                self.edges.add_ring(
                    &mut fans,
                    ring.iter().map(|it| to_pixels.apply(it.position)),
                    screen.winding(),
                );
            }
            let first = self.patches.len();
            let patches = &mesh.patches[patches.start as usize..patches.end as usize];
            for run in patches.chunk_by(continues) {
                self.place_patches(run, screen, &to_pixels, &from_pixels);
            }
            let [x, y] = data.axis.map(|part| f64::from(part) / f64::from(data.range));
            let from_light = from_pixels.translated(data.position.map(|part| -part));
            let across = 2.0 * f64::from(data.range) / screen.pixel;
            self.rows.push(self.patch_rows[first..].iter().copied().fold(fans.rows, Rows::union));
            self.lights.push(PlacedLight {
                data: *data,
                local: [Point::new(x, y), Point::new(-y, x)]
                    .map(|axis| Ramp::new(&from_light, axis, 0.0)),
                cookie: (data.cookie >= 0.0)
                    .then(|| mesh.cookies[data.cookie as usize].reduced([across; 2]).clone()),
                fans,
                patches: first..self.patches.len(),
            });
        }
    }

    /// Places a run of patches that [continue](continues) each other, as one polygon.
    fn place_patches(
        &mut self,
        run: &[Patch],
        screen: &Screen,
        to_pixels: &Transform,
        from_pixels: &Transform,
    ) {
        let (patch, mut figure) = (&run[0], self.edges.figure());
        let far = run.iter().flat_map(|patch| [patch.corners[1], patch.corners[2]]);
        let ring = far.chain([patch.corners[3], patch.corners[0]]).map(|it| to_pixels.apply(it));
        self.edges.add_ring(&mut figure, ring, screen.winding());
        let from_corner = from_pixels.translated(patch.corners[0].map(|part| -part));
        let ramp = |[x, y, constant]: [f32; 3]| {
            Ramp::new(&from_corner, Point::new(x.into(), y.into()), constant.into())
        };
        self.patch_rows.push(figure.rows);
        self.patches.push(PlacedPatch {
            figure,
            ratio: [patch.numerator, patch.denominator].map(ramp),
            cubic: patch.cubic,
            fade: patch
                .fades()
                .then(|| (ramp([patch.fade[0], patch.fade[1], patch.fade[2]]), patch.fade[3])),
        });
    }

    /// Adds the lights to the band that starts at `top`, and returns the columns that have changed.
    #[simd]
    pub fn draw<S: Simd>(
        &self,
        simd: S,
        screen: &Screen,
        top: f32,
        shares: &mut Shares,
        Targets { normals, light: target, haze, tallies }: Targets,
    ) -> Range<usize> {
        let mut changed = NO_COLUMNS;
        for (rows, light) in self.rows.iter().zip(&self.lights) {
            if !rows.meet_band(top) {
                continue;
            }
            let mut patched = NO_COLUMNS;
            for first in light.patches.clone().step_by(64) {
                let rows = &self.patch_rows[first..light.patches.end.min(first + 64)];
                for index in meeting_band(rows.iter().copied(), top).map(|index| first + index) {
                    let patch = &self.patches[index];
                    let columns = match patch.fade {
                        None => self.add_patch::<S, false>(simd, patch, top, shares),
                        Some(_) => self.add_patch::<S, true>(simd, patch, top, shares),
                    };
                    patched = union(&patched, &columns);
                }
            }
            let columns = union(
                &patched,
                &self.edges.accumulate(simd, &light.fans, top, &mut shares.changes),
            );
            if columns.is_empty() {
                continue;
            }
            changed = union(&changed, &columns);
            let (shine, has_sums) = (Shine::new(&light.data, screen), !patched.is_empty());
            let local = [
                light.local[0].column(simd, columns.start, top),
                light.local[1].column(simd, columns.start, top),
            ];
            let normals = normals.get(columns.clone()).unwrap_or_default();
            let masked = match (light.data.mask as usize).checked_sub(1) {
                Some(run) => self.masks.draw(simd, (run, top), &columns, &mut shares.mask),
                None => NO_COLUMNS,
            };
            let is_rich = shine.is_spot()
                || light.cookie.is_some()
                || !normals.is_empty()
                || !masked.is_empty()
                || light.data.haze > 0.0
                || is_tallied(&light.data);
            let sweep = Sweep {
                mask: if masked.is_empty() { &mut [] } else { &mut shares.mask[columns.clone()] },
                haze: (
                    haze.get_mut(columns.clone())
                        .filter(|_| light.data.haze > 0.0)
                        .unwrap_or_default(),
                    light.data.haze,
                ),
                tallies: is_tallied(&light.data)
                    .then(|| (&mut tallies[columns.clone()], &light.data)),
                changes: &mut shares.changes[columns.clone()],
                sums: &mut shares.sums[columns.clone()],
                target: &mut target[columns],
                normals,
                cookie: light
                    .cookie
                    .as_ref()
                    .map(|cookie| (cookie, Ramp::upright_step(&light.local))),
            };
            match (is_rich, has_sums) {
                (true, _) => sweep.run::<S, true, true>(simd, &shine, local),
                (false, true) => sweep.run::<S, false, true>(simd, &shine, local),
                (false, false) => sweep.run::<S, false, false>(simd, &shine, local),
            }
        }
        changed
    }

    #[inline(always)]
    fn add_patch<S: Simd, const FADES: bool>(
        &self,
        simd: S,
        patch: &PlacedPatch,
        top: f32,
        shares: &mut Shares,
    ) -> Range<usize> {
        let columns = self.edges.accumulate(simd, &patch.figure, top, &mut shares.changes);
        if columns.is_empty() {
            return columns;
        }
        let (mut above, above_step) = patch.ratio[0].column(simd, columns.start, top);
        let (mut below, below_step) = patch.ratio[1].column(simd, columns.start, top);
        let (band, overlap) = patch.fade.filter(|_| FADES).unwrap_or_default();
        let (mut across, across_step) = band.column(simd, columns.start, top);
        let ([a, b, c, d], mut coverage) = (patch.cubic, f32x16::splat(simd, 0.0));
        for (change, sum) in
            shares.changes[columns.clone()].iter_mut().zip(&mut shares.sums[columns.clone()])
        {
            coverage += change.take(simd);
            let ratio = (above.max(0.0) / below.max(1e-20)).min(1.0);
            let mut weight = ratio.mul_add(d, c).mul_add(ratio, b).mul_add(ratio, a);
            if FADES {
                weight = faded(weight, across, overlap);
                across += across_step;
            }
            sum.store(weight.mul_add(coverage, sum.load(simd)));
            (above, below) = (above + above_step, below + below_step);
        }
        columns
    }
}

#[inline]
fn is_tallied(light: &LightData) -> bool {
    light.has_rings() || light.is_darkness()
}

/// The last step of [`Patch::weight`].
#[inline(always)]
fn faded<S: Simd>(weight: f32x16<S>, across: f32x16<S>, overlap: f32) -> f32x16<S> {
    let (share, t) = (weight.abs(), across.max(-1.0).min(1.0));
    let kept = (t * t).mul_add(-0.06, -0.07).mul_add(t * t, 0.63).mul_add(t, 0.5);
    let extreme = if overlap > 0.0 { share.min(kept) } else { (share + kept - 1.0).max(0.0) };
    (extreme - share * kept).mul_add(overlap.abs(), share * kept).copysign(weight)
}

/// Whether two patches are neighbouring triangles of one penumbra.
fn continues(a: &Patch, b: &Patch) -> bool {
    (a.cubic, a.numerator, a.denominator, a.fade) == (b.cubic, b.numerator, b.denominator, b.fade)
        && [a.corners[3], b.corners[0], b.corners[3]] == [a.corners[0]; 3]
        && {
            let [end, start] =
                [a.corners[2], b.corners[1]].map(|it| it.into_point() - a.corners[0].into_point());
            end.cross(start).abs() <= 1e-5 * end.dot(start)
        }
}

/// The columns of a band that one light reaches.
struct Sweep<'a> {
    mask: &'a mut [Column],
    /// With the light's share of it.
    haze: (&'a mut [[Column; 3]], f32),
    /// In place of the target, for a tabletop's light.
    tallies: Option<(&'a mut [Tally], &'a LightData)>,
    changes: &'a mut [Column],
    sums: &'a mut [Column],
    target: &'a mut [[Column; 3]],
    normals: &'a [[Column; 3]],
    /// With the light's [step](Ramp::upright_step), if it is upright.
    cookie: Option<(&'a Texture, Option<f64>)>,
}

impl Sweep<'_> {
    /// `IS_RICH` allows a cone, a cookie, normals, a mask, haze and tallies; `HAS_SUMS` allows patches.
    #[inline(always)]
    fn run<S: Simd, const IS_RICH: bool, const HAS_SUMS: bool>(
        mut self,
        simd: S,
        shine: &Shine,
        [(first_x, x_step), (first_y, y_step)]: [(f32x16<S>, f32); 2],
    ) {
        let zero = f32x16::splat(simd, 0.0);
        let (mut coverage, mut count) = (zero, zero);
        let mut cookie = None;
        if let Some((image, step)) = self.cookie.filter(|_| IS_RICH) {
            cookie = Some(Reader::<S, true>::new(image, step.map(|step| step / 2.0), false));
        }
        let columns = self.changes.iter_mut().zip(self.sums).zip(self.target);
        for (index, ((change, sum), target)) in columns.enumerate() {
            let (x, y) = (count.mul_add(x_step, first_x), count.mul_add(y_step, first_y));
            count += 1.0;
            coverage += change.take(simd);
            let share = if HAS_SUMS { (coverage + sum.take(simd)).min(1.0) } else { coverage };
            let is_lit = share.simd_gt(RESIDUE);
            let squared = x.mul_add(x, y * y);
            let mut share = is_lit.select(share, zero);
            if let Some(mask) = self.mask.get_mut(index).filter(|_| IS_RICH) {
                share *= 1.0 - mask.take(simd);
            }
            let mut strength = shine.falloff(squared) * share;
            if IS_RICH && !strength.simd_gt(0.0).any_true() {
                continue;
            }
            let [r, g, b] = shine.color;
            let (mut color, mut target) = ([zero + r, zero + g, zero + b], target);
            if IS_RICH {
                if shine.is_spot() {
                    let cone = shine.cone(x, squared);
                    (strength, share) = (strength * cone, share * cone);
                }
                if let Some(cookie) = &mut cookie {
                    let [r, g, b, _] = cookie.read(simd, shine.cookie_uv([x, y]));
                    color = [color[0] * r, color[1] * g, color[2] * b];
                }
                if let Some((tallies, light)) = &mut self.tallies {
                    let Tally { ringed, counts, darkness } = &mut tallies[index];
                    if light.is_darkness() {
                        let [r, g, b] = Color::LUMINANCE;
                        darkness
                            .add(simd, strength * (color[0] * -r - color[1] * g - color[2] * b));
                        continue;
                    }
                    for (count, within) in counts.iter_mut().zip(shine.rings(squared)) {
                        count.add(simd, within * share * light.count());
                    }
                    target = ringed;
                }
                if let Some(planes) = self.haze.0.get_mut(index) {
                    for k in 0..3 {
                        planes[k].add(simd, strength * self.haze.1 * color[k]);
                    }
                }
                if let Some(normals) = self.normals.get(index) {
                    strength *= shine.relief(simd, normals, [x, y], squared);
                }
            }
            for (plane, color) in target.iter_mut().zip(color) {
                plane.store(strength.mul_add(color, plane.load(simd)));
            }
        }
    }
}
