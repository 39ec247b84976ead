//! Prints Rust's answers, for the bindings' tests to match: to the shared [`cases`] or, given the
//! argument `scene`, about the test [`scene`].

mod cases;
mod scene;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match std::env::args().nth(1).as_deref() {
        None => cases::print(),
        Some("scene") => scene::print(),
        Some(other) => Err(format!("unknown argument {other}; give none, or `scene`").into()),
    }
}
