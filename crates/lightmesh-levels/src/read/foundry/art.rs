//! Where a scene's picture lies, and where its file is.

use lightmesh::{Background, Point, Rect};

use super::model::Scene;
use crate::error::Place;
use crate::files::beside;
use crate::read::Reader;

const DEFAULT_PADDING: f64 = 0.25;
/// As from `modules/NAME/packs/_source/scenes/FOLDER` to Foundry's data folder.
const MOST_FOLDERS_UP: usize = 6;

/// Where the picture lies: padding is rounded up to whole cells.
pub(super) fn area(scene: &Scene) -> Option<Rect> {
    let (size, side) = ([scene.width?, scene.height?], scene.square());
    // Hexagons interlock along one axis. Before version 10 they were padded as squares are.
    let interlocking = match scene.grid["type"].as_u64() {
        _ if scene.flags["core"]["legacyHex"] == true => None,
        Some(2 | 3) => Some(1),
        Some(4 | 5) => Some(0),
        _ => None,
    };
    let pitch = [0, 1].map(|axis| {
        if interlocking == Some(axis) { 0.75 * (2.0 * side / 3_f64.sqrt()) } else { side }
    });
    // Foundry multiplies by the reciprocal; dividing can round to another cell.
    let padding = scene.padding.unwrap_or(DEFAULT_PADDING);
    let mut cells = [0, 1].map(|axis| (padding * size[axis] * (1.0 / pitch[axis])).ceil());
    if let Some(axis) = interlocking {
        cells[1 - axis] += cells[axis] % 2.0 / 2.0;
    }
    let backdrop = scene.background.as_ref();
    let shift = Point::new(
        scene.shift_x.or(backdrop.and_then(|it| it.offset_x)).unwrap_or(0.0),
        scene.shift_y.or(backdrop.and_then(|it| it.offset_y)).unwrap_or(0.0),
    );
    let corner = Point::new(cells[0] * pitch[0], cells[1] * pitch[1]) - shift;
    Some(Rect::new(corner, corner + Point::new(size[0], size[1])))
}

/// The path starts from Foundry's data folder, which an exported scene has left, and a module's own
/// checkout lacks `modules/NAME`. So it is sought, whole and without those, in each folder from the
/// scene's up, and then by its last name alone.
pub(super) fn background(reader: &mut Reader, source: &str, area: Rect) -> Option<Background> {
    if source.starts_with("data:") {
        return Some(Background::new(reader.picture(reader.name, source)?, area));
    }
    let source = source.split('?').next().unwrap_or_default().trim_start_matches('/');
    let source = percent_encoding::percent_decode_str(source).decode_utf8_lossy();
    let name = source.rsplit('/').next().filter(|name| !name.is_empty())?;
    let tails = [Some(&*source), source.splitn(3, '/').nth(2)];
    let above = (0..=MOST_FOLDERS_UP)
        .flat_map(|depth| tails.into_iter().flatten().map(move |tail| "../".repeat(depth) + tail));
    let mut paths = above.chain([name.into()]).map(|path| beside(reader.name, &path));
    let picture = paths.find_map(|path| reader.texture(&path).ok()).ok_or_else(|| {
        Place::File.fault(format!("{name:?} is missing or unreadable; put it beside the scene",))
    });
    Some(Background::new(reader.or_undrawn(picture)?, area))
}
