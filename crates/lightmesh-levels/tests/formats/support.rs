use lightmesh::{Eye, Level};
use lightmesh_levels::{Loaded, Options, parse};

#[track_caller]
pub fn load(name: &str, text: &str) -> Loaded {
    parse(name.as_ref(), text.as_bytes(), &Options::default()).unwrap()
}

/// Checks that the file is refused with an error that holds `message`.
#[track_caller]
pub fn refuses(name: &str, text: &str, message: &str) {
    let error = parse(name.as_ref(), text.as_bytes(), &Options::default()).err();
    says(&[error.expect("the file is refused").to_string()], message);
}

/// Checks that one of the `lines` holds `message`.
#[track_caller]
pub fn says(lines: &[String], message: &str) {
    assert!(lines.iter().any(|line| line.contains(message)), "{message:?} is not in {lines:?}");
}

/// The area seen within the level's frame.
#[track_caller]
pub fn area(level: &Level, eye: impl Into<Eye>) -> f64 {
    let framed = Level { bounds: level.frame(), ..level.clone() };
    framed.scene().unwrap().view(eye).unwrap().area()
}
