//! libtcod's symmetric shadowcasting, called through its C interface.
#![expect(unsafe_code, reason = "a foreign boundary")]

use std::error::Error;
use std::ffi::{c_int, c_void};
use std::path::Path;
use std::process::Command;

use libloading::Library;

pub const VERSION: &str = "21.2.2";
const SYMMETRIC_SHADOWCAST: c_int = 13;

type Map = *mut c_void;

/// A square map that just holds the radius, with the eye in its middle.
pub struct Tcod {
    map: Map,
    radius: c_int,
    set: unsafe extern "C" fn(Map, c_int, c_int, bool, bool),
    compute: unsafe extern "C" fn(Map, c_int, c_int, c_int, bool, c_int) -> c_int,
    is_in_fov: unsafe extern "C" fn(Map, c_int, c_int) -> bool,
    delete: unsafe extern "C" fn(Map),
    _library: Library,
}

impl Tcod {
    /// Installs the library into `.tools/` if it is not there.
    pub fn new(radius: i32) -> Result<Self, Box<dyn Error>> {
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../.tools/tcod-{VERSION}"));
        let path = folder.join("tcod/_libtcod.abi3.so");
        if !path.exists() {
            let arguments = [
                "-m",
                "pip",
                "install",
                "--quiet",
                "--no-deps",
                &format!("tcod=={VERSION}"),
                "--target",
            ];
            Command::new("python3").args(arguments).arg(&folder).status()?;
        }
        // SAFETY: the types are those of libtcod's `fov.h`, and the library outlives the pointers.
        unsafe {
            let library = Library::new(path)?;
            let new = library.get::<unsafe extern "C" fn(c_int, c_int) -> Map>(b"TCOD_map_new")?;
            Ok(Self {
                map: new(2 * radius + 1, 2 * radius + 1),
                radius,
                set: *library.get(b"TCOD_map_set_properties")?,
                compute: *library.get(b"TCOD_map_compute_fov")?,
                is_in_fov: *library.get(b"TCOD_map_is_in_fov")?,
                delete: *library.get(b"TCOD_map_delete")?,
                _library: library,
            })
        }
    }

    /// Sets every tile, by its offset from the eye.
    pub fn fill(&mut self, is_solid: impl Fn(i32, i32) -> bool) {
        let r = self.radius;
        for (x, y) in (-r..=r).flat_map(|y| (-r..=r).map(move |x| (x, y))) {
            // SAFETY: the map is live, and libtcod checks the position.
            unsafe { (self.set)(self.map, x + r, y + r, !is_solid(x, y), true) };
        }
    }

    pub fn look(&mut self) {
        let r = self.radius;
        // SAFETY: as above.
        assert_eq!(unsafe { (self.compute)(self.map, r, r, r, true, SYMMETRIC_SHADOWCAST) }, 0);
    }

    pub fn sees(&self, x: i32, y: i32) -> bool {
        // SAFETY: as above.
        unsafe { (self.is_in_fov)(self.map, x + self.radius, y + self.radius) }
    }
}

impl Drop for Tcod {
    fn drop(&mut self) {
        // SAFETY: the map is not used again.
        unsafe { (self.delete)(self.map) };
    }
}
