//! Viewers: what they perceive, and the viewports that show it.

use lightmesh::{Target, Viewer, Viewport};

use crate::boundary::{In, Mut, New, Out, Owned, Ref};
use crate::fog::LmFog;
use crate::lighting::LmLighting;
use crate::query::LmSighting;
use crate::records::{LmFogColors, LmTarget, LmViewer};
use crate::result::{LmResult, Outcome, each, guard};
use crate::scene::LmScene;
use crate::texture::Textures;

/// The viewers and the meshes of one camera or one player. Any number of viewports share the lights
/// and the shadows of a lighting.
pub struct LmViewport(pub Viewport);

pub fn all_viewers(viewers: In<LmViewer>, count: usize) -> Outcome<Vec<Viewer>> {
    each("viewer", viewers.slice(count)?, |viewer| viewer.read(Textures::NONE))
}

fn all_targets(targets: In<LmTarget>, count: usize) -> Outcome<Vec<Target>> {
    each("target", targets.slice(count)?, |target| target.read(Textures::NONE))
}

/// Whether some of the target is in the viewer's view, and lit there or within its darkvision.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_perceives(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    viewer: In<LmViewer>,
    target: In<LmTarget>,
    perceives: Out<bool>,
) -> LmResult {
    guard(|| {
        let viewer = viewer.get()?.read(Textures::NONE)?;
        let target = target.get()?.read(Textures::NONE)?;
        perceives.put(lighting.get()?.lighting.perceives(&scene.get()?.0, &viewer, target)?)
    })
}

/// For each of `count` targets, whether the viewer perceives it. It uses all cores.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_perceives_each(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    viewer: In<LmViewer>,
    targets: In<LmTarget>,
    count: usize,
    perceives: Out<bool>,
) -> LmResult {
    guard(|| {
        let (viewer, targets) = (viewer.get()?.read(Textures::NONE)?, all_targets(targets, count)?);
        let each = lighting.get()?.lighting.perceives_each(&scene.get()?.0, &viewer, &targets)?;
        perceives.put_all(each.into_iter())
    })
}

/// Every viewer that perceives a target, in rising order. It uses all cores.
#[unsafe(no_mangle)]
pub extern "C" fn lm_lighting_who_perceives_whom(
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    viewers: In<LmViewer>,
    viewer_count: usize,
    targets: In<LmTarget>,
    target_count: usize,
    sightings: Out<LmSighting>,
    capacity: usize,
    count: Out<usize>,
) -> LmResult {
    guard(|| {
        let (viewers, targets) =
            (all_viewers(viewers, viewer_count)?, all_targets(targets, target_count)?);
        let pairs =
            lighting.get()?.lighting.who_perceives_whom(&scene.get()?.0, &viewers, &targets);
        sightings.fill(capacity, count, pairs?.into_iter().map(Into::into))
    })
}

/// A viewport with no viewers, which shows everything.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_new(viewport: New<LmViewport>) -> LmResult {
    guard(|| viewport.make(|| Ok(LmViewport(Viewport::new()))))
}

/// Shows only what these viewers see. With a count of 0 it shows nothing.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_set_viewers(
    viewport: Mut<LmViewport>,
    viewers: In<LmViewer>,
    count: usize,
) -> LmResult {
    guard(|| Ok(viewport.get()?.0.set_viewers(&all_viewers(viewers, count)?)?))
}

/// Shows everything again.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_remove_viewers(viewport: Mut<LmViewport>) -> LmResult {
    guard(|| viewport.get().map(|mut viewport| viewport.0.remove_viewers()))
}

/// Sets how the ground that no viewer sees is drawn.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_set_fog_colors(
    viewport: Mut<LmViewport>,
    colors: In<LmFogColors>,
) -> LmResult {
    guard(|| Ok(viewport.get()?.0.set_fog_colors(colors.get()?.read(Textures::NONE)?)?))
}

/// Puts the viewers' regions in view in `fog`, which remembers the cells that they perceive: ground
/// that is dark to them stays unexplored.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_explore(
    viewport: Mut<LmViewport>,
    lighting: Mut<LmLighting>,
    scene: Ref<LmScene>,
    fog: Mut<LmFog>,
) -> LmResult {
    guard(|| {
        let lighting = &mut lighting.get()?.lighting;
        Ok(viewport.get()?.0.explore(lighting, &scene.get()?.0, &mut fog.get()?.0)?)
    })
}

/// Frees a viewport.
#[unsafe(no_mangle)]
pub extern "C" fn lm_viewport_free(viewport: Owned<LmViewport>) {
    drop(viewport);
}
