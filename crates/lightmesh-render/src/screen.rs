use lightmesh::{Camera, Point, Transform};

/// How the scene lies on the pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Screen {
    camera: Camera,
    pub size: [u32; 2],
    pub y_down: bool,
    /// The longer side of a pixel, in the scene's units.
    pub pixel: f64,
}

impl Screen {
    pub fn new(camera: Camera, size: [u32; 2], y_down: bool) -> Self {
        let pixel = (camera.size.x / f64::from(size[0])).max(camera.size.y / f64::from(size[1]));
        Self { camera, size, y_down, pixel }
    }

    /// The maps to pixels and from them, for positions measured from `origin`.
    pub fn maps(&self, origin: Point) -> (Transform, Transform) {
        let camera = Camera { center: self.camera.center - origin, ..self.camera };
        (camera.to_pixels(self.size, self.y_down), camera.to_scene(self.size, self.y_down))
    }

    /// 1 if a ring that is counter-clockwise where y points up runs clockwise on screen, or −1.
    pub fn winding(&self) -> f32 {
        if self.y_down { 1.0 } else { -1.0 }
    }
}
