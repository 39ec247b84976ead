//! The cost of each method beside expansion, and the error of its areas.

use bench_harness::Figure::{Number, Seconds};
use bench_harness::levels::{self, Input};
use bench_harness::{Target, race, row, seconds};
use lightmesh::{Error, Eye, RayScan, Region, TileScan};

use crate::best_of_each;

/// Errors are taken over this many of a level's eyes, and times over the first of those.
const EYES: usize = 200;
const TIMED_EYES: usize = 50;

type View<'a> = Box<dyn FnMut(&Eye, &mut Region) -> Result<(), Error> + 'a>;

pub fn run() {
    let real = ["arena", "iron"].into_iter().filter_map(levels::real).map(|input| (input, None));
    for (input, range) in real.chain([(levels::cave(200), Some(20.0))]) {
        compare(&input, range);
    }
}

fn compare(Input { name, level, eyes }: &Input, range: Option<f64>) {
    let (scene, sweep) =
        (&level.scene().expect("the level is sound"), level.sweep().expect("it has bounds"));
    let cell = level.frame().expect("it has bounds").extent() / 64.0;
    let eyes: Vec<Eye> = eyes
        .iter()
        .take(EYES)
        .map(|at| range.map_or(Eye::at(at), |range| Eye::at(at).range(range)))
        .collect();
    let exact: Vec<f64> =
        scene.views(&eyes, Region::area).collect::<Result<_, _>>().expect("the eyes are sound");
    let cast = |mut scan: RayScan| -> View {
        Box::new(move |eye, region| scan.view_into(&mut scene.caster(eye)?, eye, region))
    };
    let mut tiles = TileScan::new(RayScan::corners());
    let methods: [(&str, View); _] = [
        ("sweep", Box::new(|eye, region| sweep.view_into(eye, region))),
        ("360 plain rays", cast(RayScan::plain(360))),
        ("360 bisected rays", cast(RayScan::bisected(360))),
        ("corner rays", cast(RayScan::corners())),
        ("tiles", Box::new(|eye, region| tiles.view_scene_into(scene, cell, eye, region))),
    ];
    let input = &range.map_or(name.clone(), |range| format!("{name}, range {range}"));
    let (mut region, mut other, mut plain_error) = (Region::default(), Region::default(), f64::NAN);
    for (method, mut view) in methods {
        let mut error = |(eye, exact): (&Eye, &f64)| {
            view(eye, &mut region).expect("the eye is sound");
            (region.area() / exact - 1.0).abs()
        };
        let errors: Vec<f64> = eyes.iter().zip(&exact).map(&mut error).collect();
        let (mean, worst) = (
            errors.iter().sum::<f64>() / errors.len() as f64,
            errors.into_iter().fold(0.0, f64::max),
        );
        let [time, expansion] = race([
            &mut best_of_each(&eyes[..TIMED_EYES], |eye| seconds(|| view(eye, &mut region))),
            &mut best_of_each(&eyes[..TIMED_EYES], |eye| {
                seconds(|| scene.view_into(eye, &mut other))
            }),
        ]);
        row("method: expansion", input, Seconds(expansion), (method, Seconds(time)), Target::None);
        match method {
            "sweep" => assert!(worst < 1e-9),
            "360 plain rays" => plain_error = mean,
            "360 bisected rays" => {
                let target = if name == "arena" { Target::Ahead(10.0) } else { Target::None };
                row(
                    &format!("mean error of area: {method}"),
                    input,
                    Number(mean),
                    ("360 plain rays", Number(plain_error)),
                    target,
                );
            }
            _ => row(
                &format!("worst error of area: {method}"),
                input,
                Number(worst),
                ("the limit", Number(1e-4)),
                Target::Ahead(1.0),
            ),
        }
    }
}
