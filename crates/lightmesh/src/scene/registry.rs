use super::occluder::Occluder;
use super::rules::Rules;
use crate::base::{Color, Error, OccluderId};

#[derive(Clone, Debug)]
struct Slot {
    occluder: Option<Occluder>,
    generation: u32,
}

/// The occluders as the user gave them, by id.
#[derive(Clone, Debug, Default)]
pub(crate) struct Registry {
    slots: Vec<Slot>,
    vacant: Vec<u32>,
    kinds: Kinds,
}

/// What any occluder has ever had. A scene pays nothing for the rest.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Kinds {
    pub has_heights: bool,
    pub has_glass: bool,
    pub has_attenuation: bool,
    pub tallest_face: f64,
    pub most_reflective: f32,
}

impl Registry {
    #[inline]
    pub fn kinds(&self) -> Kinds {
        self.kinds
    }

    pub fn note(&mut self, rules: Rules) {
        self.kinds.has_heights |= rules.base > 0.0 || rules.height.is_finite();
        self.kinds.tallest_face = self.kinds.tallest_face.max(rules.face);
        self.kinds.most_reflective =
            self.kinds.most_reflective.max(rules.reflects.map_or(0.0, Color::brightest_part));
        self.kinds.has_glass |= rules.tint.is_some();
        self.kinds.has_attenuation |= rules.attenuation;
    }

    pub fn insert(&mut self, occluder: Occluder) -> OccluderId {
        self.note(occluder.rules);
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push(Slot { occluder: None, generation: 0 });
            self.slots.len() as u32 - 1
        });
        self.slots[index as usize].occluder = Some(occluder);
        self.id_at(index)
    }

    pub fn get(&self, id: OccluderId) -> Result<&Occluder, Error> {
        let slot = self.slots.get(id.index()).filter(|slot| slot.generation == id.generation);
        slot.and_then(|slot| slot.occluder.as_ref()).ok_or(Error::StaleId(id))
    }

    pub fn get_mut(&mut self, id: OccluderId) -> Result<&mut Occluder, Error> {
        let slot = self.slots.get_mut(id.index()).filter(|slot| slot.generation == id.generation);
        slot.and_then(|slot| slot.occluder.as_mut()).ok_or(Error::StaleId(id))
    }

    pub fn remove(&mut self, id: OccluderId) -> Result<Occluder, Error> {
        self.get(id)?;
        let slot = &mut self.slots[id.index()];
        slot.generation = slot.generation.wrapping_add(1);
        // A slot whose generations have run out is not used again.
        self.vacant.extend((slot.generation != 0).then_some(id.index));
        slot.occluder.take().ok_or(Error::StaleId(id))
    }

    /// Undoes the latest removal.
    pub fn restore(&mut self, id: OccluderId, occluder: Occluder) {
        self.note(occluder.rules);
        self.vacant.pop_if(|index| *index == id.index);
        self.slots[id.index()] = Slot { occluder: Some(occluder), generation: id.generation };
    }

    /// The index that the next occluder will get.
    pub fn next_index(&self) -> usize {
        self.vacant.last().map_or(self.slots.len(), |&index| index as usize)
    }

    #[inline]
    pub fn at(&self, index: u32) -> Option<&Occluder> {
        self.slots.get(index as usize)?.occluder.as_ref()
    }

    #[inline]
    pub fn id_at(&self, index: u32) -> OccluderId {
        OccluderId { index, generation: self.slots[index as usize].generation }
    }

    /// One more than the highest index ever in use.
    pub fn span(&self) -> usize {
        self.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (OccluderId, &Occluder)> {
        (0..self.slots.len() as u32).filter_map(|index| Some((self.id_at(index), self.at(index)?)))
    }

    pub fn shrink_to_fit(&mut self) {
        self.slots.shrink_to_fit();
    }
}
