//! The native half of the Python package. The Python half turns what users bring into contiguous
//! arrays of `float64`, and `python/lightmesh/_native.pyi` describes this half to it.

mod batch;
mod chart;
mod convert;
mod eye;
mod floor;
mod fog;
mod lighting;
mod methods;
mod occluders;
mod paths;
mod pickle;
mod read;
mod records;
mod region;
mod scene;
mod sunshine;
mod texture;
mod tiles;
mod values;
mod work;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::{
        chart::Chart,
        floor::{Floor, Graph, Grid},
        fog::Fog,
        lighting::{Lighting, Viewport, shadow_direction},
        occluders::is_one_rule,
        paths::{Pathfinder, free_space, move_body, nearest_wall, raycast_all, solid_space},
        read::{are_solid, height_keys, heights, project, read},
        region::{Region, intersection, union},
        scene::Scene,
        sunshine::Sky,
        texture::{Texture, trace},
        tiles::{TileLayer, TileMap},
        work::set_threads,
    };

    #[pymodule_export]
    const SURFACES: [&str; 5] = lightmesh::Surface::NAMES;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
