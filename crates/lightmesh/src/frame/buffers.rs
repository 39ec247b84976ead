//! The plain buffers from which any renderer draws light.

use std::ops::Range;

use super::background::Background;
use super::cards::CardMesh;
use crate::base::{BadValue, Color, Point, Record, Texture, record};
use crate::fog::FogRaster;
use crate::light::{LightData, Silhouette};
use crate::shadow::Patch;
use crate::sun::SunMeshes;

/// All that there is to draw. A pixel is made in five steps, whatever the number of lights:
///
/// 1. `ground` is the [background](Self::background), and `shade` the [sun's](Self::sun) mask;
///    the [cards](Self::cards) are drawn over both.
/// 2. `light` is the ambient light + the sun's × (1 − `shade`) + the [lights](Self::lights) + the [bounced light](Self::bounce).
///    Darkness then takes its share, and upright cards cover that with their own.
/// 3. `color` is `ground` × `light`, plus the lights' haze and the cards' emission.
/// 4. A [`Veil`], if there is one, hides what is out of view.
/// 5. A [`Look`](crate::Look) turns `color` into sRGB.
#[derive(Clone, Copy, Debug)]
pub struct Frame<'a> {
    /// Whether y grows downward on screen. It sets which way up pictures lie.
    pub y_down: bool,
    /// The light that falls everywhere, with what is only for show.
    pub ambient: Color,
    /// The ground, unless it is plain white.
    pub background: Option<&'a Background>,
    /// The point and spot lights that reach the screen.
    pub lights: &'a LightMesh,
    /// The sun's shadows and the sprites.
    pub sun: &'a SunMeshes,
    /// The bounced light.
    pub bounce: &'a BounceMesh,
    /// The sprites again, and the faces of walls, with the light that they take.
    pub cards: &'a CardMesh,
    /// The fog of war.
    pub veil: Option<Veil<'a>>,
}

/// What hides the ground that no viewer sees.
///
/// With `sight` drawn into a target of its own and clamped to 0..1, and `known` read from
/// `remembered`:
///
/// ```text
/// light  = max(light, colors.darkvision × sight.g)
/// hidden = mix(colors.unseen, colors.remembered × luminance(ground), known)
/// color  = mix(hidden, ground × light, sight.r)
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Veil<'a> {
    /// The viewers, as lights: red where they see, and green as far as their darkvision.
    pub sight: &'a LightMesh,
    /// The ground that has been seen, if any is remembered.
    pub remembered: Option<&'a FogRaster>,
    /// The colours of hidden ground.
    pub colors: FogColors,
}

/// Any number of lights, in two additive draw calls.
///
/// Each fragment adds [`LightData::shine`] times a weight: a vertex's own for the triangles, and
/// [`Patch::weight`] for the patches. Without the patches, shadows are hard and nothing soaks.
///
/// A tabletop's lights are each summed apart. A renderer that adds them like the rest is right
/// wherever they do not overlap.
///
/// - Lamps that [have rings](LightData::has_rings) add `max(sum × overlap − ambient, 0)`; see [`LightData::overlap`].
/// - The luminance of the sum of the [darkness](LightData::is_darkness), from −1 to 0, is the share of all
///   light that is lost, darkvision's included.
#[derive(Clone, Debug, Default)]
pub struct LightMesh {
    /// What has been subtracted from every position, so that `f32` holds far places. It stays
    /// the same until the camera has gone far from it.
    pub origin: Point,
    /// The lights, which vertices and patches name by their place here. A lamp comes once more for
    /// each colour that glass gives its light.
    pub lights: Vec<LightData>,
    /// The pictures that lights shine through, each once.
    pub cookies: Vec<Texture>,
    /// The corners of the lit ground. They reach a little past a light's range.
    pub vertices: Vec<LightVertex>,
    /// Three vertices for each triangle, counter-clockwise where y points up. Neighbours share
    /// whole edges, so they leave no cracks, unless the mesh [is cut](Self::is_cut).
    pub indices: Vec<u32>,
    /// Whether heights or glass have cut a light up, so that a corner may lie on another triangle's edge.
    pub is_cut: bool,
    /// Penumbrae, and light that has soaked into solids.
    pub patches: Vec<Patch>,
    /// For renderers that fill polygons: runs of `vertices`, each one ring of a light's outline.
    /// The rings of holes run clockwise.
    pub outlines: Vec<Range<u32>>,
    /// For each light, its part of `outlines` and of `patches`.
    pub parts: Vec<[Range<u32>; 2]>,
    /// The shadows of sprites.
    pub silhouettes: Vec<Silhouette>,
    /// Their textures, each once. All have a clear rim.
    pub silhouette_textures: Vec<Texture>,
    /// For each lamp that has any, its part of `silhouettes`. Its light is multiplied by one less the
    /// darkest of those; see [`LightData::mask`].
    pub masks: Vec<Range<u32>>,
    /// Changes when those three do.
    pub silhouettes_revision: u64,
    /// Changes when `lights` or `cookies` do. Meshes that share one hold the same data.
    pub lights_revision: u64,
    /// Changes when the other buffers do. A light that only flickers leaves it alone.
    pub shapes_revision: u64,
    /// Where those buffers differ from an earlier revision, if only a few lamps have changed.
    pub changes: MeshChanges,
}

/// The parts of a [`LightMesh`] to upload again. Room that a lamp has left holds triangles and patches of no area.
#[derive(Clone, Debug, Default)]
pub struct MeshChanges {
    /// The `shapes_revision` that the rest of the mesh still agrees with, if there is one.
    pub since: Option<u64>,
    /// For each run that was written, its part of `vertices`, `indices` and `patches`.
    pub runs: Vec<[Range<u32>; 3]>,
}

/// Bounced light, as triangles that do not overlap. None lies across a wall.
#[derive(Clone, Debug, Default)]
pub struct BounceMesh {
    /// What has been subtracted from every position.
    pub origin: Point,
    /// Counter-clockwise where y points up. Each adds the blend of its corners' light.
    pub triangles: Vec<[BounceVertex; 3]>,
    /// Changes when the triangles do.
    pub revision: u64,
}

/// A corner of a triangle of bounced light.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct BounceVertex {
    /// Where it lies.
    pub position: [f32; 2],
    /// The light there.
    pub light: [f32; 3],
}

/// A corner of the ground that a light reaches.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct LightVertex {
    /// Where it lies.
    pub position: [f32; 2],
    /// Its place in [`LightMesh::lights`].
    pub light: f32,
    /// What the light is multiplied by. The engine leaves it at 1.
    pub weight: f32,
}

record! {
    /// The colours of the fog of war; see [`Veil`](crate::Veil).
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "bevy_reflect", derive(bevy_reflect::Reflect), reflect(Clone))]
    pub struct FogColors {
        /// Ground that has never been seen. The default is black.
        pub unseen: Color [Plain, "the colour of unseen ground"] = Color::BLACK,
        /// The light under which remembered ground is shown, in grey. The default is a dim blue.
        pub remembered: Color [Plain, "the colour of remembered ground"] = Color::linear(0.036, 0.042, 0.058),
        /// The least light within a viewer's darkvision.
        pub darkvision: Color [Plain, "the colour of darkvision"] = Color::linear(0.17, 0.19, 0.24),
    }
}

impl Default for FogColors {
    fn default() -> Self {
        Self::blank()
    }
}

impl FogColors {
    pub(crate) fn check(&self) -> Result<(), BadValue> {
        self.check_fields()
    }
}
