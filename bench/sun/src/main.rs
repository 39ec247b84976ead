//! Sun shadows beside `geo`, and fog of war beside `tiny-skia`.

mod fog;
mod shadows;

fn main() {
    let jobs: [(&str, fn()); 5] = [
        ("new sun", shadows::new_sun),
        ("sun scaling", shadows::scaling),
        ("hours of shade", shadows::hours),
        ("fog step", fog::step),
        ("fog in a long game", fog::long_game),
    ];
    jobs.into_iter().filter(|(name, _)| bench_harness::is_wanted(name)).for_each(|(_, job)| job());
}
