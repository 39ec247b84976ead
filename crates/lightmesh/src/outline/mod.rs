//! Outlines from grids of solid cells.

mod contour;
