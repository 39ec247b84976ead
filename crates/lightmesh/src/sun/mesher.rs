//! The meshes of a [`Field`], or of the part of it on screen. Each is remade only when out of date.

use super::cards::Figure;
use super::extrusion::Extruder;
use super::field::Field;
use super::finder::Item;
use super::meshes::{OutlineVertex, RoofVertex, SunMesh, SunMeshes, TintVertex};
use super::throw::Throw;
use crate::base::Rect;

/// A window reaches this share of the screen beyond it, so that a camera can pan with no new mesh.
const MARGIN: f64 = 0.125;

/// Prisms and figures, by their indices, in the order of their occluders and sprites.
#[derive(Clone, Debug, Default)]
struct InWindow {
    prisms: Vec<u32>,
    figures: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SunMesher {
    pub meshes: SunMeshes,
    /// What the meshes were made for. No window is the whole field.
    window: Option<Rect>,
    field: u64,
    stamp: u64,
    throw: Throw,
    is_day: bool,
    chosen: InWindow,
    spare: InWindow,
    /// The shadow of the pane in hand.
    pane: SunMesh<OutlineVertex>,
    /// The prisms in the mesh of roofs.
    roofs: Vec<u32>,
    /// The figures from back to front, each after its depth.
    order: Vec<((i32, f64), u32)>,
    /// The figures that cast, each after the id of its shadow's texture.
    by_texture: Vec<(u64, u32)>,
}

impl SunMesher {
    /// The indices of the sprites in the meshes, from back to front.
    pub fn sprites(&self) -> impl Iterator<Item = u32> + Clone {
        self.order.iter().map(|&(_, index)| index)
    }
    /// Makes the meshes right within `area`, or everywhere.
    pub(super) fn show(&mut self, field: &Field, area: Option<Rect>) {
        // Stamps tell what is new only within one field, and a viewport may be shown another.
        if self.field != field.identity.0 {
            *self = Self { field: field.identity.0, ..Self::default() };
        }
        let fits = |(window, area): (Rect, Rect)| {
            window.union(area) == window && window.extent() < 2.0 * area.extent()
        };
        if !self.window.zip(area).is_some_and(fits) {
            self.window = area.map(|area| area.padded(MARGIN * area.extent()));
        } else if self.stamp == field.stamp {
            return;
        }
        let [mut has_new_prisms, mut has_new_figures] = match self.window {
            Some(window) => self.choose_within(field, window),
            None => self.choose_all(field),
        };
        let is_day = field.sun.is_some();
        if std::mem::replace(&mut self.is_day, is_day) != is_day {
            (has_new_prisms, has_new_figures) = (true, true);
        }
        (self.meshes.origin, self.meshes.shading) = (field.origin(), field.shading.clone());
        if std::mem::replace(&mut self.throw, field.throw) != field.throw || has_new_prisms {
            self.mesh_outlines(field);
            self.mesh_tints(field);
        }
        if has_new_prisms {
            self.mesh_roofs(field);
        }
        if has_new_figures {
            self.mesh_sprites(field);
            self.mesh_silhouettes(field);
        }
        if is_day && (self.stamp != field.stamp || has_new_prisms || has_new_figures) {
            self.shade_tops(field);
        }
        self.stamp = field.stamp;
    }

    /// Returns whether the prisms differ from those in the meshes, and whether the figures do.
    fn choose_all(&mut self, field: &Field) -> [bool; 2] {
        let are_new = [field.prisms_stamp, field.figures_stamp].map(|stamp| stamp > self.stamp);
        let InWindow { prisms, figures } = &mut self.chosen;
        if are_new[0] {
            prisms.clear();
            prisms.extend(field.every_prism());
        }
        if are_new[1] {
            figures.clear();
            figures.extend(0..field.figures.len() as u32);
        }
        are_new
    }

    /// As [`Self::choose_all`].
    fn choose_within(&mut self, field: &Field, Rect { min, max }: Rect) -> [bool; 2] {
        std::mem::swap(&mut self.chosen, &mut self.spare);
        let InWindow { prisms, figures } = &mut self.chosen;
        prisms.clear();
        figures.clear();
        field.for_each_near(Rect::new(min - field.origin(), max - field.origin()), |item| {
            match item {
                Item::Prism(index) => prisms.push(index),
                Item::Figure(index) => figures.push(index),
            }
            true
        });
        let owner = |prism: u32| field.prisms.all[prism as usize].owner;
        prisms.sort_unstable_by_key(|&prism| (owner(prism), prism));
        figures.sort_unstable();
        let is_laid = |&prism: &u32| field.prisms.owner(owner(prism)).stamp > self.stamp;
        let is_made = |&figure: &u32| field.figures[figure as usize].stamp > self.stamp;
        [
            *prisms != self.spare.prisms || prisms.iter().any(is_laid),
            *figures != self.spare.figures || figures.iter().any(is_made),
        ]
    }

    fn mesh_outlines(&mut self, field: &Field) {
        let mut extruder = Extruder::new(&mut self.meshes.outlines, field);
        for prism in self.chosen.prisms.iter().map(|&index| &field.prisms.all[index as usize]) {
            if prism.tint.is_none() {
                extruder.add(prism);
            }
        }
        extruder.finish();
    }

    fn mesh_tints(&mut self, field: &Field) {
        let mesh = &mut self.meshes.tints;
        if !field.finder.has_glass && mesh.indices.is_empty() {
            return;
        }
        mesh.clear();
        for prism in self.chosen.prisms.iter().map(|&index| &field.prisms.all[index as usize]) {
            let Some(tint) = prism.tint.map(Into::into) else { continue };
            let mut extruder = Extruder::new(&mut self.pane, field);
            extruder.add(prism);
            let ((vertices, triangles), first) = (extruder.so_far(), mesh.vertices.len() as u32);
            mesh.indices.extend(triangles.as_flattened().iter().map(|index| first + index));
            let tinted =
                |&OutlineVertex { position, distance, .. }| TintVertex { position, tint, distance };
            mesh.vertices.extend(vertices.iter().map(tinted));
        }
    }

    fn mesh_roofs(&mut self, Field { prisms, .. }: &Field) {
        let Self { meshes: SunMeshes { roofs: mesh, .. }, roofs, chosen, .. } = self;
        roofs.clear();
        roofs.extend(chosen.prisms.iter().filter(|&&index| prisms.all[index as usize].is_roof));
        if roofs.is_empty() && mesh.indices.is_empty() {
            return;
        }
        mesh.clear();
        for prism in roofs.iter().map(|&index| &prisms.all[index as usize]) {
            let first = mesh.vertices.len() as u32;
            mesh.indices.extend(prisms.fill(prism).as_flattened().iter().map(|it| first + it));
            let positions = prisms.corners(prism).iter().map(|corner| corner.position);
            mesh.vertices.extend(positions.map(|position| RoofVertex { position, shade: 0.0 }));
        }
    }

    fn mesh_sprites(&mut self, Field { figures, .. }: &Field) {
        self.order.clear();
        self.order.extend(self.chosen.figures.iter().map(|&it| (figures[it as usize].depth, it)));
        self.order.sort_unstable_by(|&a, &b| Figure::compare(a, b));
        self.meshes.sprites.clear();
        for figure in self.order.iter().map(|&(_, index)| &figures[index as usize]) {
            self.meshes.sprites.push_quad(&figure.texture, figure.quad);
        }
    }

    fn mesh_silhouettes(&mut self, Field { figures, .. }: &Field) {
        let casting = self.chosen.figures.iter().filter(|_| self.is_day);
        self.by_texture.clear();
        self.by_texture.extend(casting.map(|&it| (figures[it as usize].shadow_texture.id(), it)));
        self.by_texture.sort_unstable();
        self.meshes.silhouettes.clear();
        for figure in self.by_texture.iter().map(|&(_, index)| &figures[index as usize]) {
            for &card in figure.cards() {
                self.meshes.silhouettes.push_quad(&figure.shadow_texture, card);
            }
        }
    }

    /// Gives each roof and each sprite the shade that others cast on it.
    fn shade_tops(&mut self, field: &Field) {
        let mut last = None;
        let roofs = self.roofs.iter().map(|&index| {
            let prism = &field.prisms.all[index as usize];
            last.take_if(|(owner, _)| *owner != prism.owner);
            let (_, shade) = last.get_or_insert_with(|| (prism.owner, field.roof_shade(prism)));
            (prism.corners.len(), *shade)
        });
        repaint(&mut self.meshes.roofs, roofs, |vertex| &mut vertex.shade);
        let sprites = self.order.iter().map(|&(_, index)| (4, field.figure_shade(index)));
        repaint(&mut self.meshes.sprites, sprites, |vertex| &mut vertex.shade);
    }
}

/// Sets the shade of runs of vertices, each given by its length.
fn repaint<V: Copy>(
    mesh: &mut SunMesh<V>,
    runs: impl Iterator<Item = (usize, f32)>,
    shade_of: impl Fn(&mut V) -> &mut f32,
) {
    let (mut vertices, mut is_new) = (mesh.vertices.iter_mut(), false);
    for (length, shade) in runs {
        for vertex in vertices.by_ref().take(length) {
            is_new |= std::mem::replace(shade_of(vertex), shade) != shade;
        }
    }
    if is_new {
        mesh.revise();
    }
}
