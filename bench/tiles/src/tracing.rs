//! Whether tracing is linear in pixels.

use bench_harness::Figure::Seconds;
use bench_harness::{Target, race, row, seconds};
use lightmesh::{Alpha, Tracer};

/// Whether a pixel is opaque, given its offset from the middle.
type Pattern = fn(f64, f64) -> bool;

pub fn run() {
    let patterns: [(&str, Pattern); _] = [
        ("blobs", |x, y| (x / 9.0).sin() + (y / 7.0 + (x / 23.0).cos()).sin() > 0.4),
        ("one spiral", |x, y| (x.hypot(y) / 2.0 - y.atan2(x)).sin() > 0.0),
        ("noise", |x, y| fastrand::Rng::with_seed((x * 8192.0 + y).to_bits()).bool()),
    ];
    for (name, pattern) in patterns {
        let [mut small, mut large] = [512, 2048].map(|side: u32| {
            let offset = |k: u32| f64::from(k) - f64::from(side / 2);
            let bytes: Vec<u8> = (0..side * side)
                .map(|i| 255 * u8::from(pattern(offset(i % side), offset(i / side))))
                .collect();
            move || {
                let alpha = Alpha::new(side, side, &bytes).expect("the size matches");
                // Each turn traces as many pixels, so that a busy machine slows both sizes alike.
                let trace =
                    |_| drop(Tracer::default().trace(alpha).expect("the settings are sound"));
                seconds(|| (0..(2048 / side).pow(2)).for_each(trace)) / f64::from(2048 * 2048)
            }
        });
        let [small, large] = race([&mut small, &mut large]);
        row(
            "trace, for each pixel",
            &format!("{name}, 2048²"),
            Seconds(large),
            ("512²", Seconds(small)),
            Target::Within(2.0),
        );
    }
}
