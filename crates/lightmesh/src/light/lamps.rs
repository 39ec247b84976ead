//! Many lamps, of which only those that reach a place are looked at.

use smallvec::SmallVec;

use super::lamp::Lamp;
use crate::base::{Error, Rect, both, fresh_revision};
use crate::geometry::BoxIndex;
use crate::scene::Scene;
use crate::shadow::Sizes;
use crate::sun::{Blurs, SunShadows};

/// Up to this many lamps are not worth casting on two threads.
const CAST_ALONE: usize = 8;

/// A lamp that gives light, with what a mesh needs to know first. The thread that cast it fills
/// this in, so that no other has to fetch every lamp.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Chosen {
    pub index: u32,
    pub revision: [u64; 2],
    pub sizes: Sizes,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lamps {
    all: Vec<Lamp>,
    squares: BoxIndex,
    near: Vec<u32>,
    chosen: Vec<Chosen>,
    /// Changes with any light.
    pub revision: u64,
    /// Whether any has ever been a source of darkness.
    pub has_darkness: bool,
    /// Whether there have ever been sprites to cast.
    blurs: Option<Blurs>,
}

impl Lamps {
    pub fn all(&self) -> &[Lamp] {
        &self.all
    }

    pub fn push(&mut self, lamp: Lamp) {
        self.all.push(lamp);
        self.reindex(self.all.len() - 1);
    }

    /// The last lamp takes its place.
    pub fn swap_remove(&mut self, index: usize) -> Lamp {
        let lamp = self.all.swap_remove(index);
        self.reindex(index);
        self.reindex(self.all.len());
        lamp
    }

    #[inline]
    pub fn edit(&mut self, index: usize, edit: impl FnOnce(&mut Lamp)) {
        edit(&mut self.all[index]);
        self.reindex(index);
    }

    #[inline]
    fn reindex(&mut self, index: usize) {
        self.revision = fresh_revision();
        self.has_darkness |= self.all.get(index).is_some_and(|lamp| lamp.light().darkness);
        self.squares.set(index as u32, self.all.get(index).map(|lamp| lamp.light().bounds()));
    }

    /// The indices, in order, of the lamps that reach `area` and are not only for show.
    pub fn counted_in(&self, area: Rect) -> SmallVec<[u32; 64]> {
        let mut found = SmallVec::new();
        self.squares.for_each_in(area, |index| {
            let lamp = &self.all[index as usize];
            if lamp.reaches(area) && !lamp.light().for_show {
                found.push(index);
            }
        });
        found.sort_unstable();
        found
    }

    /// In order, the lamps that reach `area`, even if only for show.
    pub fn reaching(&self, area: Rect) -> impl Iterator<Item = &Lamp> {
        self.reaching_but(area, &[])
    }

    /// The same, without those at some indices, which are in order.
    pub fn reaching_but(
        &self,
        area: Rect,
        left_out: &[u32],
    ) -> impl Iterator<Item = &Lamp> + use<'_> {
        let mut found = SmallVec::<[u32; 32]>::new();
        self.squares.for_each_in(area, |index| {
            found.extend(self.all[index as usize].reaches(area).then_some(index))
        });
        found.retain(|index| left_out.binary_search(index).is_err());
        found.sort_unstable();
        found.into_iter().map(|index| &self.all[index as usize])
    }

    /// Brings the sprites' shadows up to date, for the lamps that reach `area`.
    pub fn cast_silhouettes(&mut self, sun: &SunShadows, area: Rect) {
        if !sun.sprites().is_empty() || self.blurs.is_some() {
            let (all, blurs) = (&mut self.all, self.blurs.get_or_insert_default());
            self.squares.for_each_in(area, |index| {
                if all[index as usize].reaches(area) {
                    all[index as usize].cast_silhouettes(sun, blurs);
                }
            });
        }
    }

    /// Brings the shadows that reach `area` up to date, on all cores if there are many to cast.
    /// Returns all the lamps, and in order those of them that light any ground.
    pub fn refresh(&mut self, scene: &Scene, area: Rect) -> Result<(&[Lamp], &[Chosen]), Error> {
        let Self { all, squares, near, chosen, .. } = self;
        near.clear();
        // Where most were near the last time, a look at each beats a search and a sort.
        if 2 * chosen.len() > all.len() {
            near.extend(0..all.len() as u32);
        } else {
            squares.for_each_in(area, |index| near.push(index));
            near.sort_unstable();
        }
        chosen.clear();
        chosen.extend(near.iter().map(|&index| Chosen { index, ..Chosen::default() }));
        let lamps = near.iter().map(|&index| &all[index as usize]);
        let mut due = lamps.filter(|lamp| lamp.reaches(area) && lamp.is_due(scene));
        let is_shared = due.nth(CAST_ALONE).is_some();
        Casting { scene, area, is_shared }.run(all, 0, chosen)?;
        chosen.retain(|chosen| chosen.sizes.lights > 0);
        Ok((all, chosen))
    }
}

struct Casting<'a> {
    scene: &'a Scene,
    area: Rect,
    is_shared: bool,
}

impl Casting<'_> {
    /// `lamps` are those from the index `first` on.
    fn run(&self, lamps: &mut [Lamp], first: usize, chosen: &mut [Chosen]) -> Result<(), Error> {
        if self.is_shared && chosen.len() > CAST_ALONE / 4 {
            let (before, after) = chosen.split_at_mut(chosen.len() / 2);
            let middle = after[0].index as usize;
            let (front, back) = lamps.split_at_mut(middle - first);
            let (a, b) = both(|| self.run(front, first, before), || self.run(back, middle, after));
            return a.and(b);
        }
        for chosen in chosen {
            let lamp = &mut lamps[chosen.index as usize - first];
            if lamp.reaches(self.area) {
                if lamp.is_due(self.scene) {
                    lamp.refresh(self.scene)?;
                }
                (chosen.revision, chosen.sizes) = (lamp.revision, lamp.sizes());
            }
        }
        Ok(())
    }
}
