use bevy::prelude::*;

use super::pictures::{Art, Contents};
use crate::lights::Styling;

/// A picture that tints its entity's [`Light2d`](crate::Light2d). It is stretched over the square
/// round the light's range, and turns with the entity.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(Component, Clone, Default)]
pub struct Cookie(pub Handle<Image>);

pub(crate) fn style_lights(
    mut art: Art,
    mut uncovered: RemovedComponents<Cookie>,
    mut lights: Query<(Ref<InheritedVisibility>, Option<Ref<Cookie>>, &mut Styling)>,
) {
    let is_all_new = (uncovered.read().count() > 0) | art.is_new();
    for (visibility, cookie, mut styling) in &mut lights {
        let is_new = styling.is_added() || visibility.is_changed();
        if is_all_new || is_new || cookie.as_ref().is_some_and(Ref::is_changed) {
            let texture = cookie.map(|cookie| art.texture(&cookie.0, Contents::Colors));
            // A light waits for its cookie, so that it does not flash while that loads.
            let is_hidden = !visibility.get() || matches!(texture, Some(None));
            styling.set_if_neq(Styling { is_hidden, cookie: texture.flatten() });
        }
    }
}
