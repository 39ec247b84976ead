//! A lamp's ground, parted by what glass has done to its light.

use super::shapes::LitShapes;
use crate::base::Color;
use crate::sight::spans::Tint;

/// Each layer is drawn as a light of its own colour, so glass takes nothing new of a renderer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layers {
    pub(super) white: LitShapes,
    /// Those past `count` only keep their memory.
    tinted: Vec<(Tint, LitShapes)>,
    count: usize,
}

impl Layers {
    #[inline]
    pub fn clear(&mut self) {
        self.white.clear();
        self.count = 0;
    }

    /// The white one first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Color, &LitShapes)> {
        let tinted = self.tinted[..self.count].iter().map(|(tint, shapes)| (tint.color, shapes));
        [(Color::WHITE, &self.white)].into_iter().chain(tinted)
    }

    #[inline]
    pub(super) fn of(&mut self, tint: Tint) -> &mut LitShapes {
        if tint == Tint::default() {
            return &mut self.white;
        }
        let index =
            self.tinted[..self.count].iter().position(|it| it.0 == tint).unwrap_or_else(|| {
                self.count += 1;
                self.tinted.resize_with(self.tinted.len().max(self.count), Default::default);
                self.tinted[self.count - 1].0 = tint;
                self.tinted[self.count - 1].1.clear();
                self.count - 1
            });
        &mut self.tinted[index].1
    }
}
