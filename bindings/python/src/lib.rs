//! The native half of the Python package. The Python half turns what users bring into contiguous
//! arrays of `float64`, and `python/lightmesh/_native.pyi` describes this half to it.

mod batch;
mod chart;
mod convert;
mod eye;
mod light;
mod methods;
mod occluders;
mod pickle;
mod read;
mod region;
mod scene;
mod shade;
mod work;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::{
        chart::Chart,
        light::shadow_direction,
        read::{height_keys, heights, project, read},
        region::{Region, intersection, union},
        scene::Scene,
        work::set_threads,
    };
}
