use crate::{Rect, Texture};

/// The ground that light falls on. Where it has no picture it is white.
#[derive(Clone, Debug, PartialEq)]
pub struct Background {
    /// What the pictures cover, the right way up on screen.
    pub area: Rect,
    /// The ground's colour.
    pub picture: Option<Texture>,
    /// The ground's normals: red points right and green up the picture, as in OpenGL.
    pub normals: Option<Texture>,
    /// Whether copies of the area pave the whole plane.
    pub repeats: bool,
}

impl Background {
    /// One picture over `area`.
    pub fn new(picture: Texture, area: Rect) -> Self {
        Self { area, picture: Some(picture), normals: None, repeats: false }
    }
}
