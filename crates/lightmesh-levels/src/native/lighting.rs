//! The keys `lights`, `sun` and `background`.

use lightmesh::{Background, Falloff, IntoPoint, Light, Outlines, Rect, Spot, Sun};
use serde::{Deserialize, Serialize};

use super::pictures::{Album, Names};
use super::values::{ChannelSet, Paint, degrees, keys, required, unless};
use crate::error::Fault;

keys! {
    pub(crate) struct LightKeys {
        at: [f64; 2],
        range: f64,
        color: Paint,
        intensity: f32,
        falloff: FalloffName,
        bright: f64,
        source_radius: f64,
        facing: f64,
        fov: f64,
        inner_fov: f64,
        cookie: String,
        channels: ChannelSet,
        height: f64,
        soak: f64,
        mount: [f64; 2],
for_show: bool,
    }
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FalloffName {
    None,
    Linear,
    Smooth,
    InverseSquare,
}

impl LightKeys {
    /// The light, without its cookie.
    pub fn build(&self) -> Result<Light, String> {
        let default = Light::new(required(self.at, "at")?, required(self.range, "range")?);
        let falloff = match (self.falloff, self.bright) {
            (Some(_), Some(_)) => return Err("it takes `falloff` or `bright`, not both".into()),
            (_, Some(bright)) => Falloff::BrightDim { bright },
            (Some(FalloffName::None), _) => Falloff::None,
            (Some(FalloffName::Linear), _) => Falloff::Linear,
            (Some(FalloffName::InverseSquare), _) => Falloff::InverseSquare,
            (Some(FalloffName::Smooth) | None, _) => Falloff::Smooth,
        };
        let spot = self.fov.or(self.inner_fov).map(|outer| Spot {
            inner: self.inner_fov.unwrap_or(outer).to_radians(),
            outer: outer.to_radians(),
        });
        Ok(Light {
            color: self.color.map_or(default.color, |paint| paint.0),
            intensity: self.intensity.unwrap_or(default.intensity),
            falloff,
            source_radius: self.source_radius.unwrap_or(default.source_radius),
            facing: self.facing.map_or(default.facing, f64::to_radians),
            spot,
            channels: self.channels.map_or(default.channels, |set| set.0),
            height: self.height.unwrap_or(default.height),
            soak: self.soak.unwrap_or(default.soak),
            mount: self.mount.map(IntoPoint::into_point),
            for_show: self.for_show == Some(true),
            ..default
        })
    }

    /// The keys of a light, without its cookie.
    pub fn of(light: &Light) -> Self {
        let default = Light::new(light.position, light.range);
        let (falloff, bright) = match light.falloff {
            Falloff::None => (Some(FalloffName::None), None),
            Falloff::Linear => (Some(FalloffName::Linear), None),
            Falloff::Smooth => (None, None),
            Falloff::InverseSquare => (Some(FalloffName::InverseSquare), None),
            Falloff::BrightDim { bright } => (None, Some(bright)),
        };
        Self {
            at: Some(light.position.into()),
            range: Some(light.range),
            color: unless(light.color, default.color).map(Paint),
            intensity: unless(light.intensity, default.intensity),
            falloff,
            bright,
            source_radius: unless(light.source_radius, default.source_radius),
            facing: unless(light.facing, default.facing).map(degrees),
            fov: light.spot.map(|spot| degrees(spot.outer)),
            inner_fov: light.spot.and_then(|spot| unless(spot.inner, spot.outer)).map(degrees),
            cookie: None,
            channels: unless(light.channels, default.channels).map(ChannelSet),
            height: unless(light.height, default.height),
            soak: unless(light.soak, default.soak),
            mount: light.mount.map(Into::into),
            for_show: unless(light.for_show, false),
        }
    }
}

keys! {
    pub(super) struct SunKeys {
        shadow_direction: f64,
        elevation: f64,
        color: Paint,
        intensity: f32,
        softness: f64,
        falloff: f64,
        max_length: f64,
        default_height: f64,
        outlines: OutlinesName,
        channels: ChannelSet,
        gradient: String,
        foot_mask: String,
        blob: String,
for_show: bool,
    }
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Outlines", rename_all = "lowercase")]
enum OutlinesNames {
    Exact,
    Hull,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub(super) struct OutlinesName(#[serde(with = "OutlinesNames")] Outlines);

impl SunKeys {
    pub fn build(&self, album: &mut Album) -> Result<Sun, Fault> {
        let angles = [self.shadow_direction.unwrap_or(0.0), self.elevation.unwrap_or(45.0)];
        let default = Sun::new(angles[0].to_radians(), angles[1].to_radians());
        let sun = Sun {
            color: self.color.map_or(default.color, |paint| paint.0),
            intensity: self.intensity.unwrap_or(default.intensity),
            softness: self.softness.unwrap_or(default.softness),
            falloff: self.falloff.unwrap_or(default.falloff),
            max_length: self.max_length.unwrap_or(default.max_length),
            default_height: self.default_height.unwrap_or(default.default_height),
            outlines: self.outlines.map_or(default.outlines, |name| name.0),
            channels: self.channels.map_or(default.channels, |set| set.0),
            gradient: album.optional(self.gradient.as_deref())?,
            foot_mask: album.optional(self.foot_mask.as_deref())?,
            blob: album.optional(self.blob.as_deref())?,
            for_show: self.for_show == Some(true),
            ..default
        };
        sun.check().map_err(|cause| Fault::at("sun", cause))?;
        Ok(sun)
    }

    pub fn of(sun: &Sun, names: &mut Names) -> Self {
        let default = Sun::new(0.0, 0.0);
        Self {
            shadow_direction: Some(degrees(sun.shadow_direction)),
            elevation: Some(degrees(sun.elevation)),
            color: unless(sun.color, default.color).map(Paint),
            intensity: unless(sun.intensity, default.intensity),
            softness: unless(sun.softness, default.softness),
            falloff: unless(sun.falloff, default.falloff),
            max_length: unless(sun.max_length, default.max_length),
            default_height: unless(sun.default_height, default.default_height),
            outlines: unless(sun.outlines, default.outlines).map(OutlinesName),
            channels: unless(sun.channels, default.channels).map(ChannelSet),
            gradient: names.of(sun.gradient.as_ref()),
            foot_mask: names.of(sun.foot_mask.as_ref()),
            blob: names.of(sun.blob.as_ref()),
            for_show: unless(sun.for_show, false),
        }
    }
}

keys! {
    pub(super) struct BackgroundKeys {
        picture: String,
        normals: String,
        area: [f64; 4],
        repeats: bool,
    }
}

impl BackgroundKeys {
    pub fn build(&self, album: &mut Album, bounds: Option<Rect>) -> Result<Background, Fault> {
        let area = super::rectangle(self.area, "background.area")?.or(bounds);
        Ok(Background {
            area: area
                .ok_or_else(|| Fault::at("background", "it needs `area`, or the level `bounds`"))?,
            picture: album.optional(self.picture.as_deref())?,
            normals: album.optional(self.normals.as_deref())?,
            repeats: self.repeats == Some(true),
        })
    }

    pub fn of(background: &Background, names: &mut Names) -> Self {
        Self {
            picture: names.of(background.picture.as_ref()),
            normals: names.of(background.normals.as_ref()),
            area: Some(super::sides(background.area)),
            repeats: unless(background.repeats, false),
        }
    }
}
