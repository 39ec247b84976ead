use bevy::prelude::{Component, Reflect, ReflectComponent, ReflectDefault};
use lightmesh::{Color, Eye, Rect, Viewer};
use lightmesh_wgpu::Line;

use crate::LightWorld;

const OCCLUDER: Color = Color::linear(1.0, 0.05, 0.3);
const OPEN: Color = Color::linear(0.05, 0.8, 0.15);
const LIGHT: Color = Color::linear(1.0, 0.7, 0.05);
const VIEWER: Color = Color::linear(0.05, 0.6, 1.0);

/// Draws outlines over its [`LitCamera`](super::LitCamera)'s picture. By default all are on.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct DebugOverlay {
    /// Occluders in red, and open doors in green.
    pub occluders: bool,
    /// What each light reaches, in yellow.
    pub lights: bool,
    /// What each viewer sees, in blue.
    pub viewers: bool,
}

impl Default for DebugOverlay {
    fn default() -> Self {
        Self { occluders: true, lights: true, viewers: true }
    }
}

impl DebugOverlay {
    pub(super) fn lines<'a>(
        &self,
        world: &LightWorld,
        viewers: impl Iterator<Item = &'a Viewer>,
        area: Rect,
    ) -> Vec<Line> {
        let is_on_screen = |Rect { min, max }| {
            min.x <= area.max.x && min.y <= area.max.y && max.x >= area.min.x && max.y >= area.min.y
        };
        let mut lines = Vec::new();
        let mut add_region = |eye: &Eye, color| {
            if is_on_screen(Rect::new(eye.position, eye.position).padded(eye.range.unwrap_or(0.0)))
            {
                let outline = world.scene.view(eye).unwrap_or_default().outline();
                let edges = outline.iter().zip(outline.iter().cycle().skip(1));
                lines.extend(edges.map(|(&from, &to)| Line { ends: [from, to], color }));
            }
        };
        for (_, light) in
            world.lighting().lights().filter(|(_, it)| self.lights && it.intensity > 0.0)
        {
            add_region(&light.eye(), LIGHT);
        }
        viewers.filter(|_| self.viewers).for_each(|viewer| add_region(&viewer.eye, VIEWER));
        let occluders = world.scene.occluders().filter(|_| self.occluders);
        for (_, occluder) in occluders.filter(|(_, it)| it.bounds().is_some_and(is_on_screen)) {
            let color = if occluder.rules.open { OPEN } else { OCCLUDER };
            lines.extend(occluder.edges().map(|ends| Line { ends, color }));
        }
        lines
    }
}
