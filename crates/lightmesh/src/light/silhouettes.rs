//! The shadows that sprites cast from one lamp.
//!
//! A sprite is a card that turns to face the lamp or, if it is pinned, the two crossed cards that the sun
//! has. Seen from a lamp at height `h`, its point at height `z` lands `h / (h − z)` times as far away as
//! its foot, so the way back from the ground to its picture is a ratio of linear functions.

use super::settings::Light;
use crate::base::{Point, Rect, Texture, fresh_revision};
use crate::geometry::{Linear, Transform};
use crate::scene::Channels;
use crate::shadow::sectors::{SectorSets, sectors, span, turn};
use crate::sprite::{Sprite, SpriteShadow};
use crate::sun::{Blurs, SunShadows};

/// A lamp with no height of its own is taken to be this far up each sprite.
const STAND_IN_HEIGHT: f64 = 0.6;

/// The shadow of one sprite from one lamp. Where several overlap, the darkest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Silhouette {
    /// A convex quadrilateral that holds it.
    pub corners: [[f32; 2]; 4],
    /// `[a, b, c]` of `a·x + b·y + c`, with x and y measured from the first corner. The first two,
    /// over the third, are the place in its texture. It lies where the third is at least 1.
    pub projection: [[f32; 3]; 3],
    /// What the texture's alpha is multiplied by, to give the share of the light that it stops.
    pub opacity: f32,
    /// Its place in [`LightMesh::silhouette_textures`](crate::LightMesh::silhouette_textures).
    pub texture: u32,
}

/// A [`Silhouette`], measured from its lamp.
#[derive(Clone, Debug)]
pub(crate) struct Cast {
    sprite: u32,
    pub texture: Texture,
    pub corners: [Point; 4],
    projection: [Linear; 3],
    opacity: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Silhouettes {
    /// The sprites' stamp, and the lamp's position, range, height and radius.
    made_for: Option<(u64, Point, [f64; 3])>,
    pub revision: u64,
    /// From near to far.
    pub all: Vec<Cast>,
    sectors: SectorSets,
}

impl Silhouettes {
    pub fn refresh(&mut self, light: &Light, sun: &SunShadows, blurs: &mut Blurs) {
        let casts = (light.silhouettes && !light.darkness) && light.channels != Channels::NONE;
        let wanted = casts.then(|| {
            (sun.sprites_stamp(), light.position, [light.range, light.height, light.source_radius])
        });
        if std::mem::replace(&mut self.made_for, wanted) == wanted {
            return;
        }
        let had_any = !self.all.is_empty();
        self.all.clear();
        if casts {
            sun.for_each_sprite_in(light.bounds(), |index, sprite| {
                for across in bases(sprite, sprite.position - light.position, sun.y_down())
                    .into_iter()
                    .flatten()
                {
                    self.all.extend(Cast::new(light, (index, sprite, across), sun.y_down(), blurs));
                }
            });
        }
        let distance = |it: &Cast| it.corners[0].dot(it.corners[0]);
        self.all.sort_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.sprite.cmp(&b.sprite)));
        self.sectors.reset(self.all.len());
        for (index, Cast { corners: [a, .., d], projection, .. }) in self.all.iter().enumerate() {
            let is_flat = projection[2].gradient == Point::ZERO;
            self.sectors.insert(index, sectors(span([*a, *d]), f64::from(is_flat)));
        }
        if had_any || !self.all.is_empty() {
            self.revision = fresh_revision();
        }
    }

    /// The share of the light that gets past all sprites but one, to an offset from the lamp.
    #[inline]
    pub fn passed(&self, offset: Point, but: Option<u32>) -> f32 {
        if self.all.is_empty() {
            return 1.0;
        }
        let mut stopped = 0.0_f32;
        for cast in self
            .sectors
            .iter(sectors([turn(offset); 2], 0.0), self.all.len())
            .map(|it| &self.all[it])
        {
            let [u, v, w] = cast.projection.map(|form| form.at(offset));
            // Whoever stands on a root is not in its shadow.
            let is_behind = w > 1.0 + 1e-6 || cast.projection[2].gradient == Point::ZERO;
            if is_behind && u.min(v) > 0.0 && u.max(v) < w && Some(cast.sprite) != but {
                stopped = stopped
                    .max(cast.opacity * cast.texture.alpha([(u / w) as f32, (v / w) as f32]));
                if stopped >= 1.0 {
                    break;
                }
            }
        }
        1.0 - stopped
    }
}

/// For each of a sprite's cards, where one unit to the right in its picture lies on the ground.
fn bases(sprite: &Sprite, from_lamp: Point, y_down: bool) -> [Option<Point>; 2] {
    let along = from_lamp / from_lamp.length().max(f64::MIN_POSITIVE);
    let SpriteShadow::Pinned { thickness } = sprite.shadow else {
        return [Some(if y_down { along.left() } else { -along.left() }), None];
    };
    let depth = (4.0 * thickness - 3.0 * along.y.abs()).min(thickness).max(0.0);
    [Point::new(1.0, 0.0), Point::new(0.0, depth)]
        .map(|it| (it.cross(along).abs() > 1e-3).then_some(it))
}

impl Cast {
    fn new(
        light: &Light,
        (index, sprite, across): (u32, &Sprite, Point),
        y_down: bool,
        blurs: &mut Blurs,
    ) -> Option<Self> {
        let (root, [width, tall]) = (sprite.position - light.position, sprite.size);
        let place = Transform { translation: Point::ZERO, ..sprite.unit_placement(y_down) };
        let (distance, determinant) = (root.length(), place.x_axis.cross(place.y_axis));
        if distance >= light.range || determinant == 0.0 {
            return None;
        }
        let corners_of = |area: Rect| {
            area.corners().map(|it| place.apply(it - Point::new(sprite.root[0], sprite.root[1])))
        };
        // `offsets` and `divisor` lead from the ground to the picture's offset from its root.
        let (blurred, corners, offsets, divisor, opacity) = match sprite.shadow {
            SpriteShadow::None | SpriteShadow::Blob { .. } => return None,
            SpriteShadow::Drop { height } if height >= light.height => return None,
            SpriteShadow::Drop { height } => {
                let shrink = 1.0 - height / light.height;
                let blurred = blurs.of(sprite, [light.source_radius * (1.0 - shrink); 2]);
                let offsets =
                    [(Point::new(shrink, 0.0), root.x), (Point::new(0.0, shrink), root.y)];
                let offsets = offsets.map(|(gradient, at)| Linear { gradient, at_zero: -at });
                (
                    blurred,
                    corners_of(blurred.area).map(|it| (root + it) / shrink),
                    offsets,
                    Linear::constant(1.0),
                    1.0,
                )
            }
            SpriteShadow::Turned | SpriteShadow::RoundFoot | SpriteShadow::Pinned { .. } => {
                // A lamp that the sprite carries, or that passes through it, gets no shadow.
                let opacity =
                    Some((4.0 * distance / width - 1.0).min(1.0)).filter(|&it| it > 0.0)?;
                let height = if light.height > 0.0 { light.height } else { STAND_IN_HEIGHT * tall };
                let blurred =
                    blurs.of(sprite, [0.0, light.source_radius * tall * sprite.root[1] / height]);
                let (up, Rect { min, max }) =
                    (if y_down { -1.0 } else { 1.0 }, Rect::around(corners_of(blurred.area))?);
                let top = Some((min.y * up).max(max.y * up)).filter(|&it| it > 0.0)?;
                let [right, left] = [min.x, max.x].map(|x| root + across * x);
                let nearest =
                    root + across * (-root.dot(across) / across.dot(across)).clamp(min.x, max.x);
                let farthest = 1.04 * light.range / nearest.length().max(distance / 16.0);
                let stretch = (height / (height - top).max(0.0)).min(farthest);
                let divisor = Linear { gradient: across.left() / across.cross(root), at_zero: 0.0 };
                let rise =
                    Linear { gradient: divisor.gradient * (height * up), at_zero: -height * up };
                let offsets =
                    [Linear { gradient: root.left() / root.cross(across), at_zero: 0.0 }, rise];
                (blurred, [right, right * stretch, left * stretch, left], offsets, divisor, opacity)
            }
        };
        let (Rect { min, .. }, size) = (blurred.area, blurred.area.size());
        let in_texture = |inverse: Point, start: f64, length: f64| {
            let terms = [
                (offsets[0], inverse.x / determinant),
                (offsets[1], inverse.y / determinant),
                (divisor, start),
            ];
            terms.into_iter().fold(Linear::default(), |sum, (form, factor)| {
                sum.minus(form.times(-factor / length))
            })
        };
        let u = in_texture(-place.y_axis.left(), sprite.root[0] - min.x, size.x);
        let v = in_texture(place.x_axis.left(), sprite.root[1] - min.y, size.y);
        let (texture, opacity) = (blurred.texture.clone(), opacity as f32 * sprite.shadow_opacity);
        (opacity > 0.0).then_some(Self {
            sprite: index,
            texture,
            corners,
            projection: [u, v, divisor],
            opacity,
        })
    }

    /// For a lamp that is at `offset` in the mesh.
    pub fn to_silhouette(&self, offset: Point, texture: u32) -> Silhouette {
        let narrow = |form: Linear| {
            [form.gradient.x, form.gradient.y, form.at(self.corners[0])].map(|it| it as f32)
        };
        let corners = self.corners.map(|corner| (corner + offset).into());
        Silhouette {
            corners,
            projection: self.projection.map(narrow),
            opacity: self.opacity,
            texture,
        }
    }
}
