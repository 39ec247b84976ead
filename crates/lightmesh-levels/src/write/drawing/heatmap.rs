//! One measure over a floor, with its legend.

use colorous::Gradient;
use lightmesh::{BadValue, Body, Image, Lattice, Level, Point, Rect};

use super::png::LETTER_WIDTH;
use super::{Drawing, FLOOR, Mark, Rgba, TEXT};

const LEGEND_HEIGHT: u32 = 76;
const MARGIN: f64 = 16.0;

impl Drawing {
    /// A heat map of `values`, one for each cell of the lattice and NaN where there is none. The
    /// map takes `size` pixels and covers `frame`; a legend headed `title` is added below it.
    ///
    /// # Errors
    /// The lattice has more cells along a side than an [`Image`] may.
    pub fn heatmap(
        level: &Level,
        frame: Rect,
        size: [u32; 2],
        lattice: &Lattice,
        values: &[f32],
        title: &str,
    ) -> Result<Self, BadValue> {
        let mut drawing = Self::blank(level, frame, size);
        let span = drawing.add_cells(level, lattice, values, colorous::VIRIDIS)?;
        let tall = level
            .occluders
            .iter()
            .filter(|it| it.rules.base == 0.0 && it.rules.height.is_infinite());
        drawing.add_bodies(tall, Body::Solid, super::SOLID);
        drawing.add_walls(level, TEXT);
        drawing.add_legend(title, span, colorous::VIRIDIS)?;
        Ok(drawing)
    }

    /// As [`Self::heatmap`], for hours of sun or of shade. Roofs have values too, so solids are only
    /// outlined.
    ///
    /// # Errors
    /// As [`Self::heatmap`].
    pub fn sun_map(
        level: &Level,
        frame: Rect,
        size: [u32; 2],
        lattice: &Lattice,
        values: &[f32],
        title: &str,
    ) -> Result<Self, BadValue> {
        let mut drawing = Self::blank(level, frame, size);
        let span = drawing.add_cells(level, lattice, values, colorous::INFERNO)?;
        drawing.add_walls(level, [90, 170, 190, 255]);
        drawing.add_legend(title, span, colorous::INFERNO)?;
        Ok(drawing)
    }

    /// Returns the values at the two ends of the scale.
    fn add_cells(
        &mut self,
        level: &Level,
        lattice: &Lattice,
        values: &[f32],
        colors: Gradient,
    ) -> Result<[f64; 2], BadValue> {
        let known = || values.iter().filter(|value| !value.is_nan()).map(|&value| f64::from(value));
        let [least, most] = [f64::min, f64::max].map(|pick| known().reduce(pick).unwrap_or(0.0));
        // Rounding noise on an even floor must not fill the scale.
        let most =
            if most - least > most.abs() * 1e-5 { most } else { least + least.abs().max(1.0) };
        let [columns, rows] = lattice.size();
        let cells = Image::from_fn([columns, rows], |x, y| {
            let row = if level.y_down { y } else { rows - 1 - y };
            let value = values.get((row * columns + x) as usize).filter(|value| !value.is_nan());
            value.map_or([0; 4], |&value| heat(colors, (f64::from(value) - least) / (most - least)))
        })?;
        self.add_box(self.whole(), super::SOLID);
        self.add_picture(cells.into(), lattice.area(), false);
        Ok([least, most])
    }

    fn add_legend(
        &mut self,
        title: &str,
        [least, most]: [f64; 2],
        colors: Gradient,
    ) -> Result<(), BadValue> {
        let Point { x: width, y: top } = self.whole().max;
        self.size[1] += LEGEND_HEIGHT;
        self.add_box(Rect::new([0.0, top], self.whole().max), FLOOR);
        let length = (width - 2.0 * MARGIN).clamp(1.0, 640.0);
        let area = Rect::new([MARGIN, top + 32.0], [MARGIN + length, top + 46.0]);
        let scale = Image::from_fn([256, 1], |x, _| heat(colors, f64::from(x) / 255.0))?;
        self.marks.push(Mark::Picture { texture: scale.into(), area, is_smooth: false });
        self.marks.push(Mark::Text {
            at: Point::new(MARGIN, top + 10.0),
            text: title.into(),
            color: TEXT,
        });
        for (value, text) in ticks(least, most, (length / 80.0).max(2.0)) {
            let x = MARGIN + length * (value - least) / (most - least);
            let paths = vec![vec![Point::new(x, top + 46.0), Point::new(x, top + 51.0)]];
            self.marks.push(Mark::Line { paths, is_closed: false, color: TEXT, width: 1.0 });
            let span = LETTER_WIDTH * text.len() as f64;
            let at = Point::new((x - span / 2.0).min(width - span).max(0.0), top + 53.0);
            self.marks.push(Mark::Text { at, text, color: TEXT });
        }
        Ok(())
    }
}

fn heat(colors: Gradient, share: f64) -> Rgba {
    let (r, g, b) = colors.eval_continuous(share).as_tuple();
    [r, g, b, 255]
}

/// At most about `count` round numbers between the two, and their labels.
fn ticks(least: f64, most: f64, count: f64) -> impl Iterator<Item = (f64, String)> {
    let rough = (most - least) / count;
    let power = 10_f64.powf(rough.log10().floor());
    let step =
        [1.0, 2.0, 5.0].into_iter().find(|step| step * power >= rough).unwrap_or(10.0) * power;
    let decimals = (-step.log10()).ceil().max(0.0) as usize;
    let values =
        ((least / step).ceil() as i64..=(most / step) as i64).map(move |i| i as f64 * step);
    values.map(move |value| (value, format!("{value:.decimals$}")))
}
