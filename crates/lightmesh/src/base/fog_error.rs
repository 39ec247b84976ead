use super::limits::MAX_FOG_CELLS;
use super::rect::Rect;

/// Why fog could not be changed or loaded. The fog stays as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum FogError {
    /// The fog, or the span of one view or shape, would pass [`MAX_FOG_CELLS`].
    #[error(
        "the fog would span more than {MAX_FOG_CELLS} cells of size {cell:?}; use larger cells"
    )]
    TooLarge {
        /// The side of a cell.
        cell: f64,
    },
    /// A view or a shape lies more than 2³⁶ cells from the origin.
    #[error("the area {area} is too far out for fog cells of size {cell:?}; use larger cells")]
    TooFar {
        /// The box round it.
        area: Rect,
        /// The side of a cell.
        cell: f64,
    },
    /// A region from a ray scan may cut corners, and so would reveal across walls.
    #[error("fog needs an exact region, as one joined up from rays can cut through walls")]
    Approximate,
    /// Two maps have different cells.
    #[error(
        "this fog has cells of size {ours:?} and the other of size {theirs:?}; they must match"
    )]
    CellsDiffer {
        /// The side of a cell here.
        ours: f64,
        /// The side of a cell in the other.
        theirs: f64,
    },
    /// The bytes do not start as saved fog does.
    #[error("this is not saved fog")]
    NotFog,
    /// The bytes were cut short or altered.
    #[error("the saved fog is damaged: {0}")]
    Damaged(&'static str),
    /// A later release saved it.
    #[error("the fog was saved in version {0} of the format; open it with a later Lightmesh")]
    LaterVersion(u8),
    /// A delta was loaded by itself.
    #[error("this is a delta; load the whole fog that came before it, then apply the delta")]
    OnlyDelta,
    /// A delta does not lead from this fog to the one that saved it.
    #[error("the delta does not fit this fog; apply any that came before it, or a whole save")]
    DeltaDoesNotFit,
}
