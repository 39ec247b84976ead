use lightmesh::{Eye, Level, Occluder, Rect};
use lightmesh_levels::{InMemory, Loaded, Options, parse, read_from};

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

/// Reads the first of these files, with the others at hand.
pub fn open(files: &[(&str, &[u8])], options: &Options) -> Result<Loaded, String> {
    let mut folder = InMemory::default();
    files.iter().for_each(|&(name, bytes)| folder.insert(name, bytes.into()));
    read_from(&folder, files[0].0.as_ref(), options).map_err(|error| error.to_string())
}

pub fn walls(names: &[&str]) -> Options {
    Options { walls: names.iter().map(|&name| name.into()).collect(), ..Options::default() }
}

pub fn levels(names: &[&str]) -> Options {
    Options { levels: walls(names).walls, ..Options::default() }
}

/// The box round each occluder, as left, top, right and bottom, to a millionth.
pub fn boxes(level: &Level) -> Vec<[f64; 4]> {
    level.occluders.iter().filter_map(Occluder::bounds).map(sides).collect()
}

pub fn sides(Rect { min, max }: Rect) -> [f64; 4] {
    [min.x, min.y, max.x, max.y].map(|side| (side * 1e6).round() / 1e6)
}

/// A PNG painted by a function of column and row.
pub fn png([width, height]: [u32; 2], paint: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(width, height, |x, y| paint(x, y).into());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Tiles of 10 × 10 in a row, in which a pixel's red and green say where it is.
pub fn atlas() -> Vec<u8> {
    png([40, 10], |x, y| [x as u8, y as u8, 0, 255])
}

/// A pixel of the level's background.
pub fn pixel(level: &Level, x: u32, y: u32) -> [u8; 4] {
    let picture = level.background.as_ref().unwrap().picture.as_ref().unwrap();
    picture.pixels()[(y * picture.size()[0] + x) as usize]
}

pub fn base64(bytes: &[u8]) -> String {
    base64::Engine::encode(&base64::engine::general_purpose::STANDARD, bytes)
}
