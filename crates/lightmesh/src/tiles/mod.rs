//! Worlds of solid and free cells.
