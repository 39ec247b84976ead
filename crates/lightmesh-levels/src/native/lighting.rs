//! What is special in the keys of `lights`, `sun` and `background`.

use lightmesh::{Background, Falloff, IntoPoint, Light, Outlines, Rect, Spot};
use serde::{Deserialize, Serialize};

use super::pictures::Album;
use super::record::Keys;
use super::schema::forms;
use super::spelling::{Pass, Spelling, Walk, singles};
use super::values::degrees;
use crate::error::Fault;

pub(crate) type LightKeys = Keys<Light>;

impl LightKeys {
    /// Reports a key that is missing, or one too many.
    pub fn check(&self) -> Result<(), String> {
        self.check_complete()?;
        match self.count("falloff") {
            2 => Err("it takes `falloff` or `bright`, not both".into()),
            _ => Ok(()),
        }
    }

    /// The light at `position`, without its cookie.
    pub fn light_at(self, position: impl IntoPoint) -> Result<Light, String> {
        let keys = self.giving("position", |light| light.position = position.into_point());
        keys.check().map(|()| keys.record)
    }
}

impl Keys<Background> {
    pub(super) fn background(
        mut self: Box<Self>,
        album: &mut Album,
        bounds: Option<Rect>,
    ) -> Result<Background, Fault> {
        let area = (self.count("area") > 0).then_some(self.record.area);
        self.record.area = (super::usable(area, "background.area")?.or(bounds))
            .ok_or_else(|| Fault::at("background", "it needs `area`, or the level `bounds`"))?;
        Ok(self.with_pictures(album))
    }
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum FalloffName {
    None,
    Linear,
    Smooth,
    InverseSquare,
}

impl Spelling for Falloff {
    #[inline(always)]
    fn spell(&mut self, walk: &mut Walk<impl Pass>) {
        let (name, bright) = match *self {
            Self::None => (Some(FalloffName::None), None),
            Self::Linear => (Some(FalloffName::Linear), None),
            Self::Smooth => (Some(FalloffName::Smooth), None),
            Self::InverseSquare => (Some(FalloffName::InverseSquare), None),
            Self::BrightDim { bright } => (None, Some(Bright(bright))),
        };
        *self = match (walk.key("falloff", || name), walk.key("bright", || bright)) {
            (Some(FalloffName::None), _) => Self::None,
            (Some(FalloffName::Linear), _) => Self::Linear,
            (Some(FalloffName::Smooth), _) => Self::Smooth,
            (Some(FalloffName::InverseSquare), _) => Self::InverseSquare,
            (None, Some(Bright(bright))) => Self::BrightDim { bright },
            (None, None) => return,
        };
    }
}

#[derive(Deserialize, Serialize)]
#[serde(transparent)]
struct Bright(f64);

/// Each of the two keys stands in for the other.
impl Spelling for Option<Spot> {
    #[inline(always)]
    fn spell(&mut self, walk: &mut Walk<impl Pass>) {
        let outer = walk.key("fov", || self.map(|spot| degrees(spot.outer)));
        let inner = || self.filter(|it| it.inner != it.outer).map(|it| degrees(it.inner));
        let [outer, inner] =
            [outer, walk.key("inner_fov", inner)].map(|it| it.map(f64::to_radians));
        if let Some(angle) = outer.or(inner) {
            let spot = self.unwrap_or(Spot { inner: angle, outer: angle });
            *self = Some(Spot {
                inner: inner.unwrap_or(spot.inner),
                outer: outer.unwrap_or(spot.outer),
            });
        }
    }
}

#[derive(Deserialize, Serialize)]
#[serde(remote = "Outlines", rename_all = "lowercase")]
enum OutlinesNames {
    Exact,
    Hull,
}

#[derive(Deserialize, Serialize)]
pub(super) struct OutlinesName(#[serde(with = "OutlinesNames")] Outlines);

singles!(Outlines as OutlinesName: |OutlinesName(outlines)| outlines, OutlinesName;);

forms! {
    FalloffName: {"enum": ["none", "linear", "smooth", "inverse_square"]},
    Bright: {"$ref": "#/$defs/length", "description": "Full strength to this radius, then a quarter."},
    OutlinesName: {"enum": ["exact", "hull"]},
}
