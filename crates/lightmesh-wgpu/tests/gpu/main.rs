//! The GPU's pictures beside the CPU's, on a device that is held to WebGL2's limits.

mod agreement;
mod gallery;
mod likeness;
mod limits;
mod scenes;
mod work;
