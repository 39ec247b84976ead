//! The shade at a point, read from the very triangles that are drawn.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::cards::Figure;
use super::extrusion::Extruder;
use super::field::Field;
use super::finder::Item;
use super::meshes::{OutlineVertex, QUAD, SilhouetteVertex, SunMesh, clamp_uv};
use super::prisms::Prism;
use crate::base::{Color, IntoPoint, MAX_COORDINATE, Point};

/// What keeps sunlight from a point.
#[derive(Clone, Copy)]
pub(super) struct Shade {
    /// The share that is stopped, and what glass does to the rest.
    stopped: f32,
    tint: Color,
}

impl Shade {
    fn plain(stopped: f32) -> Self {
        Self { stopped, tint: Color::WHITE }
    }

    #[inline]
    pub fn passed(self) -> Color {
        self.tint * (1.0 - self.stopped)
    }

    #[inline]
    pub fn total(self) -> f32 {
        if self.tint == Color::WHITE { self.stopped } else { 1.0 - self.passed().luminance() }
    }
}

impl Field {
    /// See [`SunShadows::shade`](super::SunShadows::shade).
    pub fn shade(&self, point: Point) -> Shade {
        if !(self.finder.has_tops && self.sun.is_some()) {
            return self.ground_shade(point, |_| true);
        }
        let (mut shade, mut roof) = (0.0_f32, None::<&Prism>);
        let mut sprites = SmallVec::<[_; 16]>::new();
        self.for_each_over(point, |item| {
            if shade < 1.0 {
                shade = shade.max(self.cast_by(item, point, 0.0));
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
        let ground = || Shade { stopped: shade, tint: self.tint_at(point, 0.0, |_| true) };
        let below = roof.map_or_else(ground, |roof| Shade::plain(self.roof_shade(roof)));
        let cover = |Shade { stopped, tint }, ((_, index), alpha): (_, f32)| {
            let shade = self.figure_shade(index);
            let stopped = stopped + (shade - stopped) * alpha;
            // The share of the sunlight that is the sprite's own, and so untinted.
            let own = (alpha * (1.0 - shade) / (1.0 - stopped).max(1e-6)).min(1.0);
            Shade {
                stopped,
                tint: if tint == Color::WHITE {
                    tint
                } else {
                    tint * (1.0 - own) + Color::grey(own)
                },
            }
        };
        sprites.into_iter().filter(|it| it.1 > 0.0).fold(below, cover)
    }

    /// The shade on the ground from all that `counts`.
    #[inline]
    pub fn ground_shade(&self, point: Point, counts: impl Fn(Item) -> bool) -> Shade {
        self.shade_from_above(point, 0.0, counts)
    }

    /// The ray that strikes a place at this height would go on to the ground.
    pub fn shade_at_height(
        &self,
        point: Point,
        height: f64,
        counts: impl Fn(Item) -> bool,
    ) -> Shade {
        let mut is_inside = false;
        if height > 0.0 && self.sun.is_some() {
            self.for_each_over(point, |item| {
                let Item::Prism(index) = item else { return true };
                let prism = &self.prisms.all[index as usize];
                let heights = prism.base..self.throw.height(prism.base, prism.height);
                is_inside = heights.contains(&height)
                    && prism.tint.is_none()
                    && counts(item)
                    && self.stands_on(prism, point);
                !is_inside
            });
        }
        let landing = point + self.throw.direction.into_point() * self.throw.reach(height);
        if is_inside { Shade::plain(1.0) } else { self.shade_from_above(landing, height, counts) }
    }

    /// The shade on the ground from what lies above this height.
    #[inline]
    fn shade_from_above(&self, point: Point, height: f64, counts: impl Fn(Item) -> bool) -> Shade {
        if self.sun.is_none() {
            return Shade::plain(1.0);
        }
        let mut stopped = 0.0_f32;
        self.for_each_over(point, |item| {
            if counts(item) {
                stopped = stopped.max(self.cast_by(item, point, height));
            }
            stopped < 1.0
        });
        Shade { stopped, tint: self.tint_at(point, height, counts) }
    }

    /// What the glass above this height does to the light that falls on a point of the ground.
    #[inline]
    fn tint_at(&self, point: Point, height: f64, counts: impl Fn(Item) -> bool) -> Color {
        if !self.finder.has_glass {
            return Color::WHITE;
        }
        // Off every edge, a point is in just one triangle of each shadow.
        let point =
            point + Point::new(1.0, std::f64::consts::E) * (1e-12 * (1.0 + point.magnitude()));
        let mut panes = SmallVec::<[u32; 8]>::new();
        self.for_each_over(point, |item| {
            if let Item::Prism(index) = item
                && self.prisms.all[index as usize].tint.is_some()
                && counts(item)
            {
                panes.push(index);
            }
            true
        });
        panes.sort_unstable();
        panes.dedup();
        let mut passed = Color::WHITE;
        for prism in panes.into_iter().map(|index| &self.prisms.all[index as usize]) {
            self.for_each_hit(prism, (point, height), |_, distance| {
                passed = passed * self.shading.tint(prism.tint.unwrap_or(Color::WHITE), distance);
                true
            });
        }
        passed
    }

    pub fn figure_shade(&self, index: u32) -> f32 {
        let root = self.figures[index as usize].shaded_at;
        let is_another = |item| !matches!(item, Item::Figure(other) if other == index);
        root.map_or(0.0, |root| self.ground_shade(root, is_another).total())
    }

    pub fn roof_shade(&self, roof: &Prism) -> f32 {
        let height = self.throw.height(roof.base, roof.height);
        let middle = self.prisms.owner(roof.owner).middle;
        let counts = |item| matches!(item, Item::Prism(_)) && height.is_finite();
        self.shade_at_height(middle, height.min(MAX_COORDINATE), counts).total()
    }

    fn stands_on(&self, prism: &Prism, point: Point) -> bool {
        let (corners, fill) = (self.prisms.corners(prism), self.prisms.fill(prism));
        hits(corners, fill, point, |corner| corner.position).next().is_some()
    }

    #[inline]
    fn cast_by(&self, item: Item, point: Point, height: f64) -> f32 {
        let shading = &self.shading;
        match item {
            Item::Prism(index) => {
                let (prism, mut shade) = (&self.prisms.all[index as usize], 0.0_f32);
                if prism.tint.is_none() {
                    self.for_each_hit(prism, (point, height), |edge, distance| {
                        shade = shade.max(shading.outline_shade(edge, distance));
                        shade < 1.0
                    });
                }
                shade
            }
            Item::Figure(index) => {
                let figure = &self.figures[index as usize];
                let hit = |card| hits(card, &QUAD, point, |vertex| shading.place(vertex)).next();
                let shades = figure
                    .cards()
                    .iter()
                    .filter_map(|card| hit(&card[..]))
                    .filter(|hit| height == 0.0 || f64::from(hit.blend(|it| it.height)) >= height)
                    .map(|hit| {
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

    /// Visits each triangle of a prism's shadow that holds a point, and is cast from above this height,
    /// until `visit` returns false. It gives the edge there, and the distance from that height.
    #[inline]
    fn for_each_hit(
        &self,
        prism: &Prism,
        (point, height): (Point, f64),
        mut visit: impl FnMut(f32, f32) -> bool,
    ) {
        let is_lower = height > 0.0 && self.throw.height(prism.base, prism.height) <= height;
        if is_lower || (prism.fill.is_empty() && self.passes_by(prism, point)) {
            return;
        }
        thread_local!(static MESH: RefCell<SunMesh<OutlineVertex>> = RefCell::default());
        MESH.with_borrow_mut(|mesh| {
            let mut extruder = Extruder::new(mesh, self);
            extruder.add(prism);
            let ((vertices, triangles), least) =
                (extruder.so_far(), self.throw.reach(height) as f32);
            let hits = hits(vertices, triangles, point, |vertex| vertex.position);
            let values =
                hits.map(|hit| (hit.blend(|it| it.edge), hit.blend(|it| it.distance) - least));
            values
                .filter(|it| height == 0.0 || it.1 >= 0.0)
                .all(|(edge, distance)| visit(edge, distance));
        });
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
