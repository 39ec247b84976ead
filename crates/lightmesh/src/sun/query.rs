//! The shade at a point, read from the very triangles that are drawn.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::cards::Figure;
use super::extrusion::Extruder;
use super::field::Field;
use super::finder::Item;
use super::meshes::{OutlineVertex, QUAD, SilhouetteVertex, SunMesh, clamp_uv};
use super::prisms::Prism;
use crate::base::{IntoPoint, Point};

impl Field {
    /// See [`SunShadows::shade`](super::SunShadows::shade).
    pub fn shade(&self, point: Point) -> f32 {
        if !(self.finder.has_tops && self.sun.is_some()) {
            return self.ground_shade(point, |_| true);
        }
        let (mut shade, mut roof) = (0.0_f32, None::<&Prism>);
        let mut sprites = SmallVec::<[_; 16]>::new();
        self.for_each_over(point, |item| {
            if shade < 1.0 {
                shade = shade.max(self.cast_by(item, point));
            }
            match item {
                Item::Prism(index) => {
                    let prism = &self.prisms.all[index as usize];
                    let is_later = roof.is_none_or(|roof| roof.owner < prism.owner);
                    if prism.is_roof && is_later && self.stands_on(prism, point) {
                        roof = Some(prism);
                    }
                }
                Item::Figure(index) => {
                    let Figure { quad, texture, depth, .. } = &self.figures[index as usize];
                    if let Some(hit) = hits(quad, &QUAD, point, |it| it.position).next() {
                        let uv = [0, 1].map(|axis| hit.blend(|vertex| vertex.uv[axis]));
                        let alpha = texture.alpha(clamp_uv(uv, quad[0].uv_bounds));
                        sprites.push(((*depth, index), alpha));
                    }
                }
            }
            true
        });
        sprites.sort_unstable_by(|a, b| Figure::compare(a.0, b.0));
        sprites.dedup();
        let below = roof.map_or(shade, |roof| self.roof_shade(roof));
        let cover = |shade, ((_, index), alpha)| shade + (self.figure_shade(index) - shade) * alpha;
        sprites.into_iter().filter(|it| it.1 > 0.0).fold(below, cover)
    }

    /// The shade on the ground from all that `counts`.
    #[inline]
    pub fn ground_shade(&self, point: Point, counts: impl Fn(Item) -> bool) -> f32 {
        if self.sun.is_none() {
            return 1.0;
        }
        let mut shade = 0.0_f32;
        self.for_each_over(point, |item| {
            if counts(item) {
                shade = shade.max(self.cast_by(item, point));
            }
            shade < 1.0
        });
        shade
    }

    pub fn figure_shade(&self, index: u32) -> f32 {
        let root = self.figures[index as usize].shaded_at;
        let is_another = |item| !matches!(item, Item::Figure(other) if other == index);
        root.map_or(0.0, |root| self.ground_shade(root, is_another))
    }

    /// The ray that strikes the roof would go on to the ground. What it passes before the roof
    /// casts there from at least as far away as the roof does.
    pub fn roof_shade(&self, roof: &Prism) -> f32 {
        let height = |prism: &Prism| self.throw.height(prism.base, prism.height);
        let (middle, [_, length]) =
            (self.prisms.owner(roof.owner).middle, self.throw.lengths(roof));
        let darkest = |point: Point, shade_of: &dyn Fn(Containing<OutlineVertex>) -> f32| {
            let mut shade = 0.0_f32;
            self.for_each_over(point, |item| {
                if let Item::Prism(index) = item
                    && let prism = &self.prisms.all[index as usize]
                    && height(prism) > height(roof)
                {
                    shade = shade.max(self.darkest_of(prism, point, shade_of));
                }
                shade < 1.0
            });
            shade
        };
        let is_foot = |vertex: &OutlineVertex| vertex.distance == 0.0 && vertex.edge == 0.0;
        if darkest(middle, &|hit| hit.corners.iter().all(is_foot).into()) > 0.0 {
            return 1.0;
        }
        darkest(middle + self.throw.direction.into_point() * f64::from(length), &|hit| {
            let (edge, distance) = (hit.blend(|v| v.edge), hit.blend(|v| v.distance) - length);
            if distance >= 0.0 { self.shading.outline_shade(edge, distance) } else { 0.0 }
        })
    }

    fn stands_on(&self, prism: &Prism, point: Point) -> bool {
        let (corners, fill) = (self.prisms.corners(prism), self.prisms.fill(prism));
        hits(corners, fill, point, |corner| corner.position).next().is_some()
    }

    #[inline]
    fn cast_by(&self, item: Item, point: Point) -> f32 {
        let shading = &self.shading;
        match item {
            Item::Prism(index) => self.darkest_of(&self.prisms.all[index as usize], point, |hit| {
                shading.outline_shade(hit.blend(|v| v.edge), hit.blend(|v| v.distance))
            }),
            Item::Figure(index) => {
                let figure = &self.figures[index as usize];
                let hit = |card| hits(card, &QUAD, point, |vertex| shading.place(vertex)).next();
                let shades = figure.cards().iter().filter_map(|card| hit(&card[..])).map(|hit| {
                    let at = SilhouetteVertex {
                        uv: [0, 1].map(|axis| hit.blend(|vertex| vertex.uv[axis])),
                        mask_uv: [0, 1].map(|axis| hit.blend(|vertex| vertex.mask_uv[axis])),
                        ..hit.corners[0]
                    };
                    shading.silhouette_shade(&figure.shadow_texture, &at, point.into())
                });
                shades.fold(0.0, f32::max)
            }
        }
    }

    /// Whether the point is to one side of the shadow of each edge. The box round a long slanted
    /// wall is mostly empty.
    #[inline]
    fn passes_by(&self, prism: &Prism, point: Point) -> bool {
        let length = self.throw.length(prism.base, prism.height);
        let shift = self.throw.direction.into_point() * length;
        self.prisms.corners(prism)[..prism.edges as usize].iter().all(|corner| {
            let (normal, offset) =
                (corner.normal.into_point(), point - corner.position.into_point());
            let margin = self.throw.margin(2.0 * (point.magnitude() + offset.magnitude() + length));
            (normal.dot(offset - shift * 0.5).abs() - normal.dot(shift * 0.5).abs()) > margin
        })
    }

    /// The most that `shade_of` makes of any triangle of a prism's shadow that holds `point`.
    #[inline]
    fn darkest_of(
        &self,
        prism: &Prism,
        point: Point,
        shade_of: impl Fn(Containing<OutlineVertex>) -> f32,
    ) -> f32 {
        if prism.fill.is_empty() && self.passes_by(prism, point) {
            return 0.0;
        }
        thread_local!(static MESH: RefCell<SunMesh<OutlineVertex>> = RefCell::default());
        MESH.with_borrow_mut(|mesh| {
            let mut extruder = Extruder::new(mesh, self);
            extruder.add(prism);
            let ((vertices, triangles), mut shade) = (extruder.so_far(), 0.0_f32);
            for hit in hits(vertices, triangles, point, |vertex| vertex.position) {
                shade = shade.max(shade_of(hit));
                if shade >= 1.0 {
                    break;
                }
            }
            shade
        })
    }
}

/// A triangle that holds a point.
struct Containing<V> {
    corners: [V; 3],
    weights: [f32; 3],
}

impl<V> Containing<V> {
    /// Exact where the corners agree.
    #[inline]
    fn blend(&self, value: impl Fn(&V) -> f32) -> f32 {
        let [a, b, c] = self.corners.each_ref().map(value);
        a + (b - a) * self.weights[1] + (c - a) * self.weights[2]
    }
}

#[inline]
fn hits<V: Copy>(
    vertices: &[V],
    triangles: &[[u32; 3]],
    point: Point,
    position: impl Fn(&V) -> [f32; 2],
) -> impl Iterator<Item = Containing<V>> {
    triangles.iter().filter_map(move |triangle| {
        let corners = triangle.map(|index| &vertices[index as usize]);
        let [a, b, c] = corners.map(|corner| position(corner).into_point() - point);
        // Neighbours get exactly opposite values for their shared edge, so no point slips between.
        let [u, v, w] = [b.cross(c), c.cross(a), a.cross(b)];
        let is_inside =
            ((u >= 0.0) & (v >= 0.0) & (w >= 0.0)) ^ ((u <= 0.0) & (v <= 0.0) & (w <= 0.0));
        is_inside.then(|| Containing {
            corners: corners.map(|corner| *corner),
            weights: [u, v, w].map(|part| (part / (u + v + w)) as f32),
        })
    })
}
