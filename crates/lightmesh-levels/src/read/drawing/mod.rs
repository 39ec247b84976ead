//! Floor plans that are drawn with lines and curves.

mod curves;
pub(super) mod dxf;
mod layers;
pub(super) mod svg;
