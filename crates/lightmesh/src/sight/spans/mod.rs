//! Heights, glass and terrain, as one mechanism.
//!
//! A view ends at the walls that stop every line: that is its *hull*. Within the hull, a line crosses
//! [barriers](Barrier), and what it has crossed is its [`Path`]. The path says what gets through to each
//! distance, which cuts the hull into [spans](Span).
//!
//! ```text
//!   source *-.._
//!          |    ''--.._                A barrier shades from where the line past its base lands
//!          |         |  ''--.._        to where the line over its top does. Both are the barrier
//!   -------+---------+=========+---    itself, scaled about the source.
//!             lit       dark     lit
//! ```

mod attenuation;
mod barriers;
mod cutter;
mod path;
mod region;
mod rings;
mod walk;

pub(crate) use barriers::Barriers;
pub(crate) use cutter::{Cutter, Span};
pub(crate) use path::{Face, Mark, Path, Shades, Tint};
pub(crate) use rings::Rings;
pub(crate) use walk::{Cell, Walk};
