//! Pictures, and the outlines that are traced from them.

use std::path::PathBuf;

use lightmesh::{Alpha, Image, Tracer};
use numpy::{PyArray1, PyArray3, PyArrayMethods, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::convert::{Polygons, islands, raise, value_error};
use crate::values::{Object, Value, Via};

/// A picture that never changes, from 8-bit sRGB pixels whose rows run from the top: an array
/// shaped (rows, columns), (rows, columns, 3) or (rows, columns, 4), or a Pillow image.
#[derive(PartialEq)]
#[pyclass(frozen, eq, module = "lightmesh")]
pub struct Texture(lightmesh::Texture);

/// Rows of RGBA, and the width and height.
fn rgba<'py>(given: &Object<'py>) -> PyResult<(PyReadonlyArray3<'py, u8>, [u32; 2])> {
    let pixels = given.py().import("lightmesh._arrays")?.call_method1("rgba", (given,))?;
    let pixels: PyReadonlyArray3<u8> = pixels.extract()?;
    let size = [1, 0].map(|axis| pixels.shape()[axis].try_into().unwrap_or(u32::MAX));
    Ok((pixels, size))
}

#[pymethods]
impl Texture {
    #[new]
    fn new(pixels: &Object) -> PyResult<Self> {
        let (pixels, size) = rgba(pixels)?;
        Ok(Self(Image::from_bytes(size, pixels.as_slice()?).map_err(raise)?.into()))
    }

    /// Read a PNG, JPEG, WebP, GIF, BMP or PGM file.
    #[staticmethod]
    fn read(py: Python, path: PathBuf) -> PyResult<Self> {
        let bytes =
            py.import("pathlib")?.call_method1("Path", (&path,))?.call_method0("read_bytes")?;
        let image = lightmesh_levels::decode_image(bytes.extract()?);
        Ok(Self(image.map_err(|it| value_error(format_args!("{}: {it}", path.display())))?.into()))
    }

    /// The width and height.
    #[getter]
    fn size(&self) -> (u32, u32) {
        self.0.size().into()
    }

    /// A copy of the pixels, shaped (rows, columns, 4).
    fn pixels<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let [columns, rows] = self.0.size().map(|side| side as usize);
        PyArray1::from_slice(py, self.0.pixels().as_flattened()).reshape([rows, columns, 4])
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyArray3<u8>>,)> {
        Ok((self.pixels(py)?,))
    }

    fn __repr__(&self) -> String {
        let [width, height] = self.0.size();
        format!("<lightmesh.Texture: {width} × {height}>")
    }
}

impl Value for lightmesh::Texture {
    fn read(given: &Object) -> PyResult<Self> {
        match given.cast::<Texture>() {
            Ok(texture) => Ok(texture.get().0.clone()),
            Err(_) => Ok(Texture::new(given)?.0),
        }
    }

    fn write<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        Texture(self.clone()).into_bound_py_any(py)
    }
}

/// `pixels` has one byte or four for each.
#[pyfunction]
pub fn trace<'py>(
    py: Python<'py>,
    tracer: Via<Tracer>,
    pixels: PyReadonlyArray3<u8>,
) -> PyResult<Polygons<'py>> {
    let [width, height] = [1, 0].map(|axis| pixels.shape()[axis].try_into().unwrap_or(u32::MAX));
    let alpha = Alpha::from_bytes(width, height, pixels.as_slice()?).map_err(raise)?;
    islands(py, &py.detach(|| tracer.0.trace(alpha)).map_err(raise)?)
}
