//! The limits that errors name.

/// The most pieces that a scene's walls may have once they are split where they meet.
/// A piece counts once for each wall that covers it.
pub const MAX_PIECES: usize = 12_000_000;

/// The most cells that one [`Fog`] holds, counted in the squares of 64 × 64 that have been seen
/// into: 32,768² cells, in 128 MiB.
pub const MAX_FOG_CELLS: usize = 1 << 30;

/// The most links between corners that one [`Pathfinder`](crate::Pathfinder) holds, in 1 GiB.
pub const MAX_LINKS: usize = 1 << 25;

/// The most patches of penumbra that one soft light has, in about 1 GiB. Each corner that it reaches
/// has one for each wall that ends that corner's penumbra.
pub const MAX_PATCHES: usize = 1 << 22;
