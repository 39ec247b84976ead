//! Worlds made of square tiles.

pub(crate) mod bits;
