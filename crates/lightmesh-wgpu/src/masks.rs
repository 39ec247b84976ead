//! Packs the lamps' [`Silhouette`]s into one texture, with a tile for each lamp.

use guillotiere::{SimpleAtlasAllocator, size2};
use lightmesh::{LightMesh, Point, Rect, Silhouette, Transform};

use crate::GpuError;
use crate::atlas::Atlas;
use crate::memory::{Gpu, Mesh, when_new};
use crate::uniforms::Screen;

/// Tiles have a texel for each pixel until they fill a texture of this side. Then they shrink.
const LONGEST_SIDE: u32 = 4096;

#[derive(Debug, Default)]
pub(crate) struct Masks {
    pub mesh: Mesh,
    pub side: u32,
    pub tiles: Vec<Tile>,
    made_for: Option<(u64, u64, Screen)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tile {
    /// Its left, top, right and bottom, in texels.
    pub bounds: [f32; 4],
    /// A pixel's texel is `pixel × scale + [x, y]`; this is `[x, y, scale, 0]`.
    pub placing: [f32; 4],
}

impl Masks {
    pub fn set(
        &mut self,
        (gpu, atlas): (&mut Gpu, &Atlas),
        mesh: &LightMesh,
        screen: Screen,
    ) -> Result<(), GpuError> {
        when_new(&mut self.made_for, (mesh.silhouettes_revision, atlas.generation, screen), || {
            let to_pixels = screen.to_pixels(mesh.origin);
            let runs = || {
                mesh.masks.iter().map(|run| &mesh.silhouettes[run.start as usize..run.end as usize])
            };
            let areas: Vec<_> =
                runs().map(|run| shaded_pixels(run, to_pixels, screen.size)).collect();
            (self.side, self.tiles) = pack(&areas, LONGEST_SIDE.min(gpu.longest_side));
            let mut quads = Vec::new();
            for (run, tile) in runs().zip(&self.tiles) {
                let ([x, y, scale, _], half) =
                    (tile.placing.map(f64::from), f64::from(self.side) / 2.0);
                let to_clip = to_pixels
                    .scaled([scale; 2])
                    .translated([x - half, y - half])
                    .scaled([1.0 / half, -1.0 / half]);
                quads.extend(run.iter().map(|it| {
                    let picture = atlas.place(&mesh.silhouette_textures[it.texture as usize]);
                    it.corners.map(|corner| {
                        let [x, y] = [0, 1].map(|k| corner[k] - it.corners[0][k]);
                        let [u, v, w] = it.projection.map(|[a, b, c]| a * x + b * y + c);
                        let [x, y]: [f32; 2] = to_clip.apply(corner).into();
                        [[x, y, 0.0, 1.0], [u, v, w, it.opacity], picture, tile.bounds]
                    })
                }));
            }
            self.mesh.set_quads(gpu, &quads)
        })
    }
}

/// The whole pixels that hold what is on screen of some silhouettes.
fn shaded_pixels(run: &[Silhouette], to_pixels: Transform, size: [u32; 2]) -> Rect {
    let corners = run.iter().flat_map(|it| it.corners).map(|it| to_pixels.apply(it));
    let ([width, height], all) = (size.map(f64::from), Rect::around(corners));
    let on_screen = |x: f64, y: f64| Point::new(x.clamp(0.0, width), y.clamp(0.0, height));
    all.map_or(Rect::new(Point::ZERO, Point::ZERO), |Rect { min, max }| {
        Rect::new(on_screen(min.x.floor(), min.y.floor()), on_screen(max.x.ceil(), max.y.ceil()))
    })
}

/// The side of a texture, and a tile in it for each area.
fn pack(areas: &[Rect], longest_side: u32) -> (u32, Vec<Tile>) {
    let (mut side, mut scale) = (longest_side.min(512), 1.0);
    loop {
        let mut packer = SimpleAtlasAllocator::new(size2(side as i32, side as i32));
        let place = |area: &Rect| {
            let Point { x, y } = area.size() * scale;
            // A tile with no texels shades nothing, so that the shrinking ends for any number of lamps.
            if x.max(y) < 1.0 || x.min(y) == 0.0 {
                return Some(Tile::default());
            }
            let room = packer.allocate(size2(x.ceil() as i32, y.ceil() as i32))?;
            let bounds = [room.min.x, room.min.y, room.max.x, room.max.y].map(|it| it as f32);
            let [x, y]: [f32; 2] = (area.min * scale).into();
            Some(Tile { bounds, placing: [bounds[0] - x, bounds[1] - y, scale as f32, 0.0] })
        };
        match areas.iter().map(place).collect() {
            Some(tiles) => return (side, tiles),
            None if side < longest_side => side = longest_side.min(2 * side),
            None => scale *= 0.75,
        }
    }
}
