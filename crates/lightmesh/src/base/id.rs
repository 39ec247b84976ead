/// Names an occluder in a scene. After the occluder is removed, the id never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OccluderId {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

impl OccluderId {
    /// Stands in for the owner of the scene's bounds.
    pub(crate) const BOUNDS: Self = Self::reserved(3);
    /// Ends a wedge that nothing stops.
    pub(crate) const OPEN: Self = Self::reserved(2);
    /// Ends, at the eye, a wedge that points into a solid.
    pub(crate) const SOLID: Self = Self::reserved(1);
    /// Ends, at the eye, a wedge outside the cone.
    pub(crate) const CONE: Self = Self::reserved(0);

    const fn reserved(number: u32) -> Self {
        Self { index: u32::MAX - number, generation: 0 }
    }

    /// Whether this ends a wedge at a segment: an occluder's, or the bounds'.
    #[inline]
    pub(crate) fn is_wall(self) -> bool {
        self.index <= Self::BOUNDS.index
    }

    /// A small number for indexing your own arrays. Occluders count from 0 in the order that they
    /// were given; the number of a removed one is reused.
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The id as a number that is never 0. Until an index is reused, it is the index plus 1.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index.wrapping_add(1))
    }

    /// The id that gave this number. Any other number gives an id that is safe to use.
    pub fn from_bits(bits: u64) -> Self {
        Self { index: (bits as u32).wrapping_sub(1), generation: (bits >> 32) as u32 }
    }
}
