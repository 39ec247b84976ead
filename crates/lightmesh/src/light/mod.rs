//! Lights, viewers and targets, and the lamps that keep their shadows.

mod data;
mod flicker;
mod lamp;
mod lamps;
mod mix;
mod settings;
mod silhouettes;
mod target;
mod viewer;

pub use data::LightData;
pub(crate) use lamp::Lamp;
pub(crate) use lamps::{Chosen, Lamps};
pub(crate) use mix::{BLINDING, Mix};
pub use settings::{Falloff, Light, Spot};
pub use silhouettes::Silhouette;
pub use target::Target;
pub use viewer::Viewer;
