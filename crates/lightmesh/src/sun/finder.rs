//! Finds what stands or casts near a place.
//!
//! A tree of where things stand follows every edit, and serves any sun. Where many questions are
//! asked of one sun, a grid of its shadows soon pays for itself, and takes over.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::axes::Axes;
use super::bins::Bins;
use super::cards::Figure;
use super::field::Field;
use super::lazy::Lazy;
use super::prisms::Prisms;
use crate::base::{IntoPoint, Point, Rect};
use crate::geometry::BoxIndex;

/// Putting one thing into the grid costs about as much as looking at this many boxes in the tree.
const LOOKS_PER_ITEM: usize = 4;
/// About how many a question looks at.
const LOOKS_PER_QUESTION: usize = 64;

/// A prism or a figure, by its index.
#[derive(Clone, Copy, Debug)]
pub(super) enum Item {
    Prism(u32),
    Figure(u32),
}

impl Item {
    #[inline]
    fn key(self) -> u32 {
        match self {
            Self::Prism(index) => 2 * index,
            Self::Figure(index) => 2 * index + 1,
        }
    }

    #[inline]
    fn of(key: u32) -> Self {
        if key.is_multiple_of(2) { Self::Prism(key / 2) } else { Self::Figure(key / 2) }
    }
}

#[derive(Debug, Default)]
struct Count(AtomicUsize);

impl Clone for Count {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Finder {
    tree: BoxIndex,
    /// What the tree measures by.
    axes: Axes,
    /// Bounds on all finite heights. The part of a sprite below its root casts toward the sun.
    heights: [f64; 2],
    /// A bound on the bases of prisms of infinite height, if there have been any.
    endless_base: Option<f64>,
    /// Whether there may be a roof or a sprite, whose shade is not the ground's.
    pub has_tops: bool,
    pub has_glass: bool,
    bins: Lazy<Bins>,
    /// The boxes that questions have looked at since the last change.
    looks: Count,
}

impl Finder {
    pub fn outdate(&mut self) {
        self.bins.outdate();
        self.looks = Count::default();
    }

    pub fn set_prism(&mut self, index: u32, prisms: &Prisms) {
        let prism = &prisms.all[index as usize];
        self.tree
            .set(Item::Prism(index).key(), prisms.bounds(prism, |point| self.axes.measure(point)));
        self.has_tops |= prism.is_roof;
        self.has_glass |= prism.tint.is_some();
        if prism.height.is_finite() {
            self.heights[1] = self.heights[1].max(prism.height);
        } else {
            self.endless_base = Some(self.endless_base.unwrap_or(0.0).max(prism.base));
        }
    }

    pub fn set_figure(&mut self, index: u32, figure: &Figure) {
        self.tree
            .set(Item::Figure(index).key(), figure.bounds().map(|it| self.axes.measure_box(it)));
        let [low, high] = figure.heights();
        (self.heights, self.has_tops) =
            ([self.heights[0].min(low), self.heights[1].max(high)], true);
    }

    pub fn remove(&mut self, item: Item) {
        self.tree.set(item.key(), None);
    }

    /// Sets everything anew, in place of this many prisms.
    pub fn refill(&mut self, old_prisms: usize, prisms: &Prisms, figures: &[Figure]) {
        (self.heights, self.endless_base, self.has_tops, self.has_glass) = Default::default();
        self.axes = squaring_axes(prisms).unwrap_or_default();
        (prisms.all.len()..old_prisms).for_each(|index| self.remove(Item::Prism(index as u32)));
        (0..prisms.all.len()).for_each(|index| self.set_prism(index as u32, prisms));
        (0..).zip(figures).for_each(|(index, figure)| self.set_figure(index, figure));
    }
}

/// A tree of squares cannot part long walls that lie side by side. If most do, these axes shrink
/// them to about the gap between them.
fn squaring_axes(prisms: &Prisms) -> Option<Axes> {
    let normal = prisms.common_normal()?;
    let turned = Axes([normal, normal.left()]);
    let boxes =
        || prisms.all.iter().filter_map(|it| prisms.bounds(it, |point| turned.measure(point)));
    let (all, total) =
        (boxes().reduce(Rect::union)?.size(), boxes().map(|it| it.size().y).sum::<f64>());
    let count = prisms.all.len() as f64;
    let gaps_per_length = (total / count * total / (all.x * all.y)).min(count);
    (gaps_per_length > 16.0).then(|| Axes([normal, normal.left() / gaps_per_length]))
}

impl Field {
    /// Visits all that may stand or cast in `area`, roughly from near to far, until `visit` returns
    /// false. Returns how many boxes it has looked at.
    pub fn for_each_near(&self, area: Rect, mut visit: impl FnMut(Item) -> bool) -> usize {
        let (Finder { tree, heights, endless_base, .. }, throw) = (&self.finder, &self.throw);
        let [near, far] = heights.map(|height| throw.length(0.0, height));
        let far = endless_base.map_or(far, |base| far.max(throw.length(base, f64::INFINITY)));
        let back = |length: f64| {
            let shift = throw.direction.into_point() * length;
            Rect::new(area.min - shift, area.max - shift)
        };
        let lane = back(near).union(back(far));
        let lane = lane.padded(throw.margin(lane.min.magnitude() + lane.max.magnitude() + far));
        let (axes, mut goes_on, mut looks) = (throw.axes(), true, 0);
        let turned = axes.measure_box(area);
        let (to_tree, from_tree) = (self.finder.axes, axes.after(self.finder.axes));
        tree.search(to_tree.measure_box(lane), to_tree.measure(area.center()), |bounds, key| {
            looks += 1;
            let (item, bounds) = (key.map(Item::of), from_tree.measure_box(bounds));
            let reaches = |lengths| throw.swept(axes, bounds, lengths).overlaps(turned);
            let is_near = goes_on && reaches([near, far]);
            match item {
                Some(Item::Prism(_)) if self.sun.is_none() => {}
                Some(item) if is_near && reaches(self.lengths(item)) => goes_on = visit(item),
                _ => {}
            }
            is_near
        });
        looks
    }

    /// Visits the figures that may stand in `area`.
    pub fn for_each_figure_in(&self, area: Rect, mut visit: impl FnMut(u32)) {
        self.finder.tree.for_each_in(self.finder.axes.measure_box(area), |key| {
            if let Item::Figure(index) = Item::of(key) {
                visit(index);
            }
        });
    }

    /// How far back and forth along the light it reaches, from where it stands.
    #[inline]
    fn lengths(&self, item: Item) -> [f64; 2] {
        match item {
            Item::Prism(index) => {
                let prism = &self.prisms.all[index as usize];
                [0.0, self.throw.length(prism.base, prism.height)]
            }
            Item::Figure(index) => {
                self.figures[index as usize].heights().map(|height| self.throw.length(0.0, height))
            }
        }
    }

    /// As [`Self::for_each_near`] for a point by day, in no order. An item may come more than once.
    #[inline]
    pub fn for_each_over(&self, point: Point, mut visit: impl FnMut(Item) -> bool) {
        match self.finder.bins.get() {
            Some(bins) => _ = bins.over(point).all(|key| visit(Item::of(key))),
            None => self.count_looks(
                self.for_each_near(Rect::new(point, point), visit).max(LOOKS_PER_QUESTION),
            ),
        }
    }

    /// Makes the grid at once, if this many questions will pay for it.
    pub fn expect_questions(&self, count: usize) {
        self.count_looks(count.saturating_mul(LOOKS_PER_QUESTION));
    }

    fn count_looks(&self, count: usize) {
        let looks = self.finder.looks.0.fetch_add(count, Ordering::Relaxed).saturating_add(count);
        if looks > LOOKS_PER_ITEM * (self.prisms.all.len() + self.figures.len()) {
            self.finder.bins.get_or_refresh(|bins| {
                let axes = self.tightest_axes();
                bins.refill(axes, self.shadow_boxes(axes));
            });
        }
    }

    /// Boxes that lie along the light cannot tell long parallel walls apart.
    fn tightest_axes(&self) -> Axes {
        let area =
            |axes| self.shadow_boxes(axes).map(|(it, _)| it.size().x * it.size().y).sum::<f64>();
        let plain = self.throw.axes();
        match self.prisms.common_normal().and_then(|normal| self.throw.slanted_axes(normal)) {
            Some(slanted) if area(slanted) * slanted.unit_area() < area(plain) => slanted,
            _ => plain,
        }
    }

    fn shadow_boxes(&self, axes: Axes) -> impl Iterator<Item = (Rect, u32)> {
        let figures = (0..self.figures.len() as u32).map(Item::Figure);
        let items = self.every_prism().map(Item::Prism).chain(figures);
        items.filter_map(move |item| Some((self.shadow_box(item, axes)?, item.key())))
    }

    /// The box round it and its shadow.
    #[inline]
    fn shadow_box(&self, item: Item, axes: Axes) -> Option<Rect> {
        let turned = |point: Point| axes.measure(point);
        match item {
            Item::Prism(index) => {
                let bounds = self.prisms.bounds(&self.prisms.all[index as usize], turned)?;
                Some(self.throw.swept(axes, bounds, self.lengths(item)))
            }
            Item::Figure(index) => {
                let figure = &self.figures[index as usize];
                let shadow = figure.cards().iter().flatten().map(|it| self.shading.place(it));
                let corners = shadow.chain(figure.quad.map(|vertex| vertex.position));
                let bounds = Rect::around(corners.map(|corner| turned(corner.into_point())))?;
                Some(self.throw.swept(axes, bounds, [0.0; 2]))
            }
        }
    }
}
