//! Regions from rays.
