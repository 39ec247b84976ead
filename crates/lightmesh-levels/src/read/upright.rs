//! Makes sprites of a layer's tiles: one of each group whose pictures join up.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use lightmesh::{Image, Point, Rect, Sprite, Texture, Transform};

use super::canvas::{Canvas, Stamp, placed_box};
use crate::error::{Fault, Place};

/// The most tiles that may stand upright in a map.
pub(super) const MOST_TILES: usize = 1 << 20;
/// The most pixels that are painted to make a map's sprites.
const MOST_PIXELS: f64 = (1 << 28) as f64;
/// Fainter pixels, such as a painted shadow's, join nothing and bear no weight.
const FIRM: u8 = 128;

/// A tile, and where its pixels go.
pub(super) type Piece<'a> = (Stamp<'a>, Transform);

fn area_of((stamp, place): &Piece) -> Rect {
    placed_box(Rect::new(Point::ZERO, [stamp.frame[2], stamp.frame[3]].map(f64::from)), *place)
}

/// The sprites that the pieces make, which are given from back to front.
pub(super) fn sprites(pieces: &[Piece]) -> Result<Vec<Sprite>, Fault> {
    let mut easel = Easel::default();
    let is_shown = |piece: &&Piece| area_of(piece).is_usable();
    let groups = groups(&pieces.iter().filter(is_shown).copied().collect::<Vec<_>>(), &mut easel)?;
    groups.iter().filter_map(|group| easel.sprite(group).transpose()).collect()
}

/// Two pieces are joined if they lie in one place, or if firm pixels meet across a side that they share.
fn groups<'a>(pieces: &[Piece<'a>], easel: &mut Easel) -> Result<Vec<Vec<Piece<'a>>>, Fault> {
    let key = |corner: Point| [corner.x, corner.y].map(|at| at.round() as i64);
    let (mut stacks, mut by_place) = (Vec::<Vec<usize>>::new(), HashMap::new());
    for (index, area) in pieces.iter().map(area_of).enumerate() {
        let stack = *by_place.entry([area.min, area.max].map(key)).or_insert(stacks.len());
        stacks.resize_with(stacks.len().max(stack + 1), Vec::new);
        stacks[stack].push(index);
    }
    let chosen = |indices: &[usize]| indices.iter().map(|&index| pieces[index]).collect::<Vec<_>>();
    let rims = stacks.iter().map(|stack| Ok(rim(&easel.paint(&chosen(stack))?.0)));
    let rims = rims.collect::<Result<Vec<_>, Fault>>()?;

    let (mut groups, mut is_taken) = (Vec::new(), vec![false; stacks.len()]);
    for first in 0..stacks.len() {
        let (mut group, mut waiting) = (Vec::new(), vec![first]);
        while let Some(stack) = waiting.pop() {
            if std::mem::replace(&mut is_taken[stack], true) {
                continue;
            }
            group.extend(&stacks[stack]);
            let area = area_of(&pieces[stacks[stack][0]]);
            for (side, [x, y]) in SIDES.into_iter().enumerate() {
                let step = Point::new(x * area.size().x, y * area.size().y);
                let next = by_place.get(&[area.min + step, area.max + step].map(key));
                waiting.extend(next.filter(|&&it| meet(&rims[stack][side], &rims[it][side ^ 1])));
            }
        }
        group.sort_unstable();
        groups.extend(Some(chosen(&group)).filter(|it| !it.is_empty()));
    }
    Ok(groups)
}

/// Each is next to its opposite.
const SIDES: [[f64; 2]; 4] = [[-1.0, 0.0], [1.0, 0.0], [0.0, -1.0], [0.0, 1.0]];

/// Which pixels are firm along each of the [`SIDES`].
fn rim(image: &Image) -> [Vec<bool>; 4] {
    let [width, height] = image.size().map(|side| side as usize);
    let line = |start: usize, step: usize, count: usize| {
        image.pixels()[start..].iter().step_by(step).take(count).map(|it| it[3] >= FIRM).collect()
    };
    [
        line(0, width, height),
        line(width - 1, width, height),
        line(0, 1, width),
        line(width * (height - 1), 1, width),
    ]
}

fn meet(one: &[bool], other: &[bool]) -> bool {
    one.iter().zip(other).any(|(&a, &b)| a && b)
}

#[derive(Default)]
struct Easel {
    painted: f64,
    /// By their width and pixels, so that the trees of a wood share one.
    textures: HashMap<(u32, Vec<[u8; 4]>), Texture>,
}

impl Easel {
    /// Some pieces as one picture, and what that covers.
    fn paint(&mut self, pieces: &[Piece]) -> Result<(Image, Rect), Fault> {
        let area = pieces.iter().map(area_of).fold(area_of(&pieces[0]), Rect::union);
        let Point { x, y } = area.size();
        self.painted += x * y;
        if self.painted > MOST_PIXELS || self.painted.is_nan() {
            let cause = format!("its upright tiles cover more than {MOST_PIXELS} pixels");
            return Err(Place::File.fault(cause));
        }
        let mut canvas = Canvas::new(area, [0; 4]);
        pieces.iter().try_for_each(|&(stamp, place)| canvas.paint(stamp, place))?;
        Ok((canvas.into_image()?, area))
    }

    /// The pieces as a sprite that stands on its lowest firm pixels, unless nothing of them shows.
    fn sprite(&mut self, pieces: &[Piece]) -> Result<Option<Sprite>, Fault> {
        let (image, area) = self.paint(pieces)?;
        let [width, height] = image.size();
        let boxes = |least: u8| {
            let shown = (0..).zip(image.pixels()).filter(move |(_, pixel)| pixel[3] >= least);
            shown.map(|(at, _): (u32, _)| {
                let corner = Point::new((at % width).into(), (at / width).into());
                Rect::new(corner, corner + Point::new(1.0, 1.0))
            })
        };
        let Some(shown) = boxes(1).reduce(Rect::union) else { return Ok(None) };
        let bottom = boxes(FIRM).last().map_or(shown.max.y, |it| it.max.y);
        let foot = boxes(FIRM).filter(|it| it.max.y == bottom).reduce(Rect::union).unwrap_or(shown);
        let root = Point::new(foot.center().x, bottom);

        let [left, top, right, end] =
            [shown.min.x, shown.min.y, shown.max.x, shown.max.y].map(|it| it as usize);
        let rows = image.pixels().chunks(width as usize).take(end).skip(top);
        let pixels: Vec<_> = rows.flat_map(|row| &row[left..right]).copied().collect();
        let size = [right - left, end - top].map(|side| side as u32);
        let texture = match self.textures.entry((size[0], pixels)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                let image = Image::new(size, slot.key().1.clone());
                slot.insert(image.map_err(|cause| Place::File.fault(cause))?.into())
            }
        };
        let scale = Transform::IDENTITY
            .scaled([area.size().x / f64::from(width), area.size().y / f64::from(height)]);
        let (within, size) = (root - shown.min, shown.size());
        let sprite = Sprite::new(texture.clone(), area.min + scale.apply(root), scale.apply(size));
        Ok(Some(sprite.root([within.x / size.x, within.y / size.y])))
    }
}
