use lightmesh::BadValue;

/// Why a frame could not be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// The machine has no GPU that wgpu can use.
    #[error("no GPU adapter was found")]
    NoAdapter,
    /// The driver refused, or the device was lost.
    #[error("the GPU failed: {0}")]
    Device(String),
    /// A texture would be empty, or larger than the device allows.
    #[error("{what} is {} × {}; on this GPU each side must be from 1 to {limit}", size[0], size[1])]
    BadSize {
        /// What the texture is for.
        what: &'static str,
        /// Its width and height.
        size: [u32; 2],
        /// The longest side that the device allows.
        limit: u32,
    },
    /// A mesh is larger than the device's largest buffer.
    #[error("the frame needs a buffer of {bytes} bytes, and this GPU allows {limit}")]
    MeshTooLarge {
        /// What it needs.
        bytes: u64,
        /// What the device allows.
        limit: u64,
    },
    /// The pictures that are drawn from do not fit in one texture.
    #[error("the sprites and cookies do not fit in this GPU's largest texture, of {0} × {0}")]
    AtlasFull(u32),
    /// The buffer does not fit the picture.
    #[error("the buffer has {given} bytes; it must have {needed}, which is 4 for each pixel")]
    BadBuffer {
        /// Its length.
        given: usize,
        /// The length that it must have.
        needed: u64,
    },
    /// The camera or the look has a bad number.
    #[error(transparent)]
    BadValue(#[from] BadValue),
}
