//! The shadows that one lamp casts: hard, soft, and soaked into solids.

mod corners;
mod disc;
mod fades;
mod lamp_shadows;
mod layers;
mod patch;
mod penumbra;
pub(crate) mod sectors;
mod shapes;
mod soak;
mod walls;

pub(crate) use lamp_shadows::{CastScratch, LampShadows, Source};
pub use patch::Patch;
pub(crate) use shapes::{LitShapes, Sizes};
