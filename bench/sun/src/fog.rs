//! The peer fills each region into one mask of the whole level, with no anti-aliasing.

use bench_harness::Figure::{Bytes, Seconds};
use bench_harness::levels::{Input, standard};
use bench_harness::{Target, race, row, seconds};
use lightmesh::{Eye, Fog, Point, Rect, Region};
use tiny_skia::{FillRule, Mask, PathBuilder, Transform};

/// Cells along the longer side of a level.
const ACROSS: u32 = 2048;

struct Walk {
    bounds: Rect,
    cell: f64,
    regions: Vec<Region>,
}

impl Walk {
    fn new(input: &Input) -> Self {
        let scene = input.level.scene().expect("the level is sound");
        let bounds = scene.bounds().expect("the level has bounds");
        let view = |&eye| {
            scene.view(Eye::at(eye).range(bounds.extent() / 12.0)).expect("the eye is sound")
        };
        Self {
            bounds,
            cell: bounds.extent() / f64::from(ACROSS),
            regions: input.eyes.iter().map(view).collect(),
        }
    }

    fn fog(&self) -> Fog {
        Fog::new(self.cell).expect("the size is sound")
    }

    fn lap(&self, fog: &mut Fog) -> f64 {
        let see = |region| fog.see([region]).expect("the region is sound");
        seconds(|| self.regions.iter().for_each(see)) / self.regions.len() as f64
    }

    /// The corner of the mask, on the fog's grid.
    fn corner(&self) -> Point {
        let Point { x, y } = self.bounds.min / self.cell;
        Point::new(x.floor(), y.floor())
    }

    fn fill(&self, mask: &mut Mask) {
        let mut outline = Vec::new();
        for region in &self.regions {
            region.outline_into(&mut outline);
            let mut path = PathBuilder::with_capacity(outline.len(), outline.len());
            for &point in &outline {
                let [x, y]: [f32; 2] = (point / self.cell - self.corner()).into();
                if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
            }
            if let Some(path) = path.finish() {
                mask.fill_path(&path, FillRule::EvenOdd, false, Transform::identity());
            }
        }
    }
}

pub fn step() {
    for input in standard() {
        let walk = Walk::new(&input);
        let (mut fog, mut mask) =
            (walk.fog(), Mask::new(ACROSS + 1, ACROSS + 1).expect("the size is sound"));
        let [ours, theirs] = race([
            &mut || {
                fog = walk.fog();
                walk.lap(&mut fog)
            },
            &mut || seconds(|| walk.fill(&mut mask)) / walk.regions.len() as f64,
        ]);
        // The peer also takes the cells that a wall passes through, so its cells hold all of ours.
        let center = |index: u32| {
            let [x, y] = [index % mask.width(), index / mask.width()].map(|at| f64::from(at) + 0.5);
            (walk.corner() + Point::new(x, y)) * walk.cell
        };
        let filled = (0..).zip(mask.data()).filter(|&(_, &byte)| byte > 0);
        let shared =
            filled.clone().filter(|&(index, _)| fog.remembers(center(index))).count() as f64;
        assert_eq!(shared, (fog.remembered_area() / (walk.cell * walk.cell)).round());
        assert!(shared > 0.9 * filled.count() as f64, "the fog lacks over a tenth of the cells");
        row(
            "fog step",
            &input.name,
            Seconds(ours),
            ("tiny-skia mask", Seconds(theirs)),
            Target::Ahead(2.0),
        );
        let png = mask.encode_png().expect("the mask encodes").len() as f64;
        row(
            "saved fog",
            &input.name,
            Bytes(fog.save().len() as f64),
            ("the mask as PNG", Bytes(png)),
            Target::None,
        );
    }
}

pub fn long_game() {
    let walk = Walk::new(&bench_harness::levels::city(40));
    let mut old = walk.fog();
    for _ in 0..100 {
        walk.lap(&mut old);
    }
    let [late, early] = race([&mut || walk.lap(&mut old), &mut || walk.lap(&mut walk.fog())]);
    row(
        "fog step after 100000 steps",
        "city",
        Seconds(late),
        ("the first 1000", Seconds(early)),
        Target::Within(1.1),
    );
}
