//! The background's colour and normals.

use lightmesh::{Background, Image, Point, Texture, Transform};

use crate::lanes::{Column, ROWS};
use crate::screen::Screen;

/// A [`Background`], in pixels.
pub(crate) struct Ground<'a> {
    pub picture: Option<&'a Texture>,
    pub normals: Option<&'a Texture>,
    to_uv: Transform,
    repeats: bool,
    crisp: bool,
    y_down: bool,
}

impl<'a> Ground<'a> {
    pub fn new(background: &'a Background, screen: &Screen, crisp: bool) -> Self {
        let pixels = (background.area.size() / screen.pixel).into();
        let reduced = |texture: &'a Option<Texture>| texture.as_ref().map(|it| it.reduced(pixels));
        Self {
            picture: reduced(&background.picture),
            normals: reduced(&background.normals),
            to_uv: screen.maps(Point::ZERO).1.then(background.to_uv(screen.y_down)),
            repeats: background.repeats,
            crisp,
            y_down: screen.y_down,
        }
    }

    /// Paints the picture over white, for the band that starts at `top`.
    pub fn paint(&self, picture: &Image, top: u32, colors: &mut [[Column; 3]]) {
        self.fill(picture, top, colors, [1.0; 3], |uv| {
            let [r, g, b, alpha] = picture.sample(uv);
            [r, g, b].map(|part| part + (1.0 - alpha))
        });
    }

    /// Writes unit normals in the scene's axes, for the band that starts at `top`.
    pub fn tilt(&self, map: &Image, top: u32, normals: &mut [[Column; 3]]) {
        self.fill(map, top, normals, [0.0, 0.0, 1.0], |uv| {
            // Maps write flat ground as 128, so that is the middle.
            let [x, up, z, _] = map.sample_raw(uv).map(|part| part - 128.0 / 255.0);
            let scale = 1.0 / (x * x + up * up + z * z).sqrt().max(1e-6);
            [x, if self.y_down { -up } else { up }, z].map(|part| part * scale)
        });
    }

    #[inline]
    fn fill(
        &self,
        image: &Image,
        top: u32,
        planes: &mut [[Column; 3]],
        outside: [f32; 3],
        read: impl Fn([f32; 2]) -> [f32; 3],
    ) {
        for (column, planes) in (0_u32..).zip(planes) {
            let first = self.to_uv.apply([f64::from(column) + 0.5, f64::from(top) + 0.5]);
            for row in 0..ROWS {
                let uv = <[f64; 2]>::from(first + self.to_uv.y_axis * f64::from(row as u32));
                let uv =
                    uv.map(|part| if self.repeats { part - part.floor() } else { part } as f32);
                let is_inside = uv.iter().all(|part| (0.0..=1.0).contains(part));
                let value = if is_inside { read(snap(image, uv, self.crisp)) } else { outside };
                [planes[0].0[row], planes[1].0[row], planes[2].0[row]] = value;
            }
        }
    }
}

/// With `crisp`, the middle of the image's pixel that holds `uv`.
#[inline]
pub(crate) fn snap(image: &Image, uv: [f32; 2], crisp: bool) -> [f32; 2] {
    let middle = |k: usize| {
        (((uv[k] * image.size()[k] as f32) as u32) as f32 + 0.5) / image.size()[k] as f32
    };
    if crisp { [middle(0), middle(1)] } else { uv }
}
