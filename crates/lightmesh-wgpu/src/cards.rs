//! A [`CardMesh`] on the GPU.

use lightmesh::{Card, CardKind, CardMesh, Color, Point, Texture};

use crate::GpuError;
use crate::atlas::Atlas;
use crate::memory::{Gpu, Mesh, when_new};

/// `Corner` in the shaders.
type Corner = [[f32; 4]; 11];

#[derive(Debug, Default)]
pub(crate) struct Cards {
    pub mesh: Mesh,
    pub has_colors: bool,
    pub has_flats: bool,
    pub has_flat_normals: bool,
    pub has_uprights: bool,
    pub has_emission: bool,
    made_for: Option<(u64, u64, Point)>,
}

/// All that the atlas must hold.
pub(crate) fn pictures(cards: &CardMesh) -> impl Iterator<Item = &Texture> {
    let sets = cards.pictures.iter();
    sets.flat_map(|set| [&set.texture].into_iter().chain(&set.normals).chain(&set.emissive))
}

impl Cards {
    /// Uploads them, measured from `origin`.
    pub fn set(
        &mut self,
        (gpu, atlas): (&mut Gpu, &Atlas),
        source: &CardMesh,
        origin: Point,
    ) -> Result<(), GpuError> {
        when_new(&mut self.made_for, (source.revision, atlas.generation, origin), || {
            let any = |test: &dyn Fn(&Card) -> bool| source.cards.iter().any(test);
            let pictures = |card: &Card| &source.pictures[card.pictures as usize];
            self.has_colors = any(&|it| it.kind != CardKind::Face);
            self.has_flats = any(&|it| it.kind == CardKind::Flat);
            self.has_flat_normals =
                any(&|it| it.kind == CardKind::Flat && pictures(it).normals.is_some());
            self.has_uprights = any(&|it| it.kind != CardKind::Flat);
            self.has_emission = any(&|it| {
                pictures(it).emissive.is_some()
                    || it.ends.iter().any(|end| end.haze != Color::BLACK)
            });
            let quads = source.cards.iter().map(|card| corners(card, source, atlas, origin));
            self.mesh.set_quads(gpu, &quads.collect::<Vec<_>>())
        })
    }
}

fn corners(card: &Card, source: &CardMesh, atlas: &Atlas, origin: Point) -> [Corner; 4] {
    let (pictures, [left, top, right, bottom]) =
        (&source.pictures[card.pictures as usize], card.uv);
    let picture = Some(&pictures.texture).filter(|_| card.kind != CardKind::Face);
    let [picture, normals, emissive] =
        [picture, pictures.normals.as_ref(), pictures.emissive.as_ref()]
            .map(|it| it.map_or([0.0; 4], |it| atlas.place(it)));
    let ([x, y], is_upright): ([f32; 2], _) =
        ((source.origin - origin).into(), card.kind != CardKind::Flat);
    let with = |Color { r, g, b }, last: f32| [r, g, b, last];
    [(0, left, top), (1, right, top), (2, right, bottom), (3, left, bottom)].map(
        |(corner, u, v)| {
            let (at, end) = (
                card.corners[corner],
                card.ends[usize::from(is_upright && matches!(corner, 1 | 2))],
            );
            [
                [at[0] + x, at[1] + y, u, v],
                card.uv_bounds,
                picture,
                normals,
                emissive,
                with(card.tint, card.emission),
                with(end.light, end.seen),
                with(end.haze, end.known),
                with(end.tilt[0], is_upright.into()),
                with(end.tilt[1], card.shade),
                with(end.tilt[2], 0.0),
            ]
        },
    )
}
