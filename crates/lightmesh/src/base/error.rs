use std::fmt::Debug;

use super::fog_error::FogError;
use super::id::OccluderId;
use super::limits::{MAX_LINKS, MAX_PATCHES, MAX_PIECES};
use super::point::{IntoPoint, MAX_COORDINATE, Point};
use super::rect::Rect;

/// Why a scene could not be built, changed or asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bounced light would need more than [`MAX_PROBES`](crate::MAX_PROBES) probes at once.
    #[error(
        "a spacing of {spacing} needs {probes:.0} probes of bounced light, and the limit is 1048576; widen it, or ask about less at once"
    )]
    TooManyProbes {
        /// The distance between probes.
        spacing: f64,
        /// About how many there would be.
        probes: f64,
    },
    /// An occluder has a bad number.
    #[error("occluder {index}: {cause}")]
    BadOccluder {
        /// The occluder's [index](OccluderId::index).
        index: usize,
        /// The number at fault.
        cause: BadValue,
    },
    /// A sprite has a bad number.
    #[error("sprite {index}: {cause}")]
    BadSprite {
        /// Its place in the list.
        index: usize,
        /// The number at fault.
        cause: BadValue,
    },
    /// One of a list of suns has a bad number.
    #[error("sun {index}: {cause}")]
    BadSun {
        /// Its place in the list.
        index: usize,
        /// The number at fault.
        cause: BadValue,
    },
    /// One of a list of targets has a bad number.
    #[error("target {index}: {cause}")]
    BadTarget {
        /// Its place in the list.
        index: usize,
        /// The number at fault.
        cause: BadValue,
    },
    /// Fog could not be changed or loaded.
    #[error(transparent)]
    Fog(#[from] FogError),
    /// A light has a bad number.
    #[error("light {index}: {cause}")]
    BadLight {
        /// How many lights came before it.
        index: usize,
        /// The number at fault.
        cause: BadValue,
    },
    /// The light was removed, or belongs to another [`Lighting`](crate::Lighting).
    #[error("that light is not in the lighting; it may have been removed")]
    StaleLight,
    /// A setting or a query has a bad number.
    #[error(transparent)]
    BadValue(#[from] BadValue),
    /// The bounds enclose nothing, or are not finite.
    #[error("the bounds {0} are not usable; give finite numbers, each maximum above its minimum")]
    BadBounds(Rect),
    /// Nothing would end the view.
    #[error("a view needs a range when the scene has no bounds; give one or the other")]
    NeedsRange,
    /// Nothing would end the free space.
    #[error("the free space has no end; give the scene bounds or a floor")]
    NeedsBounds,
    /// The walls, once split where they meet, pass [`MAX_PIECES`].
    #[error("the walls split into more than {MAX_PIECES} pieces; use fewer, or fewer that cross")]
    TooManyPieces,
    /// A search for a path needs more than [`MAX_LINKS`] links between corners.
    #[error("the search needs over {MAX_LINKS} links between corners; simplify the walls")]
    TooManyLinks,
    /// One soft light has more than [`MAX_PATCHES`] patches of penumbra.
    #[error(
        "a soft light needs over {MAX_PATCHES} patches; give it a smaller range or source radius"
    )]
    TooManyPatches,
    /// One far occluder stretches the grid until most walls collapse.
    #[error(
        "occluder {index} reaches {at}, so far from the rest that they would collapse; \
         remove it, or set bounds that leave it out"
    )]
    Outlier {
        /// The occluder's [index](OccluderId::index).
        index: usize,
        /// Its farthest point.
        at: Point,
    },
    /// The bounds stretch the grid until most walls collapse.
    #[error("the bounds {0} are so large that most walls would collapse; set tighter bounds")]
    BoundsTooLarge(Rect),
    /// A point is in a solid, on a wall, or more than a step from every cell.
    #[error("point {index} is in a solid, on a wall, or next to no cell of the floor")]
    NoCellNear {
        /// Its place in the list.
        index: usize,
    },
    /// A graph would pass [`MAX_GRAPH_NODES`](crate::MAX_GRAPH_NODES) or
    /// [`MAX_GRAPH_RUNS`](crate::MAX_GRAPH_RUNS).
    #[error(
        "a graph of these {cells} cells would pass the limit of 262144 cells or of 1.2 GB; \
         use a wider spacing, or a smaller floor"
    )]
    GraphTooLarge {
        /// How many cells it would have.
        cells: usize,
    },
    /// Shadows cannot be measured, since some would never end.
    #[error(
        "{count} of the occluders have no height, the first being {first}, so their shadows would \
         never end; give each a `height`, or give the Sun a `default_height`"
    )]
    NoHeights {
        /// How many have none.
        count: usize,
        /// The [index](OccluderId::index) of the first.
        first: usize,
    },
    /// The job's [`Progress`](crate::Progress) was told to stop.
    #[error("the job was stopped")]
    Stopped,
    /// The occluder was removed, or belongs to another scene.
    #[error("occluder {} is not in the scene; it may have been removed", .0.index())]
    StaleId(OccluderId),
}

/// A number outside the range that it must lie in.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{name} is {value}; it must be {expected}")]
pub struct BadValue {
    name: Box<str>,
    value: Box<str>,
    expected: &'static str,
}

impl BadValue {
    #[cold]
    pub(crate) fn new(
        name: impl Into<Box<str>>,
        value: impl Debug,
        expected: &'static str,
    ) -> Self {
        Self { name: name.into(), value: format!("{value:?}").into(), expected }
    }

    #[inline]
    pub(crate) fn check(
        is_good: bool,
        name: &str,
        value: impl Debug,
        expected: &'static str,
    ) -> Result<(), Self> {
        if is_good { Ok(()) } else { Err(Self::new(name, value, expected)) }
    }

    #[inline]
    pub(crate) fn check_point(name: &str, point: Point) -> Result<(), Self> {
        Self::check(point.is_usable(), name, (point.x, point.y), "finite and within ±1e15")
    }

    /// The error calls a bad one `noun` and its index.
    pub(crate) fn check_points(
        noun: &str,
        points: impl IntoIterator<Item = impl IntoPoint>,
    ) -> Result<(), Self> {
        let mut points = points.into_iter().map(IntoPoint::into_point).enumerate();
        let bad = points.find(|(_, point)| !point.is_usable());
        bad.map_or(Ok(()), |(index, point)| Self::check_point(&format!("{noun} {index}"), point))
    }

    #[inline]
    pub(crate) fn check_direction(name: &str, direction: Point) -> Result<(), Self> {
        let is_good = direction.is_usable() && direction.magnitude() >= f64::MIN_POSITIVE;
        Self::check(is_good, name, (direction.x, direction.y), "a finite direction, not zero")
    }

    #[inline]
    pub(crate) fn check_length(name: &str, length: f64) -> Result<(), Self> {
        Self::check((0.0..=MAX_COORDINATE).contains(&length), name, length, "from 0 to 1e15")
    }

    #[inline]
    pub(crate) fn check_angle(name: &str, angle: f64) -> Result<(), Self> {
        Self::check(angle.is_finite(), name, angle, "a finite angle")
    }
}
