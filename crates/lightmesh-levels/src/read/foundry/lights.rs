//! A scene's lights, and its global light.

use lightmesh::{Channels, Color, Falloff, Light};

use super::model::{Glow, Lamp, Scene};

/// Global light is at least dim light, however dark the scene is drawn.
const DIM: f32 = 0.25;
const DEFAULT_ALPHA: f64 = 0.5;

/// One that is off has no intensity.
pub(super) fn light(lamp: &Lamp, scene: &Scene) -> Light {
    let glow = lamp.glow();
    let [dim, bright] =
        [glow.dim, glow.bright].map(|radius| radius.unwrap_or(0.0) * scene.pixels_per_unit());
    // Darkness was at first a negative radius, and then a negative luminosity.
    let is_darkness = glow.negative == Some(true)
        || dim.min(bright) < 0.0
        || glow.luminosity.is_some_and(|it| it < 0.0);
    let least = glow.darkness.and_then(|it| it.min).or(lamp.darkness_threshold).unwrap_or(0.0);
    let most = glow.darkness.and_then(|it| it.max).unwrap_or(1.0);
    let is_on = lamp.hidden != Some(true) && (least..=most).contains(&scene.darkness());
    let is_free = lamp.walls == Some(false) || lamp.t.as_deref() == Some("u");
    let (at, range) = ([lamp.x, lamp.y], dim.abs().max(bright.abs()));
    let light = match is_darkness {
        true => Light::dark(at, range),
        false => Light::new(at, range)
            .falloff(Falloff::BrightDim { bright })
            .color(tint(glow).unwrap_or(Color::WHITE)),
    };
    let light = light.intensity(if is_on { 1.0 } else { 0.0 }).channels(if is_free {
        Channels::NONE
    } else {
        Channels::LIGHT
    });
    // A rotation of 0 points down the screen.
    let facing = (lamp.rotation.unwrap_or(0.0) + 90.0).to_radians();
    match glow.angle.filter(|&angle| angle > 0.0 && angle < 360.0) {
        Some(angle) => light.spot(facing, angle.to_radians(), angle.to_radians()),
        None => light,
    }
}

/// Foundry lights in white and then adds the colour, at twice its `alpha`, in sRGB. What is seen
/// does not depend on the colour, so the sum is brought back to the luminance of white.
fn tint(glow: &Glow) -> Option<Color> {
    let color: Color = glow.color.as_ref().or(glow.tint_color.as_ref())?.parse().ok()?;
    let alpha = glow.alpha.or(glow.tint_alpha).unwrap_or(DEFAULT_ALPHA).clamp(0.0, 1.0);
    // The technique called "legacy" squares it.
    let strength = 2.0 * if glow.coloration == Some(0) { alpha * alpha } else { alpha };
    let sum = color.to_srgb().map(|part| 255.0 + strength * f64::from(part));
    let most = sum.into_iter().fold(0.0, f64::max);
    let [r, g, b] = sum.map(|part| (255.0 * part / most).round() as u8);
    let tinted = Color::srgb(r, g, b);
    (tinted != Color::WHITE).then(|| tinted * (1.0 / tinted.luminance()))
}

/// The light that falls everywhere, if global light is on at the scene's darkness.
pub(super) fn global_light(scene: &Scene) -> Option<Color> {
    let (settings, darkness) = (&scene.environment["globalLight"], scene.darkness());
    let least = settings["darkness"]["min"].as_f64().unwrap_or(0.0);
    let most = settings["darkness"]["max"].as_f64().or(scene.global_light_threshold).unwrap_or(1.0);
    let is_enabled = settings["enabled"].as_bool().unwrap_or(scene.global_light == true);
    let is_on = is_enabled && (least..=most).contains(&darkness);
    is_on.then(|| Color::grey((1.0 - darkness as f32).max(DIM)))
}
